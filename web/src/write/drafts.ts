// The rules files that the user is writing, which this browser keeps.

import type { edit } from "../engine/messages";
import type { TableRules } from "../rules/current";
import { Collection, newId } from "../storage/collection";
import { askToPersist } from "../storage/status";
import { fileNameOf, parentFilesOf } from "./header";

type Texts = Readonly<Record<string, string>>;

export interface Draft {
  readonly text: string;
  /** The files that came with it in a link, by name. It may extend them. */
  readonly others: Texts;
}

function isDraft(value: unknown): boolean {
  const { text, others } = (value ?? {}) as Partial<Draft>;
  return typeof text === "string" && others instanceof Object;
}

export const drafts = new Collection<Draft>("drafts", [], isDraft);

/** Keeps a text and gives its id. If a draft has just this text already, it gives that one's. */
export function addDraft(written: string, others: Texts = {}): string {
  // The editor's offsets and the checker's both count a line's end as one character.
  const text = written.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const same = drafts.items.value.find(({ value }) => value.text === text);
  if (same) return same.id;
  const id = newId();
  drafts.set(id, { text, others });
  void askToPersist();
  return id;
}

/** A draft with the files that it extends. The other drafts lie beside it, as in one folder. */
export function fileOf(draft: Draft): Required<edit.EditedFile> {
  const name = fileNameOf(draft.text);
  const beside = new Map(Object.entries(draft.others));
  for (const { value } of drafts.items.value) {
    const other = fileNameOf(value.text);
    if (!beside.has(other)) beside.set(other, value.text);
  }
  beside.delete(name);

  const others = new Map<string, string>();
  const wanted = parentFilesOf(draft.text);
  for (const parent of wanted) {
    const text = beside.get(parent);
    if (text === undefined || others.has(parent)) continue;
    others.set(parent, text);
    wanted.push(...parentFilesOf(text));
  }
  return { name, text: draft.text, others: Object.fromEntries(others) };
}

/** The rules that a file gives, as every other screen takes them. */
export function choiceOf({ name, text, others }: edit.EditedFile): TableRules["choice"] {
  return { names: [name], options: {}, texts: { ...others, [name]: text } };
}

// A match as a file: the record that the command line's `play` and `replay` read and write.

import { ask } from "../engine/client";
import { language } from "../i18n/language";
import { currentRules } from "../rules/current";
import { newId } from "../storage/collection";
import { downloadFile } from "../storage/files";
import { addMatch, type SavedMatch } from "./matches";

export function exportMatch({ rules, record }: SavedMatch): void {
  if (record) downloadFile(`${rules.choice.names[0] ?? "match"}-match.json`, record);
}

/** What a record says of its rules and of the person's seat, if it is plain JSON. */
function headingOf(text: string) {
  try {
    const { rules, play } = JSON.parse(text);
    const seat = Number.isInteger(play?.seat) && play.seat >= 0 && play.seat < 12 ? play.seat : 0;
    return { names: rules.names as string[], options: rules.options ?? {}, seat: seat as number };
  } catch {
    return null;
  }
}

/**
 * Keeps the match of a record, and gives its id. Throws `EngineError` if it is not a legal one.
 * A record only names its rules, so any of the user's own must be the current ones.
 */
export async function importMatch(text: string): Promise<string> {
  const session = newId();
  const texts = currentRules.value?.choice.texts ?? {};
  const players = [{ kind: "person", language: language.value }] as const;
  const { updates } = await ask(
    { kind: "play.resume", session, record: text, texts, players, others: { kind: "bot" } },
    "play.updates",
  );
  const { record } = await ask({ kind: "play.save", session, close: true }, "play.saved");
  const [update] = updates;
  const heading = headingOf(record);
  if (!update || !heading) throw new Error("the engine gave no match");
  const seat = headingOf(text)?.seat ?? 0;
  const choice = { names: heading.names, options: heading.options, texts };
  return addMatch(
    { title: update.info.title, choice },
    {
      record,
      seat: seat < update.info.names.length ? seat : 0,
      deal: update.table.deal,
      isOver: update.result !== null,
    },
  );
}

// Completion, and the explanation of a name under the pointer. The engine gives both.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { h, render } from "preact";
import { ask } from "../../engine/client";
import type { edit } from "../../engine/messages";
import { Explanation } from "./Explanation";

/** The file that a state of the editor holds. */
export type FileIn = (state: EditorState) => edit.EditedFile;

const WORD = /[\p{L}\p{M}\p{N}_]*$/u;
const WHOLE_WORD = new RegExp(`^${WORD.source}`, "u");
const GENERAL_KINDS = ["keyword", "function", "built in"];

/** Whether the end of this start of a line is in a comment or between quotes. */
function isInProse(line: string): boolean {
  return /["#“«]/.test(line.replace(/"(?:\\.|[^"\\])*"/g, ""));
}

async function complete(context: CompletionContext, file: edit.EditedFile) {
  const { state, pos: offset, explicit } = context;
  const before = state.sliceDoc(state.doc.lineAt(offset).from, offset);
  const typed = WORD.exec(before)?.[0] ?? "";
  if (isInProse(before) || !(explicit || /^\p{L}/u.test(typed))) return null;
  const abort = new AbortController();
  context.addEventListener("abort", () => abort.abort());
  const { words } = await ask(
    { kind: "edit.complete", file, offset },
    "edit.completions",
    abort.signal,
  );
  const options = Object.entries(words).map(([label, detail]) => ({
    label,
    detail,
    boost: GENERAL_KINDS.includes(detail) ? -1 : 0,
  }));
  return { from: offset - typed.length, options, validFor: WHOLE_WORD };
}

/** What the name at an offset means, or null if nothing is declared by that name. */
export async function explain(
  file: edit.EditedFile,
  offset: number,
): Promise<edit.Explanation | null> {
  const reply = await ask({ kind: "edit.explain", file, offset }, "edit.explanation");
  return reply.origin ? reply : null;
}

/** If the engine fails they offer nothing, and the list of problems says why. */
export function assistance(fileIn: FileIn): Extension {
  return [
    autocompletion({
      icons: false,
      override: [(context) => complete(context, fileIn(context.state)).catch(() => null)],
    }),
    hoverTooltip(async ({ state }, offset) => {
      const word = state.wordAt(offset);
      const explanation = word && (await explain(fileIn(state), offset).catch(() => null));
      if (!word || !explanation) return null;
      const dom = document.createElement("div");
      render(h(Explanation, explanation), dom);
      return { pos: word.from, end: word.to, create: () => ({ dom }) };
    }),
  ];
}

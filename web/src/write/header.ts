// Reads the first lines of a rules file, so that files can be named and listed without the engine.

import { language } from "../i18n/language";

const UNNAMED = "our_table";
const HEADER = /^(?:ruleset|module)[ \t]+([\p{L}\p{M}\p{N}_\u200c-]+)(.*(?:\n[ \t].*)*)/mu;

function nameOf(text: string): string {
  return HEADER.exec(text)?.[1] ?? UNNAMED;
}

/** A file is named after its ruleset. */
export function fileNameOf(text: string): string {
  return `${nameOf(text)}.rules`;
}

/** The names of the files after `extends`. */
export function parentFilesOf(text: string): string[] {
  const rest = HEADER.exec(text)?.[2]?.replace(/#.*/g, "") ?? "";
  const parents = /extends\s((?:[^,\n]+,\s*)*[^,\n]+)/.exec(rest)?.[1]?.split(",") ?? [];
  return parents.map((it) => `${it.trim().replace(/^"|(\.rules)?"$/g, "")}.rules`);
}

/** The file's title or summary in the user's language, or else in any. */
export function headerWords(text: string, facet: "title" | "summary"): string | undefined {
  const lines = HEADER.exec(text)?.[2] ?? "";
  const wordsIn = (code: string) =>
    new RegExp(`^\\s+${code} ${facet} ["“«](.+)["”»]`, "m").exec(lines)?.[1];
  return wordsIn(language.value) ?? wordsIn("[a-z]+");
}

export function titleIn(text: string): string {
  return headerWords(text, "title") ?? nameOf(text);
}

// Finds words in a handbook, whatever their endings, case, vowel marks, digits or keyboard.

import type { handbook } from "../engine/messages";
import { withLatinDigits } from "../i18n/language";
import { stemOf } from "./stem";

type Block = handbook.Section["blocks"][number];

// Letters that Arabic and Persian keyboards, or their users, put for one another.
const SAME_LETTERS: Readonly<Record<string, string>> = { ی: "ي", ى: "ي", ک: "ك", ة: "ه" };

/** A character as it is compared. Marks and joiners become nothing. */
function folded(character: string): string {
  const bare = character.normalize("NFD").replace(/[\p{M}\p{Cf}ـ]/gu, "");
  return SAME_LETTERS[bare] ?? withLatinDigits(bare.toLowerCase());
}

/** The stems of the words to look for, so that a word is found in its other forms too. */
export function searchTerms(query: string): string[] {
  const words = query.split("").map(folded).join("").split(/\s+/);
  return words.filter(Boolean).map(stemOf);
}

export interface Stretch {
  readonly text: string;
  readonly isMatch: boolean;
}

/** The text, cut where a match begins or ends. */
export function splitAtMatches(text: string, terms: readonly string[]): Stretch[] {
  if (terms.length === 0) return [{ text, isMatch: false }];
  const characters = text.split("");
  const foldedCharacters = characters.map(folded);
  const plain = foldedCharacters.join("");
  const matched = new Array<boolean>(plain.length).fill(false);
  for (const term of terms) {
    for (let at = plain.indexOf(term); at >= 0; at = plain.indexOf(term, at + 1))
      matched.fill(true, at, at + term.length);
  }
  const stretches: { text: string; isMatch: boolean }[] = [];
  let offset = 0;
  characters.forEach((character, index) => {
    const length = foldedCharacters[index]?.length ?? 0;
    const last = stretches.at(-1);
    const isMatch = length > 0 ? matched[offset] === true : (last?.isMatch ?? false);
    if (last?.isMatch === isMatch) last.text += character;
    else stretches.push({ text: character, isMatch });
    offset += length;
  });
  return stretches;
}

/** Only the clauses, items and rows that have every term. A section whose title has is whole. */
export function matchingPart(section: handbook.Section, terms: readonly string[]) {
  const hasTerms = (...texts: readonly string[]) => {
    const plain = texts.join(" ").split("").map(folded).join("");
    return terms.every((term) => plain.includes(term));
  };
  if (terms.length === 0 || hasTerms(section.title)) return section;
  const blocks = section.blocks.flatMap((block) => matchingBlock(block, hasTerms) ?? []);
  return blocks.length > 0 ? { ...section, blocks } : null;
}

function matchingBlock(block: Block, hasTerms: (...texts: string[]) => boolean): Block | null {
  switch (block.kind) {
    case "clauses": {
      const clauses = block.clauses.filter((clause) => hasTerms(...textsOf(clause)));
      return clauses.length > 0 ? { ...block, clauses } : null;
    }
    case "items": {
      const items = block.items.filter((item) => hasTerms(item));
      return items.length > 0 ? { ...block, items } : null;
    }
    case "table": {
      const rows = block.rows.filter((row) => hasTerms(...row));
      return rows.length > 0 ? { ...block, rows } : null;
    }
    case "heading":
    case "paragraph":
      return hasTerms(block.text) ? block : null;
    case "pictures":
      return null;
  }
}

function textsOf(clause: handbook.Clause): string[] {
  return [clause.number, clause.text, clause.ruling, ...clause.exceptions.flatMap(textsOf)];
}

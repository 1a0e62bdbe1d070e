// Cuts the common prefixes and endings off a word in English, Arabic or Persian.

const SHORTEST_STEM = 3;

// Each is cut in turn. The letters are as `search.ts` folds them: ي for ی, ه for ة, no joiners.
const AFFIXES: readonly RegExp[] = [
  // English: "penalties", "bids", but not "pass".
  /(ies|ied|(?<!s)s)$/,
  // "failed", "failure", "scoring", "bidder".
  /(ed|ing|er|ure)$/,
  // What an ending changes: the e of "score", the y of "penalty", the second d of "bidder".
  /([ey]|(?<=([bdgmnpt]))\2)$/,
  // The Arabic article, and the prefixes of Arabic and Persian verbs.
  /^([وبف]?ال|لل|ن?مي|ي)/,
  // Plurals, and the feminine.
  /(هاي|ها|ات|ون|ين|ان|وا|ه)$/,
];

/** The part of a word that its regular forms share, such as "fail" of "failed". */
export function stemOf(word: string): string {
  let stem = word;
  for (const affix of AFFIXES) {
    const shorter = stem.replace(affix, "");
    if (shorter.length >= SHORTEST_STEM) stem = shorter;
  }
  return stem;
}

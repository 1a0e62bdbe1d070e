// Colours the rules by the TextMate grammar that VS Code uses. The build copies it beside `src/`.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";
import grammarText from "../../../rules.tmLanguage.json?raw";

/** The part of TextMate's format that the grammar uses. */
interface Pattern {
  readonly name?: string;
  readonly match?: string;
  readonly begin?: string;
  readonly end?: string;
  readonly include?: string;
  readonly patterns?: readonly Pattern[];
}

interface Grammar {
  readonly patterns: readonly Pattern[];
  readonly repository: Readonly<Record<string, Pattern>>;
}

/** A pattern made ready. A quoted text has an `end`, and rules for what stands `inside` it. */
interface TokenRule {
  readonly token: string | null;
  readonly start: RegExp;
  readonly end: RegExp | null;
  readonly inside: readonly TokenRule[];
}

/** CodeMirror's token for the start of each of TextMate's scopes. */
const TOKENS = Object.entries({
  comment: "comment",
  entity: "meta",
  storage: "definitionKeyword",
  keyword: "keyword",
  support: "macroName",
  constant: "literal",
  string: "string",
  variable: "macroName",
});

const grammar: Grammar = JSON.parse(grammarText);

function tokenRules(patterns: readonly Pattern[] = []): TokenRule[] {
  return patterns.flatMap(({ name = "", match, begin, end, include, patterns: inside }) => {
    if (include) return tokenRules(grammar.repository[include.slice(1)]?.patterns);
    return {
      token: TOKENS.find(([scope]) => name.startsWith(scope))?.[1] ?? null,
      start: new RegExp(match ?? begin ?? "", "y"),
      end: end ? new RegExp(end, "y") : null,
      inside: tokenRules(inside),
    };
  });
}

const RULES = tokenRules(grammar.patterns);

/** `stream.match` cuts off the start of the line, which the patterns look back at. */
function eat(stream: StringStream, pattern: RegExp): boolean {
  pattern.lastIndex = stream.pos;
  const length = pattern.exec(stream.string)?.[0].length ?? 0;
  stream.pos += length;
  return length > 0;
}

const rulesLanguage = StreamLanguage.define<{ open: TokenRule | null }>({
  startState: () => ({ open: null }),
  token(stream, state) {
    if (stream.sol()) state.open = null;
    const { open } = state;
    if (open?.end && eat(stream, open.end)) {
      state.open = null;
      return open.token;
    }
    const rule = (open?.inside ?? RULES).find(({ start }) => eat(stream, start));
    if (rule?.end) state.open = rule;
    if (!rule && !stream.eatWhile(/[\p{L}\p{N}_]/u)) stream.next();
    return rule?.token ?? open?.token ?? null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.meta, color: "var(--muted)", fontWeight: "700" },
  { tag: tags.definitionKeyword, color: "var(--blue)", fontWeight: "700" },
  { tag: tags.keyword, color: "var(--blue)" },
  { tag: tags.macroName, color: "var(--warning)" },
  { tag: tags.literal, color: "var(--red)" },
  { tag: tags.string, color: "var(--accent)" },
]);

export const highlighting = [rulesLanguage, syntaxHighlighting(colours)];

"""Cuts a file into declarations, and each declaration into tokens with its indentation."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from lark import Token
from lark.lexer import TerminalDef

from tarneeb_dsl.diagnostics import Label, Mistake, Source, Span
from tarneeb_dsl.model.spelling import INVISIBLE, LOOKALIKES, plain

INDENTED = ("when", "must", "never", "overrides", "worth", "expect", "after", "en", "ar", "fa")
"""Words that only ever start a line under a declaration."""
_DECLARATION = re.compile(
    rf"^[{INVISIBLE}]*(?!(?:{'|'.join(INDENTED)})\b)[^\s#)}}\]{INVISIBLE}]", re.MULTILINE
)
_MARK = re.compile(f"[{INVISIBLE}]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CONTINUES_BEFORE = {"and", "or", "then", "otherwise", "where", "until", "+", "-", "*"}
_CONTINUES_AFTER = {"and", "or", "then", "=", ",", "+", "-", "*"}
_VALUE_AFTER_COLON = {"case", "adjust", "invariant", "display", "measure", "role", "odds"}
_STRAY = {
    '"': 'Close the text with a second `"` on the same line.',
    "“": "Close the text with a second quotation mark on the same line.",
    "'": "Put text between double quotes.",
    "‘": "Put text between double quotes.",
    "!": "Write `not x` to deny a condition, and `the x` for a value that is known to be there.",
    "|": "Write `or`.",
    "%": "Write `mod` for a remainder.",
    ";": "Put each step on its own line, or separate steps with commas.",
    "≥": "Write `>=`.",
    "≤": "Write `<=`.",
    "≠": "Write `!=`.",
}


def declarations_in(source: Source) -> Iterator[Span]:
    """Each declaration runs from a line that starts in the first column to the next such line."""
    starts = [found.start() for found in _DECLARATION.finditer(source.text)]
    for start, end in zip([0, *starts], [*starts, len(source.text)], strict=True):
        if start < end:
            yield Span(source, start, end)


class Tokenizer:
    """Reads the terminals of the grammar. Every word is a NAME until the parser says otherwise."""

    def __init__(self, terminals: Iterable[TerminalDef]) -> None:
        patterns = {terminal.name: terminal.pattern for terminal in terminals}
        self.fixed = {found.value: name for name, found in patterns.items() if found.type == "str"}
        signs = sorted((text for text in self.fixed if not text.isalpha()), key=len, reverse=True)
        self._pattern = re.compile(
            "|".join(
                [
                    r"(?P<skip>[ \t\r\f\u200c\u200d]+|#.*)",
                    r"(?P<newline>\n)",
                    *(
                        f"(?P<{name}>{patterns[name].value})"
                        for name in ("CARD", "NUMBER", "NAME", "STRING")
                    ),
                    f"(?P<sign>{'|'.join(map(re.escape, signs))})",
                    "(?P<stray>.)",
                ]
            )
        )

    def lines(self, span: Span) -> Iterator[list[Token]]:
        """The tokens of each line that has any."""
        line: list[Token] = []
        visible, places = _without_marks(span)
        for found in self._pattern.finditer(visible.translate(LOOKALIKES) + "\n"):
            kind, text = found.lastgroup or "", found.group()
            if kind == "skip":
                continue
            start, end = places[found.start()], places[found.end() - 1] + 1
            if text == "…":
                kind, text = "sign", ".."
            if kind == "stray":
                name = unicodedata.name(text, f"U+{ord(text):04X}").lower()
                shown = f"`{text}`" if text.isprintable() else "this character"
                raise Mistake(
                    f"{shown} ({name}) has no meaning here",
                    Span(span.source, start, end),
                    _STRAY.get(text, "Remove it, or start a comment with `#`."),
                )
            if kind != "newline":
                value = plain(text) if kind == "NAME" else text
                line.append(_token(self.fixed[text] if kind == "sign" else kind, value, start, end))
            elif line:
                yield line
                line = []

    def block(self, span: Span) -> list[Token]:
        """The tokens of a declaration, with _NL, _INDENT and _DEDENT."""
        tokens: list[Token] = []
        indents = [""]
        brackets: list[Token] = []
        opening = 0

        def mark(kind: str) -> None:
            end = tokens[-1].end_pos or 0
            tokens.append(_token(kind, "", end, end))

        for line in self.lines(span):
            first = span_of(line[0], span.source)
            indent = _indent_of(first)
            if not tokens and indent:
                raise Mistake("this line is indented under nothing", first, "Move it to the left.")
            if not indent and not brackets and line[0] in INDENTED:
                hint = "Indent this line under the declaration that it belongs to."
                raise Mistake(f"a declaration cannot start with `{line[0]}`", first, hint)
            if tokens and not brackets and not (indent and _continues(tokens[opening:], line[0])):
                mark("_NL")
                if indent != indents[-1] and indent.startswith(indents[-1]):
                    indents.append(indent)
                    tokens.append(_token("_INDENT", "", first.start, first.end))
                elif indent not in indents:
                    raise _bad_indent(indent, indents, first)
                while indent != indents[-1]:
                    indents.pop()
                    mark("_DEDENT")
                opening = len(tokens)
            _match_brackets(line, brackets, span.source)
            tokens += line
        if brackets:
            opener = brackets[-1]
            raise Mistake(
                f"this `{opener}` is never closed",
                span_of(opener, span.source),
                f"Add `{_CLOSERS[opener.value]}`.",
            )
        if tokens:
            mark("_NL")
        for _ in indents[1:]:
            mark("_DEDENT")
        return tokens


def _continues(begun: list[Token], following: Token) -> bool:
    """Whether a line that starts with `following` goes on with what has been begun."""
    if begun[-1] == ":":
        return not _VALUE_AFTER_COLON.isdisjoint(token.value for token in begun[:2])
    first = begun[1 if begun[0] == "replace" and len(begun) > 1 else 0]
    if first in ("case", "adjust") and ":" not in begun:
        return True
    if following == "else":
        words = [token.value for token in begun]
        in_lookups = sum(pair == ("else", ":") for pair in pairwise(words))
        return words.count("then") > words.count("else") - in_lookups
    return begun[-1].value in _CONTINUES_AFTER or following.value in _CONTINUES_BEFORE


def _without_marks(span: Span) -> tuple[str, Sequence[int]]:
    """Its text without direction marks, and where in the source each character and the end are."""
    text = span.text
    if not _MARK.search(text):
        return text, range(span.start, span.end + 1)
    places = [span.start + at for at, letter in enumerate(text) if letter not in INVISIBLE]
    return _MARK.sub("", text), [*places, span.end]


def _token(kind: str, value: str, start: int, end: int) -> Token:
    return Token(kind, value, start, 0, 0, 0, 0, end)


def span_of(token: Token, source: Source) -> Span:
    """Where a token stands in its source."""
    return Span(source, token.start_pos or 0, token.end_pos or 0)


def _indent_of(first: Span) -> str:
    return plain(first.source.text[first.start - first.column + 1 : first.start])


def _bad_indent(indent: str, indents: list[str], first: Span) -> Mistake:
    if {" ", "\t"} <= set(indent + "".join(indents)):
        return Mistake(
            "the indentation mixes tabs and spaces",
            first,
            "Indent every line of this declaration with spaces, or every line with tabs.",
        )
    return Mistake(
        "this line does not line up with any line above it",
        first,
        f"Indent it by {' or '.join(str(len(other)) for other in indents[1:])}.",
    )


def _match_brackets(line: list[Token], brackets: list[Token], source: Source) -> None:
    for token in line:
        if token.value in _CLOSERS:
            brackets.append(token)
        elif token.value in _CLOSERS.values():
            if not brackets:
                raise Mistake(
                    f"this `{token}` closes nothing", span_of(token, source), "Remove it."
                )
            opener = brackets.pop()
            if _CLOSERS[opener.value] != token.value:
                raise Mistake(
                    f"expected `{_CLOSERS[opener.value]}`, not `{token}`",
                    span_of(token, source),
                    "",
                    Label(span_of(opener, source), "to close this"),
                )

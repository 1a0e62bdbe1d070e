"""The one layout of a rules file. It sets spaces, indentation and blank lines, and keeps the
author's line breaks, names, texts and comments."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import define
from lark import Token

from tarneeb_dsl.compiler.syntax.parser import Parser
from tarneeb_dsl.compiler.syntax.tokens import declarations_in, span_of
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.model.spelling import INVISIBLE

_STEP = 2
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_TIGHT_BEFORE = (",", ":", "?", ".", "..", "[", *_CLOSERS)
_TIGHT_AFTER = (".", "..", *_OPENERS)
_AS_TYPED = ("NAME", "NUMBER", "CARD", "STRING")


@define
class _Line:
    """One formatted line of code.

    `end` is where its code ends in the source.
    """

    indent: int
    code: str
    end: int
    starts_declaration: bool = False
    is_long_declaration: bool = False


def formatted(source: Source, parser: Parser) -> str:
    """For a file that parses."""
    code: dict[int, _Line] = {}
    for span in declarations_in(source):
        if tokens := parser.tokenizer.block(span):
            parser.declaration(tokens, span)
            lines = dict(_lines(tokens, source))
            first = next(iter(lines.values()))
            first.starts_declaration = True
            first.is_long_declaration = len(lines) > 1 or tokens[0] in ("ruleset", "module")
            code |= lines
    return "".join(f"{line}\n" for line in _with_comments(source.text, code)).lstrip("\n")


def _lines(tokens: list[Token], source: Source) -> Iterator[tuple[int, _Line]]:
    """Each line of a declaration, by where it starts in the source."""
    depth, is_continued = 0, False
    brackets: list[tuple[int, int]] = []
    line, last, is_signed = None, tokens[0], False
    for position, token in enumerate(tokens):
        if token.type in ("_NL", "_INDENT", "_DEDENT"):
            depth += {"_INDENT": 1, "_DEDENT": -1}.get(token.type, 0)
            is_continued = False
            continue
        span, following = span_of(token, source), tokens[position + 1]
        if line is None or "\n" in source.text[line.end : span.start]:
            indent = _STEP * (depth + 2 if is_continued else depth)
            if brackets:
                indent = brackets[-1][token in _CLOSERS]
            line = _Line(indent, "", span.end)
            yield span.start - span.column + 1, line
        elif not is_signed and _is_spaced(last, token):
            line.code += " "
        if token != ":" or following.type != "_NL":
            line.code += span.text.strip(INVISIBLE) if token.type in _AS_TYPED else token.value
        if token in _OPENERS:
            hangs = "\n" in source.text[span.end : following.start_pos]
            brackets.append((line.indent + _STEP * (1 if hangs else 2), line.indent))
        elif token in _CLOSERS:
            brackets.pop()
        is_signed = token in ("-", "+") and last.type not in _AS_TYPED and last not in _CLOSERS
        line.end, last, is_continued = span.end, token, True


def _is_spaced(last: Token, token: Token) -> bool:
    is_call = token == "(" and last.type == "NAME"
    return not (is_call or token in _TIGHT_BEFORE or last in _TIGHT_AFTER)


def _with_comments(text: str, code: dict[int, _Line]) -> Iterator[str]:
    """A comment on a line of its own goes with the code after it, unless it ends a block."""
    waiting: list[str] = []
    start, previous, was_long = 0, 0, False
    for written in text.split("\n"):
        line = code.get(start)
        rest = text[line.end : start + len(written)] if line else written
        comment = rest[rest.index("#") :].rstrip() if "#" in rest else ""
        if line is None:
            if (
                comment
                and previous
                and not any(waiting)
                and not written.startswith("#")
                and _ends_block(text, start, code)
            ):
                yield " " * previous + comment
            elif comment or waiting[-1:] != [""]:
                waiting.append(comment)
        else:
            if line.starts_declaration:
                if (was_long or line.is_long_declaration) and waiting[:1] != [""]:
                    waiting.insert(0, "")
                was_long = line.is_long_declaration
            yield from (held and " " * line.indent + held for held in waiting)
            yield " " * line.indent + line.code + (comment and "  " + comment)
            waiting, previous = [], line.indent
        start += len(written) + 1
    yield from "\n".join(waiting).rstrip().split("\n") if any(waiting) else ()


def _ends_block(text: str, start: int, code: dict[int, _Line]) -> bool:
    while start not in code:
        if not (start := text.find("\n", start) + 1):
            return True
    return code[start].starts_declaration

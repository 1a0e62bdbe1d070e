"""Parses a file one declaration at a time, so that one mistake does not hide the next."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.declarations import DeclarationBuilder, Header
from tarneeb_dsl.compiler.syntax.expectations import unexpected
from tarneeb_dsl.compiler.syntax.tokens import Tokenizer, declarations_in
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake, Source, Span
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.spelling import plain

_STARTS_A_VALUE = {"if", "not", "the", "lookup"}
_AFTER_A_VARIABLE = {"=", "+=", "-=", "[", "==", "!=", "<", "<=", ">", ">=", "*", "is", "exists"}


class _LimitedTree(Tree[Token]):
    """A parse tree that refuses to grow past the nesting limit.

    So no deeper tree ever exists, for even freeing one can overflow a small stack.
    """

    def __init__(self, data: str, children: list[Any], meta: Any = None) -> None:
        super().__init__(data, children, meta)
        self.height = 1
        if not data.startswith("_"):  # Lark splices the children of those into their parents.
            for child in children:
                if isinstance(child, _LimitedTree) and child.height >= self.height:
                    self.height = child.height + 1
        if self.height > limits.NESTING:
            raise _TooDeep(self)


class _TooDeep(Exception):
    """The parser has met a piece that is nested beyond the limit."""

    def __init__(self, node: _LimitedTree) -> None:
        self.node = node


class Parser:
    """Turns the text of rules into syntax trees.

    `cache` is a private file in which Lark may keep its tables.
    """

    def __init__(self, grammar: str, cache: str | None = None) -> None:
        self._lark = Lark(
            grammar,
            parser="lalr",
            lexer="basic",
            start=["header", "declaration", "expression"],
            propagate_positions=True,
            tree_class=_LimitedTree,
            cache=cache or False,
        )
        self.tokenizer = Tokenizer(self._lark.terminals)

    @with_deep_recursion
    def file(self, source: Source, report: DiagnosticLog) -> tree.File:
        header: Header | None = None
        declarations: list[tree.Declaration] = []
        examples: list[tree.Example] = []
        damaged: set[str] = set()
        builder = DeclarationBuilder(source, self.expression)
        for span in declarations_in(source):
            if report.is_full:
                break
            try:
                if not (tokens := self.tokenizer.block(span)):
                    continue
                built = builder.build(self.declaration(tokens, span))
            except Mistake as mistake:
                report.add(mistake.diagnostic)
                damaged.update(_declared_in(span.text))
                continue
            if isinstance(built, tree.Example):
                examples.append(built)
            elif isinstance(built, tree.Declaration):
                declarations.append(built)
            elif header or declarations or examples:
                report.error(
                    "a file has one `ruleset` line, and it comes first",
                    built.name.span,
                    "Give each ruleset a file of its own.",
                )
                header = header or built
            else:
                header = built
        if header is None:
            start = Span(source, 0, 0)
            if not damaged:
                report.error(
                    "the file does not say what it is",
                    start,
                    "Start it with a line such as `ruleset our_table extends tarneeb`.",
                )
            header = Header(tree.Name(PurePath(source.path).stem, start), False, (), ())
            damaged.add("extends")
        return tree.File(
            source,
            header.name,
            header.is_module,
            header.parents,
            header.words,
            tuple(declarations),
            tuple(examples),
            frozenset(damaged),
        )

    def declaration(self, tokens: list[Token], span: Span) -> Tree[Token]:
        """Parses a header or a declaration, and marks which of its words are keywords."""
        is_header = tokens[0] in ("ruleset", "module")
        return self._parse(tokens, "header" if is_header else "declaration", span)

    @with_deep_recursion
    def expression(self, span: Span) -> tree.Expression:
        """Parses a stretch of text as one expression, or raises `Mistake`."""
        tokens = [token for line in self.tokenizer.lines(span) for token in line]
        built = DeclarationBuilder(span.source, self.expression).build(
            self._parse(tokens, "expression", span)
        )
        assert isinstance(built, tree.Expression)
        return built

    def _parse(self, tokens: list[Token], start: str, span: Span) -> Tree[Token]:
        parser = self._lark.parse_interactive(start=start)
        end = tokens[-1].end_pos if tokens else span.end
        tokens = [*tokens, Token("$END", "", end, 0, 0, 0, 0, end)]
        for position, token in enumerate(tokens):
            choices = parser.choices()
            keyword = self.tokenizer.fixed.get(token.value) if token.type == "NAME" else None
            if keyword and keyword in choices:
                is_name = "NAME" in choices and _reads_as_name(tokens, position)
                token.type = "NAME" if is_name else keyword
            try:
                parsed: Tree[Token] = parser.feed_token(token)
            except UnexpectedToken:
                raise self._unexpected(tokens, position, start, span.source) from None
            except _TooDeep as deep:
                raise _too_deep(deep.node, span.source) from None
        return parsed

    def _unexpected(
        self, tokens: list[Token], position: int, start: str, source: Source
    ) -> Mistake:
        # A refused token may already have caused reductions, so go up to it again.
        parser = self._lark.parse_interactive(start=start)
        for token in tokens[:position]:
            parser.feed_token(token)
        spelt = {name: text for text, name in self.tokenizer.fixed.items()}
        names = parser.choices() if position > 2000 else parser.accepts()
        expected = {spelt.get(name, name) for name in names if not name.islower()}
        return unexpected(tokens, position, expected, source)


def _reads_as_name(tokens: list[Token], position: int) -> bool:
    """For a word that could be a keyword or a name here."""
    if tokens[position].value == "announce":  # Alone, it runs a phase of that name.
        return tokens[position + 1].type != "NAME"
    following = tokens[position + 1].value
    is_call = following == "(" and tokens[position - 1].value == "expect"
    return tokens[position].value not in _STARTS_A_VALUE and (
        is_call or following in _AFTER_A_VARIABLE
    )


def _declared_in(text: str) -> list[str]:
    """The names that a declaration which cannot be read may have been meant to declare."""
    heads = re.findall(r"\A[^#=\n]*|(?<=case )\S+", plain(text))
    return re.findall(r"[\w-]+", " ".join(heads))


def _too_deep(node: _LimitedTree, source: Source) -> Mistake:
    """Points at the innermost piece."""
    start = 0
    while inner := [child for child in node.children if isinstance(child, _LimitedTree)]:
        node = max(inner, key=lambda child: child.height)
        start = getattr(node.meta, "start_pos", start)
    return Mistake(
        f"this is nested more than {limits.NESTING} deep",
        Span(source, start, start + 1),
        "Give some of its pieces names of their own with `define` or `phase`.",
    )

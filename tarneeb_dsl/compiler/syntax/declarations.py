"""Builds whole declarations, with their words, and examples from Lark's parse tree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args

from attrs import evolve, frozen

from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.parts import PartBuilder
from tarneeb_dsl.compiler.syntax.tree import Block, Clause, Declaration, Expression, Name
from tarneeb_dsl.diagnostics import Mistake, Source, Span, suggestion
from tarneeb_dsl.model.rules.parts import StepForm
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL
from tarneeb_dsl.model.spelling import plain

D = TypeVar("D", bound=Declaration)
_UNNAMED = ("table", "deck", "hands")
_NAMED = {*get_args(tree.DeclarationKind), "value"} - {*_UNNAMED, "requires", "add"}
"""What may follow `remove` or `words for`. A part that `add` declares is called a value there."""
_PLACEHOLDER = re.compile(r"\\.|\{\{.*?\}\}|\{([^{}:]+)(?::([^{}]*))?\}")


@frozen
class Header:
    """The `ruleset` or `module` line of a file, with the words under it."""

    name: Name
    is_module: bool
    parents: tuple[Name, ...]
    words: tuple[tree.Words, ...]


@frozen
class _Body:
    """The lines that stand indented under a declaration, sorted by what they are."""

    clauses: tuple[Clause, ...]
    words: tuple[tree.Words, ...]
    cases: tuple[tree.Case, ...]
    statements: Block

    def added_to(self, part: D) -> D:
        clauses = (*part.clauses, *self.clauses)
        return evolve(
            part, clauses=clauses, words=self.words, cases=self.cases, body=self.statements
        )


@frozen
class _PartName:
    """The part that is named after `remove` or `words for`."""

    kind: tree.DeclarationKind
    name: Name
    owner: Name | None = None


def _unquoted(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r'\\(["\\{}“”])', r"\1", text))


class DeclarationBuilder(PartBuilder):
    """Turns the parse tree of a header, a declaration or an example into its syntax tree.

    `parse` reads the expression in a placeholder.
    """

    def __init__(self, source: Source, parse: Callable[[Span], Expression]) -> None:
        super().__init__(source)
        self._parse = parse

    def reduce(self, rule: str, span: Span, children: list[Any]) -> Any:
        if rule.startswith("example_"):
            return self._step(cast(StepForm, rule.removeprefix("example_")), span, children)
        return super().reduce(rule, span, children)

    def _body(self, span: Span, *items: Clause | tree.Words | tree.Case | Block | None) -> _Body:
        return _Body(
            tuple(item for item in items if isinstance(item, Clause)),
            tuple(item for item in items if isinstance(item, tree.Words)),
            tuple(item for item in items if isinstance(item, tree.Case)),
            tuple(statement for item in items if isinstance(item, tuple) for statement in item),
        )

    _inline_body = _body

    def _header(
        self, span: Span, keyword: Name, name: Name, parents: tuple[Name, ...] | None, body: _Body
    ) -> Header:
        for lines in (body.clauses, body.cases, body.statements):
            if lines:
                raise Mistake(
                    f"only words stand indented under the `{keyword.text}` line",
                    lines[0].span,
                    "Start each declaration, such as a `rule`, in the first column.",
                )
        return Header(name, keyword.text == "module", parents or (), body.words)

    def _parents(self, span: Span, *parents: Name) -> tuple[Name, ...]:
        return tuple(
            name if re.match(r"\w", name.text) else evolve(name, text=name.span.text[1:-1])
            for name in parents
        )

    def _declaration(
        self, span: Span, replace: Name | None, part: Declaration, body: _Body
    ) -> Declaration:
        return evolve(body.added_to(part), span=span, mode="replace" if replace else "declare")

    def _removal(self, span: Span, part: _PartName) -> Declaration:
        return tree.Removal(kind=part.kind, name=part.name, owner=part.owner, span=span)

    def _rewording(self, span: Span, part: _PartName, body: _Body) -> Declaration:
        line = tree.Rewording(kind=part.kind, name=part.name, owner=part.owner, span=span)
        return body.added_to(line)

    def _part_name(
        self, span: Span, kind: Name, name: Name | None, owner: Name | None
    ) -> _PartName:
        if name and (whole := f"{kind.text} {name.text}") in (EACH_DEAL, AT_START):
            return _PartName("phase", Name(whole, span))
        keyword = cast(tree.DeclarationKind, "add" if kind.text == "value" else kind.text)
        if name is None and kind.text in _UNNAMED:
            return _PartName(keyword, kind)
        if name is None or kind.text not in _NAMED:
            close = suggestion(kind.text, _NAMED) if name else ""
            raise Mistake(
                "expected a kind of part and then its name",
                span,
                close or f"Write it like `rule {(name or kind).text}`.",
            )
        return _PartName(keyword, name, owner)

    def _inner_case(self, span: Span, name: Name, *rest: Any) -> tree.Case:
        body: _Body = rest[-1]
        return body.added_to(self._case(span, name, None, *rest[:-1]))

    def _words(self, span: Span, *pieces: Name) -> tree.Words:
        names = [piece for piece in pieces if re.match(r"\w", piece.text)]
        texts = tuple(self._text(piece.span) for piece in pieces[len(names) :])
        return tree.Words(names[0], tuple(names[1:]), texts, span)

    def _text(self, quoted: Span) -> tuple[str | tree.Placeholder, ...]:
        """Splits text at its placeholders. Anything in double braces is ordinary text."""
        text, offset = quoted.text[1:-1], quoted.start + 1
        pieces: list[str | tree.Placeholder] = []
        done = 0
        for found in _PLACEHOLDER.finditer(text):
            if found[1] is None:
                continue
            value = self._parse(Span(self.source, offset + found.start(1), offset + found.end(1)))
            where = Span(self.source, offset + found.start(), offset + found.end())
            style = tuple(Name(plain(word), where) for word in (found[2] or "").split())
            pieces += [_unquoted(text[done : found.start()]), tree.Placeholder(value, style)]
            done = found.end()
        return tuple(piece for piece in [*pieces, _unquoted(text[done:])] if piece)

    def _example(
        self, span: Span, title: Name, *lines: tree.ExampleStep | tree.Words
    ) -> tree.Example:
        steps = tuple(line for line in lines if isinstance(line, tree.ExampleStep))
        words = tuple(line for line in lines if isinstance(line, tree.Words))
        return tree.Example(_unquoted(title.span.text[1:-1]), span, steps, words)

    def _signed(self, span: Span, sign: Name | None, digits: Name) -> int:
        return self.integer(digits) * (-1 if sign and sign.text == "-" else 1)

    def _spelling(self, span: Span, *words: Name) -> Name:
        return Name(" ".join(word.text for word in words), span)

    def _numbers(self, span: Span, *numbers: int) -> tuple[int, ...]:
        return numbers

    def _moves(self, span: Span, *spellings: Name) -> tuple[Name, ...]:
        return spellings

    def _step(self, form: StepForm, span: Span, children: list[Any]) -> tree.ExampleStep:
        if form == "option":
            return tree.ExampleStep(form, span, name=children[0], value=children[2])
        if form == "hand":
            return tree.ExampleStep(form, span, (self.integer(children[0]),), tuple(children[1:]))
        if form == "stock":
            return tree.ExampleStep(form, span, spellings=tuple(children))
        if form == "that":
            return tree.ExampleStep(form, span, value=children[0])
        if form == "illegal":
            return tree.ExampleStep(form, span, spellings=children[0], name=children[1])
        if form in ("after", "legal", "moves"):
            return tree.ExampleStep(form, span, spellings=children[0])
        if form == "given":
            return tree.ExampleStep(form, span, body=children[0])
        return tree.ExampleStep(form, span, numbers=children[0] if children else ())

"""Builds the syntax tree of declarations, words and examples from Lark's parse tree.

The pieces of a declaration each give some of its fields, which `_gather` then puts together.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve, frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.expressions import Block, StatementBuilder
from tarneeb_dsl.compiler.syntax.tree import Clause, Declaration, Expression, Name
from tarneeb_dsl.diagnostics import Mistake, Source, Span, suggestion
from tarneeb_dsl.model.spelling import plain

Fields = dict[str, Any]

EACH_DEAL, AT_START = "each deal", "at start"
_UNNAMED = ("table", "deck", "hands")
_NAMED = (
    *("option", "kind", "add", "state", "place", "define", "case", "rule", "advice", "score"),
    *("adjust", "invariant", "tell", "note", "term", "question", "display", "measure", "role"),
    *("odds", "move", "phase", "effect", "grid", "argument"),
)
_SINGLE_FIELDS = {
    **{rule: rule for rule in ("name", "value", "owner", "allowed", "index", "seen")},
    "subject": "value",
    "target": "owner",
    "ranks": "value",
}
_LISTED_FIELDS = {
    **dict.fromkeys(("members", "groups", "on"), "names"),
    **dict.fromkeys(("arguments", "one_argument"), "binders"),
    "parameters": "parameters",
}
_FLAGS = ("partners", "alone", "lasting")
_CLAUSES = (
    *("when", "must", "must_if_able", "never", "worth", "by", "verbose"),
    *("suits", "extra", "without"),
)
_PLACEHOLDER = re.compile(r"\\.|\{\{.*?\}\}|\{([^{}:]+)(?::([^{}]*))?\}")


@frozen
class Header:
    name: Name
    is_module: bool
    parents: tuple[Name, ...]
    words: tuple[tree.Words, ...]


def _gather(pieces: Iterable[Any]) -> Fields:
    fields: Fields = {}
    for piece in pieces:
        if isinstance(piece, tree.TypeName):
            piece = {"type": piece}
        elif isinstance(piece, tree.Binder):
            piece = {"binders": (piece,)}
        elif isinstance(piece, tuple):
            piece = {"body": piece}
        for field, value in (piece or {}).items():
            if isinstance(value, tuple | list):
                fields.setdefault(field, []).extend(value)
            else:
                fields[field] = value
    return {field: tuple(got) if isinstance(got, list) else got for field, got in fields.items()}


def _unquoted(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r'\\(["\\{}“”])', r"\1", text))


class DeclarationBuilder(StatementBuilder):
    def __init__(self, source: Source, parse: Callable[[Span], Expression]) -> None:
        super().__init__(source)
        self._parse = parse

    def reduce(self, rule: str, span: Span, children: list[Any]) -> Any:
        if rule in _SINGLE_FIELDS:
            return {_SINGLE_FIELDS[rule]: children[0]}
        if rule in _LISTED_FIELDS:
            return {_LISTED_FIELDS[rule]: children}
        if rule in _FLAGS:
            return {"flags": frozenset([rule])}
        if rule in _CLAUSES:
            return {"clauses": [Clause(rule, span, *children)]}
        if rule in ("overrides", "after"):
            return {"clauses": [Clause(rule, span, references=tuple(children))]}
        if rule in ("body", "inline_body"):
            return _gather(children)
        if rule in _UNNAMED:
            return {"kind": rule, "name": Name(rule, span), **_gather(children)}
        if rule in _NAMED and rule not in ("grid", "argument"):
            return {"kind": rule, **_gather(children)}
        if rule.startswith("example_"):
            return self._step(rule.removeprefix("example_"), span, children)
        return super().reduce(rule, span, children)

    def _header(
        self, span: Span, keyword: Name, name: Name, parents: tuple[Name, ...] | None, body: Fields
    ) -> Header:
        for field in ("clauses", "cases", "body"):
            if body.get(field):
                raise Mistake(
                    f"only words stand indented under the `{keyword.text}` line",
                    body[field][0].span,
                    "Start each declaration, such as a `rule`, in the first column.",
                )
        return Header(name, keyword.text == "module", parents or (), body.get("words", ()))

    def _parents(self, span: Span, *parents: Name) -> tuple[Name, ...]:
        return tuple(
            name if re.match(r"\w", name.text) else evolve(name, text=name.span.text[1:-1])
            for name in parents
        )

    def _declaration(self, span: Span, replace: Name | None, *pieces: Fields) -> Declaration:
        return Declaration(span=span, mode="replace" if replace else "declare", **_gather(pieces))

    def _removal(self, span: Span, part: Fields) -> Declaration:
        return Declaration(span=span, mode="remove", **part)

    def _rewording(self, span: Span, *pieces: Fields) -> Declaration:
        return Declaration(span=span, mode="reword", **_gather(pieces))

    def _part_name(self, span: Span, kind: Name, name: Name | None, owner: Fields | None) -> Fields:
        if name and (whole := f"{kind.text} {name.text}") in (EACH_DEAL, AT_START):
            return {"kind": "phase", "name": Name(whole, span)}
        if name is None and kind.text in _UNNAMED:
            return {"kind": kind.text, "name": kind}
        kinds = {*_NAMED, "value", "ruleset"} - {"add"}
        if name is None or kind.text not in kinds:
            close = suggestion(kind.text, kinds) if name else ""
            raise Mistake(
                "expected a kind of part and then its name",
                span,
                close or f"Write it like `rule {(name or kind).text}`.",
            )
        return {"kind": "add" if kind.text == "value" else kind.text, "name": name, **(owner or {})}

    def _requires(self, span: Span, value: Fields) -> Fields:
        text = " ".join(value["value"].span.text.split())
        return {"kind": "requires", "name": Name(text, span), **value}

    def _add_argument(self, span: Span, argument: Fields, move: Fields) -> Fields:
        return {"kind": "argument", "name": argument["binders"][0].name, **argument, **move}

    def _grid(self, span: Span, name: Fields, *axes: Name) -> Fields:
        return {"kind": "grid", "names": axes, **name}

    def _each_deal(self, span: Span) -> Fields:
        return {"kind": "phase", "name": Name(EACH_DEAL, span)}

    def _at_start(self, span: Span) -> Fields:
        return {"kind": "phase", "name": Name(AT_START, span)}

    def _at_least(self, span: Span, low: Expression) -> Fields:
        high = Expression("number", span, value=limits.INTEGER)
        return {"allowed": Expression("range", span, (low, high))}

    def _type(self, span: Span, name: Name, optional: Name | None) -> tree.TypeName:
        return tree.TypeName(name, optional=bool(optional))

    def _set_type(self, span: Span, name: Name) -> tree.TypeName:
        return tree.TypeName(name, many=True)

    def _parameter(self, span: Span, name: Name, type: tree.TypeName | None) -> tree.Parameter:
        return tree.Parameter(name, type)

    def _argument(
        self, span: Span, secret: Name | None, name: Name, domain: Expression
    ) -> tree.Binder:
        return tree.Binder(name, domain, bool(secret))

    def _hook(self, span: Span, side: Name, target: Name) -> Fields:
        return {"flags": frozenset([side.text]), "names": [target]}

    def _reference(
        self, span: Span, first: Name, second: Name | None, present: Name | None
    ) -> tree.Reference:
        return tree.Reference(second or first, first if second else None, bool(present))

    def _inner_case(self, span: Span, *pieces: Fields) -> Fields:
        return {"cases": [Declaration(kind="case", span=span, **_gather(pieces))]}

    def _words(self, span: Span, *pieces: Name) -> Fields:
        names = [piece for piece in pieces if re.match(r"\w", piece.text)]
        texts = tuple(self._text(piece.span) for piece in pieces[len(names) :])
        return {"words": [tree.Words(names[0], tuple(names[1:]), texts, span)]}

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

    def _example(self, span: Span, title: Name, *lines: tree.ExampleStep | Fields) -> tree.Example:
        steps = tuple(line for line in lines if isinstance(line, tree.ExampleStep))
        words = _gather(line for line in lines if isinstance(line, dict)).get("words", ())
        return tree.Example(_unquoted(title.span.text[1:-1]), span, steps, words)

    def _signed(self, span: Span, sign: Name | None, digits: Name) -> int:
        return self.integer(digits) * (-1 if sign and sign.text == "-" else 1)

    def _spelling(self, span: Span, *words: Name) -> Name:
        return Name(" ".join(word.text for word in words), span)

    def _numbers(self, span: Span, *numbers: int) -> Fields:
        return {"numbers": numbers}

    def _moves(self, span: Span, *spellings: Name) -> Fields:
        return {"spellings": spellings}

    def _step(self, form: str, span: Span, children: list[Any]) -> tree.ExampleStep:
        if form == "option":
            return tree.ExampleStep(form, span, name=children[0], value=children[2])
        if form == "hand":
            return tree.ExampleStep(form, span, (self.integer(children[0]),), tuple(children[1:]))
        if form == "stock":
            return tree.ExampleStep(form, span, spellings=tuple(children))
        if form == "that":
            return tree.ExampleStep(form, span, value=children[0])
        if form == "illegal":
            return tree.ExampleStep(form, span, name=children[1], **children[0])
        pieces: list[Fields | Block] = children
        return tree.ExampleStep(form, span, **_gather(pieces))

"""The syntax tree: what a file says, before any name is looked up."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.diagnostics import Source, Span


@frozen
class Name:
    text: str
    span: Span


@frozen
class Expression:
    """`form` is an operator, or one of the forms below, with what it uses.

    number, card: `value`.  name: `name`, and an index in `operands`.  call: `name`, `operands`.
    field, is: `name`, one operand.  if, range, set: `operands`.  lookup: the key, then each
    entry's keys and value, then any `else`.  gather: `name` (the function; none for braces),
    `binder`, `condition`, and what is gathered in `operands`.  rank: the same, with sort keys.
    """

    form: str
    span: Span
    operands: tuple[Expression, ...] = ()
    name: Name | None = None
    value: int = 0
    binder: Binder | None = None
    condition: Expression | None = None


@frozen
class Binder:
    """`name in domain`, in a loop or as the argument of a move."""

    name: Name
    domain: Expression
    secret: bool = False


@frozen
class Statement:
    """`form` is the rule of the grammar that matched; its pieces keep their written order."""

    form: str
    span: Span
    operands: tuple[Expression | None, ...] = ()
    names: tuple[Name, ...] = ()
    body: tuple[Statement, ...] = ()
    otherwise: tuple[Statement, ...] = ()


@frozen
class TypeName:
    name: Name
    optional: bool = False
    many: bool = False


@frozen
class Parameter:
    name: Name
    type: TypeName | None


@frozen
class Reference:
    """The name of another part, perhaps of a variant that need not be present."""

    name: Name
    ruleset: Name | None
    if_present: bool


@frozen
class Clause:
    keyword: str
    span: Span
    value: Expression | None = None
    references: tuple[Reference, ...] = ()


@frozen
class Placeholder:
    """`{value}`, or `{value: term form}` to count with a noun."""

    value: Expression
    style: tuple[Name, ...]


@frozen
class Words:
    """A line such as `ar term feminine "…", "…"`."""

    language: Name
    tags: tuple[Name, ...]
    texts: tuple[tuple[str | Placeholder, ...], ...]
    span: Span


@frozen
class Declaration:
    """One named part. Which fields are used depends on `kind`, as the grammar shows."""

    kind: str
    name: Name
    span: Span
    mode: Literal["declare", "replace", "remove", "reword"] = "declare"
    owner: Name | None = None
    value: Expression | None = None
    allowed: Expression | None = None
    type: TypeName | None = None
    index: Name | None = None
    seen: Name | None = None
    flags: frozenset[str] = frozenset()
    names: tuple[Name, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    binders: tuple[Binder, ...] = ()
    clauses: tuple[Clause, ...] = ()
    words: tuple[Words, ...] = ()
    cases: tuple[Declaration, ...] = ()
    body: tuple[Statement, ...] = ()

    def clauses_of(self, *keywords: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.keyword in keywords]


@frozen
class ExampleStep:
    form: str
    span: Span
    numbers: tuple[int, ...] = ()
    spellings: tuple[Name, ...] = ()
    name: Name | None = None
    value: Expression | None = None
    body: tuple[Statement, ...] = ()


@frozen
class Example:
    title: str
    span: Span
    steps: tuple[ExampleStep, ...]
    words: tuple[Words, ...]


@frozen(eq=False)
class File:
    """`damaged` holds the names in declarations that could not be read."""

    source: Source
    name: Name
    is_module: bool
    parents: tuple[Name, ...]
    words: tuple[Words, ...]
    declarations: tuple[Declaration, ...]
    examples: tuple[Example, ...]
    damaged: frozenset[str]

"""The pieces that sentences are made from, and those that expressions are taken apart into."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from attrs import frozen

from tarneeb_dsl.compiler.possible_values import PossibleValues
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.vocabulary import Vocabulary

_TRANSPARENT = ("the", "the one of", "single", "seats of")


class CannotPhrase(Exception):
    """The frames cannot say this."""


@frozen
class Said:
    """A noun phrase or a clause. One that `is_compound` needs brackets inside another.

    `joint` is `and` or `or`, if it is made of several clauses.
    """

    text: str
    gender: str = ""
    is_compound: bool = False
    joint: str = ""

    def __str__(self) -> str:
        return f"({self.text})" if self.is_compound else self.text

    @property
    def bare(self) -> str:
        return self.text


@frozen
class Amount:
    """How many, to be `said` of any noun. Where it `is_none`, some languages negate the verb."""

    said: Callable[[Noun], str]
    is_none: bool = False


def unwrapped(expression: e.Expression) -> e.Expression:
    """Without the conversions that the checker adds, which change nothing for a reader."""
    while isinstance(expression, e.Apply) and expression.name in _TRANSPARENT:
        expression = expression.operands[0]
    match expression:
        case e.Gather(variable="each seat", condition=e.Apply(operands=(_, teams))):
            return unwrapped(teams)
    return expression


def mentions(expression: e.Expression, variable: str) -> bool:
    """Whether a variable occurs in an expression."""
    return any(isinstance(it, e.Variable) and it.name == variable for it in expression.walk())


def is_variable(expression: e.Expression, variable: str) -> bool:
    """Whether an expression is just this variable."""
    expression = unwrapped(expression)
    return isinstance(expression, e.Variable) and expression.name == variable


class Speaker(Protocol):
    """What puts the pieces of an expression into words. Its methods raise `CannotPhrase`."""

    @property
    def translator(self) -> Vocabulary: ...

    @property
    def part(self) -> p.Part | None: ...

    @property
    def given(self) -> Sequence[e.Expression]: ...

    @property
    def simplifier(self) -> Simplifying: ...

    def noun(self, expression: e.Expression, /) -> Said: ...

    def clause(self, test: e.Expression, holds: bool = True, /) -> Said: ...

    def joined(self, tests: list[e.Expression], joint: str = "and", /) -> Said: ...

    def frame(self, name: str, gender: str = "", /, **values: object) -> Said: ...

    def remark(self, sentence: Said, /) -> None: ...

    def having(self, bound: Mapping[str, Said], /) -> Speaker: ...

    def writes_out(self, define: p.Define, /) -> bool: ...

    def reading(self, part: p.Part | None, /) -> Speaker: ...

    def verb(self, name: str, argument: Said | None = None, /) -> Said: ...

    def verbs(self, names: Sequence[str], /) -> str: ...

    def phrase(self, part: p.Part, form: int = 0, /) -> Said | None: ...

    def phase_name(self, phase: p.Routine, /) -> Said: ...

    def amount_phrase(self, use: e.Expression, form: int, amount: Amount, /) -> Said | None: ...

    def role_phrase(self, use: e.Expression, who: Said, holds: bool, /) -> Said | None: ...


class Simplifying(Protocol):
    """What knows the values that are fixed before play."""

    values: PossibleValues

    def tests(self, *conditions: e.Expression | None) -> list[e.Expression]: ...

    def expression(self, expression: e.Expression, /) -> e.Expression: ...

"""The pieces that sentences are made from, and those that expressions are taken apart into."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e

_TRANSPARENT = ("the", "the one of", "single", "seats of")


class CannotPhrase(Exception):
    """The frames cannot say this."""


@frozen
class Said:
    """A noun phrase or a clause. One that `is_compound` needs brackets inside another."""

    text: str
    gender: str = ""
    is_compound: bool = False

    def __str__(self) -> str:
        return f"({self.text})" if self.is_compound else self.text

    @property
    def bare(self) -> str:
        return self.text


def unwrapped(expression: e.Expression) -> e.Expression:
    """Without the conversions that the checker adds, which change nothing for a reader."""
    while isinstance(expression, e.Apply) and expression.name in _TRANSPARENT:
        expression = expression.operands[0]
    match expression:
        case e.Gather(variable="each seat", condition=e.Apply(operands=(_, teams))):
            return unwrapped(teams)
    return expression


def operands_of(expression: e.Expression, joint: str) -> list[e.Expression]:
    """The members of a chain of `and` or of `or`."""
    if isinstance(expression, e.Apply) and expression.name == joint:
        return [it for operand in expression.operands for it in operands_of(operand, joint)]
    return [expression]

"""A rough count of the steps that the rules take, so that heavy rules get fewer moves.

A clock would do this better, but then one seed would not always give one report.
"""

from __future__ import annotations

from collections.abc import Iterator

from attrs import fields

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i

_MEMBERS = 5
"""A guess at how many members a fold goes through."""


def expressions_in(instruction: i.Instruction) -> Iterator[m.Expr]:
    """The expressions that an instruction evaluates."""
    if isinstance(instruction, i.Ask):
        menu = instruction.menu
        lanes = (menu.offers, *(rule.keeps for rule in (*menu.hard, *menu.soft)))
        yield from (mask for masks in lanes for _, mask in masks)
    for field in fields(type(instruction)):
        value = getattr(instruction, field.name)
        pieces = value if isinstance(value, tuple) else [value]
        yield from (piece for piece in pieces if isinstance(piece, m.Expr))


class Meter:
    """Steps that have been taken apart from moves, and are yet to be paid for."""

    steps = 0.0


class Weights:
    """Estimates of what expressions cost, each made once."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[m.Expr, float]] = {}

    def of(self, expr: m.Expr) -> float:
        """About how many steps an expression takes."""
        if id(expr) not in self._known:
            self._known[id(expr)] = (expr, self._steps(expr))
        return self._known[id(expr)][1]

    def _steps(self, expr: m.Expr) -> float:
        match expr:
            case m.Const():
                return 0
            case m.If():
                return (
                    1 + self.of(expr.condition) + (self.of(expr.then) + self.of(expr.otherwise)) / 2
                )
            case m.Fold():
                return 2 + self.of(expr.domain) + _MEMBERS * (1 + self.of(expr.body))
            case m.Call():
                return 3 + self.of(expr.function.body) + sum(map(self.of, expr.operands))
        return 1 + sum(map(self.of, m.children(expr)))

"""Asks whether conditions can hold together, without playing.

Whatever a condition reads is a *term*, known by its text, and values are tried for each term. Terms
are taken to be independent. That allows more than play does, so conditions that no values meet can
never hold, while values that do meet them may still never come about.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tarneeb_dsl.model.cards import NONE, RANKS
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import walk_through_defines

Term = tuple[str, str]
"""The text of an expression, and the base of its type."""
Condition = Callable[[Callable[[e.Expression], int]], bool]
"""Says whether it holds, given a way to evaluate expressions."""

Depth = Literal["logic", "comparisons", "sums"]
"""How far a solver looks into a condition. Whatever lies deeper is a term."""

_MOST_STEPS = 20_000
_LITERALS = ("", "true", "false", "none", *RANKS)
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class TooHard(Exception):
    """There are too many values to try."""


class NeedsValue(Exception):
    """An evaluation has come to a term that has no value yet."""

    def __init__(self, expression: e.Expression) -> None:
        self.expression = expression


def term_of(expression: e.Expression) -> Term:
    """What tells one term from another."""
    return " ".join(expression.span.text.split()), expression.type.base


class Solver:
    """A search for values of the terms that meet a condition made of some expressions.

    At the depth "sums", options have their present values. Short of it they are terms too, so that
    what cannot hold cannot hold at any table.
    """

    def __init__(self, model: RuleModel, expressions: Sequence[e.Expression], depth: Depth) -> None:
        self._model, self._depth, self._steps = model, depth, 0
        self._as_set = depth == "sums"
        self.values: dict[Term, int] = {}
        self.terms: dict[Term, e.Expression] = {}
        self.read: set[Term] = set()
        """The terms that evaluations have read. A caller may clear it."""
        inside = walk_through_defines(model.defines, expressions)
        written = {it.value for it in inside if isinstance(it, e.Constant) and _is_number(it)}
        near = {number + step for number in (0, *written) for step in range(-3, 4)}
        if self._as_set:  # For terms that add up to a written number, as tricks won and lost do.
            near |= {one - other for one in written for other in written}
        near |= {-number for number in near}
        self._numbers = sorted(near, key=lambda number: (number not in written, abs(number)))

    def can_hold(self, condition: Condition) -> bool:
        """Whether some values meet it, which are then left in `values`. May raise `TooHard`."""
        self.values = {}
        return self._search(condition)

    def _search(self, condition: Condition) -> bool:
        try:
            return condition(self.evaluate)
        except NeedsValue as need:
            expression = need.expression
        term = term_of(expression)
        self.terms[term] = expression
        for value in self._values_of(expression):
            self.values[term] = value
            if self._search(condition):
                return True
        self.values.pop(term, None)
        return False

    def _values_of(self, term: e.Expression) -> Iterator[int]:
        if term.type.base == "int":
            is_count = (isinstance(term, e.Apply) and term.name == "count") or (
                isinstance(term, e.Gather) and term.how == "count"
            )
            yield from (it for it in self._numbers if it >= 0 or not (is_count or self._as_set))
        elif term.type.base != "nothing":
            yield from self._model.table.values_of(term.type.one)
        if term.type.optional:
            yield NONE

    def evaluate(self, expression: e.Expression) -> int:
        """The value of an expression that is not a set. May raise `NeedsValue`."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooHard
        match expression:
            case e.Constant() if self._as_set or expression.name in _LITERALS:
                return expression.value
            case e.Call(operands=()) if not self._model.defines[expression.name].cases:
                value = self._model.defines[expression.name].value
                # A define that is plainly true or false is a switch, which a variant may turn.
                is_switch = isinstance(value, e.Constant) and not self._as_set
                if not is_switch:
                    return self.evaluate(value)
            case e.Apply() if (result := self._applied(expression)) is not None:
                return result
        if (term := term_of(expression)) not in self.values:
            raise NeedsValue(expression)
        self.read.add(term)
        return self.values[term]

    def _applied(self, use: e.Apply) -> int | None:
        """None for an operation that is not looked into."""
        value = self.evaluate
        match use.name, use.operands:
            case "in", (member, e.SetOf(items=items)):
                return value(member) in map(value, items)
            case "in", (member, e.Range(low=low, high=high, step=1)):
                return value(low) <= value(member) <= value(high)
            case _ if any(operand.type.many for operand in use.operands):
                return None
            case "and", (one, other):
                return value(one) and value(other)
            case "or", (one, other):
                return value(one) or value(other)
            case "not", (inner,):
                return not value(inner)
            case "the", (inner,):
                return value(inner)
            case "negate", (e.Constant() as number,):
                return -value(number)
            case "exists", (inner,):
                return value(inner) != NONE
            case sign, (one, other) if sign in _COMPARISONS and self._depth != "logic":
                return bool(_COMPARISONS[sign](value(one), value(other)))
            case sign, (one, other) if sign in _ARITHMETIC and self._as_set:
                return int(_ARITHMETIC[sign](value(one), value(other)))
        return None


def _is_number(constant: e.Constant) -> bool:
    return constant.type.base == "int" and not constant.type.many and constant.value != NONE

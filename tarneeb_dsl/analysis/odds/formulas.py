"""Formulas over who holds which card, kept simplified so that equal ones are one object.

A variable is 1 if a holder has a card, and its bit in a mask of variables is 64 * holder + card.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.model.cards import NONE

_COMPARISONS = ("equal", "less", "at_most")


class Uncountable(Exception):
    """Counting would take too long, or cannot follow the expression."""


class Term:
    """A number that depends on where the cards lie.

    `kind` is "linear", "if", "sum", "fault" or an operation of the machine.

    The `parts` of a linear term are its constant and then (weight, variables) pairs; those of any
    other are its operands. Its value lies from `low` to `high`, and depends on `reads`.
    """

    __slots__ = ("high", "kind", "low", "number", "parts", "reads")

    def __init__(
        self, kind: str, parts: tuple[Any, ...], low: int, high: int, reads: int, number: int
    ) -> None:
        self.kind, self.parts, self.low, self.high = kind, parts, low, high
        self.reads, self.number = reads, number


Number = int | Term
FAULT = Term("fault", (), limits.INTEGER, NONE, 0, 0)


def bounds(value: Number) -> tuple[int, int]:
    """The least and the greatest that a value can be."""
    return (value.low, value.high) if isinstance(value, Term) else (value, value)


class Terms:
    """Makes terms. `work` counts the steps taken, and it gives up when they pass `budget`."""

    def __init__(self, budget: int) -> None:
        self._made: dict[tuple[str, tuple[Any, ...]], Term] = {}
        self.work, self._budget = 0, budget

    def spend(self, steps: int) -> None:
        """Counts work, and raises `Uncountable` past the budget."""
        self.work += steps
        if self.work > self._budget:
            raise Uncountable

    def _term(self, kind: str, parts: tuple[Any, ...], low: int, high: int, reads: int) -> Number:
        self.spend(8 + len(parts))
        if low == high:
            return low
        if (kind, parts) not in self._made:
            self._made[kind, parts] = Term(kind, parts, low, high, reads, len(self._made) + 1)
        return self._made[kind, parts]

    def _over(self, kind: str, operands: Sequence[Number], low: int, high: int) -> Number:
        reads = 0
        for operand in operands:
            if isinstance(operand, Term):
                reads |= operand.reads
        return self._term(kind, tuple(operands), low, high, reads)

    def linear(self, constant: int, weighted: Iterable[tuple[int, int]]) -> Number:
        """A constant plus weighted sets of variables."""
        by_weight: dict[int, int] = {}
        reads = 0
        for weight, variables in weighted:
            if variables & reads:
                for earlier, others in list(by_weight.items()):
                    if shared := others & variables:
                        by_weight[earlier] ^= shared
                        by_weight[earlier + weight] = by_weight.get(earlier + weight, 0) | shared
                        variables ^= shared
            by_weight[weight] = by_weight.get(weight, 0) | variables
            reads |= variables
        pairs = sorted(pair for pair in by_weight.items() if all(pair))
        sizes = [weight * variables.bit_count() for weight, variables in pairs]
        low = constant + sum(size for size in sizes if size < 0)
        high = constant + sum(size for size in sizes if size > 0)
        return self._term("linear", (constant, *pairs), low, high, reads & ~by_weight.get(0, 0))

    def choose(self, condition: Number, then: Number, otherwise: Number) -> Number:
        """One of two values, by a condition."""
        if condition is FAULT:
            return FAULT
        low, high = bounds(condition)
        if low > 0 or high < 0 or then == otherwise:
            return then
        if low == high:
            return otherwise
        if (low, high, then, otherwise) == (0, 1, 1, 0):
            return condition
        (a, b), (c, d) = bounds(then), bounds(otherwise)
        return self._over("if", (condition, then, otherwise), min(a, c), max(b, d))

    def total(self, values: Iterable[Number]) -> Number:
        """The sum of the values."""
        constant, others = 0, []
        weighted: list[tuple[int, int]] = []
        for value in _flattened("sum", values):
            if not isinstance(value, Term):
                constant += value
            elif value.kind == "linear":
                constant += value.parts[0]
                weighted += value.parts[1:]
            elif value is FAULT:
                return FAULT
            else:
                others.append(value)
        linear = self.linear(constant, weighted) if weighted else constant
        parts: list[Number] = [*sorted(others, key=_age), *[linear] * (linear != 0)]
        if len(parts) < 2:
            return parts[0] if parts else 0
        lows, highs = zip(*map(bounds, parts), strict=True)
        return self._over("sum", parts, sum(lows), sum(highs))

    def extreme(self, kind: str, values: Iterable[Number]) -> Number:
        """The "max" or "min", without the values that can no longer be it."""
        parts = list(dict.fromkeys(_flattened(kind, values)))
        if FAULT in parts:
            return FAULT
        lows, highs = zip(*map(bounds, parts), strict=True)
        low, high = (max(lows), max(highs)) if kind == "max" else (min(lows), min(highs))
        kept = [
            part
            for part, least, most in zip(parts, lows, highs, strict=True)
            if most >= low and least <= high
        ]
        return kept[0] if len(kept) == 1 else self._over(kind, sorted(kept, key=_age), low, high)

    def _scaled(self, value: Number, factor: int) -> Number:
        if not isinstance(value, Term):
            return value * factor
        if value.kind == "linear":
            constant, *pairs = value.parts
            return self.linear(constant * factor, ((w * factor, mask) for w, mask in pairs))
        low, high = sorted((value.low * factor, value.high * factor))
        return self._over("multiply", (value, factor), low, high)

    def apply(self, kind: str, *operands: Number) -> Number:
        """Any operation on numbers."""
        if kind == "if":
            return self.choose(*operands)
        if kind in ("sum", "plus"):
            return self.total(operands)
        if kind in ("max", "min"):
            return self.extreme(kind, operands)
        if FAULT in operands:
            return FAULT
        if not any(isinstance(operand, Term) for operand in operands):
            value = (TOTAL.get(kind) or PARTIAL[kind])(*operands)
            return FAULT if value is None else int(value)
        if kind in _COMPARISONS:
            return self._comparison(kind, *operands)
        if kind == "not":
            return self._comparison("equal", operands[0], 0)
        if kind == "negate":
            return self._scaled(operands[0], -1)
        if kind == "known" and bounds(operands[0])[0] > NONE:
            return operands[0]
        if kind == "rounds" and bounds(operands[0])[1] <= limits.LOOP_ROUNDS:
            return self.extreme("max", (operands[0], 0))
        if kind in ("add", "subtract", "multiply"):
            result = self._arithmetic(kind, *operands)
            if result is not None and max(map(abs, bounds(result))) <= limits.INTEGER:
                return result
        sizes = [max(map(abs, bounds(operand))) for operand in operands]
        most = {"multiply": sizes[0] * sizes[-1], "divide": sizes[0]}.get(kind, 16 * sum(sizes))
        return self._over(kind, operands, -most - 1, most + 1)

    def _arithmetic(self, kind: str, one: Number, other: Number) -> Number | None:
        if kind != "multiply":
            return self.total((one, other if kind == "add" else self._scaled(other, -1)))
        if isinstance(other, int):
            return self._scaled(one, other)
        return self._scaled(other, one) if isinstance(one, int) else None

    def _comparison(self, kind: str, one: Number, other: Number) -> Number:
        if other != 0 and all(isinstance(it, int) or it.kind == "linear" for it in (one, other)):
            return self.apply(kind, self.total((one, self._scaled(other, -1))), 0)
        (low, high), (least, most) = bounds(one), bounds(other)
        if kind == "equal":
            always, never = one == other, high < least or most < low
        else:
            always, never = bool(TOTAL[kind](high, least)), not TOTAL[kind](low, most)
        return self._over(kind, (one, other), int(always), int(not never))

    def given(self, term: Term, variables: int, held: int, done: dict[Term, Number]) -> Number:
        """The term once `held` of these variables are 1. It must treat them all alike."""
        if not term.reads & variables:
            return term
        if term not in done:
            if term.kind == "linear":
                constant, *pairs = term.parts
                constant += held * sum(weight for weight, mask in pairs if mask & variables)
                done[term] = self.linear(constant, ((w, mask & ~variables) for w, mask in pairs))
            else:
                parts = [
                    self.given(part, variables, held, done) if isinstance(part, Term) else part
                    for part in term.parts
                ]
                done[term] = self.apply(term.kind, *parts)
        return done[term]


def _flattened(kind: str, values: Iterable[Number]) -> list[Number]:
    return [
        part
        for value in values
        for part in (value.parts if isinstance(value, Term) and value.kind == kind else (value,))
    ]


def _age(value: Number) -> int:
    return value.number if isinstance(value, Term) else 0

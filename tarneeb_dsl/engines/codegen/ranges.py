"""The least and greatest values of plain expressions, to leave out checks that cannot fail.

A C compiler finds these by itself, but what compiles WebAssembly does not.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import expressions as m


class Range(NamedTuple):
    """Both ends are included."""

    low: int
    high: int

    def joined(self, other: Range) -> Range:
        return Range(min(self.low, other.low), max(self.high, other.high))

    def is_within(self, other: Range) -> bool:
        return other.low <= self.low and self.high <= other.high


ANY_VALUE = Range(-(1 << 63), (1 << 63) - 1)
INTEGERS = Range(-limits.INTEGER, limits.INTEGER)
MEMBER = Range(0, 63)

_FIXED = {
    **dict.fromkeys(["is", "not", "equal", "less", "at_most", "has"], Range(0, 1)),
    "count": Range(0, 64),
    "first": MEMBER,
    "rank": Range(0, 15),
}
_EXTREME_AT_THE_ENDS: dict[str, Callable[..., int]] = {
    "add": int.__add__,
    "plus": int.__add__,
    "subtract": int.__sub__,
    "multiply": int.__mul__,
    "negate": int.__neg__,
    "min": min,
    "max": max,
}
"""Operations that are least and greatest where each operand is at an end of its range."""


def range_of(plain: m.Expr, variables: Mapping[m.Local, Range]) -> Range:
    """`variables` has the ranges that are known of those which never change."""
    match plain:
        case m.Const(value):
            return _spanning([value])
        case m.Local():
            return variables.get(plain, ANY_VALUE)
        case m.Pick(values, _, _, default):
            return _spanning([*values, default])
        case m.Op("either", (_, one, other)):
            return range_of(one, variables).joined(range_of(other, variables))
        case m.Op("common", (_, m.Const(mask))) if mask >= 0:
            return _spanning([0, mask])
        case m.Op("divide", (dividend, m.Const(divisor))) if divisor > 0:
            return _spanning([end // divisor for end in range_of(dividend, variables)])
        case m.Op(name, operands) if name in _EXTREME_AT_THE_ENDS:
            ends = product(*(range_of(operand, variables) for operand in operands))
            return _spanning([_EXTREME_AT_THE_ENDS[name](*each) for each in ends])
        case m.Op(name):
            return _FIXED.get(name, ANY_VALUE)
    return ANY_VALUE


def _spanning(values: list[int]) -> Range:
    """Beyond 64 bits a value wraps round, and may be anything."""
    found = Range(int(min(values)), int(max(values)))
    return found if found.is_within(ANY_VALUE) else ANY_VALUE

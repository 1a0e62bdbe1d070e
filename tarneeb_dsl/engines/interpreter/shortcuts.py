"""Closures for the commonest operations, which spare a call into `machine.operations`.

A test holds each of them to that table.
"""

from __future__ import annotations

from collections.abc import Callable

from tarneeb_dsl.limits import INTEGER
from tarneeb_dsl.model.cards import NONE

State = list[int]
Value = Callable[[State], int]

UNARY: dict[str, Callable[[Value], Value]] = {
    "not": lambda a: lambda s: not a(s),
    # `suit_of` and `rank_of` are written out, since a call would cost more than they do.
    "suit": lambda a: lambda s: a(s) >> 4,
    "rank": lambda a: lambda s: a(s) & 15,
    "lowest": lambda a: lambda s: (mask & -mask).bit_length() - 1 if (mask := a(s)) else NONE,
    "single": lambda a: lambda s: 1 << member if 0 <= (member := a(s)) < 64 else 0,
}
BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "equal": lambda a, b: lambda s: a(s) == b(s),
    "common": lambda a, b: lambda s: a(s) & b(s),
    "union": lambda a, b: lambda s: a(s) | b(s),
    "without": lambda a, b: lambda s: a(s) & ~b(s),
}
WITH_CONSTANT: dict[str, Callable[[Value, int], Value]] = {
    "equal": lambda a, b: lambda s: a(s) == b,
    "common": lambda a, b: lambda s: a(s) & b,
    "plus": lambda a, b: lambda s: a(s) + b,
}
CHECKED: dict[str, Callable[..., Value]] = {
    "known": lambda fail, a: lambda s: value if (value := a(s)) != NONE else fail(),
    "add": lambda fail, a, b: lambda s: n if -INTEGER <= (n := a(s) + b(s)) <= INTEGER else fail(),
}

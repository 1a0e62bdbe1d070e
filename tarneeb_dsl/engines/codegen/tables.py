"""Makes a look-up by a card's suit or rank, or the like, into one by the card itself.

That saves working out the index, and testing that it lies within the table.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.operations import TOTAL
from tarneeb_dsl.engines.codegen.ranges import ANY_VALUE, MEMBER, Range, range_of
from tarneeb_dsl.engines.codegen.statements import op

_MEMBER = m.Local(0)


def by_member(pick: m.Pick, variables: Mapping[m.Local, Range]) -> m.Pick:
    """The same look-up, made direct if its plain index depends on one member of a set alone."""
    nodes = m.walk(pick.index)
    inputs = {it for it in nodes if not isinstance(it, m.Const | m.Op)}
    if len(inputs) != 1 or any(isinstance(it, m.Op) and it.name not in TOTAL for it in nodes):
        return pick
    [member] = inputs
    if not isinstance(member, m.Local) or not variables.get(member, ANY_VALUE).is_within(MEMBER):
        return pick
    general = m.Pick(pick.values, _in_terms_of_member(pick.index), pick.low, pick.default)
    return m.Pick(_values(general), op("common", member, m.Const(MEMBER.high)))


def stays_inside(pick: m.Pick) -> bool:
    """Whether its index is plainly a position in its values, and so needs no test."""
    return pick.low == 0 and range_of(pick.index, {}).is_within(Range(0, len(pick.values) - 1))


def _in_terms_of_member(index: m.Expr) -> m.Expr:
    if isinstance(index, m.Op):
        return op(index.name, *map(_in_terms_of_member, index.operands))
    return index if isinstance(index, m.Const) else _MEMBER


@lru_cache(maxsize=256)
def _values(pick: m.Pick) -> tuple[int, ...]:
    table = dict(enumerate(pick.values, pick.low))
    indices = (_evaluated(pick.index, member) for member in range(MEMBER.high + 1))
    return tuple(table.get(index, pick.default) for index in indices)


def _evaluated(index: m.Expr, member: int) -> int:
    if isinstance(index, m.Op):
        return TOTAL[index.name](*(_evaluated(it, member) for it in index.operands))
    return index.value if isinstance(index, m.Const) else member

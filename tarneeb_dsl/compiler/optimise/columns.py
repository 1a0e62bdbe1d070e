"""Works out an expression for each member of a set, or for each rank, before play."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Expr
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.compiler.optimise.facts import free_locals
from tarneeb_dsl.model.cards import RANKS, members

_MOST_STEPS = 1_000


@frozen
class Column:
    """The mask of the members that give each value. The `open` ones need the state, or fault."""

    groups: dict[int, int]
    open: int

    @property
    def is_useful(self) -> bool:
        return self.open.bit_count() <= 2 * sum(self.groups.values()).bit_count()


class _Unknown(Exception):
    """The value cannot be worked out before play."""


def column_of(expr: Expr, local: int, among: int) -> Column:
    """An expression's value for each member of a set."""
    groups: dict[int, int] = {}
    unknown = 0
    for member in members(among):
        try:
            value = _Evaluation().of(expr, {local: member})
            groups[value] = groups.get(value, 0) | 1 << member
        except _Unknown:
            unknown |= 1 << member
    return Column(groups, unknown)


def table_by_rank(expr: Expr) -> Expr | None:
    """One look-up, if it depends only on the rank of one card and never faults."""
    nodes = m.walk(expr)
    ranks = [it for it in nodes if isinstance(it, m.Op) and it.name == "rank"]
    if not ranks or not isinstance(card := ranks[0].operands[0], m.Local):
        return None
    if nodes.count(card) != ranks.count(ranks[0]) or free_locals(expr) != {card.number}:
        return None
    try:
        values = [_Evaluation().of(expr, {card.number: rank}) for rank in range(len(RANKS))]
    except _Unknown:
        return None
    return m.Pick(tuple(values), ranks[0])


class _Evaluation:
    """Evaluates an expression for all the members of a set at once."""

    def __init__(self) -> None:
        self._steps = 0

    def of(self, expr: Expr, given: Mapping[int, int]) -> int:
        self._steps += 1
        match expr:
            case m.Const(value):
                return value
            case m.Local(number) if number in given:
                return given[number]
            case _ if self._steps > _MOST_STEPS:
                pass
            case m.Op(name, operands):
                operate = TOTAL.get(name) or PARTIAL[name]
                if (result := operate(*[self.of(it, given) for it in operands])) is not None:
                    return int(result)
            case m.If(condition, then, otherwise):
                return self.of(then if self.of(condition, given) else otherwise, given)
            case m.Let(local, bound, body):
                return self.of(body, {**given, local: self.of(bound, given)})
            case m.Pick(values, index, low, default):
                at = self.of(index, given) - low
                return values[at] if 0 <= at < len(values) else default
            case m.Call(function, operands):
                return self.of(
                    function.body, dict(enumerate(self.of(it, given) for it in operands))
                )
        raise _Unknown

"""What can be told of an expression without evaluating it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Expr
from tarneeb_dsl.model.cards import EVERY_CARD


def possible_members(mask: Expr, known: Mapping[int, int] | None = None) -> int:
    """A mask that holds every member the set can have. `known` says the same of locals."""
    known = known or {}
    match mask:
        case m.Const(value):
            return value & EVERY_CARD
        case m.Local(number):
            return known.get(number, EVERY_CARD)
        case m.Op("common", (one, other)):
            return possible_members(one, known) & possible_members(other, known)
        case m.Op("union", (one, other)) | m.If(_, one, other):
            return possible_members(one, known) | possible_members(other, known)
        case m.Op("without", (whole, _)) | m.Fold("select" | "best", _, whole, _, False):
            return possible_members(whole, known)
        case m.Let(local, value, body):
            return possible_members(body, {**known, local: possible_members(value, known)})
        case m.Pick(values, _, _, members):
            for value in values:
                members |= value
            return members & EVERY_CARD
    return EVERY_CARD


def free_locals(expr: Expr) -> set[int]:
    """The locals that it reads and does not bind itself."""
    match expr:
        case m.Local(number):
            return {number}
        case m.Let(local, value, body) | m.Fold(_, local, value, body):
            return free_locals(value) | (free_locals(body) - {local})
    return set().union(*map(free_locals, m.children(expr)))


def unused_locals(expr: Expr, parameters: int = 0) -> Iterator[int]:
    """Numbers that are free for new locals."""
    nodes = m.walk(expr)
    used = [node.local for node in nodes if isinstance(node, m.Let | m.Fold)]
    used += [node.number for node in nodes if isinstance(node, m.Local)]
    return count(max([parameters, *used]) + 1)

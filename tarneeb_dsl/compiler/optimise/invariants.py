"""Sets apart the costly pieces of an expression that are the same for any values of its locals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import count

from attrs import evolve

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Expr
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.optimise.facts import free_locals, unused_locals

_SMALLEST = 12
_MOST_INLINED = 16


def set_apart(expr: Expr, parameters: int) -> tuple[Expr, list[m.Function]]:
    """Each piece becomes a call to a function without parameters, and equal pieces share one."""
    pieces: dict[Hashable, m.Function] = {}
    fresh, inlined = unused_locals(expr, parameters), count()

    def change(inner: Expr) -> Expr:
        nodes = m.walk(inner)
        if len(nodes) < _SMALLEST and not any(isinstance(it, m.Call | m.Fold) for it in nodes):
            return inner
        if not free_locals(inner):
            piece = pieces.setdefault(_shape(inner, {}), m.Function("invariant", 0, inner))
            return m.Call(piece, ())
        if isinstance(inner, m.Call) and next(inlined) < _MOST_INLINED:
            return change(_written_out(inner, fresh))
        return b.rebuild(inner, change)

    return change(expr), list(pieces.values())


def _written_out(call: m.Call, fresh: Iterator[int]) -> Expr:
    """The function's body in the place of the call, with locals that the caller does not use."""
    numbers: dict[int, int] = defaultdict(fresh.__next__)
    cheap = {at: operand for at, operand in enumerate(call.operands) if b.is_cheap(operand)}

    def renamed(expr: Expr) -> Expr:
        if isinstance(expr, m.Local):
            return cheap.get(expr.number) or m.Local(numbers[expr.number])
        if isinstance(expr, m.Let | m.Fold):
            expr = evolve(expr, local=numbers[expr.local])
        return b.rebuild(expr, renamed)

    body = renamed(call.function.body)
    for at, operand in reversed(list(enumerate(call.operands))):
        body = body if at in cheap else m.Let(numbers[at], operand, body)
    return body


def _shape(expr: Expr, depths: Mapping[int, int]) -> Hashable:
    """Equal for two copies of one define, though their locals and sites are each their own."""
    match expr:
        case m.Local(number):
            return ("local", depths[number])
        case m.Let(local, value, body) | m.Fold(_, local, value, body):
            how = (expr.how, expr.counting, _place(expr.site)) if isinstance(expr, m.Fold) else ()
            return (how, _shape(value, depths), _shape(body, {**depths, local: len(depths)}))
        case m.Op(name, _, site):
            own: Hashable = (name, _place(site))
        case m.Fail(site):
            own = _place(site)
        case m.Pick(values, _, low, default):
            own = (values, low, default)
        case m.Const(detail) | m.Load(detail) | m.Call(detail):
            own = detail
        case _:
            own = None
    return (type(expr).__name__, own, *(_shape(child, depths) for child in m.children(expr)))


def _place(site: Site | None) -> Hashable:
    return site and (site.part, site.span, site.problem)

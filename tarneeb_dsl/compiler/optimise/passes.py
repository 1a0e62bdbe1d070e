"""The optimiser's one entry point."""

from __future__ import annotations

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.optimise.columns import table_by_rank
from tarneeb_dsl.compiler.optimise.facts import unused_locals
from tarneeb_dsl.compiler.optimise.masks import MaskMaker
from tarneeb_dsl.model.cards import NONE


def optimise(expr: Expr) -> Expr:
    """It has the same value, and faults in the same states, if at times at another site."""
    fresh = unused_locals(expr)

    def improve(inner: Expr) -> Expr:
        if isinstance(inner, m.If | m.Let) and (table := table_by_rank(inner)):
            return table
        inner = b.rebuild(inner, improve)
        if isinstance(inner, m.Fold) and not inner.counting:
            inner = MaskMaker(inner, fresh).rewritten()
        return _shortened(inner)

    return improve(expr)


def _shortened(expr: Expr) -> Expr:
    match expr:
        case m.Op("equal", (m.Op("lowest", (mask,)), Const(value))) if value == NONE:
            return b.op("equal", mask, b.ZERO)
        case m.Op("not", (m.Op("not", (m.Fold("any") as truth,)),)):
            return truth
    return expr

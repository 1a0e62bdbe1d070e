"""Constructors for machine expressions, which work out whatever is already known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL

FALSE, TRUE = Const(0), Const(1)
ZERO = FALSE
_ZERO_CHANGES_NOTHING = ("plus", "add", "subtract", "union", "without")


def op(name: str, *operands: Expr, site: Site | None = None) -> Expr:
    """A primitive operation, simplified where it can be."""
    known = [operand.value for operand in operands if isinstance(operand, Const)]
    if len(known) == len(operands):
        value = (TOTAL.get(name) or PARTIAL[name])(*known)
        if value is not None:
            return Const(int(value))
    elif known == [0] and name in _ZERO_CHANGES_NOTHING:
        if isinstance(operands[1], Const):
            return operands[0]
        if name not in ("subtract", "without"):
            return operands[1]
    return m.Op(name, operands, site)


def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    """One of two values, by a condition."""
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    if isinstance(then, Const) and then == otherwise and not m.may_fail(condition):
        return then
    if isinstance(condition, m.Op) and condition.name == "not":
        return choose(condition.operands[0], otherwise, then)
    return m.If(condition, then, otherwise)


def both(one: Expr, other: Expr) -> Expr:
    """`and`, of two truth values."""
    return one if other == TRUE else choose(one, other, FALSE)


def either(one: Expr, other: Expr) -> Expr:
    """Whether either condition holds."""
    return one if other == FALSE else choose(one, TRUE, other)


def deny(truth: Expr) -> Expr:
    """The opposite of a condition."""
    if isinstance(truth, m.Op) and truth.name == "not":
        inner = truth.operands[0]
        if isinstance(inner, m.Op) and inner.name in ("equal", "less", "at_most", "has"):
            return inner
    return op("not", truth)


def joined(join: Callable[[Expr, Expr], Expr], items: Iterable[Expr], empty: Expr) -> Expr:
    """Joins items left to right, as a balanced tree so that long lists do not nest deeply."""
    level = list(items) or [empty]
    while len(level) > 1:
        pairs = zip(level[::2], level[1::2], strict=False)
        level = [*(join(*pair) for pair in pairs), *level[len(level) // 2 * 2 :]]
    return level[0]


def union(masks: Iterable[Expr]) -> Expr:
    """The union of masks."""
    return joined(lambda one, other: op("union", one, other), masks, ZERO)


def switch(index: Expr, branches: Sequence[Expr], low: int = 0) -> Expr:
    """`branches[index - low]`, for an index that is cheap and known to be in range."""
    if isinstance(index, Const):
        return branches[index.value - low]
    if all(isinstance(branch, Const) for branch in branches):
        return pick([branch.value for branch in branches if isinstance(branch, Const)], index, low)
    if len(branches) == 1:
        return branches[0]
    half = len(branches) // 2
    return choose(
        op("less", index, Const(low + half)),
        switch(index, branches[:half], low),
        switch(index, branches[half:], low + half),
    )


def pick(values: Iterable[int], index: Expr, low: int = 0, default: int = 0) -> Expr:
    """A value from a table, by its index."""
    table = tuple(values)
    if isinstance(index, Const):
        return Const(table[index.value - low] if 0 <= index.value - low < len(table) else default)
    return m.Pick(table, index, low, default)


def load(base: int, index: Expr | None = None) -> m.Load:
    """The value of a slot."""
    return m.Load(base + index.value) if isinstance(index, Const) else m.Load(base, index)


def is_cheap(expr: Expr, depth: int = 2) -> bool:
    """Whether it cannot fail, and costs so little that it may be repeated."""
    match expr:
        case Const() | m.Local() | m.Load(index=None):
            return True
        case m.Load(index=inner) | m.Pick(index=inner) | m.Op(operands=(inner,), site=None):
            return inner is not None and depth > 0 and is_cheap(inner, depth - 1)
    return False


def fold(how: m.Folding, local: int, domain: Expr, body: Expr, site: Site | None = None) -> Expr:
    """A walk through the members of a set."""
    if how == "select" and body == TRUE:
        return domain
    return m.Fold(how, local, domain, body, site=site)


def rebuild(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The same kind of expression, with each of its children changed."""
    match expr:
        case m.Op():
            return op(expr.name, *map(change, expr.operands), site=expr.site)
        case m.Call():
            return m.Call(expr.function, tuple(map(change, expr.operands)))
        case m.Load() if expr.index:
            return load(expr.base, change(expr.index))
        case m.Pick():
            return pick(expr.values, change(expr.index), expr.low, expr.default)
        case m.If():
            condition = change(expr.condition)
            if isinstance(condition, Const):
                return change(expr.then if condition.value else expr.otherwise)
            return choose(condition, change(expr.then), change(expr.otherwise))
        case m.Let():
            value = change(expr.value)
            if isinstance(value, Const):
                return substitute(change(expr.body), {expr.local: value})
            return m.Let(expr.local, value, change(expr.body))
        case m.Fold():
            return evolve(expr, domain=change(expr.domain), body=change(expr.body))
    return expr


def substitute(expr: Expr, values: Mapping[int, Expr]) -> Expr:
    """The expression with values in place of locals."""

    def change(inner: Expr) -> Expr:
        if isinstance(inner, m.Local):
            return values.get(inner.number, inner)
        return rebuild(inner, change)

    return change(expr)

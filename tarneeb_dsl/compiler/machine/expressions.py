"""The expressions of the machine. They read the state and change nothing.

Locals are numbered within one function, or one expression of an instruction. A local is never
bound again inside its own scope.
"""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.compiler.machine.faults import Site


@frozen
class Const:
    """A fixed value."""

    value: int


@frozen
class Local:
    """The value of a local, by its number."""

    number: int


@frozen
class Load:
    """The slot `base`, or with an index, the slot `base + index`."""

    base: int
    index: Expr | None = None


@frozen
class TopOfStock:
    """The first card of the deal's order that is still in the stock, or none."""


@frozen
class Op:
    """One of `machine.operations`. Those that can fail have a site."""

    name: str
    operands: tuple[Expr, ...]
    site: Site | None = None


@frozen
class If:
    """A choice between two values.

    Any value but 0 is true. Only the chosen branch is evaluated.
    """

    condition: Expr
    then: Expr
    otherwise: Expr


@frozen
class Let:
    """A value kept in a local while `body` is evaluated."""

    local: int
    value: Expr
    body: Expr


@frozen
class Pick:
    """A value from a table.

    `values[index - low]`, or `default` outside the table.
    """

    values: tuple[int, ...]
    index: Expr
    low: int = 0
    default: int = 0


@frozen
class Fail:
    """A fault, raised when it is evaluated."""

    site: Site


Folding = Literal["any", "sum", "max", "min", "union", "select", "best"]


@frozen
class Fold:
    """Evaluates `body` with `local` as each member of the mask `domain`, lowest first.

    If `counting`, the domain is a count and the local goes from 0 up to it instead.
    any: stops at the first true body.  sum: fails at `site` outside the integers.
    max, min: leave out none, and give none if nothing is left.  union: joins masks.
    select: the members whose body is true.  best: the members whose body is greatest.
    """

    how: Folding
    local: int
    domain: Expr
    body: Expr
    counting: bool = False
    site: Site | None = None


@frozen(eq=False)
class Function:
    """An expression that others call.

    Its parameters are its first locals. Functions never call themselves.
    """

    name: str
    parameters: int
    body: Expr


@frozen
class Call:
    """A use of a function."""

    function: Function
    operands: tuple[Expr, ...]


Expr = Const | Local | Load | TopOfStock | Op | If | Let | Pick | Fail | Fold | Call


def children(expr: Expr) -> tuple[Expr, ...]:
    """The expressions directly inside one."""
    match expr:
        case Op() | Call():
            return expr.operands
        case Load() | Pick():
            return (expr.index,) if expr.index else ()
        case If():
            return (expr.condition, expr.then, expr.otherwise)
        case Let():
            return (expr.value, expr.body)
        case Fold():
            return (expr.domain, expr.body)
    return ()


def walk(expr: Expr) -> list[Expr]:
    """The expression and all inside it, without entering functions."""
    found = [expr]
    for each in found:
        found += children(each)
    return found


def may_fail(expr: Expr) -> bool:
    """Whether it, or a function that it calls, has a site."""
    entered: set[Function] = set()
    waiting = [expr]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Fail) or (isinstance(node, Op | Fold) and node.site):
            return True
        if isinstance(node, Call) and node.function not in entered:
            entered.add(node.function)
            waiting.append(node.function.body)
        waiting += children(node)
    return False

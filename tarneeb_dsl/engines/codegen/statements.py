"""Procedures: the little that a back end has to be able to print.

Every value is a 64-bit integer. An expression here is *plain*: a machine expression made only of
`Const`, `Local` (a variable), `Load`, `Pick` and `Op`, which cannot fail and has no effect.

Its operations are the machine's, with the partial ones giving some value where they would fault,
and these:

    bad_X(…)                   whether the partial operation X faults
    beyond(a)                  whether a number is outside the language's integers
    is(a)                      1 for any value but 0
    either(truth, one, other)  a choice without a branch, for a truth of 0 or 1
    xor, shift_left, shift_right
    first(set), but_lowest(set)  the lowest member of a set that has one; the set without it
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import frozen

from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load, Local, Op

STOPS = ("ASK", "CARDS", "DEAL_OVER", "MATCH_OVER", "DONE", "FAULT")
"""Why a runner stopped, in the order of the numbers that it returns."""
ASK, CARDS, DEAL_OVER, MATCH_OVER, DONE, FAULT = map(Const, range(len(STOPS)))

HEADER_WORDS = 2
"""In memory, a state is the number of its fault (or 0), the blame for that, and then its slots."""


def op(name: str, *operands: Expr) -> Op:
    """A plain operation, just as it is given."""
    return Op(name, operands)


def signed(value: int) -> int:
    """The 64-bit integer with these bits. A set with its top bit on is a negative number."""
    return (value + (1 << 63)) % (1 << 64) - (1 << 63)


def narrowest_bits(values: Iterable[int]) -> int:
    """The size of the smallest signed integer that holds each of a table's values."""
    reach = max(map(abs, values))
    return next((bits for bits in (8, 16, 32) if reach < 1 << bits - 1), 64)


@frozen
class Declare:
    """Makes a variable, which lives to the end of the statements that it stands among."""

    variable: Local
    value: Expr


@frozen
class Assign:
    """Sets a variable or a slot."""

    target: Local | Load
    value: Expr


@frozen
class Output:
    """Sets one word of the array in which the procedure leaves its results."""

    index: Expr
    value: Expr


@frozen
class Group:
    """Statements with variables of their own."""

    body: Body


@frozen
class When:
    """A branch. Any value but 0 is true, and `is_rare` says that it seldom is."""

    condition: Expr
    then: Body
    otherwise: Body
    is_rare: bool = False


@frozen
class While:
    """A loop."""

    condition: Expr
    body: Body


@frozen
class Switch:
    """Runs the case that a key names, if there is one. Every case returns or goes to a label."""

    key: Expr
    cases: dict[int, Body]


@frozen
class Label:
    """A place to go to, among a procedure's outermost statements.

    Only one that `starts_loop` is gone to from below it.
    """

    name: str
    starts_loop: bool = False


@frozen
class Goto:
    """Goes to a label."""

    label: str


@frozen
class Return:
    """Ends the procedure."""

    value: Expr


@frozen
class FailIf:
    """If the condition holds, notes the site's number and the blame, and returns FAULT."""

    condition: Expr
    site: Expr
    blame: Expr


@frozen
class ReturnIfFaulted:
    """Returns FAULT if the state has a fault."""


@frozen
class Call:
    """Calls a procedure, with the caller's own state, context and output."""

    procedure: Procedure
    operands: Sequence[Expr]
    result: Local | None = None


@frozen
class Array:
    """As an argument of a hook: the address of these values in a row."""

    values: Sequence[Expr]


@frozen
class Address:
    """As an argument of a hook: the address of a slot."""

    slot: Load


@frozen
class Hook:
    """Calls a kernel's function with the context, the state and these arguments."""

    function: str
    arguments: Sequence[Expr | Array | Address]


@frozen
class Choose:
    """Has a menu find the legal actions, or returns FAULT, and has a kernel's function pick one."""

    menu: Procedure
    stuck: Const
    function: str
    action: Local


Statement = (
    Declare
    | Assign
    | Output
    | Group
    | When
    | While
    | Switch
    | Label
    | Goto
    | Return
    | FailIf
    | ReturnIfFaulted
    | Call
    | Hook
    | Choose
)
Body = list[Statement]


@frozen(eq=False)
class Procedure:
    """A function that returns a value, and never calls itself.

    It takes the state, then a kernel's context and an output array if it has them, and then its
    parameters, which are its first variables. `inline` asks that it be written out in its callers.
    """

    name: str
    parameters: int
    body: Body
    has_context: bool = False
    has_output: bool = False
    inline: bool = False

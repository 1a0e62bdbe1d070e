"""Typed statements: what phases, moves and effects do."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import fields, frozen

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.rules.expressions import Expression, StateValue


@frozen(eq=False)
class Statement:
    """One step of play."""

    span: Span

    def _pieces(self) -> Iterator[object]:
        for field in fields(type(self)):
            value = getattr(self, field.name)
            yield from value if isinstance(value, tuple) else (value,)

    @property
    def expressions(self) -> list[Expression]:
        return [piece for piece in self._pieces() if isinstance(piece, Expression)]

    @property
    def children(self) -> list[Statement]:
        return [piece for piece in self._pieces() if isinstance(piece, Statement)]


Block = tuple[Statement, ...]


def walk(block: Block | list[Statement]) -> Iterator[Statement]:
    """Every statement of a block, without entering the phases that it runs."""
    for statement in block:
        yield statement
        yield from walk(statement.children)


@frozen(eq=False)
class Assign(Statement):
    """A change of state.

    For `+=` and `-=`, `value` is the whole new value and `sign` says how it was written.
    An `announced` value is told to every seat, though it may come from hidden cards.
    """

    target: StateValue
    value: Expression
    sign: str = "="
    announced: bool = False


@frozen(eq=False)
class Let(Statement):
    """A name for a value, for the rest of the block."""

    name: str
    value: Expression


@frozen(eq=False)
class If(Statement):
    """Steps that are taken on a condition."""

    condition: Expression
    body: Block
    otherwise: Block


@frozen(eq=False)
class ForEach(Statement):
    """Steps that are taken for each member of a set."""

    variable: str
    domain: Expression
    condition: Expression | None
    body: Block


@frozen(eq=False)
class RepeatTimes(Statement):
    """Steps that are taken a number of times."""

    count: Expression
    body: Block


@frozen(eq=False)
class RepeatUntil(Statement):
    """Steps that are repeated until a condition holds."""

    until: Expression
    body: Block


@frozen(eq=False)
class Turns(Statement):
    """Goes round the table with `player` as the seat. `until` is tested before each seat."""

    once: bool
    first: Expression
    where: Expression | None
    until: Expression | None
    body: Block


@frozen(eq=False)
class RunPhase(Statement):
    """A phase, run as a step."""

    name: str


@frozen(eq=False)
class Ask(Statement):
    """A decision that a seat makes among some moves."""

    seat: Expression
    moves: tuple[str, ...]


@frozen(eq=False)
class Deal(Statement):
    """Gives each packet in turn to each receiver (every seat, if none), from seat `first`."""

    packets: tuple[Expression, ...]
    receivers: Expression | None
    first: Expression | None


@frozen(eq=False)
class Put(Statement):
    """The moving of cards to a place."""

    cards: Expression
    place: StateValue


@frozen(eq=False)
class Show(Statement):
    """The showing of cards to all."""

    cards: Expression


@frozen(eq=False)
class Swap(Statement):
    """An exchange of places between two players."""

    one: Expression
    other: Expression


@frozen(eq=False)
class EndDeal(Statement):
    """The end of the deal, which is then scored or void."""

    void: bool

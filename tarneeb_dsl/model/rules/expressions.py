"""Typed expressions, with every name resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.types import Type


@frozen(eq=False)
class Expression:
    """What every expression has: a type and a place in the text."""

    type: Type
    span: Span

    @property
    def children(self) -> tuple[Expression, ...]:
        return ()

    def walk(self) -> Iterator[Expression]:
        """This expression and all inside it, without entering the defines that it calls."""
        waiting: list[Expression] = [self]
        while waiting:
            yield (found := waiting.pop())
            waiting += reversed(found.children)


@frozen(eq=False)
class Constant(Expression):
    """A value that is fixed before play.

    `name` is that of the option or built-in value which it stands for, if any.
    """

    value: int
    name: str = ""


@frozen(eq=False)
class Variable(Expression):
    """A parameter, a loop's variable, an argument of the move, `player`, `points` or `answer`."""

    name: str


@frozen(eq=False)
class StateValue(Expression):
    """State or a place. A place for each seat, without an index, is the cards in all of them."""

    name: str
    index: Expression | None = None

    @property
    def children(self) -> tuple[Expression, ...]:
        return (self.index,) if self.index else ()


@frozen(eq=False)
class Apply(Expression):
    """A built-in function or operator, by its name in `machine.builtins`."""

    name: str
    operands: tuple[Expression, ...]

    @property
    def children(self) -> tuple[Expression, ...]:
        return self.operands


@frozen(eq=False)
class Call(Expression):
    """A use of a define."""

    name: str
    operands: tuple[Expression, ...]

    @property
    def children(self) -> tuple[Expression, ...]:
        return self.operands


@frozen(eq=False)
class MoveIs(Expression):
    """Whether the move in hand is one of these."""

    moves: frozenset[str]


@frozen(eq=False)
class Range(Expression):
    """The numbers from `low` to `high`, both included."""

    low: Expression
    high: Expression
    step: int

    @property
    def children(self) -> tuple[Expression, ...]:
        return (self.low, self.high)


@frozen(eq=False)
class SetOf(Expression):
    """A set with its members listed."""

    items: tuple[Expression, ...]

    @property
    def children(self) -> tuple[Expression, ...]:
        return self.items


@frozen(eq=False)
class Lookup(Expression):
    """A table of results by key.

    Each entry is its keys, as ranges of values, and its result.
    """

    key: Expression
    entries: tuple[tuple[tuple[range, ...], Expression], ...]
    default: Expression | None

    @property
    def children(self) -> tuple[Expression, ...]:
        results = (result for _, result in self.entries)
        return (self.key, *results, *([self.default] if self.default else []))


Gathering = Literal["any", "all", "no", "sum", "count", "max", "min", "set", "best"]


@frozen(eq=False)
class Gather(Expression):
    """A comprehension. `values` is what is gathered, or the sort keys of `best`.

    With no values, `set` and `count` take the members themselves.
    """

    how: Gathering
    variable: str
    domain: Expression
    condition: Expression | None
    values: tuple[Expression, ...]

    @property
    def children(self) -> tuple[Expression, ...]:
        return (self.domain, *([self.condition] if self.condition else []), *self.values)

"""What the checkers of expressions and statements need to know about the rest of the rules."""

from __future__ import annotations

from typing import Protocol

from tarneeb_dsl.compiler.check.names import Names
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.table import Table


class Context(Protocol):
    """The rest of the rules, as the checker of an expression sees them."""

    names: Names

    def table(self, *, with_deck: bool = False) -> Table:
        """The table with its seats, and if asked, its deck."""

    def value(self, name: Name) -> p.State | p.Define | Expression | None:
        """What a name means everywhere in the rules."""

    def value_names(self) -> list[str]: ...

    def moves_of(self, name: Name) -> tuple[str, ...]:
        """The move of this name, or the moves of this group, removed ones included."""

    def arguments(self, move: str) -> tuple[p.Argument, ...]: ...

    def constant(self, expression: Expression) -> int | None:
        """Its value, if that is fixed before play."""

    def fixed(self, expression: Expression, what: str) -> int:
        """Its value, which must be fixed before play."""

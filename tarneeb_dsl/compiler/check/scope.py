"""What is in view at one place in the rules, and what is known there."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, field, frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import SEAT, Type

_EVERYTHING = ""


@frozen
class Scope:
    """The variables and facts that are known at one point in the rules.

    `moves` are those that the move in hand may be, or None where there is no move.

    `known` holds the text of the optional values that a condition has shown to exist. That is
    only a permission: the machine still checks each use.
    """

    variables: Mapping[str, Type] = field(factory=dict)
    moves: tuple[str, ...] | None = None
    known: frozenset[str] = frozenset()
    aliases: Mapping[str, e.Expression] = field(factory=dict)

    @staticmethod
    def on(moves: tuple[str, ...]) -> Scope:
        return Scope({"player": SEAT}, moves)

    def having(self, name: str, type: Type) -> Scope:
        return evolve(self, variables={**self.variables, name: type})

    def knows(self, expression: e.Expression) -> bool:
        return _key(expression) in self.known or _EVERYTHING in self.known

    def forgiving(self) -> Scope:
        """For use under a condition that has a mistake, and might have shown anything to exist."""
        return evolve(self, known=self.known | {_EVERYTHING})

    def after_setting(self, target: e.Expression, value: e.Expression) -> Scope:
        key = {_key(target)}
        return evolve(self, known=self.known - key if value.type.optional else self.known | key)

    def assuming(self, condition: e.Expression | None, holds: bool = True) -> Scope:
        match condition:
            case e.MoveIs() if self.moves is not None:
                left = tuple(move for move in self.moves if (move in condition.moves) == holds)
                return evolve(self, moves=left or (tuple(condition.moves) if holds else self.moves))
            case e.Apply(name="not", operands=(inner,)):
                return self.assuming(inner, not holds)
            case e.Apply(name="exists", operands=(inner,)) if holds:
                return evolve(self, known=self.known | {_key(inner)})
            case e.Apply(name="==" | "!=", operands=pair) if holds == (condition.name == "=="):
                if not all(side.type.optional for side in pair):
                    return evolve(self, known=self.known | set(map(_key, pair)))
            case e.Apply(name="and" | "or", operands=(one, other)):
                if holds == (condition.name == "and"):
                    return self.assuming(one, holds).assuming(other, holds)
                left_scope, right_scope = self.assuming(one, holds), self.assuming(other, holds)
                possible = {*(left_scope.moves or ()), *(right_scope.moves or ())}
                moves = self.moves and tuple(move for move in self.moves if move in possible)
                known = left_scope.known & right_scope.known
                return evolve(self, moves=moves or self.moves, known=known)
        return self


def _key(expression: e.Expression) -> str:
    return "".join(expression.span.text.split())

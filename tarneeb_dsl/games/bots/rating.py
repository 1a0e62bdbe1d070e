"""What a bot gives if it can say how good its best moves are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from attrs import frozen

from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.moves import Move


@frozen
class RatedMove:
    """A move, with the points by which its side can expect to beat the others in this deal."""

    move: Move
    expected_points: float | None = None


@runtime_checkable
class RatingBot(Protocol):
    """A bot that can rate its moves."""

    def best_moves(self, view: View, moves: Sequence[Move], count: int) -> list[RatedMove]:
        """Its choice and the next best, up to `count`."""

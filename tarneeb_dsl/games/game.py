"""A match as a program sees it."""

from __future__ import annotations

from typing import Any

from tarneeb_dsl.errors import IllegalMove
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.records import write_record
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.setup import is_whole_number
from tarneeb_dsl.games.view import View
from tarneeb_dsl.words.refusals import explain
from tarneeb_dsl.words.translator import Translator


class Game:
    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the match is over."""
        return self._match.turn

    @property
    def is_over(self) -> bool:
        return not self._match.legal

    @property
    def winners(self) -> list[int]:
        """The winning seats, empty until the match is over."""
        return self._match.winners

    @property
    def scores(self) -> list[int]:
        """Match points by seat."""
        return self._match.scores

    @property
    def dealer(self) -> int:
        return self._match["dealer"]

    @property
    def deal_number(self) -> int:
        return self._match["deal_number"]

    @property
    def seating(self) -> list[int]:
        """Which of the original players sits in each seat."""
        return list(self._match.setup.seating)

    def legal_moves(self) -> list[Move]:
        return list(self._match.ruleset.moves.listed(self._match.legal))

    def apply(self, move: str) -> None:
        """Makes a move, and runs on to the next decision."""
        match = self._match
        action = match.ruleset.moves.read(move) if isinstance(move, str) else None
        if action is None or not match.legal >> action & 1:
            refused = refusal(match.ruleset, match.state, move)
            names = tuple(rule.name for rule in refused.rules)
            raise IllegalMove(explain(refused, Translator(match.ruleset.model)), names)
        match.act(action)

    def view(self, seat: int) -> View:
        seats = self._match.ruleset.table.seats
        if not (is_whole_number(seat) and 0 <= seat < seats):
            raise ValueError(f"the seats go from 0 to {seats - 1}, so there is no seat {seat!r}")
        return self._match.view(int(seat))

    def copy(self) -> Game:
        return Game(self._match.copy())

    __copy__ = copy

    def record(self) -> dict[str, Any]:
        return write_record(self._match.played())

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"seat {self.turn} to move"
        names = "+".join(self._match.ruleset.model.names)
        return f"<Game of {names}: deal {self.deal_number}, {stage}, scores {self.scores}>"

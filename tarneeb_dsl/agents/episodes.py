"""An episode on the interpreter: one deal, or a match of at most so many deals."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tarneeb_dsl.agents.encoding import Encoding
from tarneeb_dsl.agents.features import Features
from tarneeb_dsl.agents.observations import observation
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.internals import match_of
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.sampling.view_sampling import deal_starts
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.model.cards import members

ONE_DEAL = 0
"""Stands for the number of the deal in which the first decision is made."""

Observed = tuple[NDArray[np.float32], NDArray[np.int8]]
"""An observation and its mask."""


class Outcome(NamedTuple):
    """How an episode ended. `row` is what `Encoding.rewards` takes, and `scores` are by team."""

    row: NDArray[np.int64]
    scores: list[int]
    match_is_over: bool


class Episode:
    """One episode, played on the interpreter.

    `turn` is the seat to move, or None once it has ended. It then shows its last deal as that
    ended, and not the next.
    """

    turn: int | None

    def __init__(self, encoding: Encoding, setup: Setup, last_deal: int) -> None:
        self._encoding, self._game = encoding, Game(Match(encoding.ruleset, setup))
        self._last_deal = self._game.deal_number if last_deal == ONE_DEAL else last_deal
        self._first_scores, self.turn = self._game.scores, self._game.turn

    @property
    def game(self) -> Game:
        """The match, which may have gone on to its next deal."""
        return self._game

    def act(self, index: int) -> None:
        """Raises `IllegalMove` or `RulesError`, and then nothing has changed."""
        self.game.apply(self._encoding.moves[index])
        self.turn = self.game.turn if self.game.deal_number <= self._last_deal else None

    def observe(self, seat: int) -> Observed:
        mask = np.zeros(len(self._encoding.moves), np.int8)
        if seat == self.turn:
            mask[[self._encoding.index_of[it] for it in members(match_of(self.game).legal)]] = 1
        return self._observation(self._encoding.observed, seat), mask

    def whole_state(self) -> NDArray[np.float32]:
        """Like seat 0's observation, with nothing hidden."""
        return self._observation(self._encoding.whole, 0)

    def _observation(self, features: Features, seat: int) -> NDArray[np.float32]:
        match, visibility = match_of(self.game), features.visibility(seat)
        state = match.finished if self.turn is None and match.finished else match.state
        log = [visibility.masked_entry(it) for it in match.log[self.entries()]]
        return observation(features, seat, visibility.masked_state(state), log)

    def entries(self) -> slice:
        """Where the deal to show lies in the game's log."""
        match = match_of(self.game)
        starts = deal_starts(match.ruleset, match.log, len(match.log))
        last = next(starts) if self.turn is None and match.legal else len(match.log)
        return slice(next(starts), last)

    def outcome(self) -> Outcome:
        match, ruleset = match_of(self.game), self._encoding.ruleset
        assert match.finished
        scores = [match.finished[slot] for slot in ruleset.machine.layout.named["score"].slots]
        gains = (score - self._first_scores[team] for team, score in enumerate(scores))
        return Outcome(np.array([match["winning seats"], *gains]), scores, self.game.is_over)

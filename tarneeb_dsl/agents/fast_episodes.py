"""An episode on a fast engine, which writes its observations too."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarneeb_dsl.agents.encoding import Encoding
from tarneeb_dsl.agents.episode_kernel import FINISHED, ILLEGAL, NEEDS_CARDS, episode_kernel
from tarneeb_dsl.agents.episodes import Episode, Observed, Outcome
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import Setup


class FastEpisode(Episode):
    """The interpreter's game is made only if it is asked for, and then follows each move.

    It is also what explains an illegal move or a fault.
    """

    def __init__(self, encoding: Encoding, setup: Setup, last_deal: int, engine: str) -> None:
        self._encoding, self._setup, self._last_deal = encoding, setup, last_deal
        self._kernel = episode_kernel(encoding, engine)
        self._memory = bytearray(self._kernel.call("episode_bytes"))
        self._act = self._kernel.bound("episode_act", self._memory)
        self._cells = np.empty(len(encoding.observed.names), np.float32)
        self._mask = np.empty(len(encoding.moves), np.int8)
        written = (self._cells, self._mask)
        self._observe = self._kernel.bound("episode_observe", self._memory, *written)
        self._made: list[int] = []
        self._follower: Game | None = None
        if self._replay() < FINISHED:
            Match(encoding.ruleset, setup)
            raise AssertionError("the fast engine met a fault that the interpreter does not")

    def __reduce__(self) -> tuple[Any, ...]:
        start = (self._encoding, self._setup, self._last_deal, self._kernel.engine)
        return (FastEpisode, start, {"made": self._made})

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._made = list(state["made"])
        self._replay()

    def _replay(self) -> int:
        """Starts the kernel afresh, and makes the moves so far."""
        setup, call = self._setup, self._kernel.call
        seed, key = (0, bytes.fromhex(it)) if isinstance(it := setup.seed, str) else (it, b"")
        start = (seed, key, len(key), setup.dealer, array("q", setup.scores), len(setup.deals))
        status = self._dealt(call("episode_start", self._memory, *start, self._last_deal))
        for index in self._made:
            status = self._dealt(self._act(index))
        self.turn = status if status >= 0 else None
        return status

    def _dealt(self, status: int) -> int:
        """Gives the kernel each fixed deal that it asks for."""
        while status == NEEDS_CARDS:
            table = self._encoding.ruleset.table
            deal = self._setup.deal(table, self._slot("hand_size"), self._slot("deal_number"))
            status = self._kernel.call("episode_lay_out", self._memory, bytes(deal.order))
        return status

    def _slot(self, name: str, index: int = 0) -> int:
        slot = self._encoding.ruleset.machine.layout[name] + index
        return self._kernel.call("episode_slot", self._memory, slot)

    @property
    def game(self) -> Game:
        if self._follower is None:
            game = Game(Match(self._encoding.ruleset, self._setup))
            for index in self._made:
                game.apply(self._encoding.moves[index])
            self._follower = game
        return self._follower

    def act(self, index: int) -> None:
        if self._follower or self._setup.deals:
            self.game.apply(self._encoding.moves[index])
        status = self._act(index)
        if status < FINISHED and (status := self._dealt(status)) < FINISHED:
            if status != ILLEGAL:  # A fault leaves the move half made.
                self._replay()
            self.game.apply(self._encoding.moves[index])
            raise AssertionError("the fast engine refused a move that the interpreter makes")
        self._made.append(index)
        self.turn = status if status >= 0 else None

    def observe(self, seat: int) -> Observed:
        """Copying the arrays costs less than giving the kernel new ones."""
        self._observe(seat)
        return self._cells.copy(), self._mask.copy()

    def whole_state(self) -> NDArray[np.float32]:
        state = np.empty(len(self._encoding.whole.names), np.float32)
        viewer = self._encoding.ruleset.table.seats
        self._kernel.call("episode_observe", self._memory, state, self._mask, viewer)
        return state

    def outcome(self) -> Outcome:
        teams = self._encoding.ruleset.table.teams
        row = np.empty(1 + teams, np.int64)
        is_over = self._kernel.call("episode_outcome", self._memory, row)
        return Outcome(row, [self._slot("score", team) for team in range(teams)], bool(is_over))

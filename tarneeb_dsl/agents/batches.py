"""Many games of one ruleset, stepped together in one call to a fast engine."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tarneeb_dsl.agents.encoding import encoding_of
from tarneeb_dsl.agents.episode_kernel import FAULTED, episode_kernel
from tarneeb_dsl.agents.episodes import ONE_DEAL
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.errors import IllegalMove, RulesError
from tarneeb_dsl.games.driving import ENDLESS
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number, random_seed
from tarneeb_dsl.words.refusals import explain
from tarneeb_dsl.words.translator import Translator


class Step(NamedTuple):
    """Every game after a reset or a step. Each array is new, and has a row for each game.

    Where `done` is true, `reward` is that of the episode which has just ended, and the other
    arrays show the start of the next.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]


class Batch:
    """Games that are stepped together.

    `moves` has the move of each action, and `features` names each column of an observation.
    """

    def __init__(self, ruleset: CompiledRuleset, size: int, last_deal: int, engine: str) -> None:
        if not is_whole_number(size) or size < 1:
            raise ValueError(f"the size is a whole number from 1, not {size!r}")
        self._encoding, self._last_deal = encoding_of(ruleset), last_deal
        self._kernel = episode_kernel(self._encoding, engine)
        self.size, self.seats = int(size), ruleset.table.seats
        self.moves, self.features = list(self._encoding.moves), list(self._encoding.observed.names)
        self._games = bytearray(self.size * self._kernel.call("episode_bytes"))
        self._is_running = False

    def reset(self, seed: int | None = None) -> Step:
        """Game `n` then plays the episodes that `env` plays after `reset(seed + n)`."""
        if seed is not None and not is_whole_number(seed):
            raise ValueError(f"the seed is a whole number, not {seed!r}")
        first, rows = random_seed() if seed is None else int(seed), self._new_rows()
        stopped_at = self._kernel.call(
            "batch_reset", self._games, self.size, first, self._last_deal, *rows
        )
        if stopped_at >= 0:
            raise self._error(stopped_at)
        self._is_running = True
        return Step(*rows, np.zeros((self.size, self.seats), np.float32), np.zeros(self.size, bool))

    def step(self, actions: ArrayLike) -> Step:
        """Makes one action in each game. An illegal one raises `IllegalMove`, and none is made."""
        if not self._is_running:
            raise RuntimeError("there are no games until reset() is called")
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"the actions are {self.size} whole numbers, one for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}"
            )
        indexes, rows = np.ascontiguousarray(given, np.int64), self._new_rows()
        outcomes = np.zeros((self.size, 1 + self._encoding.ruleset.table.teams), np.int64)
        done = np.zeros(self.size, bool)
        stopped_at = self._kernel.call(
            "batch_step", self._games, self.size, indexes, self._last_deal, *rows, outcomes, done
        )
        if stopped_at >= 0:
            raise self._error(stopped_at, int(given[stopped_at]))
        rewards = np.zeros((self.size, self.seats), np.float32)
        if np.count_nonzero(done):
            rewards[:] = self._encoding.rewards(outcomes, self._last_deal == ONE_DEAL)
        return Step(*rows, rewards, done)

    def _new_rows(self) -> tuple[NDArray[np.float32], NDArray[np.int8], NDArray[np.int64]]:
        return (
            np.empty((self.size, len(self.features)), np.float32),
            np.empty((self.size, len(self.moves)), np.int8),
            np.empty(self.size, np.int64),
        )

    def _error(self, game: int, index: int = 0) -> IllegalMove | RulesError:
        """Why the kernel stopped at this game. After a fault, only `reset` goes on."""
        ruleset = self._encoding.ruleset
        codec = StateCodec(ruleset.model, ruleset.machine)
        state = codec.empty()
        status = self._kernel.call("batch_inspect", self._games, game, state)
        if status < 0:
            self._is_running = False
            fault = self._kernel.fault_in(state)
            problem = ENDLESS if status == FAULTED else "every match ends before anyone moves"
            return RulesError([fault.diagnostic if fault else Diagnostic(problem)])
        if not 0 <= index < len(self.moves):
            last = len(self.moves) - 1
            return IllegalMove(f"game {game}: an action is a number from 0 to {last}, not {index}")
        slots = ruleset.interpreter.padded(codec.unpack(state))
        refused = refusal(ruleset, slots, self.moves[index])
        names = tuple(rule.name for rule in refused.rules)
        return IllegalMove(f"game {game}: {explain(refused, Translator(ruleset.model))}", names)

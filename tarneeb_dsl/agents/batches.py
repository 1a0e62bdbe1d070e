"""Many games of one ruleset, stepped together in one call to a fast engine."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tarneeb_dsl.agents.array_pool import ArrayPool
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

_SOME_ARE_DONE = -2
"""What `batch_step` gives if an episode has ended."""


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
        self._observations = ArrayPool(self.size, len(self.features))
        # The kernel writes to these small arrays, and a step copies them, which costs less than
        # giving it new ones.
        self._actions, self._turns = np.empty(self.size, np.int64), np.empty(self.size, np.int64)
        self._masks = np.empty((self.size, len(self.moves)), np.int8)
        self._outcomes = np.empty((self.size, 1 + ruleset.table.teams), np.int64)
        self._done = np.empty(self.size, bool)
        self._no_rewards = np.zeros((self.size, self.seats), np.float32)
        written = (self._masks, self._turns, self._outcomes, self._done)
        self._step = self._kernel.bound("batch_step", self._games, self._actions, *written)

    def reset(self, seed: int | None = None) -> Step:
        """Game `n` then plays the episodes that `env` plays after `reset(seed + n)`."""
        if seed is not None and not is_whole_number(seed):
            raise ValueError(f"the seed is a whole number, not {seed!r}")
        first = random_seed() if seed is None else int(seed)
        observations = self._observations.empty()
        written = (observations, self._masks, self._turns)
        stopped_at = self._kernel.call(
            "batch_reset", self._games, self.size, first, self._last_deal, *written
        )
        if stopped_at >= 0:
            raise self._error(stopped_at)
        self._is_running, self._done[:] = True, False
        return self._result(observations, self._no_rewards.copy())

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
        self._actions[...], observations = given, self._observations.empty()
        result = self._step(self._kernel.as_argument(observations), self.size, self._last_deal)
        if result >= 0:
            raise self._error(result, int(given[result]))
        rewards = self._no_rewards.copy()
        if result == _SOME_ARE_DONE:
            outcomes, is_one_deal = self._outcomes[self._done], self._last_deal == ONE_DEAL
            rewards[self._done] = self._encoding.rewards(outcomes, is_one_deal)
        return self._result(observations, rewards)

    def _result(self, observations: NDArray[np.float32], rewards: NDArray[np.float32]) -> Step:
        masks, turns, done = self._masks.copy(), self._turns.copy(), self._done.copy()
        return Step(observations, masks, turns, rewards, done)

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

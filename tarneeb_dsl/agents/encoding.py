"""A ruleset in numbers: its actions, its features and its rewards."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarneeb_dsl.agents.bounds import Bounds
from tarneeb_dsl.agents.features import Features
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.score_direction import weights


class Encoding:
    """What the episodes of a ruleset share. `actions` has the machine's number for each move."""

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self.ruleset, bounds = ruleset, Bounds(ruleset.model)
        self.actions = sorted(ruleset.moves.spellings)
        self.index_of = {action: index for index, action in enumerate(self.actions)}
        self.moves = [ruleset.moves.spellings[action] for action in self.actions]
        self.observed = Features(ruleset, bounds)
        self.whole = Features(ruleset, bounds, sees_all=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return (encoding_of, (self.ruleset,))

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        return np.array(weights(self.ruleset)).T

    def rewards(self, outcomes: NDArray[np.int64], is_one_deal: bool) -> NDArray[np.float64]:
        """A column for each seat, from rows of the winning seats and then each team's gain."""
        if is_one_deal:
            return (outcomes[:, 1:] @ self._weights).astype(np.float64, copy=False)
        winners = outcomes[:, :1]
        has_won = winners >> np.arange(self.ruleset.table.seats) & 1
        return np.where(winners == 0, 0.0, 2.0 * has_won - 1)


@lru_cache(maxsize=64)
def encoding_of(ruleset: CompiledRuleset) -> Encoding:
    """Each ruleset's is made once."""
    return Encoding(ruleset)

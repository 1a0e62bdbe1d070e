"""What is to be played. A study pickles with its rules' texts, so any worker can take part."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.games.bots.registry import BotLoader
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.chance import Chance

BATCHES = 512
SIMPLE_BOTS = ("random", "basic")
"""The bots that the kernels play by themselves."""

_LONGEST_STRIDE = 8192


@frozen
class Study:
    """The rulesets, bots, seed and number of trials of a simulation.

    A trial is one deal from a score of zero, or else one match of at most `max_deals`.

    Each trial has a seed of its own and belongs to a batch, and both follow from its number alone.
    So the sums of the batches do not depend on who plays which trials, or in what order.
    """

    rulesets: tuple[CompiledRuleset, ...]
    bots: str
    seed: int
    trials: int
    whole_matches: bool = False
    max_deals: int = 200
    engine: str = "auto"
    load_bot: BotLoader | None = None

    def seed_of(self, trial: int) -> int:
        """The seed of one trial."""
        return Chance(self.seed, trial).state

    @property
    def has_simple_bots(self) -> bool:
        """Whether the kernels can play every seat by themselves."""
        return all(name in SIMPLE_BOTS for name in self.bots.split(","))

    @property
    def stride(self) -> int:
        """How many trials in a row go to one batch: few, so that a cut run has many batches."""
        if not self.has_simple_bots:
            return 1
        return min(-(-self.trials // BATCHES), _LONGEST_STRIDE // (8 if self.whole_matches else 1))

    def runs(self, trials: range) -> list[tuple[int, range]]:
        """These trials, in pieces that each belong to one batch."""
        stride = self.stride
        starts = range(trials.start - trials.start % stride, trials.stop, stride)
        return [
            (at // stride % BATCHES, range(max(at, trials.start), min(at + stride, trials.stop)))
            for at in starts
        ]

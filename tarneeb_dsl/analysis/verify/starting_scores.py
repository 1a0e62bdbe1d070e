"""The match scores that a search may start from.

It skips the deals that lead to a score, so it must not start from one that no deals lead to. A
start has no winner yet, and shares the signs and common factors of all the gains seen so far.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from random import Random

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.through_defines import walk_through_defines
from tarneeb_dsl.model.types import INT

Scores = tuple[int, ...]


class Totals:
    """What the search has learnt of the scores that deals can give.

    `marks` are the numbers that the rule for the winners mentions, such as the target.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        model, self._layout = ruleset.model, ruleset.machine.layout
        self._winners = ruleset.evaluator(model.winners, "define `winners`")
        numbers = (
            it
            for it in walk_through_defines(model.defines, [model.winners])
            if isinstance(it, e.Constant)
        )
        self.marks = sorted({it.value for it in numbers if it.type == INT}, key=lambda n: -abs(n))
        self.zero: Scores = (0,) * model.table.teams
        self.gains: dict[Scores, None] = {}
        self.step = self._step_of_sum = self._least = self._most = 0
        self._finished: list[int] | None = None

    def note(self, finished: list[int], is_played: bool = True) -> None:
        """Learns from the state that a deal left."""
        gains = tuple(finished[slot] for slot in self._layout.named["gained"].slots)
        if is_played and self._finished is None and any(gains):
            self._finished = finished.copy()
        if gains not in self.gains:
            self.gains[gains] = None
            self.step, self._step_of_sum = (
                gcd(self.step, *gains),
                gcd(self._step_of_sum, sum(gains)),
            )
            self._least, self._most = min(self._least, *gains), max(self._most, *gains)

    @property
    def widest_gain(self) -> int:
        """The most that one deal has been seen to win or lose."""
        return max(self._most, -self._least)

    def is_won(self, scores: Sequence[int]) -> bool:
        """Whether a first deal that ended at these totals would end the match, or fail to say."""
        if self._finished is None:
            return True
        base = self._layout["score"]
        self._finished[base : base + len(scores)] = scores
        try:
            return bool(self._winners(self._finished))
        except Fault:
            return True

    def can_start(self, scores: Sequence[int]) -> bool:
        """Whether an unfinished match could plausibly stand at these totals."""
        if not any(scores):
            return True
        if not self.step or any(score % self.step for score in scores):
            return False
        if sum(scores) % self._step_of_sum if self._step_of_sum else sum(scores):
            return False
        if (min(scores) < 0 <= self._least) or (max(scores) > 0 >= self._most):
            return False
        # Teams that are level beyond the target have no winner, but seldom a way to get there.
        untied = [score - self.step * (score in scores[:team]) for team, score in enumerate(scores)]
        return not (self.is_won(scores) or self.is_won(untied))

    def landing(self, gains: Sequence[int], chance: Random) -> Scores | None:
        """A start from which these gains end on a mark or next to it, often with teams level."""
        step = self.step or 1
        for _ in range(60):
            mark = chance.choice([*self.marks[:2], *self.marks] or [0])
            mark += step * chance.choice((0, 0, 0, 1, -1, 2, -2, chance.randint(-9, 9)))
            near = mark + step * chance.choice((1, -1, -2))
            ends = chance.choice(((mark,), (mark, near), (mark, int(mark * chance.random()))))
            scores = [(chance.choice(ends) - gain) // step * step for gain in gains]
            if any(scores) and self.can_start(scores):
                return tuple(scores)
        return None

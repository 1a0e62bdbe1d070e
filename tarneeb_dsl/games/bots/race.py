"""Spends playouts on the candidate moves, round by round, and drops those that fall behind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, fsum, sqrt
from operator import add, mul, sub

from tarneeb_dsl.games.bots.candidates import Candidate
from tarneeb_dsl.games.bots.playouts import Outcomes

PlayOut = Callable[[Sequence[int], int], Outcomes]
"""Plays some actions out in so many new worlds."""

_ROUNDS = (0.12, 0.16, 0.2, 0.24, 0.28)
"""The share of the playouts that each round spends."""
_SURVIVING = 0.6
"""The share of the rivals that outlast a round, once there are `_FEWEST_WORLDS` to judge by."""
_FEWEST_WORLDS = 10
_CLEAR = 2.5
"""The standard errors by which a difference is taken as settled."""
_MARGIN, _MARGIN_BY_RANK = 0.5, 0.1
"""The standard errors by which a rival must beat the advice, and more for each rank below it."""
_RISK = 0.3
"""What a call pays for each point that it adds to the standard deviation of the result, at the
usual stake. It pays more as the stake rises: whoever raised it knows something that we do not."""
_BLUNDER_MARGIN, _BLUNDER_ODDS = 4.0, 20
"""A blunder must beat the advice by so many standard errors, and gain in so many worlds for each
in which it loses."""


def _length(values: Sequence[float]) -> float:
    """The root of the sum of squares, which is the standard error of a sum that should be 0."""
    return sqrt(fsum(map(mul, values, values)))


def root_mean_square(values: Sequence[float]) -> float:
    return _length(values) / sqrt(len(values) or 1)


def _spread(values: Sequence[float]) -> float:
    """The standard deviation, times the number of values."""
    total, squares = fsum(values), fsum(map(mul, values, values))
    return sqrt(max(len(values) * squares - total * total, 0))


class Race:
    """Compares the first candidate, which is the advised one, with its rivals in the same worlds.

    `usual_stake` is the root mean square of a deal's points. The best `finalists` go on being
    played out to the end, so that their points can be told.
    """

    def __init__(
        self, candidates: Sequence[Candidate], usual_stake: float, finalists: int = 0
    ) -> None:
        self._advised, *self._rivals = candidates
        self._usual_stake, self._finalists = usual_stake, finalists
        self._points: dict[Candidate, list[float]] = {it: [] for it in candidates}
        self._values: dict[Candidate, list[float]] = {it: [] for it in candidates}
        """The points now and later, plus the usual stake for a match won, or less it if lost."""

    def run(self, play_out: PlayOut, playouts: int) -> None:
        """Stops early once the choice is settled."""
        for number, share in enumerate(_ROUNDS):
            if not self._rivals and not self._finalists:
                return
            running = [self._advised, *self._rivals]
            worlds = ceil(playouts * share / max(len(running), 3))
            self._add(running, play_out([it.action for it in running], worlds))
            if len(self._values[self._advised]) >= _FEWEST_WORLDS:
                self._drop_rivals(drops_equals=number > 0)
            if self._is_settled():
                return

    def ranking(self) -> list[Candidate]:
        """The choice, and then the others that are still running, by their results."""
        running = [self._advised, *self._rivals]
        chosen = max(running, key=self._merit)
        others = [it for it in running if it != chosen and not it.is_blunder]
        return [chosen, *sorted(others, key=lambda it: -fsum(self._values[it]))]

    def mean_points(self, candidate: Candidate) -> float | None:
        """None if it could not be played out."""
        points = self._points[candidate]
        return fsum(points) / len(points) if points else None

    def _add(self, running: list[Candidate], outcomes: Outcomes) -> None:
        points = values = outcomes.points
        if any(outcomes.later):
            values = list(map(add, points, outcomes.later))
        if any(outcomes.wins):
            prize = self._usual_stake
            values = [it + prize * won for it, won in zip(values, outcomes.wins, strict=True)]
        for at, candidate in enumerate(running):
            self._points[candidate] += points[at :: len(running)]
            self._values[candidate] += values[at :: len(running)]

    def _gains(self, candidate: Candidate, over: Candidate) -> list[float]:
        return list(map(sub, self._values[candidate], self._values[over]))

    def _merit(self, candidate: Candidate) -> float:
        """Its total gain over the advised move, less the evidence that is asked of it."""
        gains = self._gains(candidate, self._advised)
        if candidate.rank == 0:
            return fsum(gains)
        margin = _MARGIN + _MARGIN_BY_RANK * candidate.rank
        if candidate.is_blunder:
            if sum(it > 0 for it in gains) < _BLUNDER_ODDS * sum(it < 0 for it in gains):
                return float("-inf")
            margin = _BLUNDER_MARGIN
        risk = self._cost_of_risk(candidate) if candidate.is_call else 0
        return fsum(gains) - margin * _length(gains) - risk

    def _cost_of_risk(self, call: Candidate) -> float:
        values, advised = self._values[call], self._values[self._advised]
        stake = (root_mean_square(values) + root_mean_square(advised)) / 2
        added_risk = max(_spread(values) - _spread(advised), 0)
        return _RISK * added_risk * max(stake / self._usual_stake, 1)

    def _is_clearly_behind(self, candidate: Candidate, other: Candidate) -> bool:
        gains = self._gains(candidate, other)
        return fsum(gains) < -_CLEAR * _length(gains)

    def _drop_rivals(self, drops_equals: bool) -> None:
        """`drops_equals` also drops those that have never differed from the advised move."""
        merits = {it: self._merit(it) for it in self._rivals}
        ranked = sorted(self._rivals, key=lambda it: -merits[it])
        leader = ranked[0] if ranked and merits[ranked[0]] > 0 else self._advised
        finalists = [it for it in ranked if not it.is_blunder][: max(self._finalists - 1, 0)]

        def is_hopeless(rival: Candidate) -> bool:
            if rival.is_blunder and sum(it < 0 for it in self._gains(rival, self._advised)) > 2:
                return merits[rival] == float("-inf")
            is_equal = self._values[rival] == self._values[self._advised]
            return (drops_equals and is_equal) or self._is_clearly_behind(rival, leader)

        hopeful = [it for it in ranked if it == leader or not is_hopeless(it)]
        hopeful = hopeful[: ceil(len(ranked) * _SURVIVING)]
        self._rivals = [it for it in ranked if it in hopeful or it in finalists]

    def _is_settled(self) -> bool:
        """Never for a call, whose risk shows only in many worlds."""
        if self._finalists or len(self._rivals) != 1 or self._rivals[0].is_call:
            return False
        [rival] = self._rivals
        return self._merit(rival) > 0 and self._is_clearly_behind(self._advised, rival)

"""Looks for totals from which nobody seems able to win, by adding up what deals have scored.

It plays nothing, so it is cheap, and what it finds is only a suspect.
"""

from __future__ import annotations

from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.mentions import sets_the_score
from tarneeb_dsl.analysis.verify.starting_scores import Scores
from tarneeb_dsl.model.rules.through_defines import state_read

_WALKS, _DEALS_OF_A_WALK = 30, 60


def dead_totals(context: SearchContext) -> Scores | None:
    """The first such totals on a random walk, if the totals alone decide the winners."""
    totals, model = context.totals, context.ruleset.model
    is_by_totals = state_read(model.defines, [model.winners]) == {"score"}
    if not is_by_totals or sets_the_score(model) or not totals.step:
        return None
    gains = list(totals.gains)
    for _ in range(_WALKS):
        way = [totals.zero]
        while len(way) < _DEALS_OF_A_WALK and not totals.is_won(way[-1]):
            way.append(_plus(way[-1], context.chance.choice(gains)))
        if not totals.is_won(way[-1]) and not _adds_up_to_a_win(context, way[-1]):
            return next((it for it in way if not _adds_up_to_a_win(context, it)), way[-1])
    return None


def _plus(scores: Scores, gains: Scores, times: int = 1) -> Scores:
    return tuple(score + times * gain for score, gain in zip(scores, gains, strict=True))


def _adds_up_to_a_win(context: SearchContext, start: Scores) -> bool:
    """Adds up gains that deals have given, steering a team to a mark, until somebody wins."""
    totals, chance = context.totals, context.chance
    gains = list(totals.gains)
    for mark in 2 * (totals.marks or [0]):
        for team in range(len(start)):
            scores = start
            for _ in range(100):
                gap = mark - scores[team]
                gain = min(chance.choices(gains, k=4), key=lambda it: abs(gap - it[team]))
                scores = _plus(scores, gain, max(1, abs(gap) // (4 * totals.widest_gain)))
                if totals.is_won(scores):
                    return True
    return False

"""The sides of a match, and how far each is ahead. The rules say which way is ahead."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.app.score.protocol import Seating
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.score_direction import lower_is_better, weights

Side = tuple[int, ...]
"""The seats that win together. They may be partners who each keep a score of their own."""


def sides_of(ruleset: CompiledRuleset) -> list[Side]:
    """The sides, in the order of their first seats."""
    wants = weights(ruleset)
    return [
        tuple(seat for seat, own in enumerate(wants) if own == want)
        for want in dict.fromkeys(wants)
    ]


def seating_of(ruleset: CompiledRuleset) -> Seating:
    """Who scores with whom, and who wins with whom."""
    table = ruleset.table
    teams = (tuple(table.seats_of(team)) for team in range(table.teams))
    return Seating(tuple(teams), tuple(sides_of(ruleset)))


def leads(ruleset: CompiledRuleset, totals: Sequence[int]) -> dict[Side, int]:
    """By how many points each side is ahead of the best of the others. `totals` are by team."""
    sign, team_of = -1 if lower_is_better(ruleset) else 1, ruleset.table.team_of
    merit = {
        side: sign * sum(totals[team] for team in set(map(team_of, side)))
        for side in sides_of(ruleset)
    }
    return {
        side: own - max((it for other, it in merit.items() if other != side), default=own)
        for side, own in merit.items()
    }


def leaders(ruleset: CompiledRuleset, totals: Sequence[int]) -> Side:
    """The side that is ahead of all the others, or no seats if the best are level."""
    return next((side for side, lead in leads(ruleset, totals).items() if lead > 0), ())

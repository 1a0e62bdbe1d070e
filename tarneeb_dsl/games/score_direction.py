"""What each seat wants of the score, found by asking the rules who would win."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.chance import Chance

_MOST_MOVES = 20_000


@lru_cache(maxsize=64)
def weights(ruleset: CompiledRuleset) -> tuple[tuple[float, ...], ...]:
    """For each seat, what a point to each team is worth. The points that it wants add up to 1,
    and the others to -1. If the rules give no sign, a seat wants its own team to score."""
    table = ruleset.table
    teams = range(table.teams)
    helped = next(filter(None, (_helped(ruleset, state) for state in _endings(ruleset))), None)
    rows = []
    for seat in range(table.seats):
        wanted = {team for team in teams if helped and helped[team] >> seat & 1}
        if len(wanted) in (0, table.teams):
            wanted = {table.team_of(seat)}
        rest = table.teams - len(wanted)
        rows.append(tuple(1 / len(wanted) if team in wanted else -1 / rest for team in teams))
    return tuple(rows)


def lower_is_better(ruleset: CompiledRuleset) -> bool:
    """Whether the rules reward a low score."""
    return weights(ruleset)[0][0] < 0


def _endings(ruleset: CompiledRuleset) -> Iterator[list[int]]:
    """The state after each deal of a match of random moves, in which the match might end."""
    chance, last = Chance(0), None
    try:
        match = Match(ruleset, set_up(ruleset, 0, 0))
        while match.legal and len(match.actions) < _MOST_MOVES:
            actions = members(match.legal)
            match.act(actions[chance.below(len(actions))])
            if match.finished and match.finished is not last:
                last = match.finished
                yield last
    except RulesError:
        return


def _helped(ruleset: CompiledRuleset, finished: list[int]) -> list[int] | None:
    """For each team, the seats that win if it is far ahead on points, or lose if far behind."""
    table, base = ruleset.table, ruleset.machine.layout["score"]
    winners = ruleset.evaluator(ruleset.model.winners, "define `winners`")
    everyone, far = (1 << table.seats) - 1, limits.INTEGER // 100

    def won(team: int, score: int) -> int:
        state = finished.copy()
        state[base : base + table.teams] = [score if it == team else 1 for it in range(table.teams)]
        try:
            return winners(state)
        except Fault:
            return 0

    for score in (far, -far):
        found = [won(team, score) for team in range(table.teams)]
        if all(0 < seats < everyone for seats in found):
            return found if score > 0 else [everyone & ~seats for seats in found]
    return None

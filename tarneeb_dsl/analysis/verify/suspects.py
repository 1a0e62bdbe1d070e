"""Plays from the first deal to a fault that the search saw only after jumping to a score."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, islice

from tarneeb_dsl.analysis.explore import condition_distance as d
from tarneeb_dsl.analysis.explore.joining import DealPlay, deals_of, joined
from tarneeb_dsl.analysis.explore.match_search import WORK_OF_A_CALL, Approach
from tarneeb_dsl.analysis.explore.runs import Run, replayed
from tarneeb_dsl.analysis.explore.scripts import Script, rolled
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Finding
from tarneeb_dsl.analysis.verify.match_checks import MatchChecks
from tarneeb_dsl.compiler.machine import expressions as m

_ATTEMPTS, _CALLS_OF_AN_ATTEMPT = 3, 2
_ATTEMPTS_AT_A_TIE = 10


def follow_up(context: SearchContext, matches: MatchChecks, suspect: Finding) -> Iterator[None]:
    """Steers a match to the suspect's totals, and plays its deals there. May raise `Found`."""
    script = suspect.script
    if script is None or suspect.check is None:
        return
    ruleset, check = context.ruleset, suspect.check
    jumped = replayed(ruleset, script)
    if not (own := deals_of(jumped)[: len(script.deals)]):
        return

    def examine(run: Run) -> None:
        if found := context.fault_in(run) or check(run):
            context.accuse(found)

    def play_after(earlier: list[DealPlay]) -> None:
        examine(joined(ruleset, [*earlier, *own]))

    play_after([])
    # What is hidden from a seat, or said of one by its number, does not move round the table.
    may_turn = not (context.named_seat or suspect.claim == "hidden")
    for _ in range(_ATTEMPTS):
        for approach in towards(context, matches, script, may_turn):
            assert matches.started
            earlier = matches.started.script(approach.deal)
            play_after(deals_of(replayed(ruleset, earlier))[: len(earlier.deals)])
            yield
    for _ in range(_ATTEMPTS_AT_A_TIE):
        for approach in _towards_same_tie(matches, jumped):
            assert matches.started
            if not approach.distance:
                examine(replayed(ruleset, matches.started.script(approach.deal)))
            yield


def _towards_same_tie(matches: MatchChecks, run: Run) -> Iterator[Approach]:
    """If a run is won with teams level, deals that end ever nearer to a win with those level.

    That is far easier to meet than exact totals. The tie must be on the same side of zero: where a
    low total also ends a match, a tie there is nearer, and would draw the whole search to it.
    """
    totals = run.by_team(run.state, "score")
    level = [(a, b) for a, b in combinations(range(len(totals)), 2) if totals[a] == totals[b]]
    if not (run.is_won and level and (search := matches.search())):
        return
    scores = [m.Load(slot) for slot in run.ruleset.machine.layout.named["score"].slots]
    distance = matches.goals.winning
    for one, other in level:
        low, high = (1, d.NEVER) if totals[one] > 0 else (-d.NEVER, 0)
        same_sign = d.Gap(None, scores[one], m.Const(0), low, high, d.STUBBORN)
        distance = d.Sum(distance, d.Sum(same_sign, d.Gap(None, scores[one], scores[other], 0, 0)))
    approaches = search.approaches(matches.goals.machine.ending, distance, WORK_OF_A_CALL)
    yield from islice(approaches, _CALLS_OF_AN_ATTEMPT)


def towards(
    context: SearchContext, matches: MatchChecks, start: Script, may_turn: bool = True
) -> Iterator[Approach]:
    """Deals that end ever nearer to the totals and the dealer of a start."""
    if not (search := matches.search()):
        return
    seats, layout = context.ruleset.table.seats, context.ruleset.machine.layout

    def gap(slot: int, wanted: int) -> d.Distance:
        return d.Gap(None, m.Load(slot), m.Const(wanted), 0, 0)

    def turned(by: int) -> d.Distance:
        dealer = gap(layout["next dealer"], (start.dealer + by) % seats)
        totals = map(gap, layout.named["score"].slots, rolled(start.scores, by))
        terms: list[d.Distance] = [d.Least(dealer, d.Fixed(1)), *totals]
        return reduce(d.Sum, terms)

    distance = reduce(d.Least, map(turned, range(seats if may_turn else 1)))
    approaches = search.approaches(matches.goals.deal_over, distance, WORK_OF_A_CALL)
    for _, approach in zip(range(_CALLS_OF_AN_ATTEMPT), approaches, strict=False):
        if approach.deal:
            yield approach

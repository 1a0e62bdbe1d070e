"""Checks that a match can be won, from its start and from wherever long matches have come to.

A position is accused only when every way of steering play from it has stopped making progress,
and none has ended the match. That is strong evidence and no proof, so the report gives it in full.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce

from attrs import evolve

from tarneeb_dsl.analysis.explore import condition_distance as d
from tarneeb_dsl.analysis.explore.kernel_values import start_regions
from tarneeb_dsl.analysis.explore.match_search import WORK_OF_A_CALL, MatchSearch
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.steps import Steps, run_to_end
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.dead_totals import dead_totals
from tarneeb_dsl.analysis.verify.findings import Finding, Found, of_check
from tarneeb_dsl.analysis.verify.match_checks import MatchChecks
from tarneeb_dsl.analysis.verify.mentions import greatest_number
from tarneeb_dsl.analysis.verify.phrases import Code, Phrase, phrase, warning
from tarneeb_dsl.analysis.verify.suspects import towards
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.model.rules.through_defines import state_read

_MOST_CANDIDATES = 24
_MOST_CALLS = 6
"""A pursuit that still comes nearer after this many is left undecided."""
_BEYOND = 20
"""How far past every number in the rules a detour takes a total."""
_LEAST_DEALS = 2_000
"""No position is accused on fewer."""


def check_winning(context: SearchContext, matches: MatchChecks) -> Iterator[None]:
    """Raises `Found` for a real match that cannot end. A mere suspect is a warning."""
    suspect, span = dead_totals(context), context.ruleset.model.winners.span
    if not (matches.started or suspect or not context.counts["won"]):
        return
    if search := matches.search():
        check = _WinningCheck(context, matches, search)
        candidates = sorted(search.memory.listed("unfinished"))[:_MOST_CANDIDATES]
        if not context.counts["won"] + search.memory["won"]:
            candidates = [0]
        elif suspect and any(suspect):
            nearest = list(towards(context, matches, Script(0, suspect)))[-1:]
            candidates[:0] = filter(None, (search.deal_after(it.deal) for it in nearest))
        for deal in candidates:
            yield from check.examine(deal)
            if not context.has_budget:
                break
    elif suspect and any(suspect):
        context.warnings["dead"] = warning("dead_totals", span, totals=suspect)
    if not context.counts["won"] + (search.memory["won"] if search else 0):
        context.warnings["unwon"] = warning("never_won", span)


class _WinningCheck:
    """Tries to end the match from the start of a deal, or for the deal 0, of the match."""

    def __init__(self, context: SearchContext, matches: MatchChecks, search: MatchSearch) -> None:
        self._context, self._search, self._memory = context, search, search.memory
        self._winning, self._ending = matches.goals.winning, matches.goals.machine.ending

    def examine(self, deal: int) -> Iterator[None]:
        """Raises `Found`, for the earliest deal of its match from which that cannot end."""
        if not (yield from self._seems_dead(deal)):
            return
        if not (found := (yield from self._dead_end(deal))):
            return
        earlier = self._memory.match_to(deal)[:-1]
        first = bisect_left(earlier, True, key=lambda it: run_to_end(self._seems_dead(it)))
        if first < len(earlier):
            found = (yield from self._dead_end(earlier[first])) or found
        raise Found(found)

    def _seems_dead(self, deal: int) -> Steps[bool]:
        with self._search.only_from(deal):
            return bool((yield from self._pursued(self._winning)))

    def _pursued(self, distance: d.Distance) -> Steps[int]:
        """Steers play until it meets a goal or stalls, and gives the deal that came nearest.

        It gives 0 instead if a match was won on the way, or if it is still coming nearer.
        """
        won, least = self._memory["won"], None
        approaches = self._search.approaches(self._ending, distance, WORK_OF_A_CALL)
        for _, approach in zip(range(_MOST_CALLS), approaches, strict=False):
            if self._memory["won"] > won:
                break
            if approach.distance in (0, least):
                return approach.deal
            least = approach.distance
            yield
        return 0

    def _resists_detours(self, deal: int) -> Steps[bool]:
        """Whether nobody wins by way of the first deal's totals, or of very high or low ones.

        The winners may hang on a flag that some totals set, which gives no sense of distance.
        """
        search = self._search
        slots = search.ruleset.machine.layout.named["score"].slots
        far = m.Const(greatest_number(search.ruleset.model) + _BEYOND)
        level: list[d.Distance] = [d.Gap(None, m.Load(slot), m.Const(0), 0, 0) for slot in slots]
        high: list[d.Distance] = [d.Gap(None, m.Load(slot), far, 0, d.NEVER) for slot in slots]
        low = d.Gap(None, m.Load(slots[0]), m.Const(-far.value), -d.NEVER, 0)
        for distance in (reduce(d.Sum, level), reduce(d.Sum, high), *high, low):
            search.move_root(deal)
            if not (extreme := (yield from self._pursued(distance))):
                return False
            search.move_root(extreme)
            yield from search.play_matches(WORK_OF_A_CALL / 2)
            if not (yield from self._pursued(self._winning)):
                return False
        return True

    def _dead_end(self, deal: int) -> Steps[Finding | None]:
        search, memory = self._search, self._memory
        with search.only_from(deal):
            won, deals = memory["won"], memory["deals"]
            if not (nearest := (yield from self._pursued(self._winning))):
                return None
            yield from search.play_matches(2 * WORK_OF_A_CALL)
            if memory["won"] > won or not (yield from self._resists_detours(deal)):
                return None
            deals = memory["deals"] - deals
            if memory["won"] > won or deals < _LEAST_DEALS or not search.can_go_on:
                return None
            argument = (phrase("remark.no_win", deals=deals), *self._ranges())
            span = self._context.ruleset.model.winners.span
            if deal and memory.number_of(deal) > 1:
                found = of_check("winner", "dead_end", span, totals=memory.totals_at(deal))
                return evolve(found, script=search.script(deal, 0), remarks=argument)
            found = of_check("winner", "no_winner", span)
            remarks = (phrase("remark.nearest_to_a_win"), *argument)
            return evolve(found, script=search.script(nearest), remarks=remarks)

    def _ranges(self) -> Iterator[Phrase]:
        """How far each number that decides the winners has moved since the search was rooted."""
        ruleset = self._search.ruleset
        model, ranges = ruleset.model, iter(self._memory.ranges())
        deciding = state_read(model.defines, [model.winners])
        for region in start_regions(ruleset):
            own = [next(ranges) for _ in region.slots]
            type = model.state[region.name].type
            if region.name in deciding and type.base == "int" and not (type.many or type.optional):
                low, high = min(it for it, _ in own), max(it for _, it in own)
                key = "remark.stayed_at" if low == high else "remark.stayed_between"
                yield phrase(key, name=Code(f"`{region.name}`"), low=low, high=high)

"""The stages of `verify` that play real matches on a fast engine, and replay what they find."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from attrs import evolve

from tarneeb_dsl.analysis.explore.goals import RulesGoals
from tarneeb_dsl.analysis.explore.match_search import MatchSearch
from tarneeb_dsl.analysis.explore.runs import Run, replayed
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import advice_failure
from tarneeb_dsl.analysis.verify.symmetry import SymmetryChecks
from tarneeb_dsl.engines.errors import NoFastEngine

WORK_OF_A_MOVE = 2_000
"""The kernel's work that takes as long as one move of a plain game on the interpreter."""


class MatchChecks:
    """The search through real matches, paid for from the context's budget.

    The interpreter replays whatever the fast engine finds, and it alone accuses the rules.
    """

    def __init__(self, context: SearchContext, symmetry: SymmetryChecks, engine: str) -> None:
        self._context, self._symmetry, self._engine = context, symmetry, engine
        self.started: MatchSearch | None = None
        """The search, once something has needed it."""
        self.lacks_engine = engine == "reference"

    @cached_property
    def goals(self) -> RulesGoals:
        """The conditions that the rules mention."""
        return RulesGoals(self._context.ruleset)

    def search(self) -> MatchSearch | None:
        """The search, or None if only the interpreter is at hand."""
        if self.started is None and not self.lacks_engine:
            try:
                self.started = MatchSearch(self.goals, self._context.seed, self._engine)
            except NoFastEngine:
                if self._engine != "auto":
                    raise
                self.lacks_engine = True
            else:
                self.started.after_call = self._after_call
        return self.started

    def _after_call(self, work: int) -> None:
        context, search = self._context, self.started
        assert search
        if faulty := search.memory["faulty"]:
            run = context.accept(replayed(context.ruleset, search.script(faulty)))
            if found := advice_failure(run):
                context.accuse(found)
        context.spend(plain_moves=work / WORK_OF_A_MOVE)

    def play_in_bulk(self) -> Iterator[None]:
        """Whole matches by tables of every kind, and play from whatever is new in them."""
        if search := self.search():
            yield from search.play_matches(self._context.allowed * WORK_OF_A_MOVE)

    def pursue_goals(self) -> Iterator[None]:
        """Goes after each condition that play has not met."""
        if search := self.search():
            yield from search.pursue_goals(self._context.allowed * WORK_OF_A_MOVE)

    def examine_finds(self) -> Iterator[None]:
        """Makes the checks that only the interpreter can, on the rarest of what was found."""
        if not (search := self.started):
            return
        context, memory = self._context, search.memory
        for deal in memory.listed("overlong"):
            self._accept(search.script(deal))
        ties = sorted(memory.listed("ties"), key=memory.number_of)
        yield from self._each(ties, self._symmetry.turn, context.allowed / 3)
        rarest = list(dict.fromkeys(it.approach.deal for it in search.met_goals()))
        first = [deal for deal in rarest if memory.number_of(deal) == 1]
        yield from self._each(first, self._symmetry.examine_closely, 2 * context.allowed / 3)
        later = [deal for deal in rarest if memory.number_of(deal) > 1]
        yield from self._each(later, self._symmetry.examine_closely, context.allowed)

    def _each(self, deals: list[int], check: Callable[[Run], None], until: float) -> Iterator[None]:
        assert self.started
        for deal in deals:
            if self._context.spent >= until:
                return
            check(self._accept(self.started.script(deal)))
        yield

    def show_the_unplayed(self) -> None:
        """Replays the matches whose last deal shows a part that no script does yet."""
        context, coverage = self._context, self._context.coverage
        if not (search := self.started):
            return
        deals = [it.approach.deal for it in search.met_goals()]
        wanted = coverage.unplayed()
        for deal in dict.fromkeys([*deals, *reversed(search.memory.listed("samples"))]):
            if not wanted or not context.has_budget:
                return
            alone = search.deal_alone(deal)
            context.spend(2 * len(alone.actions))
            if coverage.are_new(coverage.of_run(alone)):
                self._accept(search.script(deal))
                wanted = coverage.unplayed()

    def _accept(self, script: Script) -> Run:
        context = self._context
        return context.accept(replayed(context.ruleset, evolve(script, seed=context.seed)))

"""The stages of `verify` that play real matches on a fast engine, and replay what they find."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from attrs import evolve

from tarneeb_dsl.analysis.explore.goals import RulesGoals
from tarneeb_dsl.analysis.explore.joining import DealPlay, joined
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
        for deal in self._within(sorted(memory.listed("ties"), key=memory.number_of), 1 / 3):
            self._symmetry.turn(self._accept(search.script(deal)))
        yield
        met = sorted(search.met_goals(), key=lambda it: not it.goal.is_own)
        rarest = list(dict.fromkeys(it.approach.deal for it in met))
        # What is rare about a deal seldom needs the deals before it, which are costly to replay.
        for deal in self._within(rarest, 2 / 3):
            alone = memory.script_of_one(deal)
            run = joined(context.ruleset, [DealPlay(alone.dealer, alone.deals[0], alone.actions)])
            self._symmetry.examine_closely(self._accept(run.script))
        yield
        for deal in self._within([it for it in rarest if memory.number_of(it) > 1], 1):
            self._symmetry.examine_closely(self._accept(search.script(deal)))

    def _within(self, deals: list[int], share: float) -> Iterator[int]:
        """The deals, until this share of the stage's budget is spent."""
        return takewhile(lambda _: self._context.spent < share * self._context.allowed, deals)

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

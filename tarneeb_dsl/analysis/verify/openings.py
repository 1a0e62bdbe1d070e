"""Visits every state of a deal's first decisions, up to where a card has to be chosen."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from attrs import evolve

from tarneeb_dsl.analysis.explore.play_styles import Styles
from tarneeb_dsl.analysis.explore.runs import Run, exactly, position_of
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Evidence
from tarneeb_dsl.analysis.verify.phrases import phrase
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.model.cards import members


class Opening:
    """A search by breadth that merges equal states, so a fault comes with its shortest way."""

    def __init__(self, context: SearchContext, styles: Styles, start: Script) -> None:
        self._context, self._with_cards = context, styles.with_cards
        run = context.play(start, exactly(()))
        self._start = run.script
        self._position = position_of(context.ruleset.machine.layout)
        self._numbers = {self._position(run.state): 0}
        self._ways: list[tuple[int, ...]] = [()]
        self._waiting = [(0, run.state, run.legal)] if self._goes_on(run.legal) else []
        self._onward: dict[int, dict[int, int]] = {}
        self.ends: list[Script] = []
        """One way to each state at which the cards take over."""

    def _goes_on(self, legal: int) -> bool:
        return bool(legal) and not legal & self._with_cards

    def explore(self) -> Evidence | None:
        """Visits states while the budget lasts, and says how many."""
        context = self._context
        while self._waiting and context.has_budget:
            level, self._waiting = self._waiting, []
            for at, (number, state, legal) in enumerate(level):
                if not context.has_budget:
                    self._waiting += level[at:]
                    break
                self._expand(number, state, legal)
        self._require_an_end()
        if not self._onward:
            return None
        what = phrase("what.states")
        return Evidence("sampled" if self._waiting else "every", len(self._onward), what)

    def _script(self, actions: tuple[int, ...]) -> Script:
        return evolve(self._start, actions=actions)

    def _expand(self, number: int, before: list[int], legal: int) -> None:
        context, engine = self._context, self._context.ruleset.interpreter
        way, coverage = self._ways[number], context.coverage
        if coverage.are_new(features := coverage.of_decision(before)):
            context.play(self._start, exactly((*way, legal.bit_length() - 1)))
            coverage.add(features, self._script(way))
        onward = self._onward[number] = {}
        for action in members(legal):
            state = before.copy()
            try:
                stop = engine.act(state, [], action)
                found = self._numbers.setdefault(self._position(state), len(self._ways))
                onward[found] = action
                if found < len(self._ways):
                    continue
                following = engine.legal(state) if isinstance(stop, Ask) else 0
            except Fault:
                following = 0
            self._ways.append((*way, action))
            if self._goes_on(following):
                self._waiting.append((len(self._ways) - 1, state, following))
            elif following:
                self.ends.append(self._script(self._ways[-1]))
            else:
                context.play(self._start, exactly(self._ways[-1]))
        context.spend(0.6 * legal.bit_count() + 1)

    def _require_an_end(self) -> None:
        try:
            TopologicalSorter(self._onward).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            steps = [self._onward[one][other] for one, other in pairwise(cycle)]
            choose = exactly([*self._ways[cycle[0]], *steps])
            run = Run(self._context.ruleset, self._start).play(choose, long_deal=0)
            if found := self._context.fault_in(run):
                self._context.accuse(found)

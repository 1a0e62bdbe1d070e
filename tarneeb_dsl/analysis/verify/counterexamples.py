"""A fault with the simplest match that was found to lead to it."""

from __future__ import annotations

from math import inf
from typing import Any

from attrs import field, frozen

from tarneeb_dsl.analysis.explore.runs import Run, replayed
from tarneeb_dsl.analysis.steps import deadline_at
from tarneeb_dsl.analysis.verify.findings import Finding
from tarneeb_dsl.analysis.verify.phrases import Notice, Phrase
from tarneeb_dsl.analysis.verify.shrinking import Shrinker
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import CARDS
from tarneeb_dsl.words.translator import Translator


@frozen
class RuleRefusal:
    """The moves that one rule refuses, and the rule's words."""

    rule: str
    words: str
    moves: tuple[str, ...]


@frozen
class Play:
    """A match from its first deal. The fault is in `deal`, and needs the cards of `seats`."""

    run: Run = field(eq=False)
    deal: int
    seats: tuple[int, ...]


@frozen
class Counterexample:
    """A fault, with the `play` that leads to it if it has one.

    `diagnostic` is in English. It is made from `notice`, unless the machine or an example gave it.
    """

    claim: str
    kind: str
    diagnostic: Diagnostic
    notice: Notice | None = None
    remarks: tuple[Phrase, ...] = ()
    play: Play | None = None

    @property
    def record(self) -> dict[str, Any] | None:
        """The match, as `replay` reads it."""
        return self.play.run.record() if self.play else None

    @property
    def hands(self) -> tuple[tuple[int, tuple[str, ...]], ...]:
        """The hands that matter, as they were dealt, each with its seat."""
        if not self.play:
            return ()
        dealt = self.play.run.deals[self.play.deal].hands
        return tuple((it, tuple(str(CARDS[card]) for card in dealt[it])) for it in self.play.seats)

    @property
    def moves(self) -> tuple[tuple[int, str], ...]:
        """The moves of the fault's deal, each with its seat."""
        if not self.play:
            return ()
        run = self.play.run
        return tuple(
            (run.states[at][PLAYER], str(run.ruleset.moves.spellings[run.actions[at]]))
            for at in range(run.starts[self.play.deal], len(run.actions))
        )

    def refused(self, translator: Translator) -> tuple[RuleRefusal, ...]:
        """Why there is no legal move, if that is the fault."""
        if not self.play or self.claim != "legal":
            return ()
        run = self.play.run
        try:
            rulings = run.engine.verdict(run.state.copy()).rulings
        except Fault:
            return ()
        listed = run.ruleset.moves.listed
        return tuple(
            RuleRefusal(
                it.rule.name, translator.describe(it.rule), (*map(str, listed(it.refused)),)
            )
            for it in rulings
            if it.refused
        )


def counterexample(ruleset: CompiledRuleset, finding: Finding) -> Counterexample:
    """Shrinks a finding, and replays the match that leads to it."""
    shrinker = Shrinker(ruleset, finding)
    finding, play = shrinker.shrink(), None
    if script := finding.script:
        seats = tuple(shrinker.seats_that_matter())
        with deadline_at(inf):
            run = replayed(ruleset, script, long_deal=0 if finding.claim == "ends" else 10**9)
        if run.deals:
            play = Play(run, max(0, min(len(script.deals), len(run.deals)) - 1), seats)
    problem = finding.problem
    notice = problem if isinstance(problem, Notice) else None
    diagnostic = problem.told(Translator(ruleset.model)) if isinstance(problem, Notice) else problem
    return Counterexample(finding.claim, finding.kind, diagnostic, notice, finding.remarks, play)

"""Runs the stages of a search in turn, until one finds a fault or all are done."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib.util import find_spec

from tarneeb_dsl.analysis.explore.hand_shapes import Shape, shaped
from tarneeb_dsl.analysis.explore.play_styles import ADVISED, RANDOM, Style, Styles
from tarneeb_dsl.analysis.explore.runs import exactly
from tarneeb_dsl.analysis.steps import Progress, Steps, limited, run_to_end
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Finding, Found
from tarneeb_dsl.analysis.verify.match_checks import MatchChecks
from tarneeb_dsl.analysis.verify.match_ends import draw_for_places, play_last_deals, play_matches
from tarneeb_dsl.analysis.verify.openings import Opening
from tarneeb_dsl.analysis.verify.phrases import Phrase, phrase
from tarneeb_dsl.analysis.verify.scoring import Scorer
from tarneeb_dsl.analysis.verify.suspects import follow_up
from tarneeb_dsl.analysis.verify.symmetry import SymmetryChecks
from tarneeb_dsl.analysis.verify.targeted_search import TargetedSearch
from tarneeb_dsl.analysis.verify.winning import check_winning
from tarneeb_dsl.games.ruleset import CompiledRuleset

LEAST_EFFORT_IN_BULK = 0.2
"""Below it, starting a fast engine would take longer than the search. One starts only at need."""

Stage = tuple[str, int, Callable[[], Iterator[None] | None]]
"""The key of its name among the phrases, its budget in moves, and its work, which may pause."""


class Search:
    """The stages of one search for faults. `progress` is told the key of each stage's name."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        seed: int,
        effort: float = 1.0,
        progress: Progress | None = None,
        engine: str = "auto",
    ) -> None:
        self._effort, self._progress = effort, progress
        self._stage = ("", 0.0, 0.0)
        self.context = SearchContext(ruleset, seed, self._report if progress else None)
        self.styles = Styles(self.context.ruleset.machine)
        self._symmetry = SymmetryChecks(self.context)
        self._examine = self._symmetry.examine
        self.scorer = Scorer(self.context, self.styles)
        self.matches = MatchChecks(self.context, self._symmetry, engine)
        self.notes: list[Phrase] = []
        """What the search has had to do without."""
        self._followed_up = 0

    @cached_property
    def _targeted(self) -> TargetedSearch:
        goals, examine = self.matches.goals, self._symmetry.examine_closely
        return TargetedSearch(self.context, self.styles, goals, examine)

    def _report(self, share: float) -> None:
        name, done, weight = self._stage
        if self._progress:
            self._progress(name, done + share * weight)

    def run(self) -> Finding | None:
        """The first fault that any stage finds."""
        return run_to_end(limited(self.run_in_steps(), None))

    def run_in_steps(self) -> Steps[Finding | None]:
        """The same as `run`, with pauses. It may raise `StopWork`."""
        stages = self._stages()
        total, done = sum(moves for _, moves, _ in stages), 0
        try:
            for name, moves, stage in stages:
                self._stage = (name, done / total, moves / total)
                self.context.allow(moves * self._effort)
                self._report(0)
                yield from stage() or ()
                yield from self._follow_up_suspects()
                done += moves
                yield
        except Found as found:
            return found.finding
        self._report(1)
        return None

    def _stages(self) -> list[Stage]:
        """The cheap ones that find the most come first. A new check goes in this list."""
        context, styles, matches = self.context, self.styles, self.matches
        in_bulk = self._effort >= LEAST_EFFORT_IN_BULK
        return [
            ("ordinary", 6_000, self._ordinary),
            ("draw", 4_000, partial(draw_for_places, context)),
            ("outcomes", 30_000, self._outcomes),
            ("hands", 60_000, lambda: self._targeted.aim()),
            ("bulk", 100_000, matches.play_in_bulk if in_bulk else _nothing),
            ("seats", 20_000, lambda: self._targeted.vary()),
            ("openings", 70_000, self._openings),
            ("pursuit", 240_000, matches.pursue_goals if in_bulk else _nothing),
            ("pursuit", 60_000, self._pursue_on_the_interpreter),
            ("finds", 45_000, matches.examine_finds),
            ("lopsided", 35_000, self._plans),
            ("unseen", 40_000, matches.show_the_unplayed),
            ("unseen", 100_000, lambda: self._targeted.insist()),
            ("last_deals", 25_000, partial(play_last_deals, context, styles, self._symmetry.turn)),
            ("matches", 5_000, partial(play_matches, context, styles)),
            ("winning", 60_000, partial(check_winning, context, matches)),
        ]

    def _follow_up_suspects(self) -> Iterator[None]:
        suspects = self.context.suspects
        while self._followed_up < len(suspects):
            self._followed_up += 1
            yield from follow_up(self.context, self.matches, suspects[self._followed_up - 1])

    def _ordinary(self) -> None:
        context, styles = self.context, self.styles
        for style in (*styles.plain, ADVISED):
            self._examine(context.play(context.start(), styles.chooser([style], context.chance)))
        table = context.ruleset.table
        unshuffled = partial(shaped, table, shapes=[Shape("suit each")], chance=context.chance)
        for style in (Style(), Style(None, "most", "most")):
            context.play(
                context.start(), styles.chooser([style], context.chance), table.seats, unshuffled
            )
        while context.has_budget:
            self._examine(
                context.play(context.start(), styles.chooser([RANDOM], context.chance), 2)
            )

    def _outcomes(self) -> None:
        if evidence := self.scorer.score_outcomes():
            self.context.evidence["scoring"].append(evidence)

    def _openings(self) -> None:
        """Then plays on from some of the states in which they end."""
        context = self.context
        opening = Opening(context, self.styles, context.start())
        if evidence := opening.explore():
            claims = ["legal", "ends", "runs"]
            if context.ruleset.model.invariants:
                claims.append("invariants")
            for claim in claims:
                context.evidence[claim].append(evidence)
        context.chance.shuffle(opening.ends)
        random = self.styles.chooser([RANDOM], context.chance)
        for script in opening.ends[: int(150 * self._effort)]:
            context.play(script, exactly(script.actions, random))

    def _pursue_on_the_interpreter(self) -> None:
        """A fast engine has done far more of the same, if one has run."""
        if not self.matches.started:
            self._targeted.pursue()

    def _plans(self) -> None:
        if find_spec("hypothesis") is None:
            self.notes.append(phrase("note.no_hypothesis"))
            return
        from tarneeb_dsl.analysis.verify.hypothesis_search import try_plans

        try_plans(self.context, self.styles, self._examine)


def _nothing() -> None:
    """A stage that is left out."""

"""Runs the stages of a search in turn, until one finds a fault or all are done."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tarneeb_dsl.analysis.steps import Progress, Steps, StopWork, run_to_end
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.counterexamples import Counterexample, counterexample
from tarneeb_dsl.analysis.verify.coverage import warning
from tarneeb_dsl.analysis.verify.findings import Evidence, Finding, Found
from tarneeb_dsl.analysis.verify.hand_shapes import Shape, shaped
from tarneeb_dsl.analysis.verify.openings import Opening
from tarneeb_dsl.analysis.verify.play_styles import ADVISED, RANDOM, Style, Styles
from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.runs import exactly
from tarneeb_dsl.analysis.verify.scoring import Scorer
from tarneeb_dsl.analysis.verify.symmetry import SymmetryChecks
from tarneeb_dsl.analysis.verify.targeted_search import TargetedSearch
from tarneeb_dsl.analysis.verify.winning import draw_for_places, play_last_deals, play_matches
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.games.ruleset import CompiledRuleset


def verify(
    ruleset: CompiledRuleset,
    seed: int = 0,
    effort: float = 1.0,
    *,
    examples: bool = True,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Searches the rules for faults, in one go."""
    return run_to_end(
        verify_in_steps(
            ruleset, seed, effort, examples=examples, seconds=seconds, progress=progress
        )
    )


def verify_in_steps(
    ruleset: CompiledRuleset,
    seed: int = 0,
    effort: float = 1.0,
    *,
    examples: bool = True,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> Steps[Verification]:
    """Searches the rules for faults, a stage at each step.

    `effort` scales the work. Under 1, parts that were not seen at work are not warned of.
    """
    deadline = None if seconds is None else time.monotonic() + seconds
    search = Search(ruleset, seed, effort, deadline, progress)
    context = search.context
    trials = list(run_examples(ruleset)) if examples else []
    failures = {(it.message, it.span): it for trial in trials for it in trial.failures}
    faults = [Counterexample("examples", it) for it in failures.values() if it.severity == "error"]
    if trials:
        context.evidence["examples"].append(Evidence("every", len(trials), "examples"))
    cut_short, warnings = False, list(ruleset.warnings)
    try:
        if found := (yield from search.run_in_steps()):
            faults.append(counterexample(context.ruleset, found))
        elif effort >= 1:
            warnings += search.gaps()
    except StopWork:
        cut_short = True
    waived = {"examples": "these rules have none" if examples else "they were left out"}
    if not ruleset.model.invariants:
        waived["invariants"] = "these rules have none"
    if context.named_seat:
        waived["seats"] = f"the rules name a seat, at {context.named_seat}"
    for claim, count, what in _samples(context):
        if count and claim not in waived:
            context.evidence[claim].append(Evidence("sampled", count, what))
    warnings += context.warnings.values()
    return Verification(
        ruleset.model.names,
        seed,
        tuple(faults),
        tuple(warnings),
        context.evidence,
        waived,
        cut_short,
    )


def _samples(context: SearchContext) -> Iterator[tuple[str, int, str]]:
    counts = context.counts
    for claim in ("invariants", "legal", "runs"):
        yield claim, counts["moves"], "moves"
    yield "ends", counts["deals"], "deals"
    yield "cards", counts["deals"], "deals"
    yield "scoring", counts["scored"], "scored deals"
    yield "winner", counts["won"], "matches won"
    yield "hidden", counts["exchanges"], "exchanges of unseen cards"
    yield "records", counts["records"], "records"
    yield "seats", counts["turned"], "deals"


class Search:
    """The stages of one search for faults."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        seed: int,
        effort: float = 1.0,
        deadline: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._effort, self._progress = effort, progress
        self._stage = ("", 0.0, 0.0)
        self.context = SearchContext(ruleset, seed, deadline, self._report if progress else None)
        self.styles = Styles(self.context.ruleset.machine)
        self._symmetry = SymmetryChecks(self.context)
        self._examine = self._symmetry.examine
        self.scorer = Scorer(self.context, self.styles)

    @cached_property
    def _targeted(self) -> TargetedSearch:
        return TargetedSearch(self.context, self.styles, self._symmetry.examine_closely)

    def _report(self, share: float) -> None:
        name, done, weight = self._stage
        if self._progress:
            self._progress(name, done + share * weight)

    def run(self) -> Finding | None:
        """The first fault that any stage finds. Raises `StopWork` at the deadline."""
        return run_to_end(self.run_in_steps())

    def run_in_steps(self) -> Steps[Finding | None]:
        """The same as `run`, with a pause after each stage. A new check goes in this list."""
        context = self.context
        # Each stage with its budget in moves. The cheap ones that find the most come first.
        stages: list[tuple[str, int, Callable[[], None]]] = [
            ("ordinary play", 6_000, self._ordinary),
            ("the draw for places", 4_000, lambda: draw_for_places(context)),
            ("every outcome", 30_000, self._outcomes),
            ("hands that the rules mention", 80_000, lambda: self._targeted.aim()),
            ("those hands in every seat", 30_000, lambda: self._targeted.vary()),
            ("every first decision", 70_000, self._openings),
            ("lopsided hands and play", 100_000, self._plans),
            ("play that the rules mention", 60_000, lambda: self._targeted.pursue()),
            ("parts not yet seen at work", 150_000, lambda: self._targeted.insist()),
            (
                "last deals",
                40_000,
                lambda: play_last_deals(context, self.styles, self._symmetry.turn),
            ),
            ("whole matches", 10_000, lambda: play_matches(context, self.styles)),
        ]
        total, done = sum(moves for _, moves, _ in stages), 0
        try:
            for name, moves, stage in stages:
                self._stage = (name, done / total, moves / total)
                context.allow(moves * self._effort)
                stage()
                done += moves
                yield
        except Found as found:
            return found.finding
        return None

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

    def _plans(self) -> None:
        from tarneeb_dsl.analysis.verify.hypothesis_search import try_plans

        try_plans(self.context, self.styles, self._examine)

    def gaps(self) -> Iterator[Diagnostic]:
        """Warnings of what the whole search never saw."""
        context = self.context
        yield from context.coverage.warnings()
        if context.counts["scored"] and not context.counts["fully dealt"]:
            yield warning(
                "some of the cards that `hands of` sets aside are never dealt",
                context.ruleset.model.hand_size.span,
                "They lie in no hand and not in the stock. Deal them, or lower `hands of`.",
            )

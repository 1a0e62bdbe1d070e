"""Verifies one ruleset: runs its examples and the search, and gathers what they showed."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.analysis.steps import Progress, Steps, StopWork, check_time, limited, run_to_end
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.counterexamples import Counterexample, counterexample
from tarneeb_dsl.analysis.verify.findings import Evidence
from tarneeb_dsl.analysis.verify.phrases import Code, Notice, Phrase, phrase, warning
from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.search import Search
from tarneeb_dsl.compiler.lower.move_cost import require_searchable
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.games.ruleset import CompiledRuleset

_SAMPLES = {
    "invariants": "moves",
    "legal": "moves",
    "runs": "moves",
    "ends": "deals",
    "cards": "counted",
    "scoring": "scored",
    "winner": "won",
    "hidden": "exchanges",
    "records": "records",
    "seats": "turned",
}
"""The count that is the sample for each claim."""


def verify(
    ruleset: CompiledRuleset,
    seed: int = 0,
    effort: float = 1.0,
    *,
    examples: bool = True,
    seconds: float | None = None,
    progress: Progress | None = None,
    engine: str = "auto",
) -> Verification:
    """Searches the rules for faults, in one go."""
    steps = verify_in_steps(
        ruleset, seed, effort, examples=examples, seconds=seconds, progress=progress, engine=engine
    )
    return run_to_end(steps)


def verify_in_steps(
    ruleset: CompiledRuleset,
    seed: int = 0,
    effort: float = 1.0,
    *,
    examples: bool = True,
    seconds: float | None = None,
    progress: Progress | None = None,
    engine: str = "auto",
) -> Steps[Verification]:
    """Searches the rules for faults, a little at each step. Raises `RulesError` for costly ones.

    `effort` scales the work. Under 1, parts that were not seen at work are not warned of.
    """
    require_searchable(ruleset.model)
    return limited(_verified(ruleset, seed, effort, examples, progress, engine), seconds)


def _verified(
    ruleset: CompiledRuleset,
    seed: int,
    effort: float,
    examples: bool,
    progress: Progress | None,
    engine: str,
) -> Steps[Verification]:
    search = Search(ruleset, seed, effort, progress, engine)
    context, faults, cut_short = search.context, list[Counterexample](), False
    notices: list[Notice | Diagnostic] = [*ruleset.warnings]
    try:
        faults.extend(_failed_examples(context, ruleset) if examples else ())
        if found := (yield from search.run_in_steps()):
            faults.append(counterexample(context.ruleset, found))
        elif effort >= 1:
            notices.extend(_gaps(context))
    except StopWork:
        cut_short, found = True, None
    if not found:
        notices += _suspects(context)
    notices += context.warnings.values()
    waived = dict(_waivers(context, examples))
    _add_samples(search, waived)
    if search.matches.lacks_engine:
        search.notes.append(phrase("note.interpreter_alone"))
    if cut_short:
        search.notes.append(phrase("note.cut_short"))
    return Verification(
        ruleset.model,
        seed,
        tuple(faults),
        tuple(notices),
        context.evidence,
        waived,
        tuple(search.notes),
        cut_short,
    )


def _failed_examples(context: SearchContext, ruleset: CompiledRuleset) -> Iterator[Counterexample]:
    told, count = set(), 0
    for trial in run_examples(ruleset):
        count += 1
        for failure in trial.failures:
            if failure.severity == "error" and (failure.message, failure.span) not in told:
                told.add((failure.message, failure.span))
                yield Counterexample("examples", "example", failure)
        check_time()
    if count:
        context.evidence["examples"].append(Evidence("every", count, phrase("what.examples")))


def _gaps(context: SearchContext) -> Iterator[Notice]:
    """Warnings of what the whole search never saw."""
    yield from context.coverage.warnings()
    if context.counts["scored"] and not context.counts["fully dealt"]:
        yield warning("undealt_cards", context.ruleset.model.hand_size.span)


def _suspects(context: SearchContext) -> Iterator[Notice]:
    """A warning for each fault that no real match was found to lead to."""
    for at, suspect in enumerate(context.suspects):
        if any(suspect.is_like(earlier) for earlier in context.suspects[:at]):
            continue
        problem = suspect.problem
        what = problem.message if isinstance(problem, Notice) else phrase(f"fault.{suspect.kind}")
        if suspect.script:
            yield warning("suspect_totals", problem.span, what=what, totals=suspect.script.scores)
        else:
            yield warning("suspect_outcome", problem.span, what=what, outcome=suspect.remarks)


def _waivers(context: SearchContext, examples: bool) -> Iterator[tuple[str, Phrase]]:
    if not examples:
        yield "examples", phrase("waived.left_out")
    elif not any(file.examples for file in context.ruleset.family.files):
        yield "examples", phrase("waived.none")
    if not context.ruleset.model.invariants:
        yield "invariants", phrase("waived.none")
    if context.named_seat:
        yield "seats", phrase("waived.named_seat", place=Code(str(context.named_seat)))


def _add_samples(search: Search, waived: dict[str, Phrase]) -> None:
    counts = search.context.counts.copy()
    counts["counted"] = counts["deals"]  # Only the interpreter counts the cards.
    if bulk := search.matches.started:
        memory = bulk.memory
        counts.update(moves=memory["moves"], deals=memory["deals"])
        counts.update(scored=memory["scored"], won=memory["won"])
    for claim, name in _SAMPLES.items():
        if counts[name] and claim not in waived:
            evidence = Evidence("sampled", counts[name], phrase(f"what.{name}"))
            search.context.evidence[claim].append(evidence)

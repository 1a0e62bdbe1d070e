"""A few records that between them exercise every rule, for testing another engine."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import frozen

from tarneeb_dsl.analysis.explore.play_styles import ADVISED
from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.steps import Progress
from tarneeb_dsl.analysis.verify.counterexamples import counterexample
from tarneeb_dsl.analysis.verify.coverage import Coverage, Feature
from tarneeb_dsl.analysis.verify.findings import Finding, Found
from tarneeb_dsl.analysis.verify.search import LEAST_EFFORT_IN_BULK, Search
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.words.language import FALLBACK, language_named

_EFFORTS = (LEAST_EFFORT_IN_BULK, 1.0)
_WHOLE_MATCH = 40


@frozen
class Cases:
    """Records that between them exercise the rules.

    `missing` names the parts that no play was found to exercise.
    """

    records: list[dict[str, Any]]
    missing: list[str]


def cases(ruleset: CompiledRuleset, seed: int = 0, progress: Progress | None = None) -> Cases:
    """Raises `RulesError` if the search comes upon a fault."""
    for effort in _EFFORTS:
        search = Search(ruleset, seed, effort, progress and partial(_named, progress))
        try:
            if found := search.run():
                raise Found(found)
            search.scorer.play_out_the_rest()
            runs = _candidates(search)
        except Found as stop:
            raise _refusal(search.context.ruleset, stop.finding) from None
        if not (missing := [str(part) for part in search.context.coverage.unplayed()]):
            break
    return Cases([_written(run, covers) for run, covers in _few(runs)], missing)


def _named(progress: Progress, stage: str, share: float) -> None:
    progress(language_named(FALLBACK).say(f"verify.stage.{stage}"), share)


def _refusal(ruleset: CompiledRuleset, finding: Finding) -> RulesError:
    fault = counterexample(ruleset, finding)
    return RulesError([fault.diagnostic], fault.record)


def _candidates(search: Search) -> list[Run]:
    """A whole match, and then each script that first showed something, played to a deal's end."""
    context = search.context
    advised = search.styles.chooser([ADVISED], context.chance)
    runs = [context.play(context.start(), advised, _WHOLE_MATCH)]
    for script in dict.fromkeys(filter(None, list(context.coverage.seen.values()))):
        run = Run(context.ruleset, script).play(exactly(script.actions), len(script.deals))
        if len(run.actions) > run.starts[-1] or not run.finished:
            run.play(advised, len(run.finished) + 1)
        runs.append(context.accept(run))
    return runs


def _few(runs: list[Run]) -> Iterator[tuple[Run, list[Feature]]]:
    """The first, and then always the one that adds most. Each comes with all that it covers."""
    covers = {run: Coverage(run.ruleset).of_run(run) for run in runs}
    left, run = set[Feature]().union(*covers.values()), runs[0]
    while True:
        yield run, sorted(covers[run])
        if not (left := left - covers[run]):
            return
        run = max(runs, key=lambda it: (len(covers[it] & left), -len(it.actions)))


def _written(run: Run, covers: list[Feature]) -> dict[str, Any]:
    moves, table = run.ruleset.moves, run.ruleset.table

    def scores(state: list[int]) -> list[int]:
        totals = run.by_team(state, "score")
        return [totals[table.team_of(seat)] for seat in range(table.seats)]

    steps = [
        {
            "deal": run.value(before, "deal_number"),
            "turn": before[PLAYER],
            "legal": list(map(str, moves.listed(legal))),
            "refused": {
                ruling.rule.name: list(map(str, moves.listed(ruling.refused)))
                for ruling in run.engine.verdict(before).rulings
                if ruling.refused
            },
            "move": str(moves.spellings[action]),
            "scores": scores(after),
        }
        for before, legal, action, after in zip(
            run.states, run.legals, run.actions, run.states[1:], strict=False
        )
    ]
    end = {
        "scores": scores(run.state),
        "winners": members(run.value(run.state, "winning seats")),
        "dealer": run.value(run.state, "dealer"),
        "turn": run.state[PLAYER] if run.legal else None,
    }
    named = (
        f"{'rule' if what in ('applied', 'refused') else what} {name}" for what, name in covers
    )
    return {**run.record(), "covers": sorted(set(named)), "steps": steps, "end": end}

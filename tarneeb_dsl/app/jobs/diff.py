"""The job that finds how two rulesets differ."""

from __future__ import annotations

from tarneeb_dsl.analysis.diff.comparison import Comparison, compare
from tarneeb_dsl.analysis.steps import limited
from tarneeb_dsl.app.jobs.job import Job
from tarneeb_dsl.compiler.lower.move_cost import require_searchable
from tarneeb_dsl.games.ruleset import CompiledRuleset


def diff_job(
    one: CompiledRuleset,
    other: CompiledRuleset,
    seed: int,
    deals: int,
    seconds: float | None = None,
) -> Job[Comparison]:
    """Looks for a position that shows each difference, for about `deals` deals, or `seconds`."""
    first, second = one.playable(), other.playable()
    for ruleset in (first, second):
        require_searchable(ruleset.model)
    return Job(lambda progress: limited(compare(first, second, seed, deals, progress), seconds))

"""The job that lets bots play many deals or matches, under one ruleset or several."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from tarneeb_dsl.analysis.simulation.running import Sums, study_in_steps
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.workers import ThisProcess, Workers
from tarneeb_dsl.analysis.steps import Progress, Steps
from tarneeb_dsl.app.jobs.job import Job
from tarneeb_dsl.games.bots import registry
from tarneeb_dsl.games.ruleset import CompiledRuleset


def plan_study(
    rulesets: Sequence[CompiledRuleset],
    bots: str,
    seed: int,
    trials: int,
    *,
    whole_matches: bool,
    max_deals: int,
    engine: str,
    load_bot: registry.BotLoader | None = None,
) -> Study:
    """What is to be played. Raises `UsageError` if the bots do not fit every table."""
    for ruleset in rulesets:
        registry.seat_bots(bots, ruleset.table.seats, 0, load_bot)
    listed = registry.bot_names(bots, rulesets[0].table.seats)
    named = ",".join(listed if len(set(listed)) > 1 else listed[:1])
    return Study(tuple(rulesets), named, seed, trials, whole_matches, max_deals, engine, load_bot)


def simulation_job(
    study: Study,
    workers: AbstractContextManager[Workers] | None = None,
    watch: Callable[[Sums], None] | None = None,
) -> Job[Sums]:
    """Plays in this process, unless it is given `workers`. `watch` sees the sums as they grow."""

    def work(progress: Progress) -> Steps[Sums]:
        def report(sums: Sums) -> None:
            if watch:
                watch(sums)
            progress("matches" if study.whole_matches else "deals", sums.trials / study.trials)

        return study_in_steps(study, workers or nullcontext(ThisProcess(study)), report)

    return Job(work)

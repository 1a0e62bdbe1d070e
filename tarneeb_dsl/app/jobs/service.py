"""Carries out requests on the running jobs. The front end asks for one step after another."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import Any

from tarneeb_dsl.app.jobs import requests, summaries
from tarneeb_dsl.app.jobs.diff import diff_job
from tarneeb_dsl.app.jobs.findings import Findings
from tarneeb_dsl.app.jobs.job import Job
from tarneeb_dsl.app.jobs.requests import JobRequest, JobState
from tarneeb_dsl.app.jobs.simulate import plan_study, simulation_job
from tarneeb_dsl.app.jobs.verify import family_job, verify_job
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.sessions import Sessions
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.pipeline import compile_named
from tarneeb_dsl.store import Store

_Running = tuple[Job[Any], Callable[[Any], Findings]]
"""A job, and what turns its result into findings."""


class JobService:
    """The jobs that a front end has started. They run in its thread, on the interpreter."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs: Sessions[_Running] = Sessions("job")

    def handle(self, request: JobRequest) -> JobState:
        """Carries out one request. A job that ends, or fails, is forgotten."""
        match request:
            case requests.StartVerify():
                running = self._verify(request)
            case requests.StartDiff():
                running = self._diff(request)
            case requests.StartSimulation():
                running = self._simulate(request)
            case requests.StopJob():
                job, summarise = self._jobs.close(request.job)
                job.stop()
                findings = summarise(job.run())
                return JobState(job.progress, findings)
            case requests.StepJob():
                running = job, summarise = self._jobs.close(request.job)
                if (result := job.step()) is not None:
                    return JobState(job.progress, summarise(result))
        job, _ = self._jobs.open(request.job, running)
        return JobState(job.progress)

    def _verify(self, request: requests.StartVerify) -> _Running:
        _require_positive(effort=request.effort)
        rules, seed, effort = request.rules, request.seed, request.effort
        language = checked_language(request.language)
        if not (request.family and rules.names):
            search = verify_job(rules.load(self._store), seed, effort, language=language)
            return search, partial(summaries.of_verification, language=language)
        store = self._store.with_texts(rules.texts)

        def load(*names: str, options: Mapping[str, object] | None = None) -> CompiledRuleset:
            return compile_named(names, store, options or {})

        job = family_job(
            load, rules.names, request.family, rules.options, seed, effort, language=language
        )
        return job, partial(summaries.of_family, language=language)

    def _diff(self, request: requests.StartDiff) -> _Running:
        _require_positive(deals=request.deals)
        language, store = checked_language(request.language), self._store
        job = diff_job(request.a.load(store), request.b.load(store), request.seed, request.deals)
        return job, partial(summaries.of_comparison, language=language)

    def _simulate(self, request: requests.StartSimulation) -> _Running:
        _require_positive(trials=request.trials, max_deals=request.max_deals)
        if not request.rules:
            raise UsageError.saying("no rules are named")
        language = checked_language(request.language)
        study = plan_study(
            [rules.load(self._store) for rules in request.rules],
            request.bots,
            request.seed,
            request.trials,
            whole_matches=request.whole_matches,
            max_deals=request.max_deals,
            engine="auto",
        )
        names = ["+".join(ruleset.model.names) for ruleset in study.rulesets]
        return simulation_job(study), partial(summaries.of_sums, names=names, language=language)


def _require_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not 0 < number < inf:
            raise UsageError.saying(f"`{name}` is a number above 0, not {number}")

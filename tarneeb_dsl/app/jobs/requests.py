"""The requests that start, advance and stop a job, and the reply to each."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.jobs.findings import Findings
from tarneeb_dsl.app.jobs.job import JobProgress
from tarneeb_dsl.app.rules_choice import RulesChoice


@frozen
class StartVerify:
    """Verifies the rules, or with a `family`, their combinations with those variants."""

    job: str
    rules: RulesChoice
    family: tuple[str, ...] = ()
    seed: int = 0
    effort: float | None = None
    language: str = "en"
    kind: Literal["job.verify"] = "job.verify"


@frozen
class StartDiff:
    """Finds how two rulesets differ, in about so many `deals`."""

    job: str
    a: RulesChoice
    b: RulesChoice
    seed: int = 0
    deals: int = 400
    language: str = "en"
    kind: Literal["job.diff"] = "job.diff"


@frozen
class StartSimulation:
    """Lets bots play so many deals or matches under each of the rules, on the same cards."""

    job: str
    rules: tuple[RulesChoice, ...]
    trials: int
    whole_matches: bool = False
    max_deals: int = 200
    bots: str = "basic"
    seed: int = 0
    language: str = "en"
    kind: Literal["job.simulate"] = "job.simulate"


@frozen
class StepJob:
    """Does a little more of a job."""

    job: str
    kind: Literal["job.step"] = "job.step"


@frozen
class StopJob:
    """Ends a job, and asks for what it has found so far."""

    job: str
    kind: Literal["job.stop"] = "job.stop"


JobRequest = StartVerify | StartDiff | StartSimulation | StepJob | StopJob


@frozen
class JobState:
    """How far a job has come. Once it has `findings` it is over, and its name is free."""

    progress: JobProgress
    findings: Findings | None = None
    kind: Literal["job.state"] = "job.state"

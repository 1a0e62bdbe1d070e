"""The jobs that verify one ruleset, or the combinations of a family of variants."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from functools import cache, partial

from attrs import frozen

from tarneeb_dsl.analysis.steps import Progress, Steps, StopWork
from tarneeb_dsl.analysis.verify import combinations
from tarneeb_dsl.analysis.verify.combinations import Loader, Pairing
from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.verification import verify_in_steps
from tarneeb_dsl.app.jobs.job import Job
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.words.language import FALLBACK, language_named

FAMILY_EFFORT = 0.25


@frozen
class FamilyVerification:
    """How each combination of variants fared. A job that was stopped lacks the later ones."""

    base: tuple[str, ...]
    seed: int
    pairings: tuple[Pairing, ...]
    cut_short: bool

    @property
    def ok(self) -> bool:
        """Whether no combination breaks. A conflict is no fault."""
        return all(it.status != "breaks" for it in self.pairings)

    @property
    def broken(self) -> list[Verification]:
        """The searches that found a fault."""
        searches = (it.verification for it in self.pairings)
        return [it for it in searches if it and not it.ok]


def verify_job(
    ruleset: CompiledRuleset,
    seed: int = 0,
    effort: float | None = None,
    seconds: float | None = None,
    *,
    language: str = FALLBACK,
    engine: str = "auto",
) -> Job[Verification]:
    """Searches the rules for faults, for at most `seconds`."""
    say = language_named(language).say

    def work(progress: Progress) -> Steps[Verification]:
        def report(stage: str, share: float) -> None:
            progress(stage_name(stage), share)

        return verify_in_steps(
            ruleset, seed, effort or 1, seconds=seconds, progress=report, engine=engine
        )

    stage_name = cache(lambda stage: say(f"verify.stage.{stage}"))
    return Job(work)


def family_job(
    load: Loader,
    base: Sequence[str],
    family: Sequence[str],
    options: Mapping[str, object],
    seed: int = 0,
    effort: float | None = None,
    seconds: float | None = None,
    *,
    language: str = FALLBACK,
    engine: str = "auto",
) -> Job[FamilyVerification]:
    """Verifies the base with combinations of the family, which share the `seconds` equally."""
    combinations.require_options(load, base, family, options)
    chosen, each_effort = combinations.combinations(family), effort or FAMILY_EFFORT
    say = partial(language_named(language).say, "verify.family.progress", count=len(chosen))
    names = [say(number=number + 1) for number in range(len(chosen))]

    def work(progress: Progress) -> Steps[FamilyVerification]:
        def report(number: int, stage: str, share: float) -> None:
            progress(names[number], (number + share) / len(chosen))

        pairings, started = list[Pairing](), time.monotonic()
        for number, variants in enumerate(chosen):
            try:
                report(number, "", 0)
            except StopWork:
                break
            left = seconds and (seconds + started - time.monotonic()) / (len(chosen) - number)
            if pairings and left is not None and left <= 0:
                break
            pairing = yield from combinations.try_together(
                load,
                base,
                variants,
                seed,
                each_effort,
                options,
                left,
                partial(report, number),
                engine,
            )
            pairings.append(pairing)
            yield
        is_cut = any(it.verification and it.verification.cut_short for it in pairings)
        return FamilyVerification(
            tuple(base), seed, tuple(pairings), is_cut or len(pairings) < len(chosen)
        )

    return Job(work)

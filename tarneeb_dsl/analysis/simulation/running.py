"""Hands out a study's trials and adds up what comes back, until it is done or is stopped."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

from attrs import evolve, field, frozen

from tarneeb_dsl.analysis.simulation.counters import MOST_KEYS, Counts, counters_of
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import TaskResult
from tarneeb_dsl.analysis.simulation.workers import Promise, Workers, WorkersLost
from tarneeb_dsl.analysis.steps import Steps, StopWork, run_to_end
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError

_TASKS_A_WORKER = 3
_FASTEST_GROWTH = 16


@frozen
class Sums:
    """The counts of the first `trials` trials, by batch and then by ruleset.

    It is replaced whole as tasks come in, so an interruption never finds it half changed.
    `seconds` leaves out starting and compiling. `lost` says why the workers could not go on.
    """

    study: Study
    batches: dict[int, list[Counts]] = field(factory=dict)
    keys: tuple[frozenset[tuple[int, int, int]], ...] = ()
    trials: int = 0
    seconds: float = 0.0
    engines: frozenset[str] = frozenset()
    fallback: str = ""
    lost: str = ""

    @property
    def is_whole(self) -> bool:
        """Whether every trial has been played."""
        return self.trials == self.study.trials

    def adding(self, done: TaskResult, trials: int, seconds: float) -> Sums:
        """These sums with one more task in them."""
        batches = self.batches.copy()
        for batch, counts in done.batches.items():
            if batch in batches:
                counts = [old + new for old, new in zip(batches[batch], counts, strict=True)]
            batches[batch] = counts
        keys = tuple(
            known.union(*(counts[number].keyed for counts in done.batches.values()))
            for number, known in enumerate(self.keys or [frozenset()] * len(self.study.rulesets))
        )
        if keys != self.keys:
            _require_few_keys(self.study, keys)
        engines, fallback = self.engines | {done.engine}, self.fallback or done.fallback
        return Sums(self.study, batches, keys, self.trials + trials, seconds, engines, fallback)


def _require_few_keys(study: Study, keys: tuple[frozenset[tuple[int, int, int]], ...]) -> None:
    for ruleset, found in zip(study.rulesets, keys, strict=True):
        for number, probe in enumerate(counters_of(ruleset).measures):
            by = probe.figure.by
            if by and len({key for measure, key, _ in found if measure == number}) > MOST_KEYS:
                problem = f"{probe.figure} is counted by more than {MOST_KEYS} different values"
                raise RulesError([Diagnostic(problem, by.span, "Group them, as in `by x / 10`.")])


def run_study(
    study: Study,
    workers: AbstractContextManager[Workers],
    watch: Callable[[Sums], None] = lambda sums: None,
) -> Sums:
    """Plays a study in one go."""
    return run_to_end(study_in_steps(study, workers, watch))


def study_in_steps(
    study: Study, workers: AbstractContextManager[Workers], watch: Callable[[Sums], None]
) -> Steps[Sums]:
    """Plays a study, a task at each step. If it is stopped or loses its workers, it gives what
    it has.

    Tasks are sized by the clock, and taken in order: a fault is that of the earliest trial.
    """
    sums = Sums(study)
    waiting: deque[tuple[int, Promise]] = deque()
    try:
        with workers as team:
            began, handed_out, size, least = time.perf_counter(), 0, 1, 1
            while not sums.is_whole:
                while len(waiting) < _TASKS_A_WORKER * team.count and handed_out < study.trials:
                    left = study.trials - handed_out
                    # The last tasks shrink, so that the workers finish together.
                    share = min(left, size, max(least, left // (2 * team.count)))
                    waiting.append((share, team.submit(range(handed_out, handed_out + share))))
                    handed_out += share
                share, promise = waiting.popleft()
                done = promise()
                sums = sums.adding(done, share, time.perf_counter() - began)
                watch(sums)
                fitting = int(share * team.task_seconds / max(done.seconds, 1e-6))
                size = max(1, min(fitting, _FASTEST_GROWTH * size))
                least = max(1, size // 32)
                yield
    except (KeyboardInterrupt, StopWork):
        pass
    except WorkersLost as reason:
        return evolve(sums, lost=str(reason))
    return sums

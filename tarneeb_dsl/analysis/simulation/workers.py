"""What a study asks of whoever runs its tasks, and the plainest of those: this process."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Protocol

from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import TaskResult, work

Promise = Callable[[], TaskResult]
"""Waits for a task. It raises what the task raised, or `WorkersLost`."""


class WorkersLost(Exception):
    """The study cannot go on. The text says why."""


class Workers(Protocol):
    """Whoever runs a study's tasks.

    They are ready when they are made. `task_seconds` is how long a task should take.
    """

    task_seconds: float

    @property
    def count(self) -> int:
        """How many tasks can run at once."""

    def submit(self, trials: range) -> Promise:
        """Hands over some trials as one task."""


class ThisProcess:
    """One worker, which plays a task when its result is asked for."""

    task_seconds, count = 0.05, 1

    def __init__(self, study: Study) -> None:
        self._study = study

    def submit(self, trials: range) -> Promise:
        """Hands over some trials as one task."""
        return partial(work, self._study, trials)

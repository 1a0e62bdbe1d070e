"""What a study asks of whoever runs its tasks, and the plainest of those: this process."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Protocol

from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import Done, work

Promise = Callable[[], Done]
"""Waits for a task. It raises what the task raised, or `WorkersLost`."""


class WorkersLost(Exception):
    """The study cannot go on. The text says why."""


class Workers(Protocol):
    """They are ready when they are made. `task_seconds` is how long a task should take."""

    task_seconds: float

    @property
    def count(self) -> int: ...

    def submit(self, trials: range) -> Promise: ...


class ThisProcess:
    task_seconds, count = 0.05, 1

    def __init__(self, study: Study) -> None:
        self._study = study

    def submit(self, trials: range) -> Promise:
        return partial(work, self._study, trials)

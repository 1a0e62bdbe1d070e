"""A long job: it runs in steps, reports its progress, and can be stopped."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from attrs import frozen

from tarneeb_dsl.analysis.steps import Progress, Steps, StopWork

T = TypeVar("T")


@frozen
class JobProgress:
    """What a job is doing, and the share of that which is done, from 0 to 1."""

    doing: str = ""
    share: float = 0.0


class Job(Generic[T]):
    """Work that needs no thread: `run` it, or take one `step` at a time between other things.

    `on_progress` is called many times within a step, and may call `stop`. However the steps are
    taken, a seed gives one result. A mistake in the rules is raised by the step that meets it.
    """

    def __init__(self, work: Callable[[Progress], Steps[T]]) -> None:
        self._steps = work(self._report)
        self._is_stopped = False
        self._doing, self._share = "", 0.0
        self.on_progress: Progress | None = None
        self.result: T | None = None

    @property
    def progress(self) -> JobProgress:
        """How far it has come."""
        return JobProgress(self._doing, self._share)

    def step(self) -> T | None:
        """Does a little more. Gives the result, once there is one."""
        if self.result is None:
            try:
                next(self._steps)
            except StopIteration as end:
                if end.value is None:
                    raise RuntimeError("this job has already failed") from None
                self.result = end.value
        return self.result

    def run(self, on_progress: Progress | None = None) -> T:
        """Takes all the steps that are left."""
        self.on_progress = on_progress or self.on_progress
        while (result := self.step()) is None:
            continue
        return result

    def stop(self) -> None:
        """Makes the job end soon, with what it has found so far as its result."""
        self._is_stopped = True

    def _report(self, doing: str, share: float) -> None:
        self._doing, self._share = doing, share
        if self.on_progress:
            self.on_progress(doing, share)
        if self._is_stopped:
            raise StopWork

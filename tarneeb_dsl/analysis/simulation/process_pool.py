"""Runs the tasks of a study in a pool of processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import TaskResult, work
from tarneeb_dsl.analysis.simulation.workers import Promise, ThisProcess, Workers, WorkersLost

_MOST_WINDOWS_JOBS = 61
"""Windows cannot wait for more processes at once."""


def usable_cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Pool:
    """Workers that are each a process."""

    task_seconds = 0.2

    def __init__(self, pool: ProcessPoolExecutor, count: int) -> None:
        self._pool, self.count = pool, count
        for promise in [self.submit(range(0)) for _ in range(count)]:
            promise()

    def submit(self, trials: range) -> Promise:
        with _noticing_losses():
            future = self._pool.submit(_work_for_parent, trials)
        return _noticing_losses()(future.result)


@contextmanager
def _noticing_losses() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise WorkersLost("a job's process was ended from outside") from None


_served: list[Study] = []
"""In a job's process, its study, which is too large to send with every task."""


def _work_for_parent(trials: range) -> TaskResult:
    return work(_served[0], trials)


def _serve_parent(study: Study) -> None:
    """Ctrl-C is for the parent to act on, and a job ends when its parent does."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _served.append(study)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _new_pool(study: Study, jobs: int) -> ProcessPoolExecutor | None:
    """None on a system without the semaphores that a pool needs, such as some containers."""
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    try:
        return ProcessPoolExecutor(jobs, context, _serve_parent, (study,))
    except (NotImplementedError, ImportError, OSError):
        return None


@contextmanager
def local_workers(study: Study, jobs: int) -> Iterator[Workers]:
    """So many processes, or for one job, this process."""
    work(study, range(0))
    jobs = min(jobs, study.trials)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_JOBS)
    others = set(multiprocessing.active_children())
    pool = _new_pool(study, jobs) if jobs > 1 else None
    if pool is None:
        yield ThisProcess(study)
        return
    try:
        yield _Pool(pool, jobs)
    except BaseException:
        for job in set(multiprocessing.active_children()) - others:
            job.kill()
        raise
    finally:
        pool.shutdown()

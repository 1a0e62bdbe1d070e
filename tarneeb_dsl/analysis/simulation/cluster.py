"""Runs the tasks of a study on a Dask cluster, which gives a lost worker's tasks to another."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import tarneeb_dsl
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import TaskResult, work
from tarneeb_dsl.analysis.simulation.workers import Promise, Workers, WorkersLost
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError, UsageError

_MOST_SENDINGS = 3
_PATIENCE = 2.0
"""The seconds between looks at who is in the cluster."""


def _work_as(version: str, study: Study, trials: range) -> TaskResult:
    """Another version may play otherwise, which would spoil the figures unseen."""
    if version != tarneeb_dsl.__version__:
        problem = f"a worker has tarneeb-dsl {tarneeb_dsl.__version__}, and this is {version}"
        raise UsageError([Diagnostic(problem, hint="Install the same version everywhere.")])
    return work(study, trials)


class _Cluster:
    """The workers of a Dask cluster."""

    task_seconds = 0.5

    def __init__(self, study: Study, client: Any, tell: Callable[[str], None]) -> None:
        self._study, self._client, self._tell = study, client, tell
        self._threads: dict[str, int] | None = None
        self._looked = -_PATIENCE
        ready = [
            self.submit(range(0), workers=[worker], allow_other_workers=True)
            for worker in self._look()
        ]
        for promise in ready or [self.submit(range(0))]:
            promise()

    def _look(self) -> dict[str, int]:
        if self._threads is None or time.monotonic() > self._looked + _PATIENCE:
            with _noticing_losses():
                threads = dict(self._client.nthreads())
            if not threads and self._threads != {}:
                self._tell("the cluster has no workers, so the study waits for one")
            self._threads, self._looked = threads, time.monotonic()
        return self._threads

    @property
    def count(self) -> int:
        return max(1, sum(self._look().values()))

    def submit(self, trials: range, **where: object) -> Promise:
        first = self._send(trials, **where)

        def promise() -> TaskResult:
            from distributed.scheduler import KilledWorker

            # Dask gives a task up once it has lost a few workers, though it may not be to blame.
            for sent in range(_MOST_SENDINGS):
                future = self._send(trials) if sent else first
                with _noticing_losses(), suppress(KilledWorker):
                    return self._result(future)
            raise WorkersLost(
                "worker after worker died while it held the same task\n"
                "  help: They may be short of memory, or a bot may be ending its process."
            )

        return promise

    def _send(self, trials: range, **where: object) -> Any:
        with _noticing_losses():
            version = tarneeb_dsl.__version__
            return self._client.submit(_work_as, version, self._study, trials, pure=False, **where)

    def _result(self, future: Any) -> TaskResult:
        while True:
            try:
                done: TaskResult = future.result(timeout=_PATIENCE)
            except TimeoutError:
                self._look()
            else:
                return done


@contextmanager
def _noticing_losses() -> Iterator[None]:
    try:
        yield
    except (RulesError, WorkersLost):
        raise
    except (CancelledError, OSError):
        raise WorkersLost("the connection to the scheduler was lost") from None
    except Exception as error:
        cause = error.__cause__ or error
        raise WorkersLost(
            f"the cluster failed with {type(cause).__name__}: {cause}\n"
            "  help: The scheduler and every worker need this version of tarneeb-dsl."
        ) from None


@contextmanager
def cluster_workers(study: Study, address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    """Connects to the scheduler at an address. `tell` gets notes for the user."""
    try:
        import dask.config
        from distributed import Client
    except ImportError:
        hint = 'Run `pip install ".[cluster]"` in a clone of tarneeb-dsl.'
        raise UsageError([Diagnostic("`--scheduler` needs Dask", hint=hint)]) from None
    if not address.strip():
        # Dask would start a cluster of its own.
        raise UsageError([Diagnostic("the address of the scheduler is empty")])
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        timeout = dask.config.get("distributed.comm.timeouts.connect")
        client = Client(
            address, timeout="10s" if timeout == "30s" else timeout, set_as_default=False
        )  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        hint = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
        problem = f"cannot reach a scheduler at `{address}`: {error}"
        raise UsageError([Diagnostic(problem, hint=hint)]) from None
    with client:
        yield _Cluster(study, client, tell)

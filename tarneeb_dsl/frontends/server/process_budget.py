"""Sets what the server's processes may take of the machine. Windows has few of these means."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_LOW_PRIORITY = 10
_FREE_CPU_SECONDS = 2.0
_CPU_SECONDS_BEFORE_IDLE_PRIORITY = 5.0
_FAIR_SHARE_OF_A_CORE = 0.05
_WATCH_SECONDS = 0.25
_GARBAGE_THRESHOLDS = (2_000, 5, 500)


def lower_priority() -> None:
    """From now on, this process gives way to the rest of the server."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, os.getpid(), _LOW_PRIORITY)


def _run_only_when_idle() -> None:
    """Linux alone has this. A low priority still makes others wait for its time slice to end."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(os.getpid(), os.SCHED_IDLE, os.sched_param(0))


def limit_memory(most_bytes: int) -> None:
    """Makes any allocation past this much fail."""
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


@contextmanager
def dying_after(cpu_seconds: float) -> Iterator[None]:
    """The system ends the process if the block takes more processor time, whatever it is doing."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)


def start_watching(*, lowers_priority_if_costly: bool) -> None:
    """Starts a thread that ends this process when the server ends, even if that was killed."""
    server, started = multiprocessing.parent_process(), time.monotonic()
    assert server

    def watch() -> None:
        while server.is_alive():
            if lowers_priority_if_costly:
                _lower_priority_if_costly(time.monotonic() - started)
            server.join(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _lower_priority_if_costly(seconds_running: float) -> None:
    excess = time.process_time() - _FAIR_SHARE_OF_A_CORE * seconds_running
    if excess > _FREE_CPU_SECONDS:
        lower_priority()
    if excess > _CPU_SECONDS_BEFORE_IDLE_PRIORITY:
        _run_only_when_idle()


def allow_open_files(wanted: int) -> None:
    """Each connection is a file, and many systems start a process with room for only 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def collect_garbage_seldom() -> None:
    """A full collection holds up every table, and a move leaves hardly any cycles for it."""
    gc.freeze()
    gc.set_threshold(*_GARBAGE_THRESHOLDS)

"""Long work done in steps, so that a caller with one thread can do other things between them."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TypeVar

from tarneeb_dsl.model.recursion import with_deep_recursion

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Work that pauses at each `yield`, and returns its result. Pausing never changes the result."""

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is done. It may raise `StopWork`."""


class StopWork(BaseException):
    """Asks long work to end now, and to give what it has found.

    It is not an `Exception`, which Hypothesis would take for a fault and try to shrink.
    """


_deadline = ContextVar("deadline", default=inf)


def check_time() -> None:
    """Raises `StopWork` if the work in hand has run out of time. It costs very little."""
    if time.monotonic() > _deadline.get():
        raise StopWork


@contextmanager
def deadline_at(moment: float) -> Iterator[None]:
    """Within it, `check_time` goes by this reading of `time.monotonic`."""
    token = _deadline.set(moment)
    try:
        yield
    finally:
        _deadline.reset(token)


def limited(steps: Steps[T], seconds: float | None) -> Steps[T]:
    """The same steps, each with a deep stack, and with one time limit that runs from the first."""
    deadline = inf if seconds is None else time.monotonic() + seconds
    take_step = with_deep_recursion(steps.__next__)
    while True:
        try:
            with deadline_at(deadline):
                take_step()
        except StopIteration as end:
            result: T = end.value
            return result
        yield


def run_to_end(steps: Steps[T]) -> T:
    """Takes every step, and gives the result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result

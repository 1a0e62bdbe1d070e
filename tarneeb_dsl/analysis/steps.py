"""Long work done in steps, so that a caller with one thread can do other things between them."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Work that pauses at each `yield`, and returns its result. Pausing never changes the result."""

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is done. It may raise `StopWork`."""


class StopWork(BaseException):
    """Asks long work to end now, and to give what it has found.

    It is not an `Exception`, which Hypothesis would take for a fault and try to shrink.
    """


def run_to_end(steps: Steps[T]) -> T:
    """Takes every step, and gives the result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result

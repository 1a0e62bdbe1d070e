"""Lends a call the stack that deeply nested rules need, and restores Python's limit afterwards.

Every stage walks trees by recursion, a few frames to each level that `limits.NESTING` allows.
The limit is one for all threads, so the first such call raises it and the last puts it back.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from tarneeb_dsl import limits

P = ParamSpec("P")
T = TypeVar("T")
_EXTRA_FRAMES = 25 * limits.NESTING


class _RaisedLimit:
    """A context in which the recursion limit is raised. It may be nested, and shared by threads."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._users = self._hosts_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._hosts_limit = sys.getrecursionlimit()
                sys.setrecursionlimit(self._hosts_limit + _EXTRA_FRAMES)
            self._users += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._users -= 1
            # A limit that the host has set in the meantime is left alone.
            if not self._users and sys.getrecursionlimit() == self._hosts_limit + _EXTRA_FRAMES:
                sys.setrecursionlimit(self._hosts_limit)


_raised_limit = _RaisedLimit()


def with_deep_recursion(function: Callable[P, T]) -> Callable[P, T]:
    """Decorates the entry point of a recursive walk over rules. It is not for generators."""

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        with _raised_limit:
            return function(*arguments, **keywords)

    return call

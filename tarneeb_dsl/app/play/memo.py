"""Spares the work of wording again what is the same as last time."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The latest result under each name, with the inputs that gave it.

    Most of a table is the same for every viewer, and from one move to the next. Viewers of one
    language may share a memo: a result goes only to a viewer who brings equal inputs.
    """

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    def get(self, name: Hashable, inputs: object, work: Callable[[], T]) -> T:
        """The result of `work`, which must depend on nothing but the name and the inputs."""
        latest = self._latest.get(name)
        if latest is None or latest[0] != inputs:
            latest = self._latest[name] = (inputs, work())
        result: T = latest[1]
        return result

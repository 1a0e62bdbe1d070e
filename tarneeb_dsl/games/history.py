"""One seat's events as plain data, each worked out once however often it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tarneeb_dsl.games.visibility import Entry, Visibility


class History:
    """The events of one seat's log.

    Callers share the events, since copying them all takes many times as long as comparing them.
    One that a caller has changed is replaced from a private copy before it is given out again.
    """

    def __init__(self) -> None:
        self._private: list[dict[str, Any]] = []
        self._shared: list[dict[str, Any]] = []

    def first(self, length: int, log: Sequence[Entry], seat: Visibility) -> list[dict[str, Any]]:
        """The events of the first `length` entries of the log, in a new list."""
        known = len(self._private)
        new = [seat.event(entry).to_json() for entry in log[known:length]]
        self._shared[known : known + len(new)] = map(_copied, new)
        self._private[known : known + len(new)] = new
        if self._shared != self._private:
            pairs = zip(self._shared, self._private, strict=False)
            self._shared = [it if it == private else _copied(private) for it, private in pairs]
        return self._shared[:length]

    def __reduce__(self) -> tuple[Any, ...]:
        return (History, ())


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copied(it) for name, it in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value

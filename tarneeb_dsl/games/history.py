"""One seat's events as plain data, each worked out once however often it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tarneeb_dsl.games.visibility import Entry, Visibility


class History:
    """The events of one seat's log. Callers get copies, which they are free to change."""

    def __init__(self) -> None:
        self._events: list[tuple[dict[str, Any], list[str]]] = []
        """Each event, with the names of its fields that hold lists or dictionaries."""

    def first(self, length: int, log: Sequence[Entry], seat: Visibility) -> list[dict[str, Any]]:
        """The events of the first `length` entries of the log."""
        known = len(self._events)
        events = [seat.event(entry).to_json() for entry in log[known:length]]
        self._events[known : known + len(events)] = [(it, _nested_fields(it)) for it in events]
        copies = []
        for event, nested in self._events[:length]:
            copy = event.copy()
            for name in nested:
                value = event[name]
                copy[name] = value.copy() if type(value) is list else _copied_values(value)
            copies.append(copy)
        return copies

    def __reduce__(self) -> tuple[Any, ...]:
        return (History, ())


def _nested_fields(event: dict[str, Any]) -> list[str]:
    return [name for name, value in event.items() if isinstance(value, list | dict)]


def _copied_values(values: dict[str, Any]) -> dict[str, Any]:
    return {name: it.copy() if type(it) is list else it for name, it in values.items()}

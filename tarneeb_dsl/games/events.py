"""What happens in a match, as one seat or everyone sees it. All fields are plain data."""

from __future__ import annotations

from typing import Any, ClassVar, Literal

from attrs import asdict, frozen

from tarneeb_dsl.model.table import Plain

EventKind = Literal[
    "began", "moved", "cards", "shown", "swapped", "announced", "told", "scored", "ended"
]


@frozen
class Event:
    """Something that happened in a match."""

    kind: ClassVar[EventKind]

    def to_json(self) -> dict[str, Any]:
        return {"event": self.kind, **asdict(self, value_serializer=_as_lists)}


def _as_lists(instance: object, field: object, value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


@frozen
class Began(Event):
    """The start of a deal."""

    kind = "began"
    deal: int
    dealer: int


@frozen
class Moved(Event):
    """A move that a seat made.

    A secret argument is None, and `?` in the spelling. `phases` are outermost first.
    """

    kind = "moved"
    seat: int
    move: str
    name: str
    arguments: tuple[Plain, ...]
    phases: tuple[str, ...]


@frozen
class CardsMoved(Event):
    """Cards that went from one place to another.

    `cards` is None to a seat that sees neither place. Dealt cards have no `source`.
    """

    kind = "cards"
    count: int
    cards: tuple[str, ...] | None
    source: str | None
    source_owner: Plain
    place: str
    owner: Plain


@frozen
class Shown(Event):
    """Cards that were shown to all."""

    kind = "shown"
    cards: tuple[str, ...]
    place: str
    owner: Plain


@frozen
class Announced(Event):
    """A fact that all were told, with no card shown: the new value of the state `name`.

    `owner` is the index of that state, if it has one.
    """

    kind = "announced"
    name: str
    owner: Plain
    value: Plain


@frozen
class Swapped(Event):
    """An exchange of places between two players."""

    kind = "swapped"
    one: int
    other: int


@frozen
class Told(Event):
    """A `tell`, with the value of each placeholder by its text."""

    kind = "told"
    name: str
    values: dict[str, Plain]


@frozen
class Scored(Event):
    """Points that a score gave.

    `base` is what the case gave, and `points` what the adjustments made of it.
    """

    kind = "scored"
    score: str
    team: int
    case: str
    base: int
    points: int
    adjustments: tuple[str, ...]


@frozen
class Ended(Event):
    """The end of a deal.

    `gained` and `totals` are by team; `winners` are seats.
    """

    kind = "ended"
    void: bool
    gained: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]

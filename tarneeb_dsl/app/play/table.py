"""What one viewer sees of the table, as plain data with its words."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.values import Value


@frozen
class VisiblePile:
    """The cards on a place. `owner` is the seat, team or suit that it belongs to, if any."""

    place: str
    owner: Value | None
    cards: tuple[str, ...]
    kind: Literal["visible"] = "visible"


@frozen
class HiddenPile:
    """A place of which the viewer knows only how many cards it holds."""

    place: str
    owner: Value | None
    count: int
    kind: Literal["hidden"] = "hidden"


@frozen
class Cell:
    """One value of a display. In a repeated display, `member` is what it is the value for."""

    member: Value | None
    value: Value


@frozen
class Display:
    """An evaluated `display`: a `fact` for each cell, a cell for each of the `seats`, a list of
    `named` cells, or `rows` of cards. `place` is set if it shows a card lying before each seat."""

    name: str
    label: str
    layout: Literal["fact", "seats", "named", "rows"]
    cells: tuple[Cell, ...]
    place: str | None = None


@frozen
class TableView:
    """The table at one moment. `totals` are by team, and `turn` is None once a deal is over."""

    deal: int
    dealer: int
    turn: int | None
    totals: tuple[int, ...]
    piles: tuple[VisiblePile | HiddenPile, ...]
    displays: tuple[Display, ...]

    def hands(self) -> list[VisiblePile | HiddenPile]:
        """The hand of each seat."""
        return [pile for pile in self.piles if pile.place == "hand"]


@frozen
class LegalMove:
    """A move on offer. `move` is the spelling to send back, and `label` is in words."""

    move: str
    name: str
    label: str
    arguments: tuple[Value, ...]

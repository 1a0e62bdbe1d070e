"""What one viewer sees of the table, as plain data with its words."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.values import Value
from tarneeb_dsl.games.events import EventKind
from tarneeb_dsl.model.rules.rule_model import Direction


@frozen
class Team:
    """The seats that score together."""

    name: str
    seats: tuple[int, ...]


@frozen
class TableInfo:
    """What stays the same through a match. `names` are by seat, and `ranks` run upwards.

    `jokers` are what players call each joker, by its spelling.
    """

    title: str
    language: str
    names: tuple[str, ...]
    teams: tuple[Team, ...]
    direction: Direction
    ranks: tuple[str, ...]
    jokers: dict[str, str]


@frozen
class SeatView:
    """One seat. `cards` are its hand in the order in which it is held, or None if that is hidden.

    `says` is what it called at its last turn, and `shows` the cards that it has just shown.
    """

    card_count: int
    cards: tuple[str, ...] | None
    says: tuple[str, ...]
    shows: tuple[str, ...]


@frozen
class Cell:
    """One value of a display. In a repeated display, `member` is what it is the value for."""

    member: Value | None
    value: Value


Style = Literal["text", "fan", "pile", "rows", "played", "last_played"]


@frozen
class Display:
    """An evaluated `display`: a `fact` for each cell, a cell for each of the `seats`, a list of
    `named` cells, or `rows` of cards. `style` is how to draw its values.

    Played cards have the `place` in which they lie, and the last played may have a `taker`.
    """

    name: str
    label: str
    layout: Literal["fact", "seats", "named", "rows"]
    style: Style
    cells: tuple[Cell, ...]
    place: str | None = None
    taker: int | None = None


@frozen
class TableView:
    """The table at one moment. `totals` are by team, and `turn` is None once a deal is over."""

    deal: int
    dealer: int
    turn: int | None
    totals: tuple[int, ...]
    seats: tuple[SeatView, ...]
    displays: tuple[Display, ...]


@frozen
class TableEvent:
    """Something that happened, with the seat and the cards that it concerns, as far as they are
    seen. `words` is empty if it is not worth telling, and a brief account leaves out a detail."""

    event: EventKind
    words: str
    is_detail: bool
    seat: int | None
    cards: tuple[str, ...]


@frozen
class LegalMove:
    """A move on offer. `move` is the spelling to send back.

    `label` is the whole move in words, and `term` is its name in words.
    """

    move: str
    name: str
    label: str
    term: str
    arguments: tuple[Value, ...]


@frozen
class Prompt:
    """What a seat is asked for on its turn.

    Tapping a card of the hand means `card_move`, followed by that card. If `picks` is more than
    one, so many such moves are one choice: they are picked together, and then sent one by one.
    """

    words: str
    card_move: str | None
    picks: int


@frozen
class ScoreEntry:
    """Points for one team, with the name of the case that gave them and its rule in words."""

    team: int
    points: int
    reason: str
    rule: str


@frozen
class DealScore:
    """One line of the score sheet. `outcome` is what the rules tell after the deal's last move."""

    deal: int
    is_void: bool
    gained: tuple[int, ...]
    totals: tuple[int, ...]
    outcome: tuple[str, ...]
    entries: tuple[ScoreEntry, ...]

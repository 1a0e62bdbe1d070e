"""What a score session tells a front end, as plain data."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

Value = bool | int | str | None
"""An answer: yes or no, a number, a seat or a team, a name from the rules, a card, or nobody."""


@frozen
class Choice:
    """A possible answer, and how a player says it."""

    value: Value
    words: str


@frozen
class Answered:
    """A question with its answer. `name` is what a file calls the question, in any language."""

    name: str
    question: str
    answer: Choice


@frozen
class Question:
    """What the session waits for.

    It asks who deals first (`dealer`), a question of the rules (`answer`), or leave to score a
    deal that needs no answer (`confirm`). When the match is `over`, it asks nothing.
    `options` sums up the `choices` in words, and an empty answer means the `default`.
    `forced` are the questions just before it, which had only one possible answer.
    The `impossible` answers would be refused, and so would any other number if it `is_number`.
    """

    kind: Literal["dealer", "answer", "confirm", "over"]
    text: str = ""
    name: str = ""
    choices: tuple[Choice, ...] = ()
    options: str = ""
    default: Choice | None = None
    forced: tuple[Answered, ...] = ()
    impossible: tuple[Choice, ...] = ()
    is_number: bool = False


@frozen
class OpenDeal:
    """The deal that is asked about. `said` is what has been entered of it, in words.

    `roles` are those that are settled before a card is dealt, such as Hokm's Hakem.
    """

    dealer: int
    roles: tuple[str, ...]
    said: str
    is_begun: bool


@frozen
class Seating:
    """The seats of each of the `teams`, which keep one score, and of the `sides`, which win."""

    teams: tuple[tuple[int, ...], ...]
    sides: tuple[tuple[int, ...], ...]


@frozen
class Change:
    """What an answer or an undo did, and to which `deal`. `forced` answers finished that deal.

    `line` is that of the row that was written, counted from 1.
    """

    kind: Literal[
        "dealer_chosen",
        "answered",
        "scored",
        "answer_undone",
        "deal_undone",
        "dealer_undone",
        "correction_dropped",
        "nothing_to_undo",
        "penalty_chosen",
        "noted",
        "correction_begun",
        "removed",
        "line_undone",
        "edit_undone",
    ]
    deal: int = 0
    forced: tuple[Answered, ...] = ()
    line: int = 0

    @property
    def alters_rows(self) -> bool:
        """Whether the sheet has other lines now, and should be saved."""
        return self.kind in (
            "scored",
            "noted",
            "removed",
            "deal_undone",
            "line_undone",
            "edit_undone",
        )


@frozen
class Field:
    """Something that an action needs to know. `options` sums up any `choices` in words."""

    name: str
    kind: Literal["choice", "number", "text"]
    text: str
    choices: tuple[Choice, ...] = ()
    options: str = ""
    optional: bool = False


@frozen
class Action:
    """Something that the keeper can do besides answering, such as enter a misdeal.

    `summary` says in a line what it does. `help` is the same, or for a penalty, the rules' words.
    """

    name: str
    label: str
    summary: str
    help: str
    fields: tuple[Field, ...]


@frozen
class Reason:
    """Points that some seats got, with the names and the `words` of the rules that gave them."""

    seats: tuple[int, ...]
    points: int
    score: str
    case: str
    adjustments: tuple[str, ...]
    words: tuple[str, ...]


@frozen
class ScoredDeal:
    """A deal of the sheet. `points` and the running `scores` are by seat.

    A `mark` says why it cannot be so. A deal that follows the win may have no `dealer`.
    """

    deal: int
    dealer: int | None
    void: bool
    points: tuple[int, ...]
    answers: dict[str, Value]
    scores: tuple[int, ...]
    reasons: tuple[Reason, ...]
    mark: str


@frozen
class Line:
    """A line of the sheet as it is shown: a deal, or something that happened between two."""

    kind: Literal["deal", "penalty", "adjust", "misdeal", "dealer", "time"]
    deal: int | None
    dealer: int | None
    text: str
    points: tuple[int, ...]
    scores: tuple[int, ...]
    mark: str


@frozen
class SheetSummary:
    """A whole sheet. `scores` are by seat, and there is no `next_dealer` once it has winners.

    `result` says in words who has won, or who deals next. A match `is_finished` once it is won,
    or time is called. `how_to_win` is the rule that ends it, in words.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    deals: int
    next_dealer: int | None
    sheet: tuple[ScoredDeal, ...]
    lines: tuple[Line, ...]
    on_time: bool
    is_finished: bool
    result: str
    date: str
    label: str
    how_to_win: str

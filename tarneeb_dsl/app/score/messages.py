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
    """

    kind: Literal["dealer", "answer", "confirm", "over"]
    text: str = ""
    name: str = ""
    choices: tuple[Choice, ...] = ()
    options: str = ""
    default: Choice | None = None
    forced: tuple[Answered, ...] = ()


@frozen
class Change:
    """What an answer or an undo did, and to which `deal`. `forced` answers finished that deal."""

    kind: Literal[
        "dealer_chosen",
        "answered",
        "scored",
        "answer_undone",
        "deal_undone",
        "dealer_undone",
        "correction_dropped",
        "nothing_to_undo",
    ]
    deal: int = 0
    forced: tuple[Answered, ...] = ()

    @property
    def alters_rows(self) -> bool:
        """Whether the sheet has other deals now, and should be saved."""
        return self.kind in ("scored", "deal_undone")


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
    """A row of the sheet. `points` and the running `scores` are by seat."""

    deal: int
    dealer: int
    void: bool
    points: tuple[int, ...]
    answers: dict[str, Value]
    scores: tuple[int, ...]
    reasons: tuple[Reason, ...]


@frozen
class SheetSummary:
    """A whole sheet. `scores` are by seat, and there is no `next_dealer` once it has winners."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    deals: int
    next_dealer: int | None
    sheet: tuple[ScoredDeal, ...]

"""The requests and replies of play. `session` is a name that the front end chooses."""

from __future__ import annotations

from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.play.table import (
    DealScore,
    LegalMove,
    Prompt,
    TableEvent,
    TableInfo,
    TableView,
)
from tarneeb_dsl.app.rules_choice import RulesChoice


@frozen
class Person:
    """A seat that a person plays. `bot` gives their hints."""

    name: str = ""
    language: str = "en"
    bot: str = "basic"
    kind: Literal["person"] = "person"


@frozen
class BotPlayer:
    """A seat that a bot plays."""

    name: str = ""
    bot: str = "basic"
    kind: Literal["bot"] = "bot"


@frozen
class Start:
    """Starts a match. `spectator` is the language of those who watch, if any do.

    With `others`, that bot takes each seat after the `players`, and everyone is given a name.
    """

    session: str
    rules: RulesChoice
    players: tuple[Person | BotPlayer, ...]
    seed: int | str | None = None
    spectator: str | None = None
    others: BotPlayer | None = None
    kind: Literal["play.start"] = "play.start"


@frozen
class Resume:
    """Goes on from the text of a record. `texts` are the user's own rules that it names."""

    session: str
    record: str
    players: tuple[Person | BotPlayer, ...]
    texts: dict[str, str] = Factory(dict)
    spectator: str | None = None
    others: BotPlayer | None = None
    kind: Literal["play.resume"] = "play.resume"


@frozen
class MakeMove:
    """A person's move. With the `position` of their last update, a repeat of it is refused."""

    session: str
    seat: int
    move: str
    position: int | None = None
    kind: Literal["play.move"] = "play.move"


@frozen
class MoveBot:
    """Asks for one move by the bot whose turn it is."""

    session: str
    kind: Literal["play.bot"] = "play.bot"


@frozen
class AskHint:
    """Asks what a person's bot would do in their place."""

    session: str
    seat: int
    kind: Literal["play.hint"] = "play.hint"


@frozen
class Undo:
    """Takes back a person's last move, unless another person has moved since."""

    session: str
    seat: int
    kind: Literal["play.undo"] = "play.undo"


@frozen
class CatchUp:
    """Asks again for the update of a seat, or of spectators for None, from event `since` on."""

    session: str
    seat: int | None
    since: int = 0
    kind: Literal["play.catch_up"] = "play.catch_up"


@frozen
class Save:
    """Asks for the record. With `close`, the session is then forgotten."""

    session: str
    close: bool = False
    kind: Literal["play.save"] = "play.save"


@frozen
class ReviewDeal:
    """Asks for a finished deal of the match face up, for a seat or, with None, a spectator."""

    session: str
    seat: int | None
    deal: int
    kind: Literal["play.review"] = "play.review"


@frozen
class ReplayRecord:
    """Asks for one deal of a record face up, or with None its last. It needs no session.

    The record names its own rules, unless `rules` has names. Seats past `names` are given one.
    With None for `seat`, it is seen from whoever was the last to be asked for a move.
    """

    record: str
    rules: RulesChoice = Factory(lambda: RulesChoice(()))
    deal: int | None = None
    language: str = "en"
    names: tuple[str, ...] = ()
    seat: int | None = 0
    kind: Literal["play.replay"] = "play.replay"


@frozen
class Update:
    """What is new to one seat, or to spectators if `seat` is None. Send it to nobody else.

    The events replace any from number `first_event` on, which matters after an undo. `position`
    counts the moves made. `scores` are those of the deals that ended among these events, and
    `finished_deal` is the table as a deal that has just ended left it. If `cards_were_gathered`,
    the last move completed the last trick of `finished_deal`, or else of `table`.
    """

    seat: int | None
    position: int
    info: TableInfo
    first_event: int
    events: tuple[TableEvent, ...]
    table: TableView
    cards_were_gathered: bool
    finished_deal: TableView | None
    scores: tuple[DealScore, ...]
    prompt: Prompt | None
    legal_moves: tuple[LegalMove, ...]
    winners: tuple[int, ...]
    result: str | None


@frozen
class Updates:
    """The reply to a change in the match. `notices` are for whoever asked."""

    updates: tuple[Update, ...]
    is_bots_turn: bool
    notices: tuple[str, ...] = ()
    kind: Literal["play.updates"] = "play.updates"


@frozen
class Refused:
    """Why nothing was done. `rules` names the rules that forbid a move."""

    reason: Literal["illegal", "unreadable", "ambiguous", "out_of_turn", "nothing_to_undo"]
    words: str
    rules: tuple[str, ...] = ()
    kind: Literal["play.refused"] = "play.refused"


@frozen
class AdvisedMove:
    """A good move. If the bot can say, `expected_points` is by how much the seat's side can
    expect to beat the others in this deal, so more is better in every game.
    """

    move: LegalMove
    expected_points: float | None = None


@frozen
class Hint:
    """The best few moves, the bot's choice first. `words` tell them, on several lines.

    Where the prompt asks for several picks, they are the moves to make together.
    """

    moves: tuple[AdvisedMove, ...]
    words: str
    kind: Literal["play.advice"] = "play.advice"


@frozen
class ReplayStep:
    """The table, face up, after the deal or after one move, with the events that have words."""

    table: TableView
    events: tuple[TableEvent, ...]
    cards_were_gathered: bool


@frozen
class Replay:
    """One of so many `deals`, seen from `seat`. It ends in a `score`, a `fault` or neither."""

    info: TableInfo
    seat: int
    deal: int
    deals: int
    steps: tuple[ReplayStep, ...]
    score: DealScore | None
    fault: str | None
    kind: Literal["play.replayed"] = "play.replayed"


@frozen
class SavedMatch:
    """A record as JSON text, since a seed may not fit in a JavaScript number."""

    record: str
    kind: Literal["play.saved"] = "play.saved"


Request = (
    Start
    | Resume
    | MakeMove
    | MoveBot
    | AskHint
    | Undo
    | CatchUp
    | Save
    | ReviewDeal
    | ReplayRecord
)
Reply = Updates | Refused | Hint | Replay | SavedMatch

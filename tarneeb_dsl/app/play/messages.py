"""The requests and replies of play. `session` is a name that the front end chooses."""

from __future__ import annotations

from typing import Any, Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.play.table import LegalMove, TableView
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
    """Starts a match. `spectator` is the language of those who watch, if any do."""

    session: str
    rules: RulesChoice
    players: tuple[Person | BotPlayer, ...]
    seed: int | str | None = None
    spectator: str | None = None
    kind: Literal["play.start"] = "play.start"


@frozen
class Resume:
    """Goes on from the text of a record. `texts` are the user's own rules that it names."""

    session: str
    record: str
    players: tuple[Person | BotPlayer, ...]
    texts: dict[str, str] = Factory(dict)
    spectator: str | None = None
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
class NewEvent:
    """An event as in `view.history`, with its words. A brief account leaves out a detail."""

    event: dict[str, Any]
    words: str
    is_detail: bool


@frozen
class Update:
    """What is new to one seat, or to spectators if `seat` is None. Send it to nobody else.

    The events replace any from number `first_event` on, which matters after an undo. `position`
    counts the moves made. `finished_deal` is the table as a deal that has just ended left it.
    """

    seat: int | None
    position: int
    first_event: int
    events: tuple[NewEvent, ...]
    table: TableView
    finished_deal: TableView | None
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
class Hint:
    """A move that is advised."""

    move: LegalMove
    words: str
    kind: Literal["play.advice"] = "play.advice"


@frozen
class SavedMatch:
    """A record as JSON text, since a seed may not fit in a JavaScript number."""

    record: str
    kind: Literal["play.saved"] = "play.saved"


Request = Start | Resume | MakeMove | MoveBot | AskHint | Undo | CatchUp | Save
Reply = Updates | Refused | Hint | SavedMatch

"""The messages between a browser and the server of a table of friends.

A browser opens with `Hello`. Each later request gets exactly one `Reply`, in order. A `Push` may
come at any time. No request names the seat that moves: the secret in `Hello` decides that.
"""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.app.rules_choice import RulesChoice

BotName = Literal["random", "basic", "search"]
Reason = Literal[
    "bad_message",
    "bad_name",
    "bad_origin",
    "bad_rules",
    "busy",
    "late",
    "name_taken",
    "no_table",
    "not_allowed",
    "not_saved",
    "replaced",
    "seat_taken",
    "silent",
    "too_costly",
    "too_fast",
    "too_large",
    "too_many",
]


@frozen
class OpenTable:
    """Opens a table. Whoever has this `secret` is its host. `title` is the host's for the rules."""

    rules: RulesChoice
    secret: str
    title: str = ""
    kind: Literal["friends.open"] = "friends.open"


@frozen
class Hello:
    """A browser's first message. It makes up its `secret` once, and sends it on every return."""

    secret: str
    language: str = "en"
    kind: Literal["friends.hello"] = "friends.hello"


@frozen
class TakeSeat:
    """Sits in a free seat, or moves to one, while no match is in play."""

    seat: int
    name: str
    kind: Literal["friends.sit"] = "friends.sit"


@frozen
class FreeSeat:
    """Gives up one's own seat while no match is in play. The host may free any seat."""

    seat: int
    kind: Literal["friends.free_seat"] = "friends.free_seat"


@frozen
class StartMatch:
    """The host starts a match, with this bot in each free seat."""

    bot: BotName = "basic"
    kind: Literal["friends.start"] = "friends.start"


@frozen
class MakeMove:
    """A move in match number `match`, at the `position` of an update. It is made at most once."""

    match: int
    position: int
    move: str
    kind: Literal["friends.move"] = "friends.move"


@frozen
class AskStandIn:
    """Lets a bot play for somebody who is away, until they return."""

    seat: int
    kind: Literal["friends.stand_in"] = "friends.stand_in"


@frozen
class EndMatch:
    """The host ends match number `match` before its time."""

    match: int
    kind: Literal["friends.end"] = "friends.end"


@frozen
class AskRematch:
    """Asks for another match. It starts when every player who is present has asked."""

    kind: Literal["friends.rematch"] = "friends.rematch"


@frozen
class AskRecord:
    """Asks for the record of match number `match`, which must be over."""

    match: int
    kind: Literal["friends.ask_record"] = "friends.ask_record"


@frozen
class AskReview:
    """Asks for one deal face up, once the whole match is over."""

    deal: int
    kind: Literal["friends.review"] = "friends.review"


@frozen
class Ping:
    """Shows that the connection is alive."""

    kind: Literal["friends.ping"] = "friends.ping"


@frozen
class Done:
    """The request was carried out, and whatever it changed is on the disk."""

    kind: Literal["friends.done"] = "friends.done"


@frozen
class Refused:
    """Why nothing was done. A page words the `reason` itself, and `detail` is in English."""

    reason: Reason
    detail: str
    kind: Literal["friends.refused"] = "friends.refused"


class Refusal(Exception):
    """Carries a `Refused` from where a request fails to where it is answered."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reply = Refused(reason, detail)


@frozen
class MatchRecord:
    """A record as JSON text, with the written rules that `replay` needs beside it, by file name."""

    record: str
    files: dict[str, str]
    kind: Literal["friends.record"] = "friends.record"


@frozen
class RulesSummary:
    """A table's rules in one language. `teams` gives the team of each seat.

    `differences` are those from the standard game, and have a `heading` if there are any.
    """

    title: str
    summary: str
    teams: tuple[int, ...]
    heading: str
    differences: tuple[str, ...]
    kind: Literal["friends.rules"] = "friends.rules"


@frozen
class SeatStatus:
    """The person in a seat."""

    name: str
    is_away: bool
    has_stand_in: bool
    wants_rematch: bool


@frozen
class Ending:
    """Why a match is over. For a `fault` in the rules, `detail` says what it was, in English."""

    reason: Literal["finished", "ended_by_host", "fault", "too_costly", "too_long"]
    detail: str = ""


@frozen
class MatchStatus:
    """One match, numbered from 1. Its `key` is given only once it has an `ending`."""

    number: int
    fingerprint: str
    ending: Ending | None
    key: str | None


@frozen
class TableStatus:
    """Who is at the table, as told to the browser in `seat`, or in none. A free seat is None.

    The last of the `matches` is the present one.
    """

    title: str
    seat: int | None
    is_host: bool
    seats: tuple[SeatStatus | None, ...]
    spectators: int
    matches: tuple[MatchStatus, ...]
    kind: Literal["friends.status"] = "friends.status"


@frozen
class MatchUpdate:
    """What is new to one viewer in match number `match`."""

    match: int
    update: play.Update
    kind: Literal["friends.update"] = "friends.update"


@frozen
class ServerInfo:
    """Says that there is a server. `address` is where others reach it, if not where this page did.

    If it `is_loopback_only`, no other device can.
    """

    address: str | None
    is_loopback_only: bool
    kind: Literal["friends.server"] = "friends.server"


Request = (
    TakeSeat
    | FreeSeat
    | StartMatch
    | MakeMove
    | AskStandIn
    | EndMatch
    | AskRematch
    | AskRecord
    | AskReview
    | Ping
)
Reply = Done | Refused | MatchRecord | play.Refused | play.Replay
Push = RulesSummary | TableStatus | MatchUpdate

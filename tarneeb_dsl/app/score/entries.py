"""What a keeper writes on a score sheet, before the rules have made anything of it."""

from __future__ import annotations

import datetime
from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.score.protocol import Value
from tarneeb_dsl.errors import UsageError

IncidentKind = Literal["penalty", "adjust", "misdeal", "dealer", "time"]
INCIDENTS: tuple[IncidentKind, ...] = ("penalty", "adjust", "misdeal", "dealer", "time")
MOST_POINTS = 1_000_000


@frozen
class DealEntry:
    """A deal: its answers by column, and any of the rules' penalties with the team at fault.

    One that is `kept` stays on the sheet even if it is impossible. `corrected` is the reason why
    it was entered again, if one was given.
    """

    answers: dict[str, Value]
    penalty: str = ""
    offender: int = 0
    kept: bool = False
    corrected: str = ""


@frozen
class Incident:
    """A line between two deals.

    penalty, adjust: the team of `seat` gains the `points`, which may be negative.
    misdeal: the same player deals again.  dealer: `seat` deals next.  time: time is called.
    """

    kind: IncidentKind
    seat: int = 0
    points: int = 0
    reason: str = ""

    @property
    def has_points(self) -> bool:
        """Whether it changes a score."""
        return self.kind in ("penalty", "adjust")


Entry = DealEntry | Incident


@frozen
class SheetDetails:
    """What a sheet says of itself.

    `variants` are as `--with` takes them, and `paths` are those of the user's own rules, by name.
    """

    date: str = ""
    label: str = ""
    variants: tuple[str, ...] = ()
    paths: dict[str, str] = Factory(dict)


def checked_date(text: str) -> str:
    """The date as YYYY-MM-DD, or "" for none. No other order of day and month is guessed at."""
    parts = text.strip().replace("/", "-").split("-")
    if parts == [""]:
        return ""
    try:
        year, month, day = map(int, parts)
        if len(parts[0]) == 4:
            return datetime.date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        pass
    raise UsageError.saying(f"{text!r:.40} is not a date", "Write it as YYYY-MM-DD.")

"""What a keeper writes on a score sheet, before the rules have made anything of it."""

from __future__ import annotations

import datetime
from typing import Literal

from attrs import Factory, evolve, frozen

from tarneeb_dsl.app.score.protocol import Value
from tarneeb_dsl.errors import UsageError

IncidentKind = Literal["penalty", "adjust", "misdeal", "dealer", "time"]
INCIDENTS: tuple[IncidentKind, ...] = ("penalty", "adjust", "misdeal", "dealer", "time")
MOST_POINTS = 1_000_000


@frozen
class DealEntry:
    """A deal: its answers by column, and any of the rules' penalties with the team at fault.

    One that is `kept` stays on the sheet even if it is impossible. `corrected` is the reason why
    it was entered again, if one was given, and `replaced` are its earlier entries, oldest first.
    `player` is the one at fault, if one was named. `dealer` is who dealt a deal that now follows
    the win, which the rules cannot tell.
    """

    answers: dict[str, Value]
    penalty: str = ""
    offender: int = 0
    kept: bool = False
    corrected: str = ""
    replaced: tuple[DealEntry, ...] = ()
    player: int | None = None
    dealer: int | None = None

    def replacing(self, old: DealEntry) -> DealEntry:
        """This entry as a correction of another, which it remembers if they differ."""
        was = DealEntry(old.answers, old.penalty, old.offender, player=old.player)
        now = DealEntry(self.answers, self.penalty, self.offender, player=self.player)
        if was == now:
            return evolve(self, replaced=old.replaced, corrected=self.corrected or old.corrected)
        return evolve(self, replaced=(*old.replaced, evolve(was, corrected=old.corrected)))


@frozen
class Incident:
    """A line between two deals.

    penalty, adjust: the team of `seat` gains the `points`, which may be negative.
    misdeal: the same player deals again.  dealer: `seat` deals next.  time: time is called.
    `player` is the one at fault in a penalty, if one was named.
    """

    kind: IncidentKind
    seat: int = 0
    points: int = 0
    reason: str = ""
    player: int | None = None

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

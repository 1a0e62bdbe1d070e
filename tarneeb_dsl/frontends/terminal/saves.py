"""What `play` saves: the record, and how the terminal was set up for it."""

from __future__ import annotations

import json

from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.saved_rules import with_full_paths
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.records import write_record


class SavedMatchText:
    """Writes a match as text after every move. A finished deal is written out only once."""

    def __init__(self) -> None:
        self._match: Match | None = None
        self._finished: list[str] = []

    def of(self, session: PlaySession, seat: int) -> str:
        """A record that can be resumed from any folder, with the person in this seat."""
        if session.match is not self._match:  # A move was taken back.
            self._match, self._finished = session.match, []
        record = write_record(session.match.played(), skipped_deals=len(self._finished))
        *finished, last = map(json.dumps, record.pop("deals"))
        self._finished += finished
        record["rules"] = with_full_paths(record["rules"], DiskStore())
        bots = [player.bot for player in session.players]
        record["play"] = {"seat": seat, "bots": bots, "language": session.translator(seat).language}
        if session.match.setup.fingerprint:
            record["play"]["bot_seed"] = session.bot_seed
        deals = ", ".join([*self._finished, last])
        return f'{json.dumps(record).removesuffix("}")}, "deals": [{deals}]}}\n'

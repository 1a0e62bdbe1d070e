"""What `play` saves: the record, and how the terminal was set up for it."""

from __future__ import annotations

import json

from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.saved_rules import with_full_paths
from tarneeb_dsl.disk.rulesets import DiskStore


def saved_text(session: PlaySession, seat: int) -> str:
    """A record that can be resumed from any folder, with the person in this seat."""
    record = dict(session.record())
    record["rules"] = with_full_paths(record["rules"], DiskStore())
    bots = [player.bot for player in session.players]
    record["play"] = {"seat": seat, "bots": bots, "language": session.translator(seat).language}
    if session.match.setup.fingerprint:
        record["play"]["bot_seed"] = session.bot_seed
    return json.dumps(record) + "\n"

"""What a worker process does for the server: it loads rules, holds matches and words them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from attrs import frozen

from tarneeb_dsl.app.friends.hosted_match import HostedMatch, Viewer
from tarneeb_dsl.app.friends.match_setup import MadeMove, MatchSetup
from tarneeb_dsl.app.friends.protocol import BotName, RulesSummary
from tarneeb_dsl.app.friends.rules import summaries_of
from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.frontends.server.encoding import to_json_bytes, to_json_text


@frozen
class Played:
    """A move that was made, whose `turn` it is now, and the message for each viewer."""

    made: MadeMove
    turn: int | None
    updates: dict[Viewer, bytes]


class MatchHost:
    """The matches of one worker, each under a `handle` that the server chooses.

    Whatever is for a browser is returned as JSON, so that the server only passes it on.
    """

    def __init__(self) -> None:
        self._matches: dict[int, HostedMatch] = {}

    def summarise(self, rules: RulesChoice) -> dict[str, RulesSummary]:
        return summaries_of(rules)

    def open(
        self, handle: int, rules: RulesChoice, setup: MatchSetup, moves: Sequence[MadeMove]
    ) -> int | None:
        """Brings a match to its stored moves, and says whose turn it is."""
        match = self._matches.pop(handle, None) or HostedMatch(rules, setup)
        match.catch_up(moves)
        self._matches[handle] = match
        return match.turn

    def close(self, handle: int) -> None:
        self._matches.pop(handle, None)

    def play(
        self, handle: int, mover: Viewer, move: str, viewers: Collection[Viewer]
    ) -> Played | play.Refused:
        """Makes a move for the seat of `mover`, or says in its language why not."""
        match = self._matches[handle]
        assert mover.seat is not None
        since = match.event_count
        made = match.move(mover.seat, move, mover.language)
        if isinstance(made, play.Refused):
            return made
        updates = {viewer: to_json_bytes(match.update(viewer, since)) for viewer in viewers}
        return Played(made, match.turn, updates)

    def choose(self, handle: int, bot: BotName) -> str:
        """The move of a bot that does not look ahead."""
        return self._matches[handle].bot_choice(bot)

    def search(self, handle: int) -> str:
        """The move of the search bot."""
        return self._matches[handle].bot_choice("search")

    def show(self, handle: int, viewers: Collection[Viewer]) -> dict[Viewer, bytes]:
        """For each viewer, the update that holds the whole match so far."""
        return {viewer: to_json_bytes(self._matches[handle].update(viewer)) for viewer in viewers}

    def review(self, handle: int, viewer: Viewer, deal: int) -> str:
        return to_json_text(self._matches[handle].review(viewer, deal))

    def record(self, handle: int) -> str:
        return to_json_text(self._matches[handle].record())


SLOW_METHODS = (
    MatchHost.summarise,
    MatchHost.open,
    MatchHost.show,
    MatchHost.review,
    MatchHost.record,
)
"""Those that cost far more than one move. A worker that tables share runs them on a side thread."""

"""The match at a table of friends, told to each viewer in their own language."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from tarneeb_dsl.app.friends.match_setup import MadeMove, MatchSetup
from tarneeb_dsl.app.friends.protocol import BotName, MatchRecord, MatchUpdate
from tarneeb_dsl.app.friends.rules import load_table_rules
from tarneeb_dsl.app.json_messages import to_json
from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.app.play.names import isolated_name, named_seats
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.bots.registry import bot_named
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import random_seed, set_up
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.chance import Chance


class Viewer(NamedTuple):
    """A seat, or None for a spectator, and the language in which it is told the match."""

    seat: int | None
    language: str


class HostedMatch:
    """One match, with a `PlaySession` on it for each language that is in use."""

    def __init__(self, rules: RulesChoice, setup: MatchSetup) -> None:
        ruleset, shuffle = load_table_rules(rules), setup.shuffle
        deals = map(to_json, shuffle.deals)
        self._match = Match(ruleset, set_up(ruleset, shuffle.key, shuffle.dealer, deals))
        self._rules, self._setup = rules, setup
        self._sessions: dict[str, PlaySession] = {}

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the match is finished."""
        return self._match.turn

    @property
    def event_count(self) -> int:
        return len(self._match.log)

    def catch_up(self, moves: Sequence[MadeMove]) -> None:
        """Makes those of the match's stored moves that have not been made here."""
        match = self._match
        for _, move in moves[len(match.actions) :]:
            action = match.ruleset.moves.actions.get(move)
            if action is None or not match.legal >> action & 1:
                number = len(match.actions) + 1
                raise RecordError(f"the rules no longer allow move {number}, `{move}`")
            match.act(action)

    def move(self, seat: int, move: str, language: str) -> MadeMove | play.Refused:
        """Makes a move for a seat, or says in this language why not."""
        if refused := self._session(language).move(seat, move):
            return refused
        return MadeMove(seat, str(self._match.ruleset.moves.spellings[self._match.actions[-1]]))

    def bot_choice(self, bot: BotName) -> str:
        """The move that a bot would make now. It sees only its seat's view, and not the key."""
        game = Game(self._match)
        assert game.turn is not None
        player = bot_named(bot, Chance(random_seed()))
        return str(player.choose(game.view(game.turn), game.legal_moves()))

    def update(self, viewer: Viewer, since: int = 0) -> MatchUpdate:
        """The table as the viewer sees it, with the events from number `since` on."""
        update = self._session(viewer.language).update(_seat_or_spectator(viewer), since)
        return MatchUpdate(self._setup.number, update)

    def review(self, viewer: Viewer, deal: int) -> play.Replay:
        """A finished deal, face up."""
        return self._session(viewer.language).review(_seat_or_spectator(viewer), deal)

    def record(self) -> MatchRecord:
        """The whole match, with its key and every hidden card."""
        return MatchRecord(json.dumps(Game(self._match).record()) + "\n", self._rules.texts)

    def _session(self, language: str) -> PlaySession:
        if language not in self._sessions:
            names = named_seats(self._setup.names, len(self._setup.names), language)
            players = [play.Person(isolated_name(name, language), language) for name in names]
            self._sessions[language] = PlaySession(self._match, players, spectator=language)
        return self._sessions[language]


def _seat_or_spectator(viewer: Viewer) -> int:
    return SPECTATOR if viewer.seat is None else viewer.seat

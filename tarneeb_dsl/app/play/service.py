"""Answers the requests of play."""

from __future__ import annotations

import json
from collections.abc import Sequence

from tarneeb_dsl.app.play import protocol
from tarneeb_dsl.app.play.names import filled_seats, language_of, named_seats
from tarneeb_dsl.app.play.replay import replay_deal
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.referee.reading import Saved, read_records
from tarneeb_dsl.app.referee.reports import report_on
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.app.sessions import Sessions
from tarneeb_dsl.errors import RecordError, UsageError
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.records import check_shape
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import language_named
from tarneeb_dsl.words.translator import Translator


class PlayService:
    """Holds the open matches. Its bots are the built-in ones only."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions = Sessions[PlaySession]("match")

    def handle(self, request: protocol.Request) -> protocol.Reply:
        """The reply to one request."""
        if isinstance(request, protocol.Start | protocol.Resume):
            return self._open(request)
        if isinstance(request, protocol.ReplayRecord):
            return self._replay(request)
        session = self._sessions[request.session]
        match request:
            case protocol.MakeMove():
                refused = session.move(request.seat, request.move, request.position)
                return refused or _updates(session)
            case protocol.MoveBot():
                session.let_a_bot_move()
                return _updates(session)
            case protocol.AskHint():
                return session.hint(request.seat)
            case protocol.Undo():
                undone = session.undo(request.seat)
                return undone if isinstance(undone, protocol.Refused) else _updates(session, undone)
            case protocol.CatchUp():
                viewer = SPECTATOR if request.seat is None else request.seat
                return protocol.Updates(
                    (session.update(viewer, request.since),), session.is_bots_turn
                )
            case protocol.ReviewDeal():
                return session.review(
                    SPECTATOR if request.seat is None else request.seat, request.deal
                )
            case protocol.Save():
                if request.close:
                    self._sessions.close(request.session)
                return protocol.SavedMatch(json.dumps(session.record()) + "\n")

    def _open(self, request: protocol.Start | protocol.Resume) -> protocol.Updates:
        notices: list[str] = []
        if isinstance(request, protocol.Start):
            ruleset = request.rules.load(self._store)
            match = Match(ruleset, set_up(ruleset, request.seed))
        else:
            match, notices = self._resumed(request)
        players: Sequence[protocol.Person | protocol.BotPlayer] = request.players
        if request.others:
            players = filled_seats(players, request.others, match.ruleset.table.seats)
        session = PlaySession(match, players, request.spectator)
        reply = _updates(session, *notices)
        self._sessions.open(request.session, session)
        return reply

    def _resumed(self, request: protocol.Resume) -> tuple[Match, list[str]]:
        words = language_named(checked_language(language_of(request.players)))
        rules = SavedRules(self._store.with_texts(request.texts), "record")
        report = report_on(_only_record(request.record), rules)
        if error := report.error(words.code):
            raise RecordError(error)
        assert report.match
        changed = [words.say("replay.changed", path=words.isolated(it)) for it in report.changed]
        return report.match, changed

    def _replay(self, request: protocol.ReplayRecord) -> protocol.Replay:
        saved, choice = _only_record(request.record), request.rules
        if saved.problem:
            raise RecordError(f"{saved.place}: {saved.problem}")
        record = check_shape(saved.data)
        if choice.names:
            ruleset = choice.load(self._store)
        else:
            ruleset = SavedRules(self._store.with_texts(choice.texts), "record").of(record).ruleset
        names = named_seats(request.names, ruleset.table.seats, request.language)
        translator = Translator(ruleset.model, request.language, names)
        return replay_deal(ruleset, record, request.deal, translator, request.seat)


def _only_record(text: str) -> Saved:
    records, are_many = read_records(text, "record")
    if are_many:
        raise UsageError.saying("these are many records", "Open one by itself.")
    return next(records)


def _updates(session: PlaySession, *notices: str) -> protocol.Updates:
    return protocol.Updates(session.updates(), session.is_bots_turn, notices)

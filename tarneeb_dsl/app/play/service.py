"""Answers the requests of play."""

from __future__ import annotations

import json

from tarneeb_dsl.app.play import messages as m
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.referee.reading import read_records
from tarneeb_dsl.app.referee.reports import report_on
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.app.sessions import Sessions
from tarneeb_dsl.errors import RecordError, UsageError
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import FALLBACK, language_named


class PlayService:
    """Holds the open matches. Its bots are the built-in ones only."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions = Sessions[PlaySession]("match")

    def handle(self, request: m.Request) -> m.Reply:
        """The reply to one request."""
        if isinstance(request, m.Start | m.Resume):
            return self._open(request)
        session = self._sessions[request.session]
        match request:
            case m.MakeMove():
                refused = session.move(request.seat, request.move, request.position)
                return refused or _updates(session)
            case m.MoveBot():
                session.let_a_bot_move()
                return _updates(session)
            case m.AskHint():
                return session.hint(request.seat)
            case m.Undo():
                undone = session.undo(request.seat)
                return undone if isinstance(undone, m.Refused) else _updates(session, undone)
            case m.CatchUp():
                viewer = SPECTATOR if request.seat is None else request.seat
                return m.Updates((session.update(viewer, request.since),), session.is_bots_turn)
            case m.Save():
                if request.close:
                    self._sessions.close(request.session)
                return m.SavedMatch(json.dumps(session.record()) + "\n")

    def _open(self, request: m.Start | m.Resume) -> m.Updates:
        notices: list[str] = []
        if isinstance(request, m.Start):
            ruleset = request.rules.load(self._store)
            match = Match(ruleset, set_up(ruleset, request.seed))
        else:
            match, notices = self._resumed(request)
        session = PlaySession(match, request.players, request.spectator)
        reply = _updates(session, *notices)
        self._sessions.open(request.session, session)
        return reply

    def _resumed(self, request: m.Resume) -> tuple[Match, list[str]]:
        people = (it.language for it in request.players if isinstance(it, m.Person))
        words = language_named(checked_language(next(people, FALLBACK)))
        records, are_many = read_records(request.record, "record")
        if are_many:
            raise UsageError.saying("these are many records", "Resume one by itself.")
        rules = SavedRules(self._store.with_texts(request.texts), "record")
        report = report_on(next(records), rules)
        if error := report.error(words.code):
            raise RecordError(error)
        assert report.match
        changed = [words.say("replay.changed", path=words.isolated(it)) for it in report.changed]
        return report.match, changed


def _updates(session: PlaySession, *notices: str) -> m.Updates:
    return m.Updates(session.updates(), session.is_bots_turn, notices)

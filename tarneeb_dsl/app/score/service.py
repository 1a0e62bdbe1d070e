"""Carries out requests on the open score sessions."""

from __future__ import annotations

import base64
from collections.abc import Sequence

from attrs import evolve

from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.score import actions, opening, requests, saving
from tarneeb_dsl.app.score.entries import SheetDetails, checked_date
from tarneeb_dsl.app.score.export import ExportedFile
from tarneeb_dsl.app.score.importing import import_rows
from tarneeb_dsl.app.score.printed_sheet import sheet_printout
from tarneeb_dsl.app.score.protocol import Change
from tarneeb_dsl.app.score.requests import ScoreRequest, ScoreState
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.sides import seating_of
from tarneeb_dsl.app.score.summary import summary
from tarneeb_dsl.app.score.wording import Refused
from tarneeb_dsl.app.sessions import Sessions
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.store import Store, plain_newlines


class ScoreService:
    """The score sheets that a front end has open."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions: Sessions[ScoreSession] = Sessions("score sheet")

    def handle(self, request: ScoreRequest) -> ScoreState | ExportedFile:
        """Carries out one request. An answer that is refused is no failure: it is asked again."""
        try:
            if isinstance(request, requests.StartScore | requests.ResumeScore):
                return self._open(request)
            if isinstance(request, requests.CloseScore):
                return _state(self._sessions.close(request.session))
            session = self._sessions[request.session]
            if isinstance(request, requests.ExportSheet):
                sheet = session.sheet or Sheet(session.wording.ruleset, 0)
                printout = sheet_printout(sheet, session.wording, session.details)
                return printout.exported(request.format)
            if isinstance(request, requests.ImportRows):
                return _state(session, notices=_import(request, session))
            try:
                change = _apply(request, session)
            except Refused as refused:
                return _state(session, notices=[str(refused)], refused=True)
            return _state(session, change)
        except Fault as fault:
            raise RulesError([fault.diagnostic]) from None

    def _open(self, request: requests.StartScore | requests.ResumeScore) -> ScoreState:
        language, notices = checked_language(request.language), list[str]()
        if isinstance(request, requests.StartScore):
            ruleset, store = request.rules.load(self._store), self._store
            session = opening.new_session(ruleset, language, request.names)
            variants = tuple(map(store.full_name, request.rules.names[1:]))
            paths = opening.own_files(ruleset, store)
            session.details = SheetDetails(
                checked_date(request.date), request.label, variants, paths
            )
        else:
            saved = saving.Saved.read(request.saved, "the saved sheet")
            ruleset = opening.rules_of_sheet(saved, self._store.with_texts(request.texts))
            session, notices = opening.resumed_session(saved, ruleset, language)
        state = _state(session, notices=notices)
        self._sessions.open(request.session, session)
        return state


def _import(request: requests.ImportRows, session: ScoreSession) -> list[str]:
    content: str | bytes = plain_newlines(request.content.removeprefix("\ufeff"))
    if request.format == "xlsx":
        try:
            content = base64.b64decode(request.content)
        except ValueError:
            raise RecordError(f"{request.file_name} is not in base64") from None
    return import_rows(session, content, request.file_name, request.keep_impossible)


def _apply(request: ScoreRequest, session: ScoreSession) -> Change | None:
    match request:
        case requests.TypeAnswer():
            return session.answer(request.text.strip())
        case requests.ChooseAnswer():
            return session.choose(request.value)
        case requests.KeepAnswer():
            return session.keep()
        case requests.TakeAction():
            return actions.take_action(request.action, request.values, session)
        case requests.UndoScore():
            return session.undo()
        case requests.CorrectDeal():
            return session.correct(request.deal)
        case requests.NamePlayers():
            session.rename(request.names)
        case requests.SetDetails():
            date = checked_date(request.date)
            session.details = evolve(session.details, date=date, label=request.label)
    return None


def _state(
    session: ScoreSession,
    change: Change | None = None,
    notices: Sequence[str] = (),
    refused: bool = False,
) -> ScoreState:
    sheet, wording = session.sheet, session.wording
    return ScoreState(
        question=session.question(),
        deal=session.deal_number,
        open_deal=session.open_deal(),
        correcting=session.correcting is not None,
        game=wording.translator.title(),
        seating=seating_of(wording.ruleset),
        names=tuple(wording.translator.names),
        sheet=summary(sheet, wording, session.details) if sheet else None,
        saved=saving.written(sheet, wording, session.details) if sheet else None,
        change=change,
        refused=refused,
        notice="\n".join(notices),
        can_keep=session.can_keep,
        actions=actions.offered(session),
    )

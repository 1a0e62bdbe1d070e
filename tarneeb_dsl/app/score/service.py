"""Carries out requests on the open score sessions."""

from __future__ import annotations

from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.score import requests, saving
from tarneeb_dsl.app.score.messages import Change
from tarneeb_dsl.app.score.opening import new_session, resumed_session, rules_of_sheet
from tarneeb_dsl.app.score.requests import ScoreRequest, ScoreState
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.summary import summary
from tarneeb_dsl.app.score.wording import Refused
from tarneeb_dsl.app.sessions import Sessions
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.store import Store


class ScoreService:
    """The score sheets that a front end has open, each with the variants that it is saved with."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions: Sessions[tuple[ScoreSession, list[str]]] = Sessions("score sheet")

    def handle(self, request: ScoreRequest) -> ScoreState:
        """Carries out one request. An answer that is refused is no failure: it is asked again."""
        try:
            if isinstance(request, requests.StartScore | requests.ResumeScore):
                return self._open(request)
            if isinstance(request, requests.CloseScore):
                return _state(*self._sessions.close(request.session))
            session, variants = self._sessions[request.session]
            try:
                change = _apply(request, session)
            except Refused as refused:
                return _state(session, variants, notice=str(refused), refused=True)
            return _state(session, variants, change)
        except Fault as fault:
            raise RulesError([fault.diagnostic]) from None

    def _open(self, request: requests.StartScore | requests.ResumeScore) -> ScoreState:
        language, notice = checked_language(request.language), ""
        if isinstance(request, requests.StartScore):
            session = new_session(request.rules.load(self._store), language, request.names)
            variants = [self._store.full_name(name) for name in request.rules.names[1:]]
        else:
            saved = saving.Saved.read(request.saved, "the saved sheet")
            ruleset = rules_of_sheet(saved, self._store.with_texts(request.texts))
            session, notice = resumed_session(saved, ruleset, language, ())
            variants = saved.variants
        state = _state(session, variants, notice=notice)
        self._sessions.open(request.session, (session, variants))
        return state


def _apply(request: ScoreRequest, session: ScoreSession) -> Change | None:
    match request:
        case requests.TypeAnswer():
            return session.answer(request.text.strip())
        case requests.ChooseAnswer():
            return session.choose(request.value)
        case requests.UndoScore():
            return session.undo()
        case requests.CorrectDeal():
            session.correct(request.deal)
        case requests.NamePlayers():
            session.rename(request.names)
    return None


def _state(
    session: ScoreSession,
    variants: list[str],
    change: Change | None = None,
    notice: str = "",
    refused: bool = False,
) -> ScoreState:
    sheet, wording = session.sheet, session.wording
    return ScoreState(
        question=session.question(),
        deal=session.deal_number,
        correcting=session.correcting is not None,
        names=tuple(wording.translator.names),
        sheet=summary(sheet, wording) if sheet else None,
        saved=saving.written(sheet, wording, variants) if sheet else None,
        change=change,
        refused=refused,
        notice=notice,
    )

"""The one JSON entry point of the application layer: a request in, and its reply out."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tarneeb_dsl.app.choose import service as choose
from tarneeb_dsl.app.edit import service as edit
from tarneeb_dsl.app.failures import Failure
from tarneeb_dsl.app.jobs.requests import JobRequest, JobState
from tarneeb_dsl.app.json_messages import BadMessage, from_json_text, to_json
from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.app.play.service import PlayService
from tarneeb_dsl.app.read import service as read
from tarneeb_dsl.app.referee import service as referee
from tarneeb_dsl.app.score.export import ExportedFile
from tarneeb_dsl.app.score.requests import ScoreRequest, ScoreState
from tarneeb_dsl.app.score.service import ScoreService
from tarneeb_dsl.app.standings import service as standings
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.store import MemoryStore, Store

if TYPE_CHECKING:
    from tarneeb_dsl.app.jobs.service import JobService

Request = (
    choose.Request
    | read.Request
    | edit.Request
    | play.Request
    | referee.Judge
    | ScoreRequest
    | standings.Rank
    | JobRequest
)
Reply = (
    choose.Reply
    | read.Reply
    | edit.Reply
    | play.Reply
    | referee.Verdicts
    | ScoreState
    | ExportedFile
    | standings.Standings
    | JobState
    | Failure
)


class Application:
    """One front end's sessions. With no store, it reaches only the shipped rules and texts sent."""

    def __init__(self, store: Store | None = None) -> None:
        self._store = store = store or MemoryStore()
        # By the part of a request's `kind` before the dot.
        self._services: dict[str, Callable[[Any], Reply]] = {
            "choose": choose.ChooseService(store).handle,
            "read": read.ReadService(store).handle,
            "edit": edit.EditService(store).handle,
            "play": PlayService(store).handle,
            "score": ScoreService(store).handle,
            "standings": standings.StandingsService(store).handle,
            "job": lambda request: self._jobs.handle(request),
            "referee": referee.RefereeService(store).handle,
        }

    @cached_property
    def _jobs(self) -> JobService:
        """Made on first use, so that the web app starts without importing the analyses."""
        from tarneeb_dsl.app.jobs.service import JobService

        return JobService(self._store)

    def handle(self, request: Request) -> Reply:
        """The reply to a request. A mistake of the caller or of the rules is a `Failure`."""
        try:
            return self._services[request.kind.partition(".")[0]](request)
        except Fault as fault:
            return Failure.of(RulesError([fault.diagnostic]))
        except (RulesError, RecordError) as error:
            return Failure.of(error)

    def handle_json(self, text: str) -> str:
        """The same, from JSON text to JSON text."""
        try:
            reply = self.handle(from_json_text(text, Request))
        except BadMessage as error:
            reply = Failure.of(error)
        return json.dumps(to_json(reply))

"""The request and reply of refereeing, and what answers it."""

from __future__ import annotations

from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.referee.reading import read_records
from tarneeb_dsl.app.referee.reports import Verdict, report_on
from tarneeb_dsl.app.rules_choice import RulesChoice, checked_language
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.store import Store


@frozen
class Judge:
    """Asks for a verdict on each record in a text, by its own rules unless `rules` names others."""

    text: str
    file_name: str = "record"
    rules: RulesChoice = Factory(lambda: RulesChoice(()))
    language: str = "en"
    verbose: bool = False
    keep_going: bool = False
    kind: Literal["referee.judge"] = "referee.judge"


@frozen
class JudgedRecord:
    """One record's verdict, and the match in words as far as it is legal."""

    line: int
    verdict: Verdict
    account: tuple[str, ...]


@frozen
class Verdicts:
    """The verdicts on the records of one text."""

    records: tuple[JudgedRecord, ...]
    kind: Literal["referee.verdicts"] = "referee.verdicts"


@frozen
class RefereeService:
    """Answers the request of refereeing."""

    _store: Store

    def handle(self, request: Judge) -> Verdicts:
        """The reply to one request."""
        language, choice = checked_language(request.language), request.rules
        store, game = self._store.with_texts(choice.texts), next(iter(choice.names), None)
        rules = SavedRules(store, request.file_name, game, choice.names[1:], choice.options)
        judged = []
        for saved in read_records(request.text, request.file_name)[0]:
            report = report_on(saved, rules, keep_going=request.keep_going)
            account = tuple(report.told(language, request.verbose)) if report.match else ()
            judged.append(JudgedRecord(saved.number, report.verdict(language), account))
        return Verdicts(tuple(judged))

"""Puts written entries on a sheet: strictly, or keeping and marking what cannot be so."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.entries import DealEntry, Entry, Incident
from tarneeb_dsl.app.score.protocol import Value
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import Refused, Wording, quoted
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Offence, Outcome


def answers_in(outcome: Outcome, wording: Wording) -> dict[str, Value]:
    """A deal's answers, by the names that a file gives the questions."""
    return {
        wording.column(prompt): wording.choice(answer, prompt.question.value.type).value
        for prompt, answer in outcome.answered
    }


class EntryScorer:
    """Adds entries to sheets. The `columns` read the answers of a deal."""

    def __init__(self, wording: Wording) -> None:
        self._wording, self.columns = wording, Columns(wording)

    def entered(self, sheet: Sheet, entry: Entry) -> Sheet:
        """The sheet with one more line. Raises `Refused` for an impossible deal, unless kept."""
        if isinstance(entry, Incident):
            return sheet.with_incident(entry)
        if sheet.winners and entry.kept:
            return sheet.with_uncounted(entry, self._wording.say("after_the_win"))
        entry = evolve(entry, dealer=None)
        try:
            outcome = self.columns.filled(self._start(sheet, entry), _cells(entry))
        except Refused as refused:
            if not entry.kept:
                raise
            return self._as_written(sheet, entry, str(refused))
        answers = answers_in(outcome, self._wording)
        return sheet.with_deal(evolve(entry, answers=answers, kept=False), outcome)

    def breaks_only_the_calls(self, sheet: Sheet, entry: DealEntry) -> bool:
        """Whether the questions themselves accept a deal that was refused."""
        try:
            start = evolve(self._start(sheet, entry), checks_calls=False)
            self.columns.filled(start, _cells(entry))
        except Refused:
            return False
        return True

    def kept(self, sheet: Sheet, entries: Iterable[Entry]) -> Sheet:
        """The sheet with lines that have been accepted before. None is lost, whatever is wrong."""
        for entry in entries:
            if isinstance(entry, Incident):
                sheet = sheet.with_incident(entry)
                continue
            kept = evolve(entry, kept=True)
            try:
                sheet = self.entered(sheet, kept)
            except Refused as refused:
                sheet = sheet.with_uncounted(kept, str(refused))
        return sheet

    def _start(self, sheet: Sheet, entry: DealEntry) -> Outcome:
        wording = self._wording
        if sheet.winners:
            raise Refused(wording.say("already_over", deal=sheet.deals_in_the_match))
        if not entry.penalty:
            return sheet.next_deal()
        for penalty in wording.ruleset.model.penalties:
            if penalty.name == entry.penalty:
                offence = Offence(penalty, entry.offender, entry.player)
                return evolve(sheet.next_deal(), offence=offence)
        raise Refused(wording.say("no_penalty", text=quoted(entry.penalty)))

    def _as_written(self, sheet: Sheet, entry: DealEntry, mark: str) -> Sheet:
        """Answers to questions that the deal does not raise stay in its entry."""
        wording = self._wording
        try:
            outcome = self.columns.filled_as_written(self._start(sheet, entry), _cells(entry))
            named = ((self.columns.named(it), value) for it, value in entry.answers.items())
            given = {wording.column(it): value for it, value in named if it and value != ""}
            answers = given | answers_in(outcome, wording)
            return sheet.with_deal(evolve(entry, answers=answers), outcome, mark)
        except Fault:
            raise Refused(wording.say("unscorable")) from None


def _cells(entry: DealEntry) -> dict[str, str]:
    return {heading: str(value) for heading, value in entry.answers.items()}

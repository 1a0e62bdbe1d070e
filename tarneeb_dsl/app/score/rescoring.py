"""Scores a saved sheet again, by the rules as they are now."""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.app.score.choices import evaluated, possible
from tarneeb_dsl.app.score.columns import MissingColumn
from tarneeb_dsl.app.score.entering import EntryScorer
from tarneeb_dsl.app.score.entries import DealEntry, Entry, Incident
from tarneeb_dsl.app.score.saving import Saved
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.summary import by_seat
from tarneeb_dsl.app.score.wording import Refused, Wording, quoted
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE


class Rescoring:
    """The `sheet` of a saved file, and `notices` of whatever is no longer as it was saved.

    Raises `RecordError` for a deal that the rules' questions refuse, unless it was kept.
    """

    def __init__(self, saved: Saved, wording: Wording) -> None:
        self._saved, self._wording, self._scorer = saved, wording, EntryScorer(wording)
        self._assumed: dict[str, str] = {}
        self._awaits_an_answer = False
        self._require_seats()
        self.sheet = Sheet(wording.ruleset, saved.dealer)
        for entry in saved.entries:
            try:
                self.sheet = self._entered(entry)
            except Refused as refused:
                problem = wording.say("in_deal", deal=self.sheet.deals + 1, problem=str(refused))
                raise RecordError(f"{saved.path}: {problem}") from None
        self.notices = [*self._assumed.values(), *self._changed_totals()]

    def _require_seats(self) -> None:
        table, saved = self._wording.table, self._saved
        given = [("dealer", saved.dealer, table.seats)]
        for it in saved.entries:
            if isinstance(it, Incident):
                given += [("seat", it.seat, table.seats), ("player", it.player or 0, table.seats)]
                continue
            for deal in (it, *it.replaced):
                given.append(("offender", deal.offender, table.teams))
                given.append(("player", deal.player or 0, table.seats))
                given.append(("dealer", deal.dealer or 0, table.seats))
        for key, number, count in given:
            if not 0 <= number < count:
                raise RecordError(f'{saved.path} is damaged: "{key}" is not a seat')

    def _entered(self, entry: Entry) -> Sheet:
        scorer, sheet = self._scorer, self.sheet
        if isinstance(entry, Incident):
            return sheet.with_incident(entry)
        if stray := next((it for it in entry.answers if not scorer.columns.named(it)), None):
            raise Refused(self._wording.say("no_question", column=quoted(stray)))
        if entry.kept:
            return scorer.kept(sheet, [entry])
        try:
            return scorer.entered(sheet, entry)
        except MissingColumn as missing:
            return self._with_a_new_question(entry, missing.outcome, missing.prompt)
        except Refused:
            if self._awaits_an_answer or scorer.breaks_only_the_calls(sheet, entry):
                return scorer.kept(sheet, [entry])
            raise

    def _with_a_new_question(self, entry: DealEntry, outcome: Outcome, prompt: Prompt) -> Sheet:
        """Takes the neutral answer. If there is none, the deal waits to be corrected."""
        wording, column = self._wording, self._wording.column(prompt)
        question = wording.question(outcome, prompt)
        if (answer := _neutral_answer(outcome, prompt)) is None:
            self._awaits_an_answer = True
            mark = wording.say("needs_answer", question=question, correct=wording.word("correct"))
            return self.sheet.with_uncounted(entry, mark)
        choice = wording.choice(answer, prompt.question.value.type)
        notice = wording.say(
            "assumed", deal=self.sheet.deals + 1, question=question, answer=choice.words
        )
        self._assumed.setdefault(column, notice)
        return self._entered(evolve(entry, answers={**entry.answers, column: choice.value}))

    def _changed_totals(self) -> list[str]:
        for scores, row in zip(self._saved.scores, self.sheet.rows, strict=True):
            if scores not in (None, list(by_seat(row.after.totals, self._wording))):
                return [self._wording.say("changed", deal=max(row.after.deals, 1))]
        return []


def _neutral_answer(outcome: Outcome, prompt: Prompt) -> int | None:
    """What the deal says without being asked, or else nobody, no or 0, if that voids nothing."""
    neutral = [NONE, 0] if prompt.question.value.type.base in ("int", "bool") else [NONE]
    with suppress(Fault):
        neutral.insert(0, evaluated(prompt.question.value, outcome, prompt))
    harmless = {it for it, after in possible(outcome, prompt) if after.ending == outcome.ending}
    return next((it for it in neutral if it in harmless), None)

"""The score session: a state machine that asks about each deal and keeps the sheet."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from tarneeb_dsl.app.score import report
from tarneeb_dsl.app.score.deal_in_hand import DealInHand, Step
from tarneeb_dsl.app.score.entering import EntryScorer, answers_in
from tarneeb_dsl.app.score.entries import DealEntry, Incident, SheetDetails
from tarneeb_dsl.app.score.lines import unfinished_deal_text
from tarneeb_dsl.app.score.names import wording_with_names
from tarneeb_dsl.app.score.protocol import Change, OpenDeal, Question, Value
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import ImpossibleAnswer, Refused, Wording, quoted
from tarneeb_dsl.games.outcomes import Offence
from tarneeb_dsl.model.types import SEAT


@frozen
class _Correction:
    """An earlier deal that is being entered again. `index` is that of its row."""

    deal: int
    index: int
    entry: DealEntry
    reason: str


class ScoreSession:
    """Keeps the score of one match. It never waits: ask for the `question`, then `answer` it.

    `sheet` is None until it is known who deals first. A method that raises `Refused`, or a `Fault`
    of the rules, leaves the sheet and the answers as they were.
    """

    def __init__(self, wording: Wording, sheet: Sheet | None = None) -> None:
        self.wording, self.sheet, self.details = wording, sheet, SheetDetails()
        self._correction: _Correction | None = None
        self._deal: DealInHand | None = None
        self._impossible: tuple[Step, int] | None = None
        # The sheet before and after each change to an earlier line, for `undo`.
        self._edits: list[tuple[Sheet, Sheet]] = []

    @property
    def correcting(self) -> int | None:
        """The number of the earlier deal that is being entered again, if any."""
        return self._correction.deal if self._correction else None

    @property
    def is_within_a_deal(self) -> bool:
        """Whether something has been said that is not on the sheet yet."""
        return bool(self._deal and (len(self._deal.steps) > 1 or self.offence))

    @property
    def offence(self) -> Offence | None:
        """The rules' penalty that the deal in hand has incurred, if any."""
        return self._deal.steps[-1].outcome.offence if self._deal else None

    @property
    def deal_number(self) -> int:
        """The number of the deal that is asked about."""
        return self.correcting or (self.sheet.deals + 1 if self.sheet else 1)

    @property
    def is_over(self) -> bool:
        """Whether the match is won, and nothing is left to ask."""
        return bool(self.sheet and self.sheet.winners and not self.correcting)

    @property
    def can_keep(self) -> bool:
        """Whether the present question has refused an impossible answer, which `keep` takes."""
        return bool(self._deal and self._impossible and self._impossible[0] is self._deal.steps[-1])

    def earlier_rows(self) -> Sheet:
        """The sheet as it stood before the deal that is asked about."""
        assert self.sheet
        return self.sheet.before(self._correction.index) if self._correction else self.sheet

    def question(self) -> Question:
        """What is asked now."""
        wording = self.wording
        if self.sheet is None:
            seats = range(wording.table.seats)
            return Question(
                "dealer",
                wording.say("first_dealer"),
                choices=tuple(wording.choice(seat, SEAT) for seat in seats),
                options=wording.options(seats, SEAT),
            )
        return Question("over") if self.is_over else self._deal_in_hand().question()

    def open_deal(self) -> OpenDeal | None:
        """The deal that is asked about, if there is one."""
        if self.sheet is None or self.is_over:
            return None
        outcome = self._deal_in_hand().steps[-1].outcome
        roles = tuple(report.roles(self.earlier_rows(), self.wording))
        said = unfinished_deal_text(outcome, self.wording)
        return OpenDeal(outcome.dealer, roles, said, self.is_within_a_deal)

    def answer(self, text: str) -> Change:
        """Takes what was typed, in any language. The start of a word will do for it."""
        wording = self.wording
        if self.sheet is None:
            if (seat := wording.read(text, SEAT, shortened=True)) is None:
                options = wording.options(range(wording.table.seats), SEAT)
                raise Refused(wording.say("no_dealer", text=quoted(text), options=options))
            self.sheet = Sheet(wording.ruleset, seat)
            return Change("dealer_chosen")
        deal, self._impossible = self._deal_in_hand(), None
        try:
            return self._go_on(deal, deal.answered(text))
        except ImpossibleAnswer as refused:
            self._impossible = (deal.steps[-1], refused.answer)
            raise

    def choose(self, value: Value) -> Change:
        """Takes the value of one of the question's choices. Any value confirms a deal."""
        question = self.question()
        values = [choice.value for choice in question.choices]
        if question.kind != "answer" or value not in values:
            return self.answer(str(value))
        deal = self._deal_in_hand()
        step = deal.steps[-1]
        chosen = list(step.choices.values())[values.index(value)]
        return self._go_on(deal, deal.step_at(chosen, step.is_kept))

    def keep(self) -> Change:
        """Takes the answer that was just refused as impossible. The deal will be marked."""
        if not (self.can_keep and self._impossible):
            raise Refused(self.wording.say("nothing_to_keep"))
        deal = self._deal_in_hand()
        return self._go_on(deal, deal.kept(self._impossible[1]))

    def penalise(self, offence: Offence) -> Change:
        """Applies one of the rules' penalties to the deal in hand, which keeps its answers."""
        present = self._deal_in_hand()
        deal = self._new_deal(offence)
        deal.take_over(present)
        if deal.steps[-1].prompt is None:
            return self._score(deal.steps[-1])
        self._deal = deal
        return Change("penalty_chosen", self.deal_number)

    def note(self, incident: Incident) -> Change:
        """Writes a line before the deal in hand. Only a misdeal drops that deal's answers."""
        assert self.sheet and not self._correction
        present, offence = self._deal, self.offence
        self.sheet, self._deal = self.sheet.with_incident(incident), None
        if present and incident.kind != "misdeal" and not self.is_over:
            self._deal = self._new_deal(offence)
            self._deal.take_over(present)
        return Change("noted", self.sheet.deals, line=len(self.sheet.rows))

    def undo(self) -> Change:
        """Takes back the last answer that was given, or else the last change to the sheet."""
        number = self.deal_number
        if self._deal and len(self._deal.steps) > 1:
            self._deal.steps.pop()
            return Change("answer_undone", number)
        had_offence, self._deal = bool(self.offence), None
        if had_offence:
            return Change("answer_undone", number)
        if self._correction:
            self._correction = None
            return Change("correction_dropped", number)
        if self.sheet is None:
            return Change("nothing_to_undo")
        if self._edits and self._edits[-1][1] == self.sheet:
            self.sheet = self._edits.pop()[0]
            return Change("edit_undone")
        if not self.sheet.rows:
            self.sheet = None
            return Change("dealer_undone")
        deal, self.sheet = self.sheet.rows[-1].deal, self.sheet.before(-1)
        return Change("deal_undone", deal) if deal else Change("line_undone")

    def correct(self, deal: int, reason: str = "") -> Change:
        """Asks about an earlier deal again, dropping the answers to the deal in hand.

        The sheet stays as it is until the last answer. Then the later lines are scored afresh,
        and any that has become impossible is marked.
        """
        for index, row in enumerate(self.sheet.rows if self.sheet else ()):
            if row.deal == deal and isinstance(row.entry, DealEntry) and self.sheet:
                if self.sheet.before(index).winners:
                    raise Refused(self.wording.say("after_the_win"))
                self._correction, self._deal = _Correction(deal, index, row.entry, reason), None
                return Change("correction_begun", deal, line=index + 1)
        raise Refused(self.wording.say("no_such_deal", deal=deal))

    def remove(self, line: int) -> Change:
        """Strikes out a line, counted from 1, and scores the later ones afresh."""
        assert self.sheet and 1 <= line <= len(self.sheet.rows)
        self._replace_row(line - 1, self.sheet.before(line - 1))
        return Change("removed")

    def rename(self, names: Sequence[str]) -> None:
        """Names the players, from seat 0 on. Raises `UsageError` for names that will not do."""
        language = self.wording.translator.language
        self.wording = wording_with_names(self.wording.ruleset, language, names)
        if self.sheet:
            # The marks of impossible deals may name players.
            entries = [row.entry for row in self.sheet.rows]
            self.sheet = EntryScorer(self.wording).kept(self.sheet.before(0), entries)
        if present := self._deal:
            self._deal = self._new_deal(self.offence)
            self._deal.take_over(present)

    def replace_sheet(self, sheet: Sheet) -> None:
        """Takes another sheet, and drops whatever was being entered."""
        self.sheet, self._correction, self._deal = sheet, None, None

    def _deal_in_hand(self) -> DealInHand:
        if self.is_over:
            assert self.sheet
            raise Refused(self.wording.say("already_over", deal=self.sheet.deals_in_the_match))
        self._deal = self._deal or self._new_deal(None)
        return self._deal

    def _new_deal(self, offence: Offence | None) -> DealInHand:
        start = evolve(self.earlier_rows().next_deal(), offence=offence)
        earlier = self._correction.entry.answers if self._correction else {}
        return DealInHand(self.wording, start, earlier)

    def _go_on(self, deal: DealInHand, step: Step) -> Change:
        if step.prompt is None:
            is_confirmed = step is deal.steps[-1]
            return evolve(self._score(step), forced=() if is_confirmed else step.forced)
        deal.steps.append(step)
        return Change("answered", self.deal_number)

    def _score(self, step: Step) -> Change:
        correction, offence, earlier = self._correction, step.outcome.offence, self.earlier_rows()
        entry = DealEntry(
            answers_in(step.outcome, self.wording),
            penalty=offence.penalty.name if offence else "",
            offender=offence.offender if offence else 0,
            kept=step.is_kept,
            corrected=correction.reason if correction else "",
            player=offence.player if offence else None,
        )
        if correction:
            entry = entry.replacing(correction.entry)
        if entry.kept:
            sheet = EntryScorer(self.wording).entered(earlier, entry)
        else:
            sheet = earlier.with_deal(entry, step.outcome)
        if correction:
            self._replace_row(correction.index, sheet)
        else:
            self.replace_sheet(sheet)
        return Change("scored", sheet.deals, line=len(sheet.rows))

    def _replace_row(self, index: int, start: Sheet) -> None:
        """Puts `start` in the place of the rows up to this one."""
        assert self.sheet
        later = [
            evolve(row.entry, dealer=row.dealer) if isinstance(row.entry, DealEntry) else row.entry
            for row in self.sheet.rows[index + 1 :]
        ]
        sheet = EntryScorer(self.wording).kept(start, later)
        self._edits.append((self.sheet, sheet))
        self.replace_sheet(sheet)

"""Asks for each deal's outcome in turn, and keeps the sheet up to date."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from tarneeb_dsl.app.score import report
from tarneeb_dsl.app.score.choices import possible
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import COMMANDS, Refused, Wording, folded, quoted
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.types import SEAT


class ScoreIO(Protocol):
    """Where the keeper of the score sits."""

    def say(self, lines: Iterable[str]) -> None: ...

    def ask(self, question: str) -> str | None:
        """None when there are no more answers to come."""

    def save(self, sheet: Sheet) -> None: ...


class _Undo(Exception):
    pass


class _Quit(Exception):
    pass


class Dialogue:
    """`sheet` is None until it is known who deals first."""

    def __init__(self, wording: Wording, desk: ScoreIO, sheet: Sheet | None) -> None:
        self._wording, self._desk, self.sheet = wording, desk, sheet

    def hold(self) -> None:
        """Goes on until the keeper stops. Every deal that is scored or undone is saved at once."""
        self._help()
        if self.sheet:
            self._desk.say(report.totals(self.sheet, self._wording))
        while True:
            try:
                self._step()
            except _Undo:
                self._undo()
            except _Quit:
                return

    def _step(self) -> None:
        wording, desk, sheet = self._wording, self._desk, self.sheet
        if sheet is None:
            self.sheet = Sheet(wording.ruleset, self._first_dealer())
        elif (dealer := sheet.dealer) is None:
            desk.say(report.standing(sheet, wording))
            self._reply(wording.say("finish", undo=wording.word("undo")))
            raise _Quit
        else:
            desk.say(report.heading(len(sheet.rows) + 1, dealer, wording))
            desk.say(report.roles(sheet, wording))
            sheet = self.sheet = sheet.adding(self._outcome(sheet))
            desk.save(sheet)
            desk.say(["", *report.scores(sheet.rows[-1], wording), *report.totals(sheet, wording)])

    def _undo(self) -> None:
        sheet = self.sheet
        if sheet and sheet.rows:
            self.sheet = sheet.undone()
            self._desk.save(self.sheet)
            undone = self._wording.say("undone", deal=len(sheet.rows))
            self._desk.say([f"  {undone}", *report.totals(self.sheet, self._wording)])
        elif sheet:
            self.sheet = None
        else:
            self._desk.say([f"  {self._wording.say('nothing_to_undo')}"])

    def _help(self) -> None:
        self._desk.say(
            [self._wording.say("help", **{it: self._wording.word(it) for it in COMMANDS})]
        )

    def _reply(self, question: str) -> str:
        """What is typed, once it is not a command."""
        while (text := self._desk.ask(question)) is not None:
            word = folded(text) or text.strip()
            command = next((it for it in COMMANDS if word in self._wording.synonyms(it)), None)
            if command == "undo":
                raise _Undo
            if command == "quit":
                break
            if command == "sheet":
                self._desk.say([*report.whole(self.sheet, self._wording), ""] if self.sheet else [])
            elif command == "help" or (word and not folded(text)):
                self._help()
            else:
                return text.strip()
        raise _Quit

    def _first_dealer(self) -> int:
        wording = self._wording
        options = wording.options(range(wording.table.seats), SEAT)
        self._desk.say([""])
        while True:
            text = self._reply(f"{wording.say('first_dealer')} ({options})")
            if (seat := wording.read(text, SEAT, shortened=True)) is not None:
                return seat
            self._desk.say([wording.say("no_dealer", text=quoted(text), options=options)])

    def _outcome(self, sheet: Sheet) -> Outcome:
        """`undo` takes back the last answer that was typed, or else the deal before."""
        outcome, earlier = sheet.next_deal(), list[Outcome]()
        while prompt := outcome.prompt():
            choices = dict(possible(outcome, prompt))
            question = f"  {self._wording.question(outcome, prompt)}"
            if not choices:
                part = prompt.question
                raise Fault(Site(str(part), part.name_span, "no answer to it is possible"))
            if len(choices) == 1:
                answer, outcome = choices.popitem()
                said = self._wording.value(answer, prompt.question.value.type)
                self._desk.say([f"{question} {said}"])
                continue
            try:
                following = self._answer(outcome, prompt, question, choices)
            except _Undo:
                if not earlier:
                    raise
                outcome = earlier.pop()
            else:
                earlier.append(outcome)
                outcome = following
        if not earlier:
            self._reply(f"  {self._wording.say('confirm')}")
        return outcome

    def _answer(
        self, outcome: Outcome, prompt: Prompt, question: str, choices: dict[int, Outcome]
    ) -> Outcome:
        """Enter alone means no or nobody, unless that would void the deal."""
        wording, type = self._wording, prompt.question.value.type
        blank = 0 if type.base == "bool" else NONE
        usual = choices.get(blank)
        question += f" ({wording.options(list(choices), type, roughly=True)})"
        if usual and usual.ending == "done":
            question += f" [{wording.value(blank, type)}]"
        else:
            usual = None
        while True:
            text = self._reply(question)
            try:
                if usual and not text:
                    return usual
                return wording.answered(outcome, prompt, text, shortened=True)
            except Refused as refused:
                self._desk.say([f"    {refused}"])

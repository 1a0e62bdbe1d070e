"""A deal as a row of cells, one for each question. Both kinds of file are read this way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from tarneeb_dsl.app.score.choices import evaluated, forced
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import Refused, Wording, folded, quoted
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE

_LONGEST_HEADING = 200
_MOST_DEALS = 1_000


class Columns:
    """A reader of deals from cells that are headed by their questions."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        questions = wording.ruleset.model.questions
        # A question's own name comes before another's words.
        self._titles = [(folded(it.name), it) for it in questions]
        self._titles += [(title, it) for it in questions for title in sorted(wording.titles(it))]
        self._known: dict[str, Prompt | None] = {}

    def named(self, heading: str) -> Prompt | None:
        """The question that a heading stands for, by its name or by its words."""
        if heading not in self._known and len(heading) <= _LONGEST_HEADING:
            self._known[heading] = next(self._meanings(folded(heading)), None)
        return self._known.get(heading)

    def _meanings(self, heading: str) -> Iterator[Prompt]:
        for title, question in self._titles:
            if question.each is None and heading == title:
                yield Prompt(question, None, ())
            elif question.each and heading.startswith(title):
                type = question.each.domain.type.one
                if (member := self._wording.read(heading.removeprefix(title), type)) is not None:
                    yield Prompt(question, member, ())

    def entered(self, sheet: Sheet, cells: Mapping[str, str]) -> Sheet:
        """The sheet with one more deal. `cells` are by heading. Raises `Refused`."""
        wording = self._wording
        if sheet.winners:
            raise Refused(wording.say("already_over", deal=len(sheet.rows)))
        if len(sheet.rows) >= _MOST_DEALS:
            raise Refused(wording.say("too_many", most=_MOST_DEALS))
        asked = {heading: self.named(heading) for heading in cells}
        left = {wording.column(it): (heading, it) for heading, it in asked.items() if it}
        outcome = sheet.next_deal()
        while prompt := outcome.prompt():
            heading, _ = left.pop(wording.column(prompt), (None, None))
            outcome = self._answered(outcome, prompt, heading, cells)
        for heading, prompt in left.values():
            if not self._adds_nothing(outcome, prompt, cells[heading]):
                problem = wording.say("not_asked", text=quoted(cells[heading]))
                raise Refused(wording.say("in_column", column=quoted(heading), problem=problem))
        return sheet.adding(outcome)

    def _answered(
        self, outcome: Outcome, prompt: Prompt, heading: str | None, cells: Mapping[str, str]
    ) -> Outcome:
        wording, type = self._wording, prompt.question.value.type
        text = "" if heading is None else cells[heading]
        if not folded(text) and (following := forced(outcome, prompt)):
            return following
        if heading is None:
            question = wording.question(outcome, prompt)
            raise Refused(wording.say("no_column", column=wording.column(prompt), text=question))
        if not text and (type.optional or type.base == "bool"):
            text = wording.word("no")
        try:
            return wording.answered(outcome, prompt, text)
        except Refused as refused:
            problem = wording.say("in_column", column=quoted(heading), problem=str(refused))
            raise Refused(problem) from None

    def _adds_nothing(self, outcome: Outcome, prompt: Prompt, text: str) -> bool:
        """Whether the cell of a question that the deal does not raise agrees with the deal."""
        question = prompt.question
        answer = self._wording.read(text, question.value.type.maybe) if text else NONE
        if answer == NONE or (answer == 0 and question.value.type.base in ("int", "bool")):
            return True
        with suppress(Fault):
            return answer == evaluated(question.value, outcome, prompt)
        return False

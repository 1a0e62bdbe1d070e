"""A deal as a row of cells, one for each question. Both kinds of file are read this way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from tarneeb_dsl.app.score.choices import evaluated, forced
from tarneeb_dsl.app.score.wording import Refused, Wording, folded, quoted
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE

_LONGEST_HEADING = 200


class MissingColumn(Refused):
    """A deal raises a question that its row has no cell for."""

    def __init__(self, text: str, outcome: Outcome, prompt: Prompt) -> None:
        super().__init__(text)
        self.outcome, self.prompt = outcome, prompt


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

    def learn_short_headings(self, header: list[str]) -> None:
        """Lets a word such as `Tricks` head the one question whose name or term has it.

        That question must have no other column.
        """
        present = {prompt.question for it in header if (prompt := self.named(it))}
        short = [(title, it) for title, it in self._titles if len(title.split()) <= 3]
        guesses = {}
        for heading in header:
            words = set(folded(heading).split())
            fitting = {it for title, it in short if words and words <= set(title.split())}
            if len(fitting) == 1 and not self.named(heading):
                guesses[heading] = fitting.pop()
        for heading, question in guesses.items():
            is_alone = list(guesses.values()).count(question) == 1
            if is_alone and question not in present and question.each is None:
                self._known[heading] = Prompt(question, None, ())

    def filled(self, outcome: Outcome, cells: Mapping[str, str]) -> Outcome:
        """The deal with the answers in `cells`, which are by heading. Raises `Refused`."""
        wording, left = self._wording, self._by_column(cells)
        while prompt := outcome.prompt():
            heading, _ = left.pop(wording.column(prompt), (None, None))
            outcome = self._answered(outcome, prompt, heading, cells, as_written=False)
        for heading, prompt in left.values():
            if not self._adds_nothing(outcome, prompt, cells[heading]):
                problem = wording.say("not_asked", text=quoted(cells[heading]))
                raise Refused(wording.say("in_column", column=quoted(heading), problem=problem))
        return outcome

    def filled_as_written(self, outcome: Outcome, cells: Mapping[str, str]) -> Outcome:
        """Likewise, but any answer will do that can be read."""
        columns = self._by_column(cells)
        while prompt := outcome.prompt():
            heading, _ = columns.get(self._wording.column(prompt), (None, None))
            outcome = self._answered(outcome, prompt, heading, cells, as_written=True)
        return outcome

    def _by_column(self, cells: Mapping[str, str]) -> dict[str, tuple[str, Prompt]]:
        asked = {heading: self.named(heading) for heading in cells}
        return {self._wording.column(it): (heading, it) for heading, it in asked.items() if it}

    def _answered(
        self,
        outcome: Outcome,
        prompt: Prompt,
        heading: str | None,
        cells: Mapping[str, str],
        as_written: bool,
    ) -> Outcome:
        wording, type = self._wording, prompt.question.value.type
        text = "" if heading is None else cells[heading]
        if not folded(text) and (following := forced(outcome, prompt)):
            return following
        if heading is None:
            question = wording.question(outcome, prompt)
            problem = wording.say("no_column", column=wording.column(prompt), text=question)
            raise MissingColumn(problem, outcome, prompt)
        if not text and (type.optional or type.base == "bool"):
            text = wording.word("no")
        answer = wording.read(text, type)
        if as_written and answer is not None:
            return outcome.as_written(prompt, answer)
        try:
            return wording.answered(outcome, prompt, text)
        except Refused as refused:
            problem = f"{refused}{wording.hint_of_names(text, type)}"
            raise Refused(
                wording.say("in_column", column=quoted(heading), problem=problem)
            ) from None

    def _adds_nothing(self, outcome: Outcome, prompt: Prompt, text: str) -> bool:
        """Whether the cell of a question that the deal does not raise agrees with the deal."""
        question = prompt.question
        answer = self._wording.read(text, question.value.type.maybe) if text else NONE
        if answer == NONE or (answer == 0 and question.value.type.base in ("int", "bool")):
            return True
        with suppress(Fault):
            return answer == evaluated(question.value, outcome, prompt)
        return False

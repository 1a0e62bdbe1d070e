"""The score session: a state machine that asks about each deal and keeps the sheet."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from tarneeb_dsl.app.score.choices import possible
from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.messages import Answered, Change, Question, Value
from tarneeb_dsl.app.score.names import wording_with_names
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.summary import answers_in
from tarneeb_dsl.app.score.wording import Refused, Wording, quoted
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.types import SEAT


@frozen
class _Step:
    """A deal at its next real choice, or with no `prompt`, ready to be scored."""

    outcome: Outcome
    prompt: Prompt | None
    choices: dict[int, Outcome]
    forced: tuple[Answered, ...]

    @property
    def default(self) -> int | None:
        """No or nobody, if that is possible and does not void the deal."""
        if self.prompt is None:
            return None
        blank = 0 if self.prompt.question.value.type.base == "bool" else NONE
        return blank if blank in self.choices and self.choices[blank].ending == "done" else None


class ScoreSession:
    """Keeps the score of one match. It never waits: ask for the `question`, then `answer` it.

    `sheet` is None until it is known who deals first. `correcting` is the number of the earlier
    deal that is being entered again, if any. A method that raises `Refused`, or a `Fault` of the
    rules, leaves the session as it was.
    """

    def __init__(self, wording: Wording, sheet: Sheet | None = None) -> None:
        self.wording, self.sheet = wording, sheet
        self.correcting: int | None = None
        # The deal in hand, before each answer that was given and as it stands. Empty until asked.
        self._steps: list[_Step] = []

    @property
    def is_within_a_deal(self) -> bool:
        """Whether an answer has been given that is not on the sheet yet."""
        return len(self._steps) > 1

    @property
    def deal_number(self) -> int:
        """The number of the deal that is asked about."""
        return self.correcting or (len(self.sheet.rows) + 1 if self.sheet else 1)

    @property
    def is_over(self) -> bool:
        """Whether the match is won, and nothing is left to ask."""
        return bool(self.sheet and self.sheet.winners and not self.correcting)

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
        if self.is_over:
            return Question("over")
        step = self._present_step()
        if step.prompt is None:
            return Question("confirm", wording.say("confirm"), forced=step.forced)
        type = step.prompt.question.value.type
        return Question(
            "answer",
            wording.question(step.outcome, step.prompt),
            wording.column(step.prompt),
            tuple(wording.choice(answer, type) for answer in step.choices),
            wording.options(list(step.choices), type, roughly=True),
            None if step.default is None else wording.choice(step.default, type),
            step.forced,
        )

    def answer(self, text: str) -> Change:
        """Takes what was typed, in any language. The start of a word will do for it."""
        wording = self.wording
        if self.sheet is None:
            if (seat := wording.read(text, SEAT, shortened=True)) is None:
                options = wording.options(range(wording.table.seats), SEAT)
                raise Refused(wording.say("no_dealer", text=quoted(text), options=options))
            return self._start(seat)
        step = self._present_step()
        if step.prompt is None:
            return self._score(step.outcome)
        if not text and step.default is not None:
            return self._go_on(step.choices[step.default])
        return self._go_on(wording.answered(step.outcome, step.prompt, text, shortened=True))

    def choose(self, value: Value) -> Change:
        """Takes the value of one of the question's choices. Any value confirms a deal."""
        question = self.question()
        if question.kind in ("confirm", "over"):
            return self.answer("")
        values = [choice.value for choice in question.choices]
        if value not in values:
            problem = self.wording.say("unreadable", text=quoted(str(value)))
            raise Refused(f"{problem} {self.wording.say('possible', options=question.options)}")
        if question.kind == "dealer":
            return self._start(values.index(value))
        return self._go_on(list(self._present_step().choices.values())[values.index(value)])

    def undo(self) -> Change:
        """Takes back the last answer that was given, or else the last deal, or else the dealer."""
        number = self.deal_number
        if self.is_within_a_deal:
            self._steps.pop()
            return Change("answer_undone", number)
        self._steps = []
        if self.correcting:
            self.correcting = None
            return Change("correction_dropped", number)
        if self.sheet is None:
            return Change("nothing_to_undo")
        if self.sheet.rows:
            self.sheet = self.sheet.undone()
            return Change("deal_undone", number - 1)
        self.sheet = None
        return Change("dealer_undone")

    def correct(self, deal: int) -> None:
        """Asks about an earlier deal again, dropping the answers to the deal in hand.

        The sheet stays as it is until the last answer. Then the later deals are scored afresh,
        and that answer is refused if it would make one of them impossible.
        """
        if not (self.sheet and 1 <= deal <= len(self.sheet.rows)):
            raise Refused(self.wording.say("no_such_deal", deal=deal))
        self.correcting, self._steps = deal, []

    def rename(self, names: Sequence[str]) -> None:
        """Names the players, from seat 0 on. Raises `UsageError` for names that will not do."""
        language = self.wording.translator.language
        self.wording = wording_with_names(self.wording.ruleset, language, names)

    def _start(self, dealer: int) -> Change:
        self.sheet = Sheet(self.wording.ruleset, dealer)
        return Change("dealer_chosen")

    def _earlier_deals(self) -> Sheet:
        assert self.sheet
        return evolve(self.sheet, rows=self.sheet.rows[: self.deal_number - 1])

    def _present_step(self) -> _Step:
        if self.is_over:
            raise Refused(self.wording.say("already_over", deal=self.deal_number - 1))
        if not self._steps:
            self._steps.append(self._past_forced_answers(self._earlier_deals().next_deal()))
        return self._steps[-1]

    def _past_forced_answers(self, outcome: Outcome) -> _Step:
        wording, forced = self.wording, list[Answered]()
        while prompt := outcome.prompt():
            part, choices = prompt.question, dict(possible(outcome, prompt))
            if not choices:
                raise Fault(Site(str(part), part.name_span, "no answer to it is possible"))
            if len(choices) > 1:
                return _Step(outcome, prompt, choices, tuple(forced))
            asked = wording.question(outcome, prompt)
            answer, outcome = choices.popitem()
            choice = wording.choice(answer, part.value.type)
            forced.append(Answered(wording.column(prompt), asked, choice))
        return _Step(outcome, None, {}, tuple(forced))

    def _go_on(self, outcome: Outcome) -> Change:
        step = self._past_forced_answers(outcome)
        if step.prompt is None:
            return evolve(self._score(step.outcome), forced=step.forced)
        self._steps.append(step)
        return Change("answered", self.deal_number)

    def _score(self, outcome: Outcome) -> Change:
        assert self.sheet
        wording, number = self.wording, self.deal_number
        sheet = self._earlier_deals().adding(outcome)
        for later, row in enumerate(self.sheet.rows[number:], number + 1):
            cells = {name: str(value) for name, value in answers_in(row, wording).items()}
            try:
                sheet = Columns(wording).entered(sheet, cells)
            except Refused as refused:
                raise Refused(wording.say("in_deal", deal=later, problem=str(refused))) from None
        self.sheet, self.correcting, self._steps = sheet, None, []
        return Change("scored", number)

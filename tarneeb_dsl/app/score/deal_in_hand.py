"""The deal that is being entered, one answer at a time."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve, frozen

from tarneeb_dsl.app.score.choices import possible
from tarneeb_dsl.app.score.protocol import Answered, Question, Value
from tarneeb_dsl.app.score.wording import Refused, Wording
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE


@frozen
class Step:
    """A deal at its next real choice, or with no `prompt`, ready to be scored.

    Once an impossible answer `is_kept`, the later ones are taken as they come.
    """

    outcome: Outcome
    prompt: Prompt | None
    choices: dict[int, Outcome]
    forced: tuple[Answered, ...] = ()
    is_kept: bool = False


class DealInHand:
    """Asks the rules' questions about one deal.

    `steps` hold the deal before each answer that was given, and as it stands. A deal that is
    entered again offers its `earlier` answers, by column, as the defaults.
    """

    def __init__(self, wording: Wording, start: Outcome, earlier: Mapping[str, Value] = {}) -> None:
        self._wording, self._earlier = wording, earlier
        self.steps = [self.step_at(start)]

    def question(self) -> Question:
        """What is asked now."""
        wording, step, default = self._wording, self.steps[-1], self._default()
        if step.prompt is None:
            return Question("confirm", wording.say("confirm"), forced=step.forced)
        type = step.prompt.question.value.type
        return Question(
            "answer",
            wording.question(step.outcome, step.prompt),
            wording.column(step.prompt),
            tuple(wording.choice(answer, type) for answer in step.choices),
            wording.options(list(step.choices), type, roughly=True),
            None if default is None else wording.choice(default, type),
            step.forced,
            tuple(wording.choice(it, type) for it in step.prompt.answers if it not in step.choices),
            is_number=type.base == "int",
        )

    def _default(self) -> int | None:
        """The earlier answer. Or else no or nobody, if that is possible and voids nothing."""
        step = self.steps[-1]
        if step.prompt is None:
            return None
        type, column = step.prompt.question.value.type, self._wording.column(step.prompt)
        if column in self._earlier:
            earlier = self._wording.read(str(self._earlier[column]), type)
            return earlier if earlier in step.choices else None
        blank = 0 if type.base == "bool" else NONE
        return blank if blank in step.choices and step.choices[blank].ending == "done" else None

    def answered(self, text: str) -> Step:
        """The step that follows what was typed. Raises `Refused`."""
        step, default = self.steps[-1], self._default()
        if step.prompt is None:
            return step
        if not text and default is not None:
            return self.step_at(step.choices[default], step.is_kept)
        answer = self._wording.read(text, step.prompt.question.value.type, shortened=True)
        if step.is_kept and answer is not None:
            return self.kept(answer)
        return self.step_at(self._wording.answered(step.outcome, step.prompt, text, shortened=True))

    def kept(self, answer: int) -> Step:
        """The step that follows an answer, possible or not. Raises `Refused`."""
        step = self.steps[-1]
        assert step.prompt
        try:
            return self.step_at(step.outcome.as_written(step.prompt, answer), is_kept=True)
        except Fault:
            raise Refused(self._wording.say("unscorable")) from None

    def take_over(self, other: DealInHand) -> None:
        """Gives the answers of another deal in hand, for as long as they fit."""
        given = {(it.question, it.member): a for it, a in other.steps[-1].outcome.answered}
        while prompt := (step := self.steps[-1]).prompt:
            if (answer := given.get((prompt.question, prompt.member))) not in step.choices:
                return
            self.steps.append(self.step_at(step.choices[answer]))

    def step_at(self, outcome: Outcome, is_kept: bool = False) -> Step:
        """Goes past the questions that have only one possible answer."""
        if is_kept:
            return _unchecked_step(outcome)
        wording, forced = self._wording, list[Answered]()
        while prompt := outcome.prompt():
            part, choices = prompt.question, dict(possible(outcome, prompt))
            if not choices and any(possible(evolve(outcome, checks_calls=False), prompt)):
                # An earlier answer had the benefit of the doubt, and turns out to be impossible.
                return _unchecked_step(outcome)
            if not choices:
                raise Fault(Site(str(part), part.name_span, "no answer to it is possible"))
            if len(choices) > 1:
                return Step(outcome, prompt, choices, tuple(forced))
            asked = wording.question(outcome, prompt)
            answer, outcome = choices.popitem()
            choice = wording.choice(answer, part.value.type)
            forced.append(Answered(wording.column(prompt), asked, choice))
        return Step(outcome, None, {}, tuple(forced))


def _unchecked_step(outcome: Outcome) -> Step:
    choices = {}
    if prompt := outcome.prompt():
        for answer in prompt.answers:
            with suppress(Fault):
                choices[answer] = outcome.as_written(prompt, answer)
    return Step(outcome, prompt, choices, is_kept=True)

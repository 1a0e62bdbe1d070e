"""Scores a deal from the answers to the rules' questions, without playing any card."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from tarneeb_dsl.compiler.machine.program import Reason, Stop
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.events import Event
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p


@frozen
class Prompt:
    """A question, for one `member` if it is repeated. `answers` are before its `must`."""

    question: p.Question
    member: int | None
    answers: Sequence[int]

    @property
    def variables(self) -> dict[str, int]:
        """The value of the question's `for` variable, by its name."""
        each = self.question.each
        return {each.variable: self.member} if each and self.member is not None else {}


@frozen
class Result:
    """A scored deal: its events, the last being `Ended`, and the state that it left."""

    ruleset: CompiledRuleset
    events: list[Event]
    state: list[int]
    is_over: bool

    def next_deal(self) -> Outcome:
        """The following deal, with nothing answered."""
        state = self.state.copy()
        self.ruleset.interpreter.resume(state, [])
        return _unanswered(self.ruleset, state)


@frozen
class Outcome:
    """A deal with some questions answered. It never changes. Its methods may raise `Fault`."""

    ruleset: CompiledRuleset
    state: list[int]
    answered: tuple[tuple[Prompt, int], ...] = ()
    ending: Reason = "done"

    @staticmethod
    def first(ruleset: CompiledRuleset, dealer: int, scores: Sequence[int] = ()) -> Outcome:
        """A match's first deal, with nothing answered."""
        state = ruleset.interpreter.start(dealer, scores)
        ruleset.interpreter.run(state, [], 0)
        return _unanswered(ruleset, state)

    @property
    def evaluator(self) -> Evaluator:
        """Evaluates expressions as the deal now stands."""
        return Evaluator(self.ruleset, self.state)

    def prompt(self) -> Prompt | None:
        """The next question, or None when the deal is ready to be scored."""
        questions = self.ruleset.model.questions if self.ending != "score" else ()
        last = self.answered[-1][0] if self.answered else None
        for question in questions[questions.index(last.question) if last and questions else 0 :]:
            if self.ending == "void" and not _asks_about_a_void_deal(question):
                continue
            each = question.each
            for member in self.evaluator.members(each.domain, question, {}) if each else [None]:
                if last and last.question is question and (member or 0) <= (last.member or 0):
                    continue
                variables = Prompt(question, member, ()).variables
                if not question.when or self.evaluator.number(question.when, question, variables):
                    return Prompt(question, member, self._answers(question, variables))
        return None

    def _answers(self, question: p.Question, variables: dict[str, int]) -> Sequence[int]:
        type = question.value.type
        if question.allowed:
            answers = self.evaluator.members(question.allowed, question, variables)
        else:
            answers = self.ruleset.table.values_of(type)
        return [*answers, NONE] if type.optional else answers

    def answer(self, prompt: Prompt, answer: int) -> Outcome | None:
        """None if the question's `must` refuses the answer."""
        question, state = prompt.question, self.state.copy()
        variables = {**prompt.variables, "answer": answer}
        ending = self.ruleset.runner(question.body, question, *variables)(
            state, *variables.values()
        )
        if ending == "void":
            state[self.ruleset.machine.layout["deal is void"]] = 1
        ending = self.ending if ending == "done" else ending
        new = evolve(self, state=state, answered=(*self.answered, (prompt, answer)), ending=ending)
        return (
            None
            if question.must and not new.evaluator.number(question.must, question, variables)
            else new
        )

    def scored(self) -> Result:
        """What the rules make of these answers."""
        machine, state = self.ruleset.machine, self.state.copy()
        log: list[Entry] = []
        stop = self.ruleset.interpreter.run(
            state, log, machine.voiding if self.ending == "void" else machine.scoring
        )
        events = list(map(self.ruleset.visibility(None).event, log))
        return Result(self.ruleset, events, state, stop == Stop("match over"))


def _asks_about_a_void_deal(question: p.Question) -> bool:
    """Once a deal is void, the only questions left are those whose `when` looks at that."""
    inside = question.when.walk() if question.when else ()
    return any(isinstance(it, e.StateValue) and it.name == "deal is void" for it in inside)


def _unanswered(ruleset: CompiledRuleset, state: list[int]) -> Outcome:
    """Every card lies in the stock, from where an answer may put it on a place."""
    ruleset.interpreter.lay_out(state, members(ruleset.table.deck))
    state[ruleset.machine.layout["stock"]] = ruleset.table.deck
    return Outcome(ruleset, state)

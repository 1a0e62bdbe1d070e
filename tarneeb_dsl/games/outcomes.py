"""Scores a deal from the answers to the rules' questions, without playing any card."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from tarneeb_dsl.compiler.machine.program import Reason, Stop
from tarneeb_dsl.games.call_rounds import call_rounds
from tarneeb_dsl.games.call_search import Claim, call_search
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.events import Event
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s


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
class Offence:
    """One of the rules' penalties, and the team that has incurred it, with any `player` named."""

    penalty: p.Penalty
    offender: int
    player: int | None = None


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

    def with_points(self, gains: Sequence[int]) -> Result:
        """The deal with more points for each team. Its winners and next dealer are found again."""
        layout, state = self.ruleset.machine.layout, self.state.copy()
        for team, gain in enumerate(gains):
            state[layout["score"] + team] += gain
            state[layout["gained"] + team] += gain
        result = _run(self.ruleset, state, self.ruleset.machine.ending)
        return evolve(result, events=[*self.events[:-1], *result.events])


@frozen
class Outcome:
    """A deal with some questions answered. It never changes. Its methods may raise `Fault`.

    `start` is its state before any answer. Answers about the auction are checked against the rules
    of play while it `checks_calls`.
    """

    ruleset: CompiledRuleset
    state: list[int]
    start: list[int]
    answered: tuple[tuple[Prompt, int], ...] = ()
    ending: Reason = "done"
    offence: Offence | None = None
    checks_calls: bool = True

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

    @property
    def dealer(self) -> int:
        """Who deals."""
        return self.start[self.ruleset.machine.layout["dealer"]]

    def dealt_by(self, dealer: int) -> Outcome:
        """The deal with another dealer, and nothing answered."""
        state = self.start.copy()
        state[self.ruleset.machine.layout["dealer"]] = dealer
        return _unanswered(self.ruleset, state)

    def prompt(self) -> Prompt | None:
        """The next question, or None when the deal is ready to be scored."""
        questions = self.ruleset.model.questions if self.ending != "score" else ()
        last = self.answered[-1][0] if self.answered else None
        for question in questions[questions.index(last.question) if last and questions else 0 :]:
            if self.ending == "void" and not _asks_about_a_void_deal(question):
                continue
            penalty = self.offence.penalty if self.offence else None
            if penalty and penalty.stops_play and question.name not in penalty.questions:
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
        """None if the question's `must` refuses the answer, or the rules of play do."""
        new, question = self.as_written(prompt, answer), prompt.question
        variables = {**prompt.variables, "answer": answer}
        if question.must and not new.evaluator.number(question.must, question, variables):
            return None
        if self.offence and self.offence.penalty.stops_play and new.ending == "void":
            return None
        return None if self.checks_calls and not new._has_legal_calls(question) else new

    def _has_legal_calls(self, question: p.Question) -> bool:
        """Whether the rules of play allow the latest answer, which is to this question."""
        if round := call_rounds(self.ruleset).get(question):
            return round.allows(self.state, self._answers_by_member(question))
        search = call_search(self.ruleset)
        return question not in search.facts.questions or search.allows(self.start, self._claim())

    def _answers_by_member(self, question: p.Question) -> dict[int, int]:
        return {it.member or 0: answer for it, answer in self.answered if it.question is question}

    def as_written(self, prompt: Prompt, answer: int) -> Outcome:
        """The deal with this answer, whether or not it is possible."""
        question, state = prompt.question, self.state.copy()
        variables = {**prompt.variables, "answer": answer}
        ending = self.ruleset.runner(question.body, question, *variables)(
            state, *variables.values()
        )
        if ending == "void":
            state[self.ruleset.machine.layout["deal is void"]] = 1
        ending = self.ending if ending == "done" else ending
        return evolve(self, state=state, answered=(*self.answered, (prompt, answer)), ending=ending)

    def rules_against(self) -> list[p.Rule]:
        """The rules of play to blame for an auction that they forbid."""
        question = self.answered[-1][0].question
        if round := call_rounds(self.ruleset).get(question):
            return list(round.rules_against(self.state, self._answers_by_member(question)))
        return list(call_search(self.ruleset).rules_against(self.start, self._claim()))

    def _claim(self) -> Claim:
        about_calls = call_search(self.ruleset).facts.questions
        answers = tuple(
            ((prompt.question, prompt.member), answer)
            for prompt, answer in self.answered
            if prompt.question in about_calls
        )
        others = (it.question for it, _ in self.answered if it.question not in about_calls)
        return Claim(answers, self.ending == "void" and not any(map(_may_end_the_deal, others)))

    def scored(self) -> Result:
        """What the rules make of these answers, and of any offence."""
        machine, state = self.ruleset.machine, self.state.copy()
        entry = machine.voiding if self.ending == "void" else machine.scoring
        if self.offence is None:
            return _run(self.ruleset, state, entry)
        ending, gains = self._penalise(state, self.offence)
        entry = {"void": machine.voiding, "score": machine.ending}.get(ending, entry)
        return _run(self.ruleset, state, entry).with_points(gains)

    def penalty_points(self) -> list[int]:
        """What the offence brings each team, if there is one."""
        return self._penalise(self.state.copy(), self.offence)[1] if self.offence else []

    def _penalise(self, state: list[int], offence: Offence) -> tuple[Reason, list[int]]:
        """Runs the penalty's steps on the state. Gives how they end, and each team's points."""
        penalty, gains = offence.penalty, [0] * self.ruleset.table.teams
        ending = self.ruleset.runner(penalty.body, penalty, "offender")(state, offence.offender)
        evaluator, known = Evaluator(self.ruleset, state), {"offender": offence.offender}
        for member in evaluator.members(penalty.each.domain, penalty, known):
            variables = {**known, penalty.each.variable: member}
            team = evaluator.number(penalty.recipient, penalty, variables)
            gains[team] += evaluator.number(penalty.value, penalty, variables)
        return ending, gains


def _run(ruleset: CompiledRuleset, state: list[int], entry: int) -> Result:
    log: list[Entry] = []
    stop = ruleset.interpreter.run(state, log, entry)
    events = list(map(ruleset.visibility(None).event, log))
    return Result(ruleset, events, state, stop == Stop("match over"))


def _may_end_the_deal(question: p.Question) -> bool:
    return any(isinstance(it, s.EndDeal) for it in s.walk(question.body))


def _asks_about_a_void_deal(question: p.Question) -> bool:
    """Once a deal is void, the only questions left are those whose `when` looks at that."""
    inside = question.when.walk() if question.when else ()
    return any(isinstance(it, e.StateValue) and it.name == "deal is void" for it in inside)


def _unanswered(ruleset: CompiledRuleset, state: list[int]) -> Outcome:
    """Every card lies in the stock, from where an answer may put it on a place."""
    ruleset.interpreter.lay_out(state, members(ruleset.table.deck))
    state[ruleset.machine.layout["stock"]] = ruleset.table.deck
    return Outcome(ruleset, state, state)

"""Estimates the work of one move, and refuses rules whose moves would take too long."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import prod

from attrs import astuple, evolve, frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.expression_steps import ExpressionSteps
from tarneeb_dsl.diagnostics import Diagnostic, Span
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING, RuleModel

_STEPS_OF_A_ROUND = 8
"""What a loop spends on its own count and jump."""


@frozen
class MoveCost:
    """The steps of the costliest move, with its advice and displays, and where most of them go."""

    steps: int
    costliest: Span | None


@with_deep_recursion
def move_cost(model: RuleModel, *, at_worst: bool = False, with_advice: bool = True) -> MoveCost:
    """As it is likely to be, or at worst, for rules that may have been written to do harm."""
    return _Estimator(model, at_worst, with_advice).move_cost()


def require_affordable(
    model: RuleModel,
    budget: int = limits.MOVE_STEPS,
    *,
    at_worst: bool = False,
    use: str = "play",
    with_advice: bool = True,
) -> None:
    """Raises `RulesError`, naming the place, if a move could take more steps than `budget`."""
    cost = move_cost(model, at_worst=at_worst, with_advice=with_advice)
    if cost.steps > budget:
        problem = (
            f"this makes the rules too costly to {use}: a move could take {cost.steps:,} steps, "
            f"and the limit is {budget:,}"
        )
        hint = "Go through smaller sets, or keep a running value in `state`."
        raise RulesError([Diagnostic(problem, cost.costliest, hint)])


def require_searchable(model: RuleModel) -> None:
    """The budget for tens of thousands of moves. Few of those ask the advice, so it is left out."""
    require_affordable(model, limits.SEARCHED_MOVE_STEPS, use="search", with_advice=False)


def require_affordable_from_a_stranger(model: RuleModel) -> None:
    """The stricter budgets, for rules that are to run on a machine that others share.

    The advice is left out: only bots ask it, and a server times them as they think.
    """
    likely, worst = limits.STRANGERS_MOVE_STEPS, limits.STRANGERS_WORST_MOVE_STEPS
    require_affordable(model, likely, use="host", with_advice=False)
    require_affordable(model, worst, at_worst=True, use="host", with_advice=False)


@frozen
class _Work:
    """The work of some statements.

    `steps` are those that a loop round them repeats, and `one_round` the same if each loop inside
    went round once. `decision` is the costliest `ask` with its move, which ends any loop's run.
    `heaviest` are the steps of the largest piece, which stands at `span`.
    """

    steps: int = 0
    one_round: int = 0
    decision: int = 0
    may_ask: bool = False
    always_asks: bool = False
    heaviest: int = 0
    span: Span | None = None

    @staticmethod
    def of(steps: int, span: Span) -> _Work:
        return _Work(steps, steps, heaviest=steps, span=span)

    @staticmethod
    def together(pieces: Iterable[_Work]) -> _Work:
        listed = [_Work(), *pieces]
        largest = max(listed, key=lambda it: it.heaviest)
        return _Work(
            sum(it.steps for it in listed),
            sum(it.one_round for it in listed),
            max(it.decision for it in listed),
            any(it.may_ask for it in listed),
            any(it.always_asks for it in listed),
            largest.heaviest,
            largest.span,
        )

    def maybe(self) -> _Work:
        return evolve(self, always_asks=False)


class _Estimator:
    """Walks the rules as the lowerer does, but each phase and move only once."""

    def __init__(self, model: RuleModel, at_worst: bool, with_advice: bool) -> None:
        self._judges = (*model.rules, *(model.advice if with_advice else ()))
        self._model, self._at_worst = model, at_worst
        self._steps = ExpressionSteps(model, at_worst=at_worst)
        self._phases: dict[str, _Work] = {}
        self._moves: dict[str, _Work] = {}

    def move_cost(self) -> MoveCost:
        """One move can end a deal and begin the next, so all the work between asks counts."""
        model = self._model
        whole = _Work.together(
            [
                *map(self._phase, (AT_START, EACH_DEAL, SCORING, VOIDING)),
                *map(self._score, model.scores),
                *(self._routine(it) for it in model.invariants if it.side is None),
                *(self._figure(it) for it in model.figures if it.kind != "odds"),
                self._values(model.hand_size, model.winners, model.next_dealer),
            ]
        )
        return MoveCost(whole.steps + whole.decision, whole.span)

    def _values(self, *expressions: e.Expression | None) -> _Work:
        return _Work.together(_Work.of(self._steps.of(it), it.span) for it in expressions if it)

    def _looped(self, body: _Work, rounds: int, span: Span) -> _Work:
        if body.always_asks or (body.may_ask and not self._at_worst):
            return body.maybe()
        # The engines stop a move whose loops together go round too often.
        one_round = body.one_round + _STEPS_OF_A_ROUND
        steps = min((body.steps + _STEPS_OF_A_ROUND) * rounds, one_round * limits.STEPS_PER_MOVE)
        looped = evolve(body.maybe(), steps=steps, one_round=one_round)
        return evolve(looped, heaviest=steps, span=span) if steps > 2 * body.heaviest else looped

    def _for_each(self, each: p.Each | None, body: _Work) -> _Work:
        if each is None:
            return body
        looped = self._looped(body, self._steps.size(each.domain), each.domain.span)
        return _Work.together([self._values(each.domain), looped])

    def _score(self, score: p.Score) -> _Work:
        cases = (
            it for case in (*score.cases, *score.adjustments) for it in (case.when, case.value)
        )
        return self._for_each(score.each, self._values(score.when, score.recipient, *cases))

    def _figure(self, figure: p.Figure) -> _Work:
        return self._for_each(figure.each, self._values(figure.when, figure.value, figure.by))

    def _hooks(self, step: str) -> Iterator[_Work]:
        for side in ("before", "after"):
            yield from map(self._routine, self._model.hooks.get((side, step), ()))

    def _routine(self, routine: p.Routine) -> _Work:
        body = self._phase(routine.name) if routine.kind == "phase" else self._block(routine.body)
        values = self._values(routine.when, routine.value, *routine.placeholders)
        work = _Work.together([values, body.maybe() if routine.when else body])
        return self._for_each(routine.each, work)

    def _phase(self, name: str) -> _Work:
        if name not in self._phases:
            phase = self._model.phases.get(name)
            body = self._block(phase.body if phase else ())
            self._phases[name] = _Work.together([body, *self._hooks(name)])
        return self._phases[name]

    def _block(self, block: s.Block) -> _Work:
        return _Work.together(map(self._statement, block))

    def _statement(self, statement: s.Statement) -> _Work:
        fields = astuple(statement, recurse=False)
        flat = [it for field in fields for it in (field if isinstance(field, tuple) else [field])]
        values = self._values(*(it for it in flat if isinstance(it, e.Expression)))
        inner = self._block(tuple(it for it in flat if isinstance(it, s.Statement)))
        span, seats = statement.span, self._model.table.seats
        match statement:
            case s.RunPhase():
                return self._phase(statement.name)
            case s.Ask():
                return _Work.together([values, self._decision(statement)])
            case s.ForEach():
                body = _Work.together([self._values(statement.condition), inner])
                each = p.Each(statement.variable, statement.domain)
                return self._for_each(each, body.maybe() if statement.condition else body)
            case s.RepeatTimes():
                looped = self._looped(inner, self._steps.count(statement.count), span)
                return _Work.together([values, looped])
            case s.RepeatUntil():
                body = _Work.together([values, inner])
                return self._looped(body, self._steps.unknown_count, span)
            case s.Turns():
                body = _Work.together([values, inner.maybe() if statement.where else inner])
                rounds = seats if statement.once else self._steps.unknown_count
                return self._looped(body, rounds, span)
            case s.Deal():
                return self._looped(values, seats, span)
        return _Work.together([_Work.of(1, span), values, inner.maybe()])

    def _decision(self, ask: s.Ask) -> _Work:
        work = _Work.together(map(self._move, ask.moves))
        decision = work.steps + work.decision
        return _Work(0, 0, decision, True, True, work.heaviest, work.span)

    def _move(self, name: str) -> _Work:
        """Its rules and advice judge each choice, and then one choice is made."""
        if name not in self._moves:
            move = self._model.moves[name]
            choices = prod(map(self._choices, move.arguments))
            judging = [
                self._judging(rule, move, choices) for rule in self._judges if name in rule.moves
            ]
            domains = self._values(*(argument.domain for argument in move.arguments))
            made = [self._block(move.body), *self._hooks(name)]
            self._moves[name] = _Work.together([domains, *judging, *made])
        return self._moves[name]

    def _choices(self, argument: p.Argument) -> int:
        if argument.type.base == "int" or self._at_worst:
            return len(argument.values)
        return self._steps.size(argument.domain)

    def _judging(self, rule: p.Rule, move: p.Move, choices: int) -> _Work:
        """The optimiser works out only once a rule that does not look at the choice."""
        arguments = {argument.name for argument in move.arguments}
        parts = [it for whole in (rule.when, rule.value) if whole for it in whole.walk()]
        looks = any(isinstance(it, e.Variable) and it.name in arguments for it in parts)
        times = choices if looks or self._at_worst or rule.kind == "advice" else 1
        return _Work.of(self._steps.of(rule.when, rule.value) * times, rule.name_span)

"""Runs the steps that keep a count on trial values, since they can be written in many ways."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import PossibleValues, sole
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.types import BOOL, INT, SEAT, TEAM
from tarneeb_dsl.words.implication import are_opponents
from tarneeb_dsl.words.pieces import CannotPhrase, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import rebuilt, shape

HIGHEST_TRIED = 50
_MOST_TESTS = 3


class TrialSteps:
    """The steps of a routine that concern a count. They may turn on a few `tests` of other things.

    `owner` is whose count they keep: a variable, or a role. The methods raise `CannotPhrase` if the
    steps are of any other shape.
    """

    def __init__(self, routine: p.Routine, state: p.State, model: RuleModel) -> None:
        self._name, self._values = state.name, PossibleValues(model)
        own = tuple(it for it in routine.body if self._uses([it]))
        own = self._for_each_team(own, model) or tuple(map(_through_every_seat, own))
        self._block = (s.If(routine.span, routine.when, own, ()),) if routine.when else own
        self.tests = list({shape(it): it for it in self._tests()}.values())
        uses = self._uses(self._block)
        assigned = {it.target.name for it in s.walk(routine.body) if isinstance(it, s.Assign)}
        fixed = (it for it in _inside(self._block) if isinstance(it, e.Constant) and it.type == INT)
        if (
            len(set(map(shape, uses))) > 1
            or len(self.tests) > _MOST_TESTS
            or assigned & state_read(model.defines, self.tests)
            or any(abs(it.value) >= HIGHEST_TRIED - 1 for it in fixed)
        ):
            raise CannotPhrase
        self.owner = _owner(uses[0])

    def run(self, old: int, truths: Sequence[bool]) -> dict[str, int]:
        """The new count, and any other state that is set, if the tests have these truths."""
        values = {self._name: old}
        self._run(self._block, values, dict(zip(map(shape, self.tests), truths, strict=True)))
        return values

    def _run(self, block: s.Block, values: dict[str, int], truths: dict[object, bool]) -> None:
        def value(expression: e.Expression) -> int:
            return self._value(expression, values[self._name], truths)

        for step in block:
            match step:
                case s.Assign(announced=False):
                    values[step.target.name] = value(step.value)
                case s.If():
                    branch = step.body if value(step.condition) else step.otherwise
                    self._run(branch, values, truths)
                case s.ForEach(domain=e.Constant(name="seats" | "teams")) if (
                    self.owner and is_variable(self.owner, step.variable)
                ):
                    if not step.condition or value(step.condition):
                        self._run(step.body, values, truths)
                case _:
                    raise CannotPhrase

    def _value(self, expression: e.Expression, count: int, truths: dict[object, bool]) -> int:
        def known(it: e.Expression) -> e.Expression:
            if self._is_count(it):
                return e.Constant(it.type, it.span, count)
            if it.type == BOOL and shape(it) in truths:
                return e.Constant(BOOL, it.span, int(truths[shape(it)]))
            return rebuilt(it, known)

        if (value := sole(self._values.of(known(expression), {}))) is None:
            raise CannotPhrase
        return value

    def _is_count(self, expression: e.Expression) -> bool:
        return isinstance(expression, e.StateValue) and expression.name == self._name

    def _uses(self, block: Sequence[s.Statement]) -> list[e.Expression]:
        return list(filter(self._is_count, _inside(block)))

    def _tests(self) -> Iterator[e.Expression]:
        """The largest conditions that do not read the count, without any `not` before them."""
        waiting = [
            it
            for step in s.walk(self._block)
            for it in step.expressions
            if not (isinstance(step, s.Assign) and it is step.target)
        ]
        for it in waiting:
            is_denial = isinstance(it, e.Apply) and it.name == "not"
            if it.type != BOOL or is_denial or any(map(self._is_count, it.walk())):
                waiting += it.children
            elif not isinstance(it, e.Constant):
                yield it

    def _for_each_team(self, block: s.Block, model: RuleModel) -> s.Block | None:
        """Steps for one side and steps for the other, as one loop through the two teams."""
        owners = [{shape(x): x for it in self._uses([step]) for x in it.children} for step in block]
        roles = list({key: it for found in owners for key, it in found.items()}.values())
        if model.table.teams != 2 or len(roles) != 2 or any(len(it) != 1 for it in owners):
            return None
        if roles[0].type != TEAM or not are_opponents(roles[0], roles[1], model.defines):
            return None
        # The side whose count can go up is the one to name.
        rising = [step for step in block if len(self._uses([step])) > 1] or list(block)
        role = self._uses(rising)[0].children[0]
        team = e.Variable(TEAM, role.span, "each team")

        def for_that_team(it: e.Expression) -> e.Expression:
            if isinstance(it, e.StateValue) and self._is_count(it):
                return evolve(it, index=team)
            return rebuilt(it, for_that_team)

        def changed(step: s.Statement) -> s.Statement:
            step = rebuilt(step, for_that_team)
            if isinstance(step, s.If):
                body, otherwise = (tuple(map(changed, it)) for it in (step.body, step.otherwise))
                return evolve(step, body=body, otherwise=otherwise)
            return step

        theirs = [it for it, found in zip(block, owners, strict=True) if shape(role) in found]
        branches = (theirs, [it for it in block if it not in theirs])
        yes, no = (tuple(map(changed, it)) for it in branches)
        choice = s.If(role.span, e.Apply(BOOL, role.span, "==", (team, role)), yes, no)
        teams = e.Constant(TEAM.set, role.span, 0, "teams")
        return (s.ForEach(role.span, team.name, teams, None, (choice,)),)


def _through_every_seat(step: s.Statement) -> s.Statement:
    """`for s in some` is `for s in seats where s in some`."""
    match step:
        case s.ForEach(domain=e.Call() as some, condition=None) if some.type == SEAT.set:
            is_one = e.Apply(
                BOOL, step.span, "in", (e.Variable(SEAT, step.span, step.variable), some)
            )
            return evolve(
                step, domain=e.Constant(some.type, step.span, 0, "seats"), condition=is_one
            )
    return step


def _inside(block: Sequence[s.Statement]) -> list[e.Expression]:
    return [x for step in s.walk(list(block)) for it in step.expressions for x in it.walk()]


def _owner(use: e.Expression) -> e.Expression | None:
    """A variable, or a role that is of the very type of the index."""
    if not use.children:
        return None
    owner = unwrapped(use.children[0])
    if owner.children or isinstance(owner, e.Constant) or owner.type != use.children[0].type:
        raise CannotPhrase
    return owner

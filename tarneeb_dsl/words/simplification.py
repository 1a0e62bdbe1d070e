"""Rewrites expressions into the plainest form to put into words. Their values do not change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import FALSE, Known, PossibleValues, sole
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, CARD_SET, INT, SUIT, TEAM
from tarneeb_dsl.words.implication import opened, without_implied
from tarneeb_dsl.words.pieces import CannotPhrase, is_variable, mentions, unwrapped
from tarneeb_dsl.words.rewriting import MIRRORED, negated, rebuilt, replaced, shape, substituted
from tarneeb_dsl.words.subjects import setters_of

_MOST_NODES = 3000


class Simplifier:
    """Folds what is fixed before play, and writes out the defines that `is_written_out` picks."""

    def __init__(self, model: RuleModel, is_written_out: Callable[[p.Define], bool]) -> None:
        self._model, self._is_written_out = model, is_written_out
        self.values, self._numbers = PossibleValues(model), count()
        self.written_out: dict[p.Define, None] = {}
        bodies = (it.body for it in model.parts if isinstance(it, p.Routine | p.Move))
        endings = (it for body in bodies for it in s.walk(body) if isinstance(it, s.EndDeal))
        self._known: Known = {} if any(it.void for it in endings) else {("deal is void", 0): FALSE}

    def tests(self, *conditions: e.Expression | None) -> list[e.Expression]:
        """The separate tests in some conditions, without any that the others imply."""
        whole = (self.expression(it) for it in conditions if it)
        found = {shape(it): it for test in whole for it in operands_of(test, "and")}
        tests = [it for it in found.values() if not (isinstance(it, e.Constant) and it.value)]
        tests = [_with_known_number(self._as_the_other_team(it, tests), tests) for it in tests]
        tests = [_with_known_suit(it, tests) for it in tests]
        tests = [it for it in tests if not self._follows_from_its_setter(it, tests)]
        return without_implied(tests, self._model.defines)

    def _follows_from_its_setter(self, test: e.Expression, given: list[e.Expression]) -> bool:
        """`x exists` goes without saying beside `y == …`, if whatever sets `y` also sets `x`."""
        match test:
            case e.Apply(name="exists", operands=(e.StateValue(index=None) as wanted,)):
                equal = (it for it in given if isinstance(it, e.Apply) and it.name == "==")
                sides = (x for it in equal for x in it.operands if isinstance(x, e.StateValue))
                setters = setters_of({wanted.name}, self._model)
                return any(
                    it.type.optional and it.name != wanted.name
                    for it in sides
                    if setters and setters_of({it.name}, self._model) == setters
                    if all(_always_sets(part, wanted.name) for part in setters)
                )
        return False

    def _as_the_other_team(self, test: e.Expression, given: list[e.Expression]) -> e.Expression:
        """Of two teams, one that is not `x` is `other(x)`, if `x` is given to exist."""

        def is_there(team: e.Expression) -> bool:
            exists = shape(e.Apply(BOOL, test.span, "exists", (team,)))
            return not team.type.optional or exists in map(shape, given)

        match test:
            case e.Apply(name="!=", operands=(e.Variable() | e.StateValue() as team, rival)):
                are_two = self._model.table.teams == 2 and team.type.base == "team"
                is_a_role = isinstance(rival, e.Call) and (
                    rival.type.optional or team.type.optional
                )
                if are_two and is_a_role and is_there(team) and is_there(rival):
                    other = e.Apply(TEAM, test.span, "other", (rival,))
                    return evolve(test, name="==", operands=(team, other))
        return test

    def block(self, block: s.Block, named: Mapping[str, e.Expression] = {}) -> s.Block:
        """The steps simplified. A `let` is written out if nothing that it reads can change."""
        steps: list[s.Statement] = []
        for at, statement in enumerate(block):
            step = rebuilt(statement, lambda it, n=named: self.expression(substituted(it, n)))  # type: ignore[misc]
            if isinstance(statement, s.Assign) and isinstance(step, s.Assign):
                target = rebuilt(step.target, self.expression)
                steps.append(_plainer_assignment(evolve(step, target=target)))
                continue
            if isinstance(step, s.Let) and not _is_outdated(step, block[at + 1 :]):
                named = {**named, step.name: step.value}
                continue
            inner: dict[str, Any] = {
                it: self.block(getattr(step, it), named)
                for it in ("body", "otherwise")
                if hasattr(step, it)
            }
            steps.append(evolve(step, **inner))
        return tuple(steps)

    def expression(self, expression: e.Expression) -> e.Expression:
        """The plainest equal expression. Raises `CannotPhrase` if it grows too large."""
        if (number := next(self._numbers)) > _MOST_NODES:
            raise CannotPhrase
        expression = unwrapped(expression)
        if isinstance(expression, e.Constant):
            return expression
        if isinstance(expression, e.Gather):  # A name of its own, so that nothing captures it.
            name = f"{expression.variable}.{number}"
            own = {
                expression.variable: e.Variable(expression.domain.type.one, expression.span, name)
            }
            inside = rebuilt(expression, lambda it: substituted(it, own))
            expression = evolve(inside, variable=name, domain=expression.domain)
        if expression.type.base in ("int", "bool", "card") and not isinstance(expression, e.Range):
            value = sole(self.values.of(expression, self._known))
            if value is not None:
                return e.Constant(expression.type, expression.span, value)
        expression = rebuilt(expression, self.expression)
        if isinstance(expression, e.Call):
            define = self._model.defines[expression.name]
            if self._is_written_out(define):
                self.written_out[define] = None
                names = (name for name, _ in define.parameters)
                given = dict(zip(names, expression.operands, strict=True))
                return self.expression(substituted(self.expression(with_cases(define)), given))
        if isinstance(expression, e.Gather):
            return _plainer_gather(expression)
        if not isinstance(expression, e.Apply):
            return expression
        if expression.name in ("==", "!="):
            left, right = expression.operands
            if alone := self._alone_at_the_top(left, right) or self._alone_at_the_top(right, left):
                return alone if expression.name == "==" else negated(alone)
        return _plainer(self._with_gap_opened(expression))

    def _alone_at_the_top(self, who: e.Expression, sole: e.Expression) -> e.Expression | None:
        """To be `only(best(s in seats by key))` is to have more of the key than all the others."""
        match sole:
            case e.Apply(name="only", operands=(e.Gather(how="best", values=(key,)) as best,)):
                is_of_all = getattr(best.domain, "name", "") in ("seats", "teams")
            case _:
                return None
        assert isinstance(best, e.Gather)
        if not is_of_all or best.condition or who.type != best.domain.type.one or key.type != INT:
            return None
        sign = ">"
        if isinstance(key, e.Apply) and key.name == "negate":
            sign, key = "<", key.operands[0]
        ahead = e.Apply(BOOL, sole.span, sign, (substituted(key, {best.variable: who}), key))
        if who.type == TEAM and self._model.table.teams == 2:
            return substituted(ahead, {best.variable: e.Apply(TEAM, sole.span, "other", (who,))})
        others = e.Apply(best.domain.type, sole.span, "without", (best.domain, who))
        return evolve(best, type=BOOL, how="all", domain=others, values=(ahead,))

    def _with_gap_opened(self, use: e.Apply) -> e.Apply:
        """That the gap between two numbers is 0 is better said of the two numbers."""
        match use.operands:
            case (e.Call() as gap, e.Constant(value=0) as zero) if use.name in MIRRORED:
                inside = opened(gap, self._model.defines)
                if isinstance(inside, e.Apply) and inside.name == "abs":
                    return evolve(use, operands=(self.expression(inside), zero))
        return use


def with_cases(define: p.Define) -> e.Expression:
    """The value of a define as one expression, with an overriding case before its rival."""
    value, waiting = define.value, list(define.cases)
    while waiting:
        overrides = (it for it in waiting if not any(x.name in it.overrides for x in waiting))
        waiting.remove(case := next(overrides, waiting[0]))
        test = case.when or e.Constant(BOOL, case.span, 1)
        value = e.Apply(define.type, case.span, "if", (test, case.value, value))
    return value


def _with_known_number(test: e.Expression, given: list[e.Expression]) -> e.Expression:
    """Beside `b == 0`, `a == b` is `a == 0`."""
    if not (isinstance(test, e.Apply) and test.name in MIRRORED):
        return test
    left, right = test.operands
    for fact in given:
        match fact:
            case e.Apply(name="==", operands=(e.Call() | e.StateValue() as it, e.Constant() as n)):
                if fact is not test and it.type == INT and shape(it) == shape(right):
                    return evolve(test, operands=(left, n))
    return test


def _always_sets(part: p.Part, name: str) -> bool:
    """Whether its steps are only assignments, and give some state a value that exists."""
    steps = getattr(part, "body", ())
    own = [it for it in steps if isinstance(it, s.Assign) and it.target.name == name]
    is_straight = all(isinstance(it, s.Assign) for it in steps)
    return is_straight and all(isinstance(unwrapped(it.value), e.Variable) for it in own)


def _with_known_suit(test: e.Expression, given: list[e.Expression]) -> e.Expression:
    """Beside `c.suit == trump`, the ace of `c.suit` is the ace of trumps."""
    for fact in given:
        match fact:
            case e.Apply(name="==", operands=(e.Apply(name="suit") as own, e.StateValue() as suit)):
                if fact is not test:
                    test = replaced(test, own, suit)
    return test


def _plainer(use: e.Apply) -> e.Expression:
    match use.name, use.operands:
        case "not", (test,):
            return negated(test)
        case "if", (e.Constant(value=holds), yes, no):
            return yes if holds else no
        case "if", (test, yes, no) if use.type == BOOL:
            ways = [
                _plainer(e.Apply(BOOL, use.span, "and", it))
                for it in ((test, yes), (negated(test), no))
            ]
            return _plainer(e.Apply(BOOL, use.span, "or", tuple(ways)))
        case ("and" | "or", (e.Constant() as fixed, other) | (other, e.Constant() as fixed)):
            return other if bool(fixed.value) == (use.name == "and") else fixed
        case ("==" | "!=", (test, e.Constant() as fixed)) if test.type == BOOL:
            return test if bool(fixed.value) == (use.name == "==") else negated(test)
        case "==", (who, e.Apply(name="if", operands=(test, some, e.Constant() as none))) if (
            none.value == NONE and none.type.base != "int" and not who.type.optional
        ):
            return e.Apply(BOOL, use.span, "and", (test, evolve(use, operands=(who, some))))
        case sign, (e.Constant() as fixed, other) if sign in MIRRORED:
            mirrored = evolve(use, name=MIRRORED[sign], operands=(other, fixed))
            return mirrored if isinstance(other, e.Constant) else _plainer(mirrored)
        case sign, (e.Apply(name="-", operands=sides), e.Constant(value=0)) if sign in MIRRORED:
            return _plainer(evolve(use, operands=sides))
        case "<" | "<=" as sign, (e.Apply(name="-") as gap, e.Constant() as limit) if (
            limit.value < 0
        ):
            turned = evolve(gap, operands=gap.operands[::-1])
            return e.Apply(
                BOOL, use.span, MIRRORED[sign], (turned, evolve(limit, value=-limit.value))
            )
        case "==" | "<=" | "!=" | ">", (e.Apply(name="abs") as size, e.Constant(value=0) as zero):
            sign = "==" if use.name in ("==", "<=") else "!="
            return _plainer(evolve(use, name=sign, operands=(size.children[0], zero)))
        case sign, (e.Gather(how="max" | "min") as most, e.Constant() as limit) if (
            sign in ("<", "<=", ">", ">=") and isinstance(most.domain, e.Constant)
        ) and not most.condition:
            how: e.Gathering = "any" if (">" in sign) == (most.how == "max") else "all"
            each = _plainer(evolve(use, operands=(most.values[0], limit)))
            return evolve(most, type=BOOL, how=how, values=(each,))
        case "union", (
            e.StateValue(index=e.Expression() as seat) as pile,
            e.StateValue(index=e.Apply(name="partner", operands=(same,))) as other,
        ) if pile.name == other.name and shape(seat) == shape(same):
            return evolve(pile, index=e.Apply(TEAM, use.span, "team", (seat,)))
        case "in", (e.Variable(type=type), e.Constant(name="suits")) if (
            not type.optional and type.symbols <= SUIT.symbols
        ):
            return e.Constant(BOOL, use.span, 1)
        case ("other" | "negate", (e.Apply() as inner,)) if inner.name == use.name:
            return inner.operands[0]
        case "or", (
            e.Apply(name="==" | "in", operands=(subject, e.Constant() as one)),
            e.Apply(name="==", operands=(same, e.Constant() as other)),
        ) if subject.type.base in ("symbol", "card") and shape(subject) == shape(same):
            if min(one.value, other.value) >= 0 and not subject.type.many:
                mask = (one.value if one.type.many else 1 << one.value) | 1 << other.value
                among = e.Constant(subject.type.set, use.span, mask)
                return e.Apply(BOOL, use.span, "in", (subject, among))
        case "+", (e.Apply(name="count") as one, e.Apply(name="count") as other) if (
            together := _counted_together(one, other)
        ):
            return together
        case ("+", (e.Constant(value=0), other) | (other, e.Constant(value=0))):
            return other
        case ("*", (e.Constant(value=1), other) | (other, e.Constant(value=1))):
            return other
        case "*", (e.Constant() as rate, e.Apply(name="min") as capped) if rate.value > 0:
            count, cap = sorted(capped.operands, key=lambda it: isinstance(it, e.Constant))
            if isinstance(cap, e.Constant):
                top = e.Constant(INT, cap.span, rate.value * cap.value)
                return evolve(capped, operands=(evolve(use, operands=(rate, count)), top))
        case "*", (other, e.Constant() as fixed) if not isinstance(other, e.Constant):
            return _plainer(evolve(use, operands=(fixed, other)))
    return use


def _counted_together(one: e.Expression, other: e.Expression) -> e.Expression | None:
    """The spades in a hand plus those in another place are the spades in the two together."""
    first, second = (
        next((x for x in it.walk() if isinstance(x, e.StateValue) and x.type == CARD_SET), None)
        for it in (one, other)
    )
    if (
        not (first and second)
        or first.name == second.name
        or "hand" not in (first.name, second.name)
    ):
        return None
    is_alike = shape(replaced(one, first, second)) == shape(other)
    both = e.Apply(CARD_SET, one.span, "union", (first, second))
    return replaced(one, first, both) if is_alike else None


def _plainer_assignment(assign: s.Assign) -> s.Statement:
    """`x = x + 1` is `x += 1`, and a value that is chosen or limited is set under an `if`."""
    target, value = assign.target, assign.value
    if assign.announced or not isinstance(value, e.Apply):
        return assign
    if value.name == "if":
        test, *results = value.operands
        yes, no = (_plainer_assignment(evolve(assign, value=it)) for it in results)
        if shape(results[0]) == shape(target):
            return s.If(assign.span, negated(test), (no,), ())
        is_unchanged = shape(results[1]) == shape(target)
        return s.If(assign.span, test, (yes,), () if is_unchanged else (no,))
    others = [it for it in value.operands if shape(it) != shape(target)]
    if value.name in ("min", "max") and len(others) == 1:
        test = e.Apply(BOOL, value.span, "<" if value.name == "max" else ">", (target, others[0]))
        return s.If(assign.span, test, (evolve(assign, value=others[0]),), ())
    if value.name in ("+", "-") and shape(value.operands[0]) == shape(target):
        return evolve(assign, sign=f"{value.name}=")
    return assign


def _plainer_gather(gather: e.Gather) -> e.Expression:
    """The piles of a team's players are said as one pile, with the team for its index."""
    tests = [it for it in (gather.condition, *gather.values) if it]
    match gather.how, tests:
        case "any", [e.Apply(name="in", operands=(card, e.StateValue() as pile)) as test]:
            is_theirs = pile.index and is_variable(pile.index, gather.variable)
            if is_theirs and gather.domain.type == TEAM and not mentions(card, gather.variable):
                return evolve(test, operands=(card, evolve(pile, index=gather.domain)))
        case "count", [e.Apply(name="in", operands=(card, e.StateValue() as pile))]:
            is_fixed = isinstance(gather.domain, e.Constant) and gather.domain.type == CARD_SET
            if is_fixed and is_variable(card, gather.variable):
                common = e.Apply(CARD_SET, gather.span, "common", (pile, gather.domain))
                return e.Apply(INT, gather.span, "count", (common,))
    return gather


def _is_outdated(let: s.Let, later: s.Block) -> bool:
    """Whether a later step uses the name after an earlier one has changed what it reads."""
    read = {it.name for it in let.value.walk() if isinstance(it, e.StateValue)}
    is_changed = False
    for step in s.walk(later):
        if is_changed and any(mentions(it, let.name) for it in step.expressions):
            return True
        moves_cards = isinstance(step, s.Put | s.Deal | s.Ask | s.RunPhase)
        is_changed |= moves_cards or (isinstance(step, s.Assign) and step.target.name in read)
    return False

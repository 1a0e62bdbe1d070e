"""Rewrites expressions into the plainest form to put into words. Their values do not change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import FALSE, Known, PossibleValues, sole
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL
from tarneeb_dsl.words.implication import without_implied
from tarneeb_dsl.words.pieces import CannotPhrase, mentions, unwrapped
from tarneeb_dsl.words.rewriting import MIRRORED, negated, rebuilt, shape, substituted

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
        return without_implied(tests, self._model.defines)

    def block(self, block: s.Block, named: Mapping[str, e.Expression] = {}) -> s.Block:
        """The steps simplified. A `let` is written out if nothing that it reads can change."""
        steps: list[s.Statement] = []
        for at, statement in enumerate(block):
            step = rebuilt(statement, lambda it, n=named: self.expression(substituted(it, n)))  # type: ignore[misc]
            if isinstance(statement, s.Assign) and isinstance(step, s.Assign):
                step = evolve(step, target=rebuilt(step.target, self.expression))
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
        return _plainer(expression) if isinstance(expression, e.Apply) else expression


def with_cases(define: p.Define) -> e.Expression:
    """The value of a define as one expression, with an overriding case before its rival."""
    value, waiting = define.value, list(define.cases)
    while waiting:
        overrides = (it for it in waiting if not any(x.name in it.overrides for x in waiting))
        waiting.remove(case := next(overrides, waiting[0]))
        test = case.when or e.Constant(BOOL, case.span, 1)
        value = e.Apply(define.type, case.span, "if", (test, case.value, value))
    return value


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
        case sign, (e.Constant() as fixed, other) if sign in MIRRORED:
            mirrored = evolve(use, name=MIRRORED[sign], operands=(other, fixed))
            return mirrored if isinstance(other, e.Constant) else _plainer(mirrored)
        case sign, (e.Apply(name="-", operands=sides), e.Constant(value=0)) if sign in MIRRORED:
            return _plainer(evolve(use, operands=sides))
        case "==" | "<=" | "!=" | ">", (e.Apply(name="abs") as size, e.Constant(value=0) as zero):
            sign = "==" if use.name in ("==", "<=") else "!="
            return _plainer(evolve(use, name=sign, operands=(size.children[0], zero)))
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
        case ("+", (e.Constant(value=0), other) | (other, e.Constant(value=0))):
            return other
        case ("*", (e.Constant(value=1), other) | (other, e.Constant(value=1))):
            return other
        case "*", (other, e.Constant() as fixed):
            return evolve(use, operands=(fixed, other))
    return use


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

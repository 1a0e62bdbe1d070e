"""Writes out the sum that gave a score, such as `10 × 7 + 1 = 71`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from tarneeb_dsl.compiler.possible_values import TRUE, Known, PossibleValues, Variables, one, sole
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.unasked_state import known_from
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.pieces import unwrapped

_SIGNS = {"+": "+", "-": "−", "*": "×"}
_MOST_NUMBERS = 6


class _Unknown(Exception):
    """The value cannot be worked out here."""


@frozen
class _Sum:
    """Some arithmetic in figures. `sign` is its last operation, and empty for a plain number."""

    text: str
    value: int
    sign: str = ""
    numbers: int = 1


def _number(value: int) -> _Sum:
    return _Sum(str(value), value)


def _combined(sign: str, left: _Sum, right: _Sum) -> _Sum:
    """Adding nothing, or taking something once, goes without saying."""
    value = {"+": left.value + right.value, "-": left.value - right.value}.get(sign)
    value = left.value * right.value if value is None else value
    if (right.value == 1 and not right.sign) if sign == "*" else right.value == 0:
        return left
    if sign != "-" and left.value == (1 if sign == "*" else 0) and not left.sign:
        return right
    if sign == "+" and right.value < 0 and not right.sign:
        sign, right = "-", _number(-right.value)
    is_left_loose = sign == "*" and left.sign in ("+", "-")
    is_right_loose = right.text.startswith("-") or (sign != "+" and right.sign in ("+", "-"))
    first = f"({left.text})" if is_left_loose else left.text
    second = f"({right.text})" if is_right_loose else right.text
    numbers = left.numbers + right.numbers
    whole = _Sum(f"{first} {_SIGNS[sign]} {second}", value, sign, numbers)
    return whole if numbers <= _MOST_NUMBERS else _number(value)


class _Working:
    """Works expressions out in one state."""

    def __init__(self, ruleset: CompiledRuleset, known: Known) -> None:
        self._defines, self._known = ruleset.model.defines, known
        self.values = PossibleValues(ruleset.model)
        quoted = (
            it for part in ruleset.model.parts for line in part.words for it in line.placeholders
        )
        fixed = (inner for it in quoted if it.constant is not None for inner in it.value.walk())
        self._quoted = {it.name for it in fixed if isinstance(it, e.Call)}

    def of(self, expression: e.Expression, variables: Variables, is_whole: bool = True) -> _Sum:
        """A define is opened only if it `is_whole`, and not one figure in a longer sum."""
        value = sole(self.values.of(expression, self._known, variables))
        if value is None:
            raise _Unknown
        match expression := unwrapped(expression):
            case e.Apply(name="+" | "-" | "*" as sign, operands=(left, right)):
                return _combined(sign, *(self.of(it, variables, False) for it in (left, right)))
            case e.Apply(name="if", operands=(test, yes, no)):
                holds = self.values.truth(test, self._known, variables) == TRUE
                return self.of(yes if holds else no, variables, is_whole)
            case e.Apply(name="negate", operands=(inner,)) if (
                size := self.of(inner, variables)
            ).sign:
                text = f"-{size.text}" if size.sign == "*" else f"-({size.text})"
                return _Sum(text, value, "*", size.numbers)
            case e.Gather(how="sum") if value:
                return self._summed(expression, variables)
            case e.Call() if is_whole and not self._defines[expression.name].is_described:
                return self._called(expression, value, variables)
        return _number(value)

    def _summed(self, gather: e.Gather, variables: Variables) -> _Sum:
        """Equal amounts are counted together."""
        amounts = []
        for member in self.values.members(gather.domain, self._known, variables) or ():
            inner = {**variables, gather.variable: one(member)}
            if self.values.truth(gather.condition, self._known, inner) == TRUE:
                amounts.append(self.of(gather.values[0], inner).value if gather.values else member)
        total = _number(0)
        for amount in dict.fromkeys(amounts):
            times = amounts.count(amount) if amount else 0
            each = _combined("*", _number(amount), _number(times)) if times else _number(0)
            total = _combined("+", total, each)
        return total

    def _called(self, call: e.Call, value: int, variables: Variables) -> _Sum:
        """A define that has cases, or whose figures the book states, is given by its value."""
        define = self._defines[call.name]
        if define.cases or define.name in self._quoted or self.values.of(call, {}) is not None:
            return _number(value)
        given = zip(define.parameters, call.operands, strict=True)
        inner = {name: self.values.of(it, self._known, variables) for (name, _), it in given}
        return self.of(define.value, inner)

    def rounds(self, score: p.Score, team: int) -> Iterator[Variables]:
        """The variables with which a score may have gone to this team."""
        each = score.each
        members = self.values.members(each.domain, self._known) if each else None
        for variables in [{each.variable: one(it)} for it in members or ()] if each else [{}]:
            if self.values.of(score.recipient, self._known, variables) == one(team):
                yield variables


@with_deep_recursion
def arithmetic(event: ev.Scored, ruleset: CompiledRuleset, state: Sequence[int]) -> str:
    """What stands before the `=`, in plain digits. It is empty unless it comes to the score."""
    score = next(it for it in ruleset.model.scores if it.name == event.score)
    steps = [it for it in score.cases if it.name == event.case]
    steps += (it for it in score.adjustments if it.name in event.adjustments)
    working = _Working(ruleset, known_from(state, ruleset, ruleset.model.state))
    for variables in working.rounds(score, event.team):
        try:
            *earlier, last = _in_turn(steps, working, variables)
        except _Unknown:
            continue
        if last.value == event.points and last.sign:
            return "; ".join([*(f"{it.text} = {it.value}" for it in earlier if it.sign), last.text])
    return ""


def _in_turn(steps: Sequence[p.Case], working: _Working, variables: Variables) -> Iterator[_Sum]:
    for step in steps:
        yield (worked := working.of(step.value, variables))
        variables = {**variables, "points": one(worked.value)}

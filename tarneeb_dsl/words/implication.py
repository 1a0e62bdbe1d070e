"""Finds conditions that go without saying beside others. It may miss one, but is never wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

from attrs import frozen

from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.words.pieces import unwrapped
from tarneeb_dsl.words.rewriting import negated, shape, substituted

Defines = Mapping[str, p.Define]

_UNIT = "one"
_NEEDING_VALUES = ("+", "-", "*", "abs", "team", "other", "partner", "next", "previous")


@frozen
class _Range:
    """That a sum of `terms`, each with its factor, lies from `low` to `high`, or `is_outside`."""

    terms: dict[object, int]
    low: float
    high: float
    is_outside: bool = False

    def mirrored(self) -> _Range:
        terms = {term: -factor for term, factor in self.terms.items()}
        return _Range(terms, -self.high, -self.low, self.is_outside)

    def implies(self, other: _Range) -> bool:
        other = other if other.terms == self.terms else other.mirrored()
        if other.terms != self.terms or self.is_outside:
            return self == other
        if other.is_outside:
            return self.high < other.low or other.high < self.low
        return other.low <= self.low and self.high <= other.high


def without_implied(tests: Sequence[e.Expression], defines: Defines) -> list[e.Expression]:
    """The tests that are needed. Of two that say the same, the first stays."""
    kept = list(tests)
    for test in reversed(tests):
        others = [it for it in kept if it is not test]
        if is_implied(test, others, defines) or _is_taken_for_granted(test, others, defines):
            kept = others
    return kept


def is_implied(test: e.Expression, given: Sequence[e.Expression], defines: Defines) -> bool:
    """Whether a test holds whenever all those that are given do."""
    wanted = _range(test, defines)
    for fact in (it for whole in given for it in operands_of(opened(whole, defines), "and")):
        known = _range(fact, defines)
        if shape(fact) == shape(test) or (known and wanted and known.implies(wanted)):
            return True
    return False


def opened(expression: e.Expression, defines: Defines) -> e.Expression:
    """The definition in place of a define's name, if it has no cases and binds no variable."""
    expression = unwrapped(expression)
    if isinstance(expression, e.Apply) and expression.name == "not":
        inner = opened(expression.operands[0], defines)
        return (
            opened(negated(inner), defines) if inner is not expression.operands[0] else expression
        )
    if not isinstance(expression, e.Call):
        return expression
    define = defines[expression.name]
    if define.cases or any(isinstance(it, e.Gather) for it in define.value.walk()):
        return expression
    given = dict(zip((name for name, _ in define.parameters), expression.operands, strict=True))
    return opened(substituted(define.value, given), defines)


def _range(test: e.Expression, defines: Defines) -> _Range | None:
    match opened(test, defines):
        case e.Apply(name="<" | "<=" | "==" | "!=" | ">=" | ">" as sign, operands=(left, right)):
            if not all(it.type.base == "int" and not it.type.many for it in (left, right)):
                return None
        case _:
            return None
    terms = _terms(left, defines)
    terms.subtract(_terms(right, defines))
    limit = -terms.pop(_UNIT, 0)
    low = {"<": -inf, "<=": -inf, ">": limit + 1}.get(sign, limit)
    high = {">": inf, ">=": inf, "<": limit - 1}.get(sign, limit)
    return _Range({term: it for term, it in terms.items() if it}, low, high, sign == "!=")


def _terms(number: e.Expression, defines: Defines) -> Counter[object]:
    match number := opened(number, defines):
        case e.Constant() if number.value != NONE:
            return Counter({_UNIT: number.value})
        case e.Apply(name="+" | "-" as sign, operands=(left, right)):
            terms = _terms(left, defines)
            (terms.update if sign == "+" else terms.subtract)(_terms(right, defines))
            return terms
    return Counter({shape(number): 1})


def _is_taken_for_granted(
    test: e.Expression, others: Sequence[e.Expression], defines: Defines
) -> bool:
    """`x exists` goes without saying beside a test that says something of `x`."""
    if not (isinstance(test, e.Apply) and test.name == "exists"):
        return False
    subject = shape(test.operands[0])

    def needs_subject(it: e.Expression) -> bool:
        it = unwrapped(it)
        if shape(it) == subject:
            return True
        if isinstance(it, e.Call) and any(type.optional for _, type in defines[it.name].parameters):
            return False
        is_strict = isinstance(it, e.Call | e.StateValue) or (
            isinstance(it, e.Apply) and it.name in (*_NEEDING_VALUES, "rank", "suit", "of suit")
        )
        return is_strict and any(map(needs_subject, it.children))

    return any(
        any(map(needs_subject, it.operands))
        for it in others
        if isinstance(it, e.Apply) and it.name in ("==", "<", "<=", ">", ">=", "in")
    )

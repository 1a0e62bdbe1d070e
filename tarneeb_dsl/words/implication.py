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
from tarneeb_dsl.words.rewriting import joined, negated, shape, substituted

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
    narrowed = [_without_ruled_out(it, tests, defines) for it in tests]
    kept = [it for test in narrowed for it in operands_of(test, "and")]
    for test in kept[::-1]:
        others = [it for it in kept if it is not test]
        if is_implied(test, others, defines) or _is_taken_for_granted(test, others, defines):
            kept = others
    return kept


def _without_ruled_out(
    test: e.Expression, given: Sequence[e.Expression], defines: Defines
) -> e.Expression:
    """An `or` without the alternatives that the given tests rule out."""

    def is_possible(way: e.Expression) -> bool:
        needs = (way, *operands_of(opened(way, defines), "and"))
        return not any(is_implied(negated(it), given, defines) for it in needs)

    ways = operands_of(test, "or")
    possible = [it for it in ways if is_possible(it)] if len(ways) > 1 else []
    return joined(possible, "or") if 0 < len(possible) < len(ways) else test


def is_implied(test: e.Expression, given: Sequence[e.Expression], defines: Defines) -> bool:
    """Whether a test holds whenever all those that are given do."""
    ways = operands_of(test, "or")
    if len(ways) > 1 and any(is_implied(it, given, defines) for it in ways):
        return True
    wanted = _range(test, defines)
    inside = (it for whole in given for it in operands_of(opened(whole, defines), "and"))
    for fact in (*given, *inside):
        known = _range(fact, defines)
        if shape(fact) == shape(test) or (known and wanted and known.implies(wanted)):
            return True
    return False


def are_equivalent(one: e.Expression, other: e.Expression, defines: Defines) -> bool:
    """Whether each of two tests holds whenever the other does."""
    return is_implied(one, [other], defines) and is_implied(other, [one], defines)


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


def are_opponents(one: e.Expression, other: e.Expression, defines: Defines) -> bool:
    """Whether two players or teams are on opposite sides, at a table of two teams."""
    (first, side), (second, other_side) = _side(one, defines), _side(other, defines)
    return first == second and side != other_side


def _side(who: e.Expression, defines: Defines) -> tuple[object, int]:
    """Someone whom it is reckoned from, and 1 if it is on the other side from them."""
    match who := opened(who, defines):
        case e.Constant():
            return _UNIT, who.value % 2
        case e.Apply(name="team" | "partner" | "other" | "next" | "previous", operands=(inner,)):
            start, side = _side(inner, defines)
            return start, side ^ (who.name not in ("team", "partner"))
    return shape(who), 0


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


def fixed_sum(numbers: Sequence[e.Expression], defines: Defines) -> int | None:
    """What some numbers add up to, if all that varies in them cancels out."""
    terms: Counter[object] = Counter()
    for number in numbers:
        terms.update(_terms(number, defines))
    total = terms.pop(_UNIT, 0)
    return None if any(terms.values()) else total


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
    test = opened(test, defines)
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

    for it in others:
        match it:
            case e.Apply(name="!=", operands=(e.StateValue() as suit, e.StateValue())):
                if suit.type.base == "symbol" and shape(suit) == subject:
                    return True
            case e.Apply(name="not", operands=(e.Apply(name="is empty", operands=(cards,)),)):
                if needs_subject(cards):
                    return True
    return any(
        any(map(needs_subject, it.operands))
        for it in others
        if isinstance(it, e.Apply) and it.name in ("==", "<", "<=", ">", ">=", "in")
    )

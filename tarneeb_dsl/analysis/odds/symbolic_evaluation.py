"""Evaluates a machine expression on a deal whose cards are unknown, which gives a formula."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import gcd

from tarneeb_dsl import limits
from tarneeb_dsl.analysis.odds.cardwise import Cardwise
from tarneeb_dsl.analysis.odds.formulas import FAULT, Number, Term, Terms, Uncountable, bounds
from tarneeb_dsl.analysis.odds.fresh_deal import FreshDeal
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.model.cards import EVERY_CARD, NONE, mask_of, members

Members = dict[int, Number]
"""A set that depends on the cards: for each possible member, whether it is in."""
Value = Number | Members

_WIDEST_SPREAD = 400
_FROM_A_MEMBER = ("single", "suit", "rank", "suit_cards", "rank_cards", "known")
_ON_SETS = ("union", "common", "without", "has", "count", "lowest", "highest", "only", "one_case")


class SymbolicEvaluator:
    """Evaluates expressions into terms, for a deal whose cards are unknown."""

    def __init__(self, deal: FreshDeal, terms: Terms) -> None:
        self._deal, self._terms = deal, terms
        self._cards = Cardwise(terms, len(deal.sizes))
        self._piles: dict[tuple[int, ...], Members] = {}
        self._calls: dict[tuple[m.Function, tuple[object, ...]], Value] = {}

    def truth(self, function: m.Function, *arguments: int) -> Number:
        """The term for whether a function holds."""
        return self._truth(self._value(function.body, dict(enumerate(arguments))))

    def _value(self, expr: m.Expr, given: Mapping[int, Value]) -> Value:
        self._terms.spend(4)
        match expr:
            case m.Const(value):
                return value
            case m.Local(number):
                return given[number]
            case m.Load(base, index):
                at = self._value(index, given) if index else 0
                return self._spread(at, lambda offset: self._slot(base + offset))
            case m.TopOfStock():
                return self._first(self._pile(self._deal.top), members(self._deal.deck))
            case m.Op(name, operands):
                return self._operate(name, *(self._value(it, given) for it in operands))
            case m.If(condition, then, otherwise):
                holds = self._truth(self._value(condition, given))
                if isinstance(holds, int):
                    return self._value(then if holds else otherwise, given)
                return self._choose(holds, self._value(then, given), self._value(otherwise, given))
            case m.Let(local, bound, body):
                return self._value(body, {**given, local: self._value(bound, given)})
            case m.Pick(values, key, low, default):
                table = dict(enumerate(values, low))
                return self._spread(self._value(key, given), lambda at: table.get(at, default))
            case m.Fold():
                return self._fold(expr, given)
            case m.Call(function, operands):
                return self._call(function, [self._value(it, given) for it in operands])
        return FAULT

    def _call(self, function: m.Function, values: list[Value]) -> Value:
        key = tuple(tuple(it.items()) if isinstance(it, dict) else it for it in values)
        if (function, key) not in self._calls:
            self._calls[function, key] = self._value(function.body, dict(enumerate(values)))
        return self._calls[function, key]

    def _slot(self, slot: int) -> Value:
        if slot in self._deal.ordered:
            raise Uncountable
        if slot in self._deal.holders:
            return self._pile(self._deal.holders[slot])
        return self._deal.state[slot] if 0 <= slot < len(self._deal.state) else FAULT

    def _pile(self, holders: tuple[int, ...]) -> Members:
        if holders not in self._piles:
            holds = [int(holder in holders) for holder in range(len(self._deal.sizes))]
            cards = members(self._deal.deck)
            self._piles[holders] = {card: self._cards.by_holder(card, holds) for card in cards}
        return self._piles[holders]

    def _spread(self, value: Value, use: Callable[[int], Value]) -> Value:
        """Uses each number that the value can be."""
        if isinstance(value, dict):
            raise Uncountable
        if isinstance(value, int):
            return use(value)
        if value is FAULT:
            return FAULT
        if value.kind == "if":
            condition, *branches = value.parts
            return self._choose(condition, *(self._spread(it, use) for it in branches))
        step = gcd(*(weight for weight, _ in value.parts[1:])) if value.kind == "linear" else 1
        if value.high - value.low > _WIDEST_SPREAD * step:
            raise Uncountable
        result = use(value.high)
        for number in reversed(range(value.low, value.high, step)):
            result = self._choose(self._cards.apply("at_most", value, number), use(number), result)
        return result

    def _members(self, value: Value) -> Members:
        if isinstance(value, dict):
            return value
        if isinstance(value, int):
            # A spread may try numbers that the value never is, negative ones too.
            return dict.fromkeys(members(value & EVERY_CARD), 1)
        found = self._spread(value, self._members)
        return found if isinstance(found, dict) else dict.fromkeys(range(64), FAULT)

    def _choose(self, condition: Number, then: Value, otherwise: Value) -> Value:
        if not isinstance(then, dict) and not isinstance(otherwise, dict):
            return self._cards.apply("if", condition, then, otherwise)
        if then is FAULT or otherwise is FAULT:
            failing: Members = dict.fromkeys(
                self._members(otherwise if then is FAULT else then), FAULT
            )
            then, otherwise = (failing if it is FAULT else it for it in (then, otherwise))
        return self._joined(then, otherwise, lambda a, b: self._cards.apply("if", condition, a, b))

    def _joined(
        self, one: Value, other: Value, join: Callable[[Number, Number], Number]
    ) -> Members:
        left, right = self._members(one), self._members(other)
        joined = ((at, join(left.get(at, 0), right.get(at, 0))) for at in sorted({*left, *right}))
        return {at: member for at, member in joined if member != 0}

    def _count(self, value: Value) -> Number:
        return self._cards.total(self._members(value).values())

    def _truth(self, value: Value) -> Number:
        number = self._count(value) if isinstance(value, dict) else value
        if number is FAULT or bounds(number) == (0, 1):
            return number
        return self._cards.apply("not", self._cards.apply("not", number))

    def _first(self, found: Members, order: list[int], otherwise: Number = NONE) -> Number:
        for member in reversed(order):
            otherwise = self._terms.choose(found.get(member, 0), member, otherwise)
        return otherwise

    def _operate(self, name: str, *operands: Value) -> Value:
        cards, first = self._cards, operands[0]
        known = [operand for operand in operands if isinstance(operand, int)]
        if len(known) == len(operands):
            result = (TOTAL.get(name) or PARTIAL[name])(*known)
            return FAULT if result is None else int(result)
        if any(operand is FAULT for operand in operands):
            return FAULT
        if name in _ON_SETS:
            return self._on_sets(name, self._members(first), operands[-1])
        if name == "card":
            return self._spread(
                first, lambda r: self._spread(operands[1], lambda s: self._operate(name, r, s))
            )
        numbers = [operand for operand in operands if not isinstance(operand, dict)]
        if len(numbers) < len(operands):
            if name == "equal":
                first = self._joined(first, operands[1], self._differ)
            return cards.apply("not", self._truth(first))
        if (
            name in _FROM_A_MEMBER
            and isinstance(first, Term)
            and (name != "known" or first.kind == "if")
        ):
            return self._known(first) if name == "known" else self._spread(first, TOTAL[name])
        return cards.apply(name, *numbers)

    def _known(self, value: Number) -> Number:
        if isinstance(value, Term) and value.kind == "if":
            return self._terms.choose(value.parts[0], *map(self._known, value.parts[1:]))
        return self._terms.apply("known", value)

    def _differ(self, one: Number, other: Number) -> Number:
        return self._cards.gate(one, self._cards.gate(other, 0, 1), other)

    def _on_sets(self, name: str, found: Members, other: Value) -> Value:
        gate = self._cards.gate
        match name:
            case "union":
                return self._joined(found, other, lambda a, b: gate(a, 1, b))
            case "common":
                return self._joined(found, other, lambda a, b: a and b and gate(a, b))
            case "without":
                return self._joined(found, other, lambda a, b: a and gate(a, gate(b, 0, 1)))
            case "has":
                return self._spread(other, lambda member: found.get(member, 0))
            case "count":
                return self._count(found)
            case "lowest" | "highest":
                return self._first(found, sorted(found, reverse=name == "highest"))
        several = self._cards.apply("less", 1, self._count(found))
        if name == "only":
            return self._terms.choose(several, NONE, self._first(found, sorted(found)))
        return self._terms.choose(several, FAULT, self._first(found, sorted(found), -1))

    def _fold(self, fold: m.Fold, given: Mapping[int, Value]) -> Value:
        cards, terms = self._cards, self._terms
        domain = self._value(fold.domain, given)
        if domain is FAULT:
            return FAULT
        if fold.counting and not isinstance(domain, dict):
            found = {at: cards.apply("less", at, domain) for at in range(_most_rounds(domain))}
        else:
            found = self._members(domain)
        bodies = {at: self._value(fold.body, {**given, fold.local: at}) for at in found}
        if fold.how == "union":
            result: Value = 0
            for at, body in bodies.items():
                result = self._operate("union", result, self._choose(found[at], body, 0))
            return result
        if fold.how in ("any", "select"):
            chosen = {at: cards.gate(found[at], self._truth(body)) for at, body in bodies.items()}
            return self._truth(chosen) if fold.how == "any" else _settled(chosen)
        numbers = {at: body for at, body in bodies.items() if not isinstance(body, dict)}
        if fold.how == "sum":
            return cards.total(cards.gate(found[at], body) for at, body in numbers.items())
        values = {at: cards.apply("if", found[at], body, NONE) for at, body in numbers.items()}
        if fold.how == "min":
            raised = (
                cards.apply("if", cards.apply("equal", v, NONE), -NONE, v) for v in values.values()
            )
            least = terms.extreme("min", [-NONE, *raised])
            return terms.choose(terms.apply("equal", least, -NONE), NONE, least)
        most = terms.extreme("max", [NONE, *values.values()])
        if fold.how == "max":
            return most
        best = {at: terms.apply("equal", value, most) for at, value in values.items()}
        return _settled({at: terms.choose(found[at], best[at], 0) for at in found})


def _most_rounds(count: Number) -> int:
    if (most := bounds(count)[1]) > limits.LOOP_ROUNDS:
        raise Uncountable
    return most


def _settled(found: Members) -> Value:
    if any(isinstance(member, Term) for member in found.values()):
        return {at: member for at, member in found.items() if member != 0}
    return mask_of(at for at, member in found.items() if member)

"""Types the operators, whose meaning depends on what they are given."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.check.context import Context
from tarneeb_dsl.compiler.check.conversions import convert, mismatch, numbered, present
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.diagnostics import Mistake, Span
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD_SET, INT, SEATS, SUIT, Type

_SET_OPERATORS = {"+": "union", "-": "without", "&": "common"}
_ADVICE = {
    frozenset(("seat", "team")): "Write `team(s)` for the team of a seat, or `s in t`.",
    frozenset(("card", "symbol")): "Write `card.suit` for the suit of a card.",
    frozenset(("card", "int")): "Write `card.rank` for the rank of a card.",
}


def binary(
    sign: str, span: Span, left: e.Expression, right: e.Expression, scope: Scope, context: Context
) -> e.Expression:
    """Types an operator between two checked operands."""

    def both(name: str, takes: Type, gives: Type) -> e.Expression:
        operands = tuple(convert(side, takes, scope, context) for side in (left, right))
        return e.Apply(gives, span, name, operands)

    if sign in ("==", "!="):
        left, right = numbered(left, right.type, context), numbered(right, left.type, context)
        _check_comparable(left, right, right.type, span)
        return e.Apply(BOOL, span, sign, (left, right))
    if sign == "in":
        if right.type.base == "team" and left.type.base != "team":
            right = convert(right, SEATS, scope, context)
        if not right.type.many:
            raise mismatch(right, "a set")
        left = numbered(left, right.type, context)
        _check_comparable(left, right, right.type.one, span)
        return e.Apply(BOOL, span, "in", (left, right))
    if sign == "of":
        by = {"symbol": "of suit", "int": "of rank"}.get(right.type.base)
        if by is None or right.type.many:
            raise mismatch(right, "a suit or a rank")
        return e.Apply(CARD_SET, span, by, (convert(left, CARD_SET, scope, context), right))
    if sign == "otherwise":
        right = numbered(right, left.type, context)
        type = left.type.one.joined(right.type)
        if type is None or left.type.many:
            raise mismatch(right, left.type.one)
        return e.Apply(type, span, "otherwise", (left, right))
    if sign == "&" and left.type == BOOL:
        raise Mistake("`&` is for sets", span, "Write `and` to join two conditions.")
    if sign in _SET_OPERATORS and (left.type.many or right.type.many or sign == "&"):
        type = left.type.set.joined(right.type.set)
        if {left.type.base, right.type.base} == {"seat", "team"}:
            type = SEATS
        if type is None or type.base in ("int", "bool"):
            raise Mistake(f"`{sign}` cannot join {left.type} and {right.type}", span)
        return both(_SET_OPERATORS[sign], type, type)
    return both(sign, INT, BOOL if sign in ("<", "<=", ">", ">=") else INT)


def aligned(values: Sequence[e.Expression], context: Context) -> list[e.Expression]:
    """Reads numbers as seats or teams where they stand among seats or teams."""
    for model in values:
        if model.type.base in ("seat", "team") and not model.type.many:
            return [numbered(value, model.type, context) for value in values]
    return list(values)


def joined_type(values: Sequence[e.Expression]) -> Type:
    """The narrowest type that holds all these values."""
    type = values[0].type
    for value in values[1:]:
        if (wider := type.joined(value.type)) is None:
            raise mismatch(value, type)
        type = wider
    return type


def field(
    subject: e.Expression, name: str, span: Span, scope: Scope, context: Context
) -> e.Expression:
    """Types the rank or the suit of a card. In rules that have jokers, the suit may be none."""
    if name not in ("rank", "suit") or subject.type.base != "card" or subject.type.many:
        hint = "A card has `.rank` and `.suit`."
        if subject.type.many:
            hint = "Write `count(cards)` for how many, and `cards of H` for those of one suit."
        raise Mistake(f"{subject.type} has no `.{name}`", span, hint)
    suit = SUIT.maybe if context.names.all("joker") else SUIT
    return e.Apply(INT if name == "rank" else suit, span, name, (present(subject, scope),))


def _check_comparable(left: e.Expression, right: e.Expression, other: Type, span: Span) -> None:
    one = left.type
    never_equal = one.symbols and other.symbols and not one.symbols & other.symbols
    if one.joined(other) is None:
        hint = _ADVICE.get(frozenset((one.base, other.base)), "")
        if one.many != other.many:
            hint = "Write `x in set` to look in a set, and `count(set)` for its size."
        raise Mistake(
            f"`{left.span.text}` is {one}, which cannot be compared with {other}", span, hint
        )
    if never_equal and not isinstance(left, e.Constant):
        raise Mistake(f"`{left.span.text}` is {one}, and is never `{right.span.text}`", span)

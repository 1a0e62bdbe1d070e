"""The plain operations in WebAssembly: each is one instruction, or is made of other operations."""

from __future__ import annotations

from collections.abc import Callable

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.engines.codegen.statements import op
from tarneeb_dsl.model.cards import NONE, cards_of_rank, cards_of_suit

ARITHMETIC = {
    "leading_zeros": b"\x79",
    "first": b"\x7a",
    "count": b"\x7b",
    "plus": b"\x7c",
    "add": b"\x7c",
    "subtract": b"\x7d",
    "multiply": b"\x7e",
    "truncated_quotient": b"\x7f",
    "truncated_remainder": b"\x81",
    "common": b"\x83",
    "union": b"\x84",
    "xor": b"\x85",
    "shift_left": b"\x86",
    "shift_right": b"\x87",
    "known": b"",
}
"""These take and give 64-bit integers."""

COMPARISONS = {
    "equal": b"\x51",
    "unequal": b"\x52",
    "less": b"\x53",
    "unsigned_less": b"\x54",
    "at_most": b"\x57",
}
"""These give a 32-bit truth value, as do `is` and `not`."""

_ZERO, _ONE, _MINUS_ONE, _NONE = Const(0), Const(1), Const(-1), Const(NONE)


def _is_below(value: Expr, bound: int) -> Expr:
    """Whether it is from 0 up to the bound: read as unsigned, a negative number is huge."""
    return op("unsigned_less", value, Const(bound))


def _highest_bit(mask: Expr) -> Expr:
    """It is -1 for an empty mask."""
    return op("subtract", Const(63), op("leading_zeros", mask))


def _has(mask: Expr, member: Expr) -> Expr:
    if isinstance(member, Const) and 0 <= member.value < 64:
        return op("common", op("shift_right", mask, member), _ONE)
    return op("common", op("shift_right", mask, member), _is_below(member, 64))


def _shifted(mask: int, by: Expr, is_valid: Expr) -> Expr:
    return op("either", is_valid, op("shift_left", Const(mask), by), _ZERO)


def _truncated(name: str, a: Expr, b: Expr) -> Expr:
    """A division that never traps, since it may be evaluated where its value is not wanted.

    It traps for a divisor of 0, and for the least integer, which the two shifts turn into 0.
    """
    dividend = op("shift_right", op("shift_left", a, _ONE), _ONE)
    is_safe = isinstance(b, Const) and b.value != 0
    return op(name, dividend, b if is_safe else op("either", b, b, _ONE))


def _was_rounded_up(remainder: Expr, divisor: Expr) -> Expr:
    """Whether truncating has rounded up: there is a remainder, and its sign is the wrong one."""
    return op("common", op("is", remainder), op("less", op("xor", remainder, divisor), _ZERO))


COMPOSED: dict[str, Callable[..., Expr]] = {
    "negate": lambda a: op("subtract", _ZERO, a),
    "min": lambda a, b: op("either", op("less", a, b), a, b),
    "max": lambda a, b: op("either", op("less", a, b), b, a),
    "abs": lambda a: op("max", a, op("negate", a)),
    "without": lambda a, b: op("common", a, op("xor", b, _MINUS_ONE)),
    "single": lambda member: op("shift_left", _is_below(member, 64), member),
    "has": _has,
    "but_lowest": lambda mask: op("common", mask, op("subtract", mask, _ONE)),
    "lowest": lambda mask: op("either", mask, op("first", mask), _NONE),
    "highest": lambda mask: op("either", mask, _highest_bit(mask), _NONE),
    "only": lambda mask: op("either", op("but_lowest", mask), _NONE, op("lowest", mask)),
    "suit": lambda card: op("shift_right", card, Const(4)),
    "rank": lambda card: op("common", card, Const(15)),
    "suit_cards": lambda suit: _shifted(
        cards_of_suit(0), op("shift_left", suit, Const(4)), _is_below(suit, 4)
    ),
    "rank_cards": lambda rank: _shifted(cards_of_rank(0), rank, _is_below(rank, 16)),
    "table_position": lambda at, size: op("either", op("unsigned_less", at, size), at, size),
    "beyond": lambda a: op(
        "unsigned_less", Const(2 * limits.INTEGER), op("plus", a, Const(limits.INTEGER))
    ),
    "bad_add": lambda a, b: op("beyond", op("add", a, b)),
    "bad_subtract": lambda a, b: op("beyond", op("subtract", a, b)),
    "bad_multiply": lambda a, b: op("beyond", op("multiply", a, b)),
    "divide": lambda a, b: op(
        "subtract",
        _truncated("truncated_quotient", a, b),
        op("was_rounded_up", _truncated("truncated_remainder", a, b), b),
    ),
    "bad_divide": lambda a, b: op("not", b),
    "modulo": lambda a, b: op("with_sign_of", _truncated("truncated_remainder", a, b), b),
    "bad_modulo": lambda a, b: op("not", b),
    "was_rounded_up": _was_rounded_up,
    "with_sign_of": lambda rest, b: op(
        "either", _was_rounded_up(rest, b), op("plus", rest, b), rest
    ),
    "bad_known": lambda a: op("equal", a, _NONE),
    "card": lambda rank, suit: op("plus", op("shift_left", suit, Const(4)), rank),
    "bad_card": lambda rank, suit: op("not", _is_below(rank, 16)),
    "rounds": lambda count: op("max", count, _ZERO),
    "bad_rounds": lambda count: op("less", Const(limits.LOOP_ROUNDS), count),
    "one_case": _highest_bit,
    "bad_one_case": lambda mask: op("is", op("but_lowest", mask)),
}
"""Each is given constants and variables, and so may use an operand more than once."""

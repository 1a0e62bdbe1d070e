"""The primitive operations. This table is their meaning, for every engine.

Every value is an integer: a truth value is 0 or 1, a set is a 64-bit mask, and none is `NONE`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable

from tarneeb_dsl import limits
from tarneeb_dsl.model.cards import (
    NONE,
    RANKS,
    card_of,
    cards_of_rank,
    cards_of_suit,
    rank_of,
    suit_of,
)


def _within_range(number: int) -> int | None:
    return number if -limits.INTEGER <= number <= limits.INTEGER else None


def _only(mask: int) -> int:
    return mask.bit_length() - 1 if mask.bit_count() == 1 else NONE


TOTAL: dict[str, Callable[..., int]] = {
    "plus": operator.add,
    "equal": operator.eq,
    "less": operator.lt,
    "at_most": operator.le,
    "not": operator.not_,
    "min": min,
    "max": max,
    "abs": abs,
    "negate": operator.neg,
    "union": operator.or_,
    "common": operator.and_,
    "without": lambda mask, others: mask & ~others,
    "single": lambda member: 1 << member if 0 <= member < 64 else 0,
    "has": lambda mask, member: mask >> member & 1 if 0 <= member < 64 else 0,
    "count": int.bit_count,
    "lowest": lambda mask: (mask & -mask).bit_length() - 1 if mask else NONE,
    "highest": lambda mask: mask.bit_length() - 1 if mask else NONE,
    "only": _only,
    "suit": suit_of,
    "rank": rank_of,
    "suit_cards": cards_of_suit,
    "rank_cards": cards_of_rank,
}

PARTIAL: dict[str, Callable[..., int | None]] = {
    "add": lambda a, b: _within_range(a + b),
    "subtract": lambda a, b: _within_range(a - b),
    "multiply": lambda a, b: _within_range(a * b),
    "divide": lambda a, b: a // b if b else None,
    "modulo": lambda a, b: a % b if b else None,
    "known": lambda value: None if value == NONE else value,
    "card": lambda rank, suit: card_of(suit, rank) if 0 <= rank < len(RANKS) else None,
    "rounds": lambda count: max(count, 0) if count <= limits.LOOP_ROUNDS else None,
    "one_case": lambda mask: None if mask & mask - 1 else mask.bit_length() - 1,
}
"""These give None for a fault at their site. For `one_case` (-1 if no bit is set), the
operand is also the blame."""

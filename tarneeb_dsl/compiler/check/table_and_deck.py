"""Reads the lines `table` and `deck`."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.cards import (
    card_of,
    mask_of,
    members,
)
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD_SET, INT, SUIT, Type


def seats_and_teams(line: tree.Table, expressions: ExpressionChecker) -> tuple[int, int]:
    """How many seats and how many teams the line gives."""
    written = expressions.typed(line.seats, INT, Scope())
    seats = expressions.context.fixed(written, "the number of seats")
    if not 1 <= seats <= limits.SEATS:
        raise Mistake(f"a table has from 1 to {limits.SEATS} seats, not {seats}", written.span)
    if not line.partners:
        return seats, seats
    if seats % 2:
        raise Mistake(
            f"{seats} players cannot sit opposite partners", line.span, "Use `each alone`."
        )
    return seats, seats // 2


def deck(line: tree.Deck, expressions: ExpressionChecker) -> int:
    """The mask of the cards that the line gives."""

    def clause(keyword: tree.ClauseKeyword, type: Type, default: int) -> int:
        for found in line.clauses_of(keyword):
            assert found.value
            return expressions.context.fixed(
                expressions.typed(found.value, type, Scope()), "a deck"
            )
        return default

    written = expressions.domain(line.ranks, Scope())
    ranks = expressions.fixed_values(written, "a deck") if written.type == INT.set else ()
    if not isinstance(written, e.Range | e.SetOf) or not ranks or ranks[0] < 0 or ranks[-1] > 15:
        raise Mistake("a deck is made of ranks", written.span, "Write it like `deck 7..A`.")
    suits = members(clause("suits", SUIT.set, 0b1111))
    cards = mask_of(card_of(suit, rank) for suit in suits for rank in ranks)
    return (cards | clause("extra", CARD_SET, 0)) & ~clause("without", CARD_SET, 0)

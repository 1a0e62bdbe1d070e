"""Reads the lines `table`, `deck` and `joker`."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import predefined
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.names import Names
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog, Label, Mistake
from tarneeb_dsl.model.cards import JOKER_RANK, card_of, mask_of, members, rank_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.table import Joker
from tarneeb_dsl.model.types import CARD_SET, INT, SUIT, Type


def seats_and_teams(line: tree.Table, expressions: ExpressionChecker) -> tuple[int, int]:
    """How many seats and how many teams the line gives."""
    written = expressions.typed(line.seats, INT, Scope())
    seats = expressions.context.fixed(written, "the number of seats")
    if not 1 <= seats <= limits.SEATS:
        raise Mistake(f"a table has from 1 to {limits.SEATS} seats, not {seats}", written.span)
    if line.teams:
        written = expressions.typed(line.teams, INT, Scope())
        teams = expressions.context.fixed(written, "the number of teams")
        if teams < 1 or seats % teams:
            possible = ", ".join(str(n) for n in range(1, seats + 1) if seats % n == 0)
            raise Mistake(
                f"{seats} players cannot make {teams} equal teams",
                written.span,
                f"Choose from {possible}.",
            )
        return seats, teams
    if not line.partners:
        return seats, seats
    if seats % 2:
        raise Mistake(
            f"{seats} players cannot sit opposite partners", line.span, "Use `each alone`."
        )
    return seats, seats // 2


def jokers(names: Names, report: DiagnosticLog) -> tuple[Joker, ...]:
    """The jokers that the rules declare."""
    declared: dict[int, tree.Joker] = {}
    for line in (entry.declared_as(tree.Joker) for entry in names.all("joker")):
        name, card = line.name, line.card
        if name.text in predefined.RESERVED:
            report.error(f"`{name.text}` is built in", name.span, "Choose another name.")
        elif rank_of(card.value) != JOKER_RANK:
            hint = "Write `XH` or `XD` for a red joker, and `XS` or `XC` for a black one."
            report.error(f"`{card.span.text}` is not the spelling of a joker", card.span, hint)
        elif (twin := declared.setdefault(card.value, line)) is not line:
            report.error(
                f"`{card.span.text}` already spells the joker `{twin.name.text}`",
                card.span,
                "Give each joker one of `XH`, `XD`, `XS` and `XC`.",
                Label(twin.card.span, "declared here"),
            )
    return tuple(Joker(line.name.text, card) for card, line in declared.items())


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

"""Reads a sum as so much for each of several things: 4 for each ace, 3 for each king."""

from __future__ import annotations

from tarneeb_dsl.compiler.possible_values import one, sole
from tarneeb_dsl.model.cards import mask_of, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import CARD_SET, INT
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.pieces import Said, Speaker

_MOST_TERMS = 6


def terms(speaker: Speaker, total: e.Expression) -> list[tuple[int, Said]]:
    """Each rate with what it is for. Empty unless there are several, and each counts something."""
    said = []
    for rate, count in _rates(speaker, total):
        if not (each := amounts.for_each(speaker, count)):
            return []
        said.append((rate, each))
    return said if 1 < len(said) <= _MOST_TERMS and any(it != 1 for it, _ in said) else []


def _rates(speaker: Speaker, total: e.Expression) -> list[tuple[int, e.Expression]]:
    if isinstance(total, e.Gather) and total.how == "sum" and total.domain.type == CARD_SET:
        return _by_card(speaker, total)
    rates: list[tuple[int, e.Expression]] = []
    for term in operands_of(total, "+"):
        match term:
            case e.Apply(name="*", operands=(e.Constant(value=rate), count)):
                rates.append((rate, count))
            case _:
                rates.append((1, term))
    return rates


def _by_card(speaker: Speaker, total: e.Gather) -> list[tuple[int, e.Expression]]:
    """The cards of a pile by what each adds, unless the rules have a name for that."""
    if total.condition or isinstance(total.values[0], e.Call):
        return []
    groups: dict[int, list[int]] = {}
    for card in members(speaker.translator.model.table.deck):
        worth = sole(speaker.simplifier.values.of(total.values[0], {}, {total.variable: one(card)}))
        if worth is None:
            return []
        groups.setdefault(worth, []).append(card)

    def count(cards: list[int]) -> e.Expression:
        among = e.Constant(CARD_SET, total.span, mask_of(cards))
        common = e.Apply(CARD_SET, total.span, "common", (total.domain, among))
        return e.Apply(INT, total.span, "count", (common,))

    return [(worth, count(groups[worth])) for worth in sorted(groups, reverse=True) if worth]

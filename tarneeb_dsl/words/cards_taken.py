"""Finds that a pile holds one of some cards, from what else is known to be in it."""

from __future__ import annotations

from tarneeb_dsl.compiler.possible_values import FALSE, one, sole
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.words import amounts, card_tables
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.rewriting import joined, shape


def is_shown_by(given: list[e.Expression], test: e.Expression, phraser: Phraser) -> bool:
    """Whether a test such as `won[s] & royals is not empty` follows from those that are given."""
    match test:
        case e.Apply(
            name="not",
            operands=(e.Apply(name="is empty", operands=(e.Apply(name="common") as both,)),),
        ):
            pile, wanted = both.operands
        case _:
            return False
    if not isinstance(wanted, e.Call) or wanted.operands:
        return False
    model, values = phraser.translator.model, phraser.simplifier.values
    try:
        states, settings = card_tables.settings_of(model.defines[wanted.name], model)
    except CannotPhrase:
        return False
    knowns = (card_tables.known_as(states, it) for it in settings)
    possible = [it for it in knowns if all(values.truth(x, it) != FALSE for x in given)]
    masks = [sole(values.of(wanted, it)) or 0 for it in possible]
    return any(
        cards and all(mask >> card & 1 for mask in masks for card in cards)
        for cards in (_one_of_these_is_in(pile, it, phraser) for it in given)
    )


def _one_of_these_is_in(pile: e.Expression, test: e.Expression, phraser: Phraser) -> list[int]:
    """The cards of which a test says that at least one is in the pile."""
    match test:
        case e.Apply(name="in", operands=(e.Constant(value=card), among)):
            return [card] if shape(among) == shape(pile) else []
        case e.Apply(name="==" | ">=" | ">", operands=(count, e.Constant(value=least))):
            found = amounts.cards_counted(count)
            if found and found[1] and shape(found[0]) == shape(pile) and least > 0:
                truth, kind = phraser.simplifier.values.truth, joined(found[1])
                deck = members(phraser.translator.model.table.deck)
                return [it for it in deck if truth(kind, {}, {amounts.A_CARD: one(it)}) != FALSE]
    return []

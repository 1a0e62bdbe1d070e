"""Sorts a seat's hand as the rules' `display … as order` says, or else by suit and rank."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.slots_read import slots_read
from tarneeb_dsl.model.cards import CARDS, cards_in, members
from tarneeb_dsl.words.translator import sorted_hand

_SUIT_PLACES = {"S": 1, "H": 2, "C": 3, "D": 4}
"""Black and red take turns. Cards that are held with no suit come first."""
_ORDERS_KEPT = 256

_Place = tuple[int, int] | None
"""What the rules sort a card by, if they say."""


class HandSorter:
    """Sorts hands under one ruleset. Use `hand_sorter`, so that all its matches share one.

    A card has the same place whenever the state that the order reads is the same.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, self._order = ruleset, ruleset.model.hand_order
        self._slots = slots_read(ruleset, self._order, with_domain=False) if self._order else []
        self._places: dict[tuple[int, ...], dict[int, _Place]] = {}

    def inputs(self, state: Sequence[int], seat: int) -> tuple[int, ...]:
        """All that decides what `hand` gives: the cards held, the seat and some of the state."""
        held = state[self._ruleset.machine.layout["hand"] + seat]
        return (held, seat, *[state[slot] for slot in self._slots])

    def hand(self, state: Sequence[int], seat: int) -> tuple[str, ...]:
        """The seat's cards, in the order in which it holds them."""
        held, *circumstances = self.inputs(state, seat)
        if len(self._places) >= _ORDERS_KEPT:
            self._places.clear()
        known, places = self._places.setdefault(tuple(circumstances), {}), {}
        hand = sorted_hand([*map(str, cards_in(held))])
        for card in members(held):
            if card not in known:
                known[card] = self._place(state, seat, card)
            if (place := known[card]) is None:
                return tuple(hand)
            places[str(CARDS[card])] = place
        return tuple(sorted(hand, key=places.__getitem__))

    def _place(self, state: Sequence[int], seat: int, card: int) -> _Place:
        order, evaluator = self._order, Evaluator(self._ruleset, state)
        if order is None or order.each is None:
            return None
        variables = {"player": seat, order.each.variable: card}
        try:
            if order.when and not evaluator.number(order.when, order, variables):
                return None
            suit = evaluator.plain(order.by, order, variables) if order.by else CARDS[card].suit
            rank = evaluator.number(order.value, order, variables)
        except Fault:
            # A game's ranks may make no sense yet, say before trump is named.
            return None
        return _SUIT_PLACES.get(str(suit), 0), -rank


@lru_cache(maxsize=16)
def hand_sorter(ruleset: CompiledRuleset) -> HandSorter:
    return HandSorter(ruleset)

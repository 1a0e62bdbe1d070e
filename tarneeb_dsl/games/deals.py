"""The cards of one deal: a queue for each seat, and the stock."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import CARDS, cards_in, mask_of, members, read_card
from tarneeb_dsl.model.table import Table


@frozen
class Deal:
    """The cards of one deal.

    An `outline` names only the first cards of each queue and of the stock.
    """

    hands: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...] = ()
    outline: bool = False

    @staticmethod
    def from_order(order: Sequence[int], seats: int, hand_size: int) -> Deal:
        hands = (order[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats))
        return Deal(tuple(map(tuple, hands)), tuple(order[seats * hand_size :]))

    @staticmethod
    def shuffled(table: Table, hand_size: int, seed: chance.Seed, number: int) -> Deal:
        order = chance.generator(seed, chance.DEAL, number).shuffled(members(table.deck))
        return Deal.from_order(order, table.seats, hand_size)

    @property
    def order(self) -> list[int]:
        return [card for cards in (*self.hands, self.stock) for card in cards]

    def sized(self, table: Table, hand_size: int, number: int) -> Deal:
        """The whole deal, once it is known how many cards each seat is to get."""
        for seat, hand in enumerate(self.hands):
            if len(hand) > hand_size or (len(hand) < hand_size and not self.outline):
                raise RecordError(
                    f"deal {number}: seat {seat} has {len(hand)} cards, where the rules deal "
                    f"{hand_size}"
                )
        if not self.outline:
            return self
        spare = chance.Chance(0).shuffled(members(table.deck & ~mask_of(self.order)))
        if len(self.stock) + hand_size * table.seats > table.deck.bit_count():
            raise RecordError(f"deal {number}: the stock has too many cards")
        hands = [
            (*hand, *(spare.pop() for _ in range(hand_size - len(hand)))) for hand in self.hands
        ]
        return Deal(tuple(hands), (*self.stock, *spare))

    def to_json(self) -> dict[str, Any]:
        return {
            "hands": [[str(CARDS[card]) for card in hand] for hand in self.hands],
            "stock": [str(CARDS[card]) for card in self.stock],
        }


def read_deal(data: object, table: Table, number: int, *, outline: bool = False) -> Deal:
    """Reads a deal from plain data, or raises `RecordError`."""

    def refuse(problem: str) -> RecordError:
        return RecordError(f"deal {number}: {problem}")

    hands = data.get("hands") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(hands, list | tuple):
        raise refuse('a deal is an object with "hands", a list of cards for each seat')
    if len(hands) != table.seats:
        raise refuse(f"there are {len(hands)} hands for {table.seats} seats")
    piles = {f"seat {seat}'s hand": hand for seat, hand in enumerate(hands)}
    piles["the stock"] = data.get("stock") or ()
    found: dict[int, str] = {}
    read = []
    problems: list[str] = []
    for where, pile in piles.items():
        if not isinstance(pile, list | tuple):
            raise refuse(f"{where} is not a list of cards")
        cards = []
        for text in pile:
            card = read_card(text) if isinstance(text, str) else None
            if card is None:
                raise refuse(f"{str(text)[:40]!r} in {where} is not a card")
            if not table.deck >> card & 1:
                raise refuse(f"{CARDS[card]} in {where} is not in this game's deck")
            if card in found and len(problems) < 4:
                problems.append(f"{CARDS[card]} is dealt twice, in {found[card]} and in {where}")
            found[card] = where
            cards.append(card)
        read.append(tuple(cards))
    if not outline and (missing := cards_in(table.deck & ~mask_of(found))):
        problems.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if problems:
        raise refuse("; ".join(problems))
    return Deal(tuple(read[:-1]), read[-1], outline)

"""Lopsided hands: long suits, voids, all the cards of a rank, the top or bottom of the deck."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from attrs import frozen

from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.model.cards import members, rank_of, suit_of
from tarneeb_dsl.model.table import Table

FORMS = ("long suit", "void", "whole rank", "high", "low", "high side", "suit each")


@frozen
class Shape:
    """A way in which a hand is lopsided.

    `seat` counts from the dealer. `which` picks the suit or the rank, from the top, and `spare` is
    how many cards of the hand, or of the suit, are left to chance.
    """

    form: str
    seat: int = 0
    which: int = 0
    spare: int = 0


def shaped(table: Table, size: int, dealer: int, shapes: Sequence[Shape], chance: Random) -> Deal:
    """A deal in which each shape is met as far as the earlier ones allow."""
    free = members(table.deck)
    chance.shuffle(free)
    hands: list[list[int]] = [[] for _ in range(table.seats)]
    for shape in shapes:
        seat = (dealer + shape.seat) % table.seats
        seats = table.seats_of(table.team_of(seat)) if shape.form == "high side" else [seat]
        if shape.form == "suit each":
            seats = [(seat + step) % table.seats for step in range(table.seats)]
        for each in seats:
            taken = _wanted(shape, free, size)[: size - len(hands[each])]
            hands[each] += taken
            free = [card for card in free if card not in taken]
    for hand in hands:
        hand += [free.pop() for _ in range(size - len(hand))]
        if shapes and chance.random() < 0.3:
            chance.shuffle(hand)
    return Deal(tuple(map(tuple, hands)), tuple(free))


def _wanted(shape: Shape, free: list[int], size: int) -> list[int]:
    suit = shape.which % 4
    if shape.form == "suit each":
        return sorted(free)
    if shape.form == "long suit":
        cards = [card for card in free if suit_of(card) == suit]
        return cards[: max(0, min(size, len(cards)) - shape.spare)]
    if shape.form == "void":
        return [card for card in free if suit_of(card) != suit]
    if shape.form == "whole rank":
        ranks = sorted({rank_of(card) for card in free}, reverse=True)
        return [card for card in free if rank_of(card) == ranks[shape.which % len(ranks)]]
    ranked = sorted(free, key=rank_of, reverse=shape.form != "low")
    return ranked[: max(0, size - shape.spare)]


def any_shape(table: Table, size: int, chance: Random) -> Shape:
    """A shape at random, for a hand of this size."""
    spare = chance.randint(0, size // 2)
    return Shape(chance.choice(FORMS), chance.randrange(table.seats), chance.randrange(16), spare)

"""Cards as numbers, and sets of anything as 64-bit masks.

A card is 16 * suit + rank. A rank is its number, with the jack 11 and the ace 14. Ranks 0, 1
and X (15, a joker) complete the 64 cards that a deck may be chosen from.
"""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.model.spelling import plain

SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
RANKS = "0123456789TJQKAX"
JOKER_RANK = RANKS.index("X")
EVERY_CARD = (1 << 64) - 1
NONE = -(1 << 31)
"""The empty value of every optional type. It is less than any integer of the language."""


class Card(str):
    """A card, equal to its spelling."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> str:
        return self[1]


CARDS = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
_NUMBERS: dict[str, int] = {card: number for number, card in enumerate(CARDS)}


def suit_of(card: int) -> int:
    """The place of a card's suit in `SUITS`."""
    return card >> 4


def rank_of(card: int) -> int:
    """The place of a card's rank in `RANKS`."""
    return card & 15


def card_of(suit: int, rank: int) -> int:
    """The number of a card."""
    return 16 * suit + rank


def cards_of_suit(suit: int) -> int:
    """The mask of a suit's 16 cards, which is empty for a value that is no suit."""
    return 0xFFFF << 16 * suit if 0 <= suit < 4 else 0


def cards_of_rank(rank: int) -> int:
    """The mask with one bit in each suit, which is empty for a number that is no rank."""
    return 0x0001_0001_0001_0001 << rank if 0 <= rank < 16 else 0


def read_card(text: str) -> int | None:
    """The card that a person means by `TS`, `10s`, `T♠` or `♠10`."""
    if text in _NUMBERS:
        return _NUMBERS[text]
    tidy = plain(text).upper().replace(" ", "").replace("10", "T")
    return _NUMBERS.get(tidy, _NUMBERS.get(tidy[::-1]))


def members(mask: int) -> list[int]:
    """The numbers in a mask, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask  # Negation flips every bit above the lowest one that is set.
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def mask_of(items: Iterable[int]) -> int:
    """The mask with a bit for each of these numbers."""
    mask = 0
    for item in items:
        mask |= 1 << item
    return mask


def cards_in(mask: int) -> list[Card]:
    """The cards in a mask."""
    return [CARDS[card] for card in members(mask)]

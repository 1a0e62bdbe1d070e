"""What is stored of a match at a table of friends. With its moves, it gives the whole match."""

from __future__ import annotations

from typing import NamedTuple

from attrs import field, frozen

from tarneeb_dsl.app.friends.protocol import BotName, Ending, MatchStatus
from tarneeb_dsl.model.secret_key import fingerprint, new_key


@frozen
class FixedDeal:
    """The cards of one deal, spelt as in a record."""

    hands: tuple[tuple[str, ...], ...]
    stock: tuple[str, ...]


@frozen
class Shuffle:
    """What decides the cards: a secret key. Only tests also fix the `dealer` and some `deals`."""

    key: str = field(factory=new_key, repr=False)
    dealer: int | None = None
    deals: tuple[FixedDeal, ...] = ()


@frozen
class MatchSetup:
    """One match, numbered from 1. `names` are by seat, and are empty for the bots."""

    number: int
    shuffle: Shuffle
    names: tuple[str, ...]
    bot: BotName
    ending: Ending | None = None

    def status(self) -> MatchStatus:
        """What everyone may know of it."""
        key = self.shuffle.key
        return MatchStatus(self.number, fingerprint(key), self.ending, key if self.ending else None)


class MadeMove(NamedTuple):
    """A move as it is spelt in a record, with the seat that made it."""

    seat: int
    move: str

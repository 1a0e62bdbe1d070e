"""The fixed shape of a game: its seats, teams, deck and named values."""

from __future__ import annotations

import re
from typing import NamedTuple

from attrs import frozen

from tarneeb_dsl.model.cards import CARDS, NONE, SUITS, mask_of, members, read_card
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.model.types import Type

Plain = None | bool | int | str | list["Plain"]


class Joker(NamedTuple):
    """A card that has a name and no suit."""

    name: str
    card: int


@frozen
class Table:
    """The seats, teams, deck and named values of a game.

    Seat `s` plays for team `s % teams`. The first four symbols are the suits.
    """

    seats: int = 0
    teams: int = 0
    deck: int = 0
    symbols: tuple[str, ...] = tuple(SUITS)
    jokers: tuple[Joker, ...] = ()

    @property
    def joker_cards(self) -> int:
        """The mask of the cards that have no suit."""
        return mask_of(joker.card for joker in self.jokers)

    def joker_name(self, spelling: str) -> str | None:
        """The name of the card that is spelt so, if it is a joker."""
        for name, card in self.jokers:
            if CARDS[card] == spelling:
                return name
        return None

    def team_of(self, seat: int) -> int:
        return seat % self.teams

    def seats_of(self, team: int) -> range:
        return range(team, self.seats, self.teams)

    def values_of(self, type: Type) -> list[int]:
        """Every value of a type other than the integers, in order."""
        if type.base == "symbol":
            return sorted(type.symbols)
        if type.base == "card":
            return members(self.deck)
        return list(range({"seat": self.seats, "team": self.teams, "bool": 2}[type.base]))

    def all_of(self, type: Type) -> int:
        return mask_of(self.values_of(type))

    def to_plain(self, value: int, type: Type) -> Plain:
        """A value as it stands in JSON."""
        if type.many:
            one = type.one
            return [self.to_plain(member, one) for member in members(value)]
        if value == NONE:
            return None
        if type.base == "card":
            return str(CARDS[value])
        if type.base == "symbol":
            return self.symbols[value]
        return bool(value) if type.base == "bool" else int(value)

    def spell(self, value: int, type: Type) -> str:
        """A value as it is written in a rules file or a move."""
        if type.many:
            return "{" + ", ".join(self.spell(one, type.one) for one in members(value)) + "}"
        written = self.to_plain(value, type)
        return written if isinstance(written, str) else str(written).lower()

    def read(self, text: str, type: Type) -> int | None:
        """The single value that a person typed, or None if it is no value of this type."""
        word = plain(text).strip().casefold()
        if word == "none" and type.optional:
            return NONE
        if type.base == "card":
            named = (card for name, card in self.jokers if name.casefold() == word)
            return next(named, read_card(word))
        if type.base == "bool":
            return {"true": 1, "yes": 1, "false": 0, "no": 0}.get(word)
        if type.base == "symbol":
            return next((s for s in type.symbols if self.symbols[s].casefold() == word), None)
        if not re.fullmatch(r"[-+]?[0-9]{1,10}", word):
            return None
        return int(word) if type.base == "int" or int(word) in self.values_of(type) else None

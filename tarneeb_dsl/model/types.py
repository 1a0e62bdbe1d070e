"""The types of the language."""

from __future__ import annotations

from typing import Literal

from attrs import evolve, field, frozen

Base = Literal["int", "bool", "seat", "team", "card", "symbol", "nothing"]


@frozen
class Type:
    """One value of `base`, perhaps none (`optional`), or a set of them (`many`).

    A kind is the set of its `symbols`, so a suit fits wherever a strain is wanted. The base
    "nothing" is that of `none` and `{}`, which fit every optional and every set.
    """

    base: Base
    many: bool = False
    optional: bool = False
    symbols: frozenset[int] = frozenset()
    name: str = field(default="", eq=False)

    @property
    def one(self) -> Type:
        return Type(self.base, False, False, self.symbols, self.name)

    @property
    def set(self) -> Type:
        return Type(self.base, True, False, self.symbols, self.name)

    @property
    def maybe(self) -> Type:
        return evolve(self, optional=True)

    def accepts(self, other: Type) -> bool:
        return (
            self.many == other.many
            and (self.optional or not other.optional)
            and other.base in (self.base, "nothing")
            and other.symbols <= self.symbols
        )

    def joined(self, other: Type) -> Type | None:
        """The narrowest type that accepts both, if there is one."""
        wide, narrow = (other, self) if self.base == "nothing" else (self, other)
        if wide.many != narrow.many or narrow.base not in (wide.base, "nothing"):
            return None
        return evolve(
            narrow if narrow.symbols > wide.symbols else wide,
            optional=self.optional or other.optional,
            symbols=self.symbols | other.symbols,
        )

    def __str__(self) -> str:
        if self.base == "nothing":
            return "an empty set" if self.many else "none"
        if self.base == "bool":
            return "true or false"
        noun = self.name or ("number" if self.base == "int" else self.base)
        if self.many:
            return f"a set of {noun}s"
        return f"a {noun} or none" if self.optional else f"a {noun}"


INT, BOOL, SEAT, TEAM, CARD = Type("int"), Type("bool"), Type("seat"), Type("team"), Type("card")
SUIT = Type("symbol", symbols=frozenset(range(4)), name="suit")
SEATS, TEAMS, CARD_SET = SEAT.set, TEAM.set, CARD.set
NOTHING = Type("nothing")

NAMED_TYPES = {
    "int": INT,
    "bool": BOOL,
    "seat": SEAT,
    "team": TEAM,
    "card": CARD,
    "suit": SUIT,
    "seats": SEATS,
    "teams": TEAMS,
    "cards": CARD_SET,
    "suits": SUIT.set,
}

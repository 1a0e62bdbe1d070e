"""Gives a name to each player who has none, so that nobody is called by a seat's number."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from attrs import evolve

from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.words.language import FALLBACK, language_codes, language_named

_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def named_seats(given: Sequence[str], seats: int, language: str) -> list[str]:
    """A name for each seat: the given one, or else a stock name that nobody has in any spelling."""
    taken = _taken_stock_names(given)
    stock = _stock_names(checked_language(language))
    spare = (name for index, name in enumerate(stock) if index not in taken)
    padded = [*given, *[""] * seats][:seats]
    return [name or next(spare, str(seat + 1)) for seat, name in enumerate(padded)]


def _stock_names(language: str) -> list[str]:
    """Every language lists the same names in the same order, each in its own spelling."""
    return language_named(language).say("table.names").split("|")


def _taken_stock_names(given: Sequence[str]) -> set[int]:
    """The indices of the stock names that are among those given."""
    folded = {name.casefold() for name in given if name}
    if not folded:
        return set()
    return {
        index
        for language in language_codes()
        for index, name in enumerate(_stock_names(language))
        if name.casefold() in folded
    }


def isolated_name(name: str, language: str) -> str:
    """A name that runs against the language's direction, marked so as not to upset a sentence.

    The first mark is for browsers, which take a text's direction from its first letter.
    """
    if language_named(language).is_right_to_left:
        foreign, mark = {"L"}, _RIGHT_TO_LEFT_MARK
    else:
        foreign, mark = {"R", "AL"}, _LEFT_TO_RIGHT_MARK
    is_foreign = any(unicodedata.bidirectional(it) in foreign for it in name)
    return f"{mark}{_ISOLATE}{name}{_END_ISOLATE}" if is_foreign else name


def language_of(players: Sequence[Person | BotPlayer]) -> str:
    """The language of the first person among the players."""
    return next((it.language for it in players if isinstance(it, Person)), FALLBACK)


def filled_seats(
    players: Sequence[Person | BotPlayer], others: BotPlayer, seats: int
) -> list[Person | BotPlayer]:
    """The players, with `others` in each seat that is left, and all of them named."""
    seated = [*players, *[others] * (seats - len(players))]
    language = language_of(players)
    names = named_seats([it.name for it in players], len(seated), language)
    return [
        evolve(player, name=isolated_name(name, language))
        for player, name in zip(seated, names, strict=True)
    ]

"""Gives a name to each player who has none, so that nobody is called by a seat's number."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.words.language import FALLBACK, language_named


def named_seats(given: Sequence[str], seats: int, language: str) -> list[str]:
    """A name for each seat: the given one, or else one of the language's that is not in use."""
    stock = language_named(checked_language(language)).say("table.names").split("|")
    spare = (name for name in stock if name not in given)
    padded = [*given, *[""] * seats][:seats]
    return [name or next(spare, str(seat + 1)) for seat, name in enumerate(padded)]


def language_of(players: Sequence[Person | BotPlayer]) -> str:
    """The language of the first person among the players."""
    return next((it.language for it in players if isinstance(it, Person)), FALLBACK)


def filled_seats(
    players: Sequence[Person | BotPlayer], others: BotPlayer, seats: int
) -> list[Person | BotPlayer]:
    """The players, with `others` in each seat that is left, and all of them named."""
    seated = [*players, *[others] * (seats - len(players))]
    names = named_seats([it.name for it in players], len(seated), language_of(players))
    return [evolve(player, name=name) for player, name in zip(seated, names, strict=True)]

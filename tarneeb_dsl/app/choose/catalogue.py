"""All that a list of ticks needs to know of the shipped games, worked out ahead of any choice."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.app.choose.listing import GameListing, Item, shipped_games
from tarneeb_dsl.app.choose.options import OptionListing, options_of
from tarneeb_dsl.pipeline import compile_named
from tarneeb_dsl.store import MemoryStore
from tarneeb_dsl.words.translator import Translator


@frozen
class CatalogueGame:
    """A game as it is with nothing ticked, and what can be ticked."""

    game: Item
    seats: int
    options: tuple[OptionListing, ...]
    items: tuple[Item, ...]


@frozen
class Catalogue:
    """The shipped games, in one language."""

    games: tuple[CatalogueGame, ...]


def catalogue(language: str) -> Catalogue:
    """The catalogue. It compiles every game, so the web app's build stores it."""
    return Catalogue(tuple(_game(listing, language) for listing in shipped_games(language)))


def _game(listing: GameListing, language: str) -> CatalogueGame:
    ruleset = compile_named([listing.game.name], MemoryStore())
    options = tuple(options_of(Translator(ruleset.model, language)))
    return CatalogueGame(listing.game, ruleset.table.seats, options, listing.items)

"""All that a list of ticks needs to know of the shipped games, worked out ahead of any choice."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.app.choose.conflicts import Conflict, conflicts_among, shipped_family
from tarneeb_dsl.app.choose.listing import GameListing, Item, shipped_games
from tarneeb_dsl.app.choose.options import OptionListing, options_of
from tarneeb_dsl.pipeline import check_named
from tarneeb_dsl.store import MemoryStore
from tarneeb_dsl.words.translator import Translator


@frozen
class Tick:
    """A variant or a house rule, the others that it `includes`, and the options that it knows."""

    item: Item
    includes: tuple[str, ...]
    options: tuple[str, ...]


@frozen
class CatalogueGame:
    """A game, its options with nothing ticked, and what can be ticked."""

    game: Item
    options: tuple[OptionListing, ...]
    ticks: tuple[Tick, ...]
    conflicts: tuple[Conflict, ...]


@frozen
class Catalogue:
    """The shipped games, in one language."""

    games: tuple[CatalogueGame, ...]


def catalogue(language: str) -> Catalogue:
    """The catalogue. It checks every game, so the web app's build stores it."""
    return Catalogue(tuple(catalogue_game(it, language) for it in shipped_games(language)))


def catalogue_game(listing: GameListing, language: str) -> CatalogueGame:
    """One game of the catalogue."""
    _, model = check_named([listing.game.name], MemoryStore(), {})
    translator = Translator(model, language)
    names = tuple(item.name for item in listing.items)
    return CatalogueGame(
        listing.game,
        tuple(options_of(translator)),
        tuple(_tick(item, names) for item in listing.items),
        conflicts_among(names),
    )


def _tick(item: Item, offered: tuple[str, ...]) -> Tick:
    files = shipped_family(item.name).files
    includes = (it.name.text for it in files if it.name.text in offered)
    options = (it.name.text for file in files for it in file.declarations if it.kind == "option")
    return Tick(
        item, tuple(name for name in includes if name != item.name), tuple(dict.fromkeys(options))
    )

"""The shipped rulesets, grouped by the game that they come from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.failures import Problem
from tarneeb_dsl.compiler.syntax.tree import File
from tarneeb_dsl.compiler.translations.catalogues import messages_of
from tarneeb_dsl.compiler.translations.notation import context_of
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.pipeline import compile_named, compile_sources, parse
from tarneeb_dsl.resources import is_house_rule, shipped_files
from tarneeb_dsl.store import MemoryStore, Store, is_shipped_source, shipped_source
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator

_FIRST_PART = re.compile(r"^(?!ruleset\b|module\b)[^\s#]", re.MULTILINE)


@frozen
class Item:
    """A shipped ruleset, with its title and its one line."""

    name: str
    kind: Literal["game", "variant", "house rule"]
    title: str
    summary: str


@frozen
class GameListing:
    """A game with its variants and house rules."""

    game: Item
    items: tuple[Item, ...]

    def of_kind(self, kind: str) -> list[Item]:
        """The variants, or the house rules."""
        return [item for item in self.items if item.kind == kind]


def _header(source: Source) -> File:
    """Only the first lines are parsed, so that the list is quick."""
    end = _FIRST_PART.search(source.text)
    return parse(Source(source.path, source.text[: end.start() if end else None]))[0]


def header_words(file: File, facet: str, language: str) -> str:
    """The title or the summary of a file, in English if it has none in this language."""
    lines = {it.language.text: it for it in file.words if it.tags and it.tags[0].text == facet}
    if not (line := lines.get(language) or lines.get(FALLBACK)):
        return ""
    if all(isinstance(piece, str) for piece in line.texts[0]):
        english = "".join(map(str, line.texts[0]))
        context = context_of(f"ruleset {file.name.text}", facet)
        message = messages_of(file.source, language).get(context)
        is_current = message and message.english == english and not message.is_fuzzy
        return message.translation if message and is_current else english
    if not is_shipped_source(file.source):
        return ""
    model = compile_named([file.name.text], MemoryStore()).model
    header = next(it for it in model.files if it.name == file.name.text)
    return Translator(model, language).any_words(header, facet)


def shipped_games(language: str = FALLBACK) -> list[GameListing]:
    """Every shipped game. Those with the most to choose from come first."""
    headers = {name: _header(shipped_source(name)) for name in shipped_files()}
    files = {name: file for name, file in headers.items() if not file.is_module}

    def lineage(name: str) -> Iterator[str]:
        """Ancestors first."""
        for parent in headers[name].parents:
            yield from lineage(parent.text)
        yield name

    def game_of(name: str) -> str:
        return next(ancestor for ancestor in lineage(name) if ancestor in files)

    def item(name: str) -> Item:
        return Item(
            name,
            "house rule" if is_house_rule(name) else "game" if game_of(name) == name else "variant",
            header_words(files[name], "title", language) or name,
            header_words(files[name], "summary", language),
        )

    found = [
        GameListing(
            item(game), tuple(item(it) for it in sorted(files) if game_of(it) == game != it)
        )
        for game in sorted(set(map(game_of, files)))
    ]
    return sorted(found, key=lambda listing: -len(listing.items))


@frozen
class Addition:
    """Whether a variant can be added to a choice, and if not, which files stop it and why."""

    item: Item
    fits: bool
    conflicts_with: tuple[str, ...] = ()
    problem: Problem | None = None


def additions(
    ruleset: CompiledRuleset, games: Sequence[GameListing], store: Store
) -> Iterator[Addition]:
    """Each variant of these rules' game that they lack. One for another table does not fit."""
    present = {file.source: file.name.text for file in ruleset.family.files}
    names = set(present.values())
    for item in (it for game in games if game.game.name in names for it in game.items):
        if item.name in names:
            continue
        try:
            both = compile_sources([*ruleset.origin.roots, shipped_source(item.name)], store)
        except RulesError as error:
            first = next(it for it in error.diagnostics if it.severity == "error")
            spans = filter(None, [first.span, *(label.span for label in first.labels)])
            rivals = {present[span.source] for span in spans if span.source in present}
            yield Addition(item, False, tuple(sorted(rivals)), Problem.of(first))
        else:
            yield Addition(item, both.table.seats == ruleset.table.seats)


def fitting(
    ruleset: CompiledRuleset, games: Sequence[GameListing], store: Store
) -> list[GameListing]:
    """Only what these rules do not have yet and can take, at the same table."""
    present = {file.name.text for file in ruleset.family.files}
    fit = {it.item for it in additions(ruleset, games, store) if it.fits}
    return [
        GameListing(game.game, tuple(it for it in game.items if it in fit))
        for game in games
        if game.game.name in present
    ]

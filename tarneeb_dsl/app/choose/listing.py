"""The shipped rulesets, grouped by the game that they come from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import frozen

from tarneeb_dsl.compiler.syntax.tree import File
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import read_source
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.pipeline import parse
from tarneeb_dsl.resources import shipped, shipped_files
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator

_FIRST_PART = re.compile(r"^(?!ruleset\b|module\b)[^\s#]", re.MULTILINE)


@frozen
class Item:
    name: str
    kind: Literal["game", "variant", "house rule"]
    title: str
    summary: str


@frozen
class GameListing:
    game: Item
    items: tuple[Item, ...]

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]


def _header(source: Source) -> File:
    """Only the first lines are parsed, so that the list is quick."""
    end = _FIRST_PART.search(source.text)
    return parse(Source(source.path, source.text[: end.start() if end else None]))[0]


def _said(file: File, facet: str, language: str) -> str:
    lines = {it.language.text: it for it in file.words if it.tags and it.tags[0].text == facet}
    if not (line := lines.get(language) or lines.get(FALLBACK)):
        return ""
    if all(isinstance(piece, str) for piece in line.texts[0]):
        return "".join(map(str, line.texts[0]))
    model = load_ruleset(shipped_files()[file.name.text]).model
    header = next(it for it in model.files if it.name == file.name.text)
    return Translator(model, language).any_words(header, facet)


def shelves(language: str = FALLBACK) -> list[GameListing]:
    """The games with the most to choose from come first."""
    headers = {name: _header(read_source(path)) for name, path in shipped_files().items()}
    files = {name: file for name, file in headers.items() if not file.is_module}

    def lineage(name: str) -> Iterator[str]:
        """Ancestors first."""
        for parent in headers[name].parents:
            yield from lineage(parent.text)
        yield name

    def game_of(name: str) -> str:
        return next(ancestor for ancestor in lineage(name) if ancestor in files)

    def item(name: str) -> Item:
        is_house_rule = shipped_files()[name].is_relative_to(shipped("rulesets") / "house")
        return Item(
            name,
            "house rule" if is_house_rule else "game" if game_of(name) == name else "variant",
            _said(files[name], "title", language) or name,
            _said(files[name], "summary", language),
        )

    found = [
        GameListing(
            item(game), tuple(item(it) for it in sorted(files) if game_of(it) == game != it)
        )
        for game in sorted(set(map(game_of, files)))
    ]
    return sorted(found, key=lambda shelf: -len(shelf.items))


def fitting(ruleset: CompiledRuleset, every: Sequence[GameListing]) -> list[GameListing]:
    """Only what these rules do not have yet and can take, at the same table."""
    present = {file.name.text for file in ruleset.family.files}

    def fits(item: Item) -> bool:
        try:
            source = read_source(shipped_files()[item.name])
            return ruleset_of([*ruleset.origin.roots, source]).table.seats == ruleset.table.seats
        except RulesError:
            return False

    return [
        GameListing(
            shelf.game, tuple(it for it in shelf.items if it.name not in present and fits(it))
        )
        for shelf in every
        if shelf.game.name in present
    ]

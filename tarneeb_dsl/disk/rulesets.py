"""The store of rules files on disk: beside the file that names them, then the shipped ones."""

from __future__ import annotations

import glob
import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax.header import may_be_quoted
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.compiler.translations.catalogues import TranslatedSource
from tarneeb_dsl.diagnostics import Mistake, Source, suggestion
from tarneeb_dsl.disk.text import read_text
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.resources import RULES_SUFFIX, TRANSLATIONS, is_shipped, shipped, shipped_files
from tarneeb_dsl.store import file_name, no_such_rules, shipped_source

_CATALOGUE_BYTES = 8 * limits.FILE_BYTES


def read_source(path: Path) -> Source:
    """The text of a rules file. Raises `UsageError` if it cannot be read."""
    try:
        text = read_text(path, limits.FILE_BYTES)
    except UsageError as error:
        found = error.diagnostics[0]
        if found.span and not may_be_quoted(str(path), found.span.source.text):
            raise UsageError.saying(f"{path}: {found.message}", found.hint) from None
        raise
    catalogues = _catalogues_beside(path)
    return TranslatedSource(str(path), text, catalogues) if catalogues else Source(str(path), text)


def _catalogues_beside(path: Path) -> tuple[tuple[str, Source], ...]:
    """Those of the shipped rules are found when their language is asked for."""
    folder = path.parent / TRANSLATIONS
    if not os.path.isdir(folder) or is_shipped(str(path)):
        return ()
    found = sorted(folder.glob(f"*/{glob.escape(path.stem)}.po"))
    return tuple((it.parent.name, Source(str(it), read_text(it, _CATALOGUE_BYTES))) for it in found)


def source_named(name: str | os.PathLike[str]) -> Source:
    """A path, or else the name of a shipped ruleset, or else of a file in the working folder."""
    text = os.fspath(name)
    if os.path.isfile(text):
        return read_source(Path(text))
    if text in shipped_files():
        return shipped_source(text)
    if os.path.isfile(text + RULES_SUFFIX):
        return read_source(Path(text + RULES_SUFFIX))
    folder, stem = os.path.split(text.removesuffix(RULES_SUFFIX))
    if folder == "rulesets" and stem in shipped_files() and not os.path.exists(folder):
        return shipped_source(stem)
    if os.path.exists(text):
        return read_source(Path(text))
    if stem in shipped_files():
        raise no_such_rules(text, f"Did you mean `{stem}`?")
    raise no_such_rules(text, suggestion(stem, [*shipped_files(), *_files_in(Path(folder))]))


def _is_on_another_machine(path: str, named_in: Path) -> bool:
    """Windows would log in to the server of such a path, merely to see if the file is there."""
    drive = PureWindowsPath(path).drive
    return drive.startswith("\\\\") and drive != PureWindowsPath(os.path.abspath(named_in)).drive


def _files_in(folder: Path) -> dict[str, Path]:
    try:
        return {plain(path.stem): path for path in sorted(folder.glob(f"*{RULES_SUFFIX}"))}
    except (OSError, ValueError):
        return {}


class DiskStore:
    """The `Store` of the command line. It remembers folders and files, so make one for each task.

    `unsaved` holds texts, by path, to use in place of those on disk.
    """

    def __init__(self, unsaved: Mapping[str, str] = {}) -> None:
        self._texts = dict(unsaved)
        self._unsaved = {Path(path): Source(path, text) for path, text in unsaved.items()}
        self._sources = dict(self._unsaved)
        self._folders: dict[Path, dict[str, Path]] = {}

    def source_named(self, name: str) -> Source:
        """The text that a user means by this name or path."""
        return self._unsaved.get(Path(name)) or source_named(name)

    def find(self, name: Name, beside: Source) -> Source | None:
        """The file that `beside` means by this name after `extends`."""
        own = Path(beside.path)
        path = self._beside(beside).get(name.text)
        if name.text.endswith(RULES_SUFFIX):
            named = own.parent / name.text
            if _is_on_another_machine(name.text, own):
                return None
            path = named if named in self._unsaved or os.path.isfile(named) else None
        elif path is None or (path == own and name.text in shipped_files()):
            path = shipped_files().get(name.text)
        if path is None:
            return None
        if path not in self._sources:
            try:
                self._sources[path] = read_source(path)
            except UsageError as error:
                found = error.diagnostics[0]
                raise Mistake(found.message, found.span or name.span, found.hint) from None
        return self._sources[path]

    def names(self, beside: Source) -> list[str]:
        """The names that `find` would find."""
        return [*self._beside(beside), *shipped_files()]

    def _beside(self, source: Source) -> dict[str, Path]:
        folder = Path(source.path).parent
        if folder.is_relative_to(shipped("rulesets")):
            return {}
        if folder not in self._folders:
            unsaved = {
                plain(path.stem): path
                for path in self._unsaved
                if path.parent == folder and path.suffix == RULES_SUFFIX
            }
            self._folders[folder] = _files_in(folder / "library") | _files_in(folder) | unsaved
        return self._folders[folder]

    def recorded_source(self, path: str, saved_in: str) -> Source | None:
        """The path is tried as it is, from each folder above the saved file, and beside that.

        Last, it may be spelt with other forms of the same letters.
        """
        folder, alone = Path(os.path.abspath(saved_in)).parent, file_name(path)
        path = path.replace("\\", "/")
        if _is_on_another_machine(path, folder):
            path = alone
        above = (it / path for it in (folder, *folder.parents))
        for place in map(str, (path, *above, folder / alone, alone)):
            if Path(place) in self._unsaved or os.path.isfile(place):
                return self.source_named(place)
        for alike in _files_in(folder).values():
            if plain(alike.name) == plain(alone):
                return read_source(alike)
        return None

    def full_name(self, name: str) -> str:
        """The absolute path of a file. The name of a shipped ruleset stays as it is."""
        is_file = name.endswith(RULES_SUFFIX) or os.path.isfile(name)
        return os.path.abspath(name) if is_file else name

    def with_texts(self, texts: Mapping[str, str]) -> DiskStore:
        """A store that also has these texts, by path."""
        return DiskStore({**self._texts, **texts})

"""Finds rules files: beside the file that names them, and then among the shipped ones."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import Diagnostic, Mistake, Source, suggestion
from tarneeb_dsl.disk.text import read_text
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.resources import shipped

SUFFIX = ".rules"


@cache
def shipped_files() -> dict[str, Path]:
    """Every shipped ruleset and module, by name."""
    return {path.stem: path for path in sorted(shipped("rulesets").rglob(f"*{SUFFIX}"))}


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path, limits.FILE_BYTES))


def source_named(name: str | os.PathLike[str]) -> Source:
    """A path, or else the name of a shipped ruleset, or else of a file in the working folder."""
    text = os.fspath(name)
    if os.path.isfile(text):
        return read_source(Path(text))
    if text in shipped_files():
        return read_source(shipped_files()[text])
    if os.path.isfile(text + SUFFIX):
        return read_source(Path(text + SUFFIX))
    folder, stem = os.path.split(text.removesuffix(SUFFIX))
    if folder == "rulesets" and stem in shipped_files() and not os.path.exists(folder):
        return read_source(shipped_files()[stem])
    if os.path.exists(text):
        return read_source(Path(text))
    hint = f"Did you mean `{stem}`?" if stem in shipped_files() else ""
    hint = hint or suggestion(stem, [*shipped_files(), *_files_in(Path(folder))])
    problem = f"there is no file or shipped ruleset called `{text}`"
    raise UsageError(
        [Diagnostic(problem, hint=hint or "`tarneeb-dsl list` names the shipped ones.")]
    )


def _files_in(folder: Path) -> dict[str, Path]:
    try:
        return {plain(path.stem): path for path in sorted(folder.glob(f"*{SUFFIX}"))}
    except (OSError, ValueError):
        return {}


class DiskFinder:
    """Remembers what it found in `links`, so that the rules can be rebuilt without the disk.

    `unsaved` holds texts to use in place of those on disk.
    """

    def __init__(self, unsaved: Iterable[Source] = ()) -> None:
        self.links: dict[tuple[Source, str], Source] = {}
        self._folders: dict[Path, dict[str, Path]] = {}
        self._sources = {Path(source.path): source for source in unsaved}

    def _beside(self, source: Source) -> dict[str, Path]:
        own = Path(source.path)
        if own.is_relative_to(shipped("rulesets")):
            return {}
        if own.parent not in self._folders:
            self._folders[own.parent] = _files_in(own.parent / "library") | _files_in(own.parent)
        return self._folders[own.parent]

    def find(self, name: Name, beside: Source) -> Source | None:
        own = Path(beside.path)
        path = self._beside(beside).get(name.text)
        if name.text.endswith(SUFFIX):
            path = own.parent / name.text if os.path.isfile(own.parent / name.text) else None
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
        self.links[beside, name.text] = self._sources[path]
        return self._sources[path]

    def names(self, beside: Source) -> list[str]:
        return [*self._beside(beside), *shipped_files()]

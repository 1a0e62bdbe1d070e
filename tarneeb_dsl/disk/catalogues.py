"""Writes the gettext catalogues of rules files, keeping all that has been translated."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tarneeb_dsl.compiler.merge.parts import Merged, merge
from tarneeb_dsl.compiler.translations.catalogues import catalogue_of
from tarneeb_dsl.compiler.translations.extraction import updated
from tarneeb_dsl.compiler.translations.po_files import Message, read_po, write_po
from tarneeb_dsl.diagnostics import DiagnosticLog, Source
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.disk.text import read_text, write_file
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.pipeline import family_of


def merged_alone(source: Source) -> Merged:
    """A file with its ancestors. Raises `RulesError` if they cannot be put together."""
    report = DiagnosticLog()
    merged = merge(family_of([source], DiskStore(), report), report)
    if report.failed:
        raise RulesError(report.diagnostics)
    return merged


def catalogue_path(source: Source, language: str, folder: Path) -> Path:
    """Where a folder of translations has the catalogue of a rules file."""
    return folder / language / f"{Path(source.path).stem}.po"


def update_catalogue(
    source: Source, language: str, folder: Path, additions: Sequence[Message] = ()
) -> list[Message]:
    """Writes a file's catalogue in a folder of translations, and gives its current entries.

    A new one starts as a copy of any that the file has elsewhere. `additions` win over both.
    """
    path = catalogue_path(source, language, folder)
    old = Source(str(path), read_text(path)) if path.exists() else catalogue_of(source, language)
    messages = updated(merged_alone(source), language, [*(read_po(old) if old else ()), *additions])
    if len(messages) > 1 or path.exists():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError.saying(f"cannot write {path}: {str(error.strerror).lower()}") from None
        write_file(path, write_po(messages))
    return [it for it in messages if it.english and not it.is_obsolete]

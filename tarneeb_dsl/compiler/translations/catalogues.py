"""Finds the translation of a line of English words in the gettext catalogues of a family.

A catalogue is read only when its language is first asked for.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve, frozen

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.merge.parts import NAMING_FACETS
from tarneeb_dsl.compiler.translations.notation import (
    ENGLISH,
    context_of,
    read_translation,
    spelt,
)
from tarneeb_dsl.compiler.translations.po_files import Message, read_po
from tarneeb_dsl.diagnostics import Diagnostic, Source
from tarneeb_dsl.model.rules import parts as p


@frozen(cache_hash=True)
class TranslatedSource(Source):
    """A user's rules file, with the catalogues that lie beside it, by language."""

    catalogues: tuple[tuple[str, Source], ...]


def catalogue_of(source: Source, language: str) -> Source | None:
    """The catalogue of a rules file in a language, if there is one."""
    if isinstance(source, TranslatedSource):
        return dict(source.catalogues).get(language)
    found = resources.catalogue(source.path, language)
    return Source(*found) if found else None


@lru_cache(maxsize=512)
def _by_context(catalogue: Source) -> Mapping[str, Message]:
    return {it.context: it for it in read_po(catalogue) if it.translation and not it.is_obsolete}


def messages_of(source: Source, language: str) -> Mapping[str, Message]:
    """The translated entries for a rules file, by context. Raises `UsageError` if unreadable."""
    catalogue = catalogue_of(source, language)
    return _by_context(catalogue) if catalogue else {}


class Catalogues:
    """The translations of one family of files.

    `styles` are all that may follow the colon of a placeholder.
    """

    def __init__(self, family: Family, styles: Sequence[str]) -> None:
        self._family, self._styles = family, styles
        self._lineage = family.lineage
        self._messages: dict[str, dict[str, list[tuple[str, Message]]]] = {}
        self._found: dict[tuple[p.Words, str], tuple[p.Words | None, list[Diagnostic]]] = {}

    def translated(self, part: p.Part, english: p.Words, language: str) -> p.Words | None:
        """The line in another language. A stale or faulty translation is not used."""
        return self._look_up(part, english, language)[0]

    def problems(self, part: p.Part, english: p.Words, language: str) -> list[Diagnostic]:
        """A warning for each translation of the line that is stale or faulty."""
        return self._look_up(part, english, language)[1]

    def _in_language(self, language: str) -> dict[str, list[tuple[str, Message]]]:
        """By context, each entry with the name of its rules file. The latest variant's is first."""
        if language not in self._messages:
            messages: dict[str, list[tuple[str, Message]]] = {}
            for file in reversed(self._family.files):
                for context, message in messages_of(file.source, language).items():
                    messages.setdefault(context, []).append((file.name.text, message))
            self._messages[language] = messages
        return self._messages[language]

    def _look_up(
        self, part: p.Part, english: p.Words, language: str
    ) -> tuple[p.Words | None, list[Diagnostic]]:
        if (english, language) not in self._found:
            context, words, problems = context_of(part.full_name, english.facet), None, []
            for file, message in self._in_language(language).get(context, ()):
                try:
                    if words := self._usable(message, file, part, english):
                        words = evolve(words, language=language)
                        break
                except ValueError as error:
                    if english.origin in self._lineage[file]:
                        problems.append(
                            _warning(f"the translation of `{context}` {error}", message)
                        )
            self._found[english, language] = words, problems
        return self._found[english, language]

    def _usable(
        self, message: Message, file: str, part: p.Part, english: p.Words
    ) -> p.Words | None:
        """Raises `ValueError` for an entry that is stale or faulty.

        Where a later file has reworded the English, the translation still serves if it is only a
        name, or if the part itself is as it was.
        """
        is_current = message.english == spelt(english)
        is_for_this_line = english.origin in self._lineage[file]
        if message.is_fuzzy or (is_for_this_line and not is_current):
            raise ValueError("is stale: the English has changed, or it is marked as needing work")
        if not (is_current or english.facet in NAMING_FACETS or part.origin in self._lineage[file]):
            return None
        placeholders = {
            "".join(it.written.split()): it
            for line in part.words
            for it in line.placeholders
            if line.language == ENGLISH and (it.constant is not None or line is english)
        }
        words = read_translation(message.translation, english, placeholders, self._styles)
        return words if is_current else evolve(words, origin=file)


def _warning(problem: str, message: Message) -> Diagnostic:
    hint = "It is not used. `tarneeb-dsl translate` brings a catalogue up to date."
    return Diagnostic(problem, message.span, hint, (), "warning")

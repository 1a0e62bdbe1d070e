"""Finds the translation of a line of English words in the gettext catalogues of a family.

A catalogue is read only when its language is first asked for.
"""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve, frozen

from tarneeb_dsl import resources
from tarneeb_dsl.diagnostics import Diagnostic, Source, Span
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.model.rules import parts as p

ENGLISH = "en"
FORMS_JOINT = " | "
"""Stands between the forms of a term or a phrase, in a catalogue."""

_GENDER = re.compile(r"\[([mfn])\]\s*")
_PIECES = re.compile(r"\\([{}])|\{([^{}:]+)(?::([^{}]*))?\}")
_NAMES = ("term", "title", "table")
"""The kinds of words that only name a part, and so outlast a variant's new English."""


@frozen(cache_hash=True)
class TranslatedSource(Source):
    """A user's rules file, with the catalogues that lie beside it, by language."""

    catalogues: tuple[tuple[str, Source], ...]


@frozen
class Message:
    """One entry of a catalogue."""

    english: str
    translation: str
    is_fuzzy: bool
    line: int


def catalogue_of(source: Source, language: str) -> Source | None:
    """The catalogue of a rules file in a language, if there is one."""
    if isinstance(source, TranslatedSource) and language in dict(source.catalogues):
        return dict(source.catalogues)[language]
    found = resources.catalogue(source.path, language)
    return Source(*found) if found else None


@lru_cache(maxsize=512)
def messages_in(catalogue: Source) -> Mapping[str, Message]:
    """The entries of a catalogue, by context. Raises `UsageError` if it cannot be read."""
    from babel.messages.pofile import PoFileError, read_po

    try:
        entries = read_po(io.StringIO(catalogue.text), ignore_obsolete=True, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise UsageError.saying(f"cannot read {catalogue.path}: {error}") from None
    return {
        it.context: Message(str(it.id), str(it.string or ""), it.fuzzy, it.lineno or 1)
        for it in entries
        if it.context
    }


def context_of(part: p.Part, facet: str) -> str:
    """What tells a line of words from all others, such as `case made of bidders_points: term`."""
    name = part.kind if part.kind == part.name else f"{part.kind} {part.name}"
    owner = f" of {part.owner}" if isinstance(part, p.Case) else ""
    return f"{name}{owner}: {facet}"


def spelt(words: p.Words) -> str:
    """A line of words as it stands in a catalogue."""

    def piece(it: str | p.Placeholder) -> str:
        if isinstance(it, str):
            return re.sub("[{}]", r"\\\g<0>", it)
        return f"{{{it.written}: {' '.join(it.style)}}}" if it.style else f"{{{it.written}}}"

    gender = "".join(f"[{tag}] " for tag in words.tags[:1] if words.language != ENGLISH)
    return gender + FORMS_JOINT.join("".join(map(piece, text)) for text in words.texts)


class Catalogues:
    """The translations of one family of files. `sources` are by name, ancestors first.

    `styles` are all that may follow the colon of a placeholder. `problems` gathers the entries
    that were asked for and could not be used.
    """

    def __init__(self, sources: Mapping[str, Source], styles: Sequence[str]) -> None:
        self._sources, self._styles = sources, styles
        self._entries: dict[str, dict[str, list[tuple[str, Source, Message]]]] = {}
        self._found: dict[tuple[p.Words, str], p.Words | None] = {}
        self.problems: dict[Diagnostic, None] = {}

    def translated(self, part: p.Part, english: p.Words, language: str) -> p.Words | None:
        """The line in another language. A stale or faulty translation is not used."""
        if (english, language) not in self._found:
            self._found[english, language] = self._look_up(part, english, language)
        return self._found[english, language]

    def _in_language(self, language: str) -> dict[str, list[tuple[str, Source, Message]]]:
        """The entries by context, with those of the latest variant first."""
        if language not in self._entries:
            entries: dict[str, list[tuple[str, Source, Message]]] = {}
            for name, source in reversed(list(self._sources.items())):
                if catalogue := catalogue_of(source, language):
                    for context, message in messages_in(catalogue).items():
                        entries.setdefault(context, []).append((name, catalogue, message))
            self._entries[language] = entries
        return self._entries[language]

    def _look_up(self, part: p.Part, english: p.Words, language: str) -> p.Words | None:
        context = context_of(part, english.facet)
        for file, catalogue, message in self._in_language(language).get(context, ()):
            if not message.translation:
                continue
            is_own = file == english.origin
            fits = message.english == spelt(english) or (english.facet in _NAMES and not is_own)
            try:
                if fits and not message.is_fuzzy:
                    return self._words(message.translation, part, english, language)
                problem = "is stale: the English has changed, or it is marked as needing work"
            except ValueError as error:
                problem = str(error)
            if is_own:
                self._note(f"the translation of `{context}` {problem}", catalogue, message.line)
        return None

    def _note(self, problem: str, catalogue: Source, line: int) -> None:
        lines = catalogue.text.splitlines(keepends=True)
        start = sum(map(len, lines[: line - 1]))
        span = Span(catalogue, start, start + len("".join(lines[line - 1 : line]).rstrip()))
        hint = "It is not used. `tarneeb-dsl translate` brings a catalogue up to date."
        self.problems[Diagnostic(problem, span, hint, (), "warning")] = None

    def _words(self, translation: str, part: p.Part, english: p.Words, language: str) -> p.Words:
        """Raises `ValueError` for a placeholder that the part's English does not have."""
        lines = (it for it in (*part.words, english) if it.language == ENGLISH)
        known = {
            "".join(it.written.split()): it
            for line in lines
            for it in line.placeholders
            if it.constant is not None or line is english
        }
        gender = _GENDER.match(translation)
        translation = translation[gender.end() :] if gender else translation
        has_forms = english.facet in ("term", "phrase")
        forms = translation.split(FORMS_JOINT.strip()) if has_forms else [translation]
        texts = tuple(self._text(form.strip(), known) for form in forms)
        return evolve(english, language=language, tags=(gender[1],) if gender else (), texts=texts)

    def _text(self, form: str, known: Mapping[str, p.Placeholder]) -> p.Text:
        pieces: list[str | p.Placeholder] = []
        done = 0
        for found in _PIECES.finditer(form):
            pieces.append(form[done : found.start()])
            done = found.end()
            if found[1]:
                pieces.append(found[1])
                continue
            placeholder, style = known.get("".join(found[2].split())), (found[3] or "").split()
            if placeholder is None:
                raise ValueError(f"has the placeholder `{found[0]}`, which the English lacks")
            if unknown := [name for name in style if name not in self._styles]:
                raise ValueError(f"has `{unknown[0]}` in a placeholder, which is no noun or style")
            pieces.append(evolve(placeholder, style=tuple(style)))
        return tuple(piece for piece in (*pieces, form[done:]) if piece)

"""Tells players, in their own language, why the rules that they chose cannot be played together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tarneeb_dsl.app.choose.listing import header_words
from tarneeb_dsl.compiler.merge.parts import Merged, merge
from tarneeb_dsl.compiler.translations.catalogues import messages_of
from tarneeb_dsl.compiler.translations.notation import context_of, spelt
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog
from tarneeb_dsl.pipeline import family_of
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import language_named


def misfits(
    names: Sequence[str], store: Store, errors: Sequence[Diagnostic], language: str
) -> list[str]:
    """Lines about the conflicts and the unmet requirements among the errors of these rules."""
    sources = [store.source_named(name) for name in names]
    merged = merge(family_of(sources, store, DiagnosticLog()), DiagnosticLog())
    return [*_conflict(merged, language), *_unmet(merged, errors, language)]


def _conflict(merged: Merged, language: str) -> Iterator[str]:
    grammar = language_named(language)
    files = [it for it in merged.family.files if it in merged.at_odds]
    titles = [header_words(it, "title", language) or it.name.text for it in files]
    if files:
        quoted = [grammar.say("handbook.quoted", text=it) for it in titles]
        yield grammar.say("catalogue.conflict", names=grammar.listed(quoted))
    for file, title in zip(files, titles, strict=True):
        if summary := header_words(file, "summary", language):
            yield "  " + grammar.say("handbook.labelled", label=title, text=summary)


def _unmet(merged: Merged, errors: Sequence[Diagnostic], language: str) -> Iterator[str]:
    places = [it.span for it in errors if it.span]
    for entry in (it for it in merged.entries if it.declaration.kind == "requires"):
        file, line = entry.file, entry.declaration
        if any(
            it.source == file.source and line.span.start <= it.start < line.span.end
            for it in places
        ):
            written = (spelt(it) for it in line.words if it.language.text == language)
            message = messages_of(file.source, language).get(context_of(entry.full_name, "text"))
            reason = next(written, message.translation if message and not message.is_fuzzy else "")
            title = header_words(file, "title", language) or file.name.text
            said = language_named(language).say("catalogue.does_not_fit", name=title)
            yield said if "{" in reason else f"{said} {reason}".strip()

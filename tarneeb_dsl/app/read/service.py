"""The requests and replies of reading, and what answers them."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.rules_choice import RulesChoice, checked_language
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.document import Document, Layout, Section
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import language_named


@frozen
class OpenBook:
    """Asks for a handbook, a table card or a blank sheet, as blocks of plain text."""

    rules: RulesChoice
    language: str = "en"
    layout: Layout = "handbook"
    kind: Literal["read.open"] = "read.open"


@frozen
class ExportBook:
    """Asks for the same as the HTML page that the command `handbook` writes."""

    rules: RulesChoice
    language: str = "en"
    layout: Layout = "handbook"
    kind: Literal["read.export"] = "read.export"


@frozen
class Labels:
    """The words that introduce the parts of a clause."""

    ruling: str
    exception: str
    as_written: str


@frozen
class Book:
    """A document for a front end to lay out. `length` is roughly its room, in letters."""

    layout: Layout
    title: str
    summary: str
    differences: Section | None
    sections: tuple[Section, ...]
    labels: Labels
    length: int
    kind: Literal["read.book"] = "read.book"


@frozen
class HtmlPage:
    """A page that needs no other file."""

    file_name: str
    html: str
    kind: Literal["read.page"] = "read.page"


Request = OpenBook | ExportBook
Reply = Book | HtmlPage


@frozen
class ReadService:
    """Answers the requests of reading."""

    _store: Store

    def handle(self, request: Request) -> Reply:
        """The reply to one request."""
        language = language_named(checked_language(request.language))
        ruleset = request.rules.load(self._store)
        document = _document(ruleset, language.code, request.layout)
        if isinstance(request, ExportBook):
            from tarneeb_dsl.handbook.rendering import render  # Jinja is slow to import.

            name = f"{ruleset.model.names[0]}-{request.layout}.{language.code}.html"
            return HtmlPage(name, render(document, "html"))
        labels = (language.say(f"handbook.{it}") for it in ("ruling", "exception", "as_written"))
        return Book(
            document.layout,
            document.title,
            document.summary,
            document.differences,
            tuple(document.sections),
            Labels(*labels),
            document.length,
        )


@lru_cache(maxsize=8)
def _document(ruleset: CompiledRuleset, language: str, layout: Layout) -> Document:
    from tarneeb_dsl.handbook.assembly import write  # So that other screens start without it.

    return write(ruleset, language, layout)

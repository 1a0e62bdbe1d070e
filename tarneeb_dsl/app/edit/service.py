"""The requests and replies of the browser's editor, and what answers them.

Offsets count UTF-16 units, as JavaScript does, in a text whose lines end in a plain newline.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.edit.document import Document
from tarneeb_dsl.app.failures import Problem
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.pipeline import format_source
from tarneeb_dsl.resources import RULES_SUFFIX
from tarneeb_dsl.store import Store


@frozen
class EditedFile:
    """The file in the editor, such as `our_club.rules`, and any `others` that it may extend."""

    name: str
    text: str
    others: dict[str, str] = Factory(dict)


@frozen
class Check:
    """Asks for the checker's messages, and for those of the file's examples that fail."""

    file: EditedFile
    language: str = "en"
    kind: Literal["edit.check"] = "edit.check"


@frozen
class Complete:
    """Asks for the words that could stand at an offset."""

    file: EditedFile
    offset: int
    kind: Literal["edit.complete"] = "edit.complete"


@frozen
class Explain:
    """Asks about the name at an offset."""

    file: EditedFile
    offset: int
    kind: Literal["edit.explain"] = "edit.explain"


@frozen
class Format:
    """Asks for the text in the standard layout. It fails if the text does not parse."""

    file: EditedFile
    kind: Literal["edit.format"] = "edit.format"


@frozen
class Mark:
    """A problem, and the stretch of the edited text at which to show it."""

    start: int
    end: int
    problem: Problem


@frozen
class Checked:
    """What the checker says. `base_game` is the shipped game that the file changes, if any.

    An example that fails is marked as an error, but leaves the rules playable.
    """

    marks: tuple[Mark, ...]
    is_playable: bool
    title: str
    base_game: str | None
    kind: Literal["edit.checked"] = "edit.checked"


@frozen
class Completions:
    """Each word, with what it is."""

    words: dict[str, str]
    kind: Literal["edit.completions"] = "edit.completions"


@frozen
class Explanation:
    """A part's source, what it says in each language, and where it is. All may be empty."""

    source: str
    words: tuple[str, ...]
    origin: str
    kind: Literal["edit.explanation"] = "edit.explanation"


@frozen
class Formatted:
    """The text in the standard layout."""

    text: str
    kind: Literal["edit.formatted"] = "edit.formatted"


Request = Check | Complete | Explain | Format
Reply = Checked | Completions | Explanation | Formatted


class EditService:
    """Answers the requests of editing, as the language server does for other editors."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Kept, since one text is checked, completed and explained in turn.
        self._document = lru_cache(maxsize=4)(self._read)

    def _read(self, name: str, texts: tuple[tuple[str, str], ...]) -> Document:
        store = self._store.with_texts(dict(texts))
        return Document(store.source_named(name), store)

    def handle(self, request: Request) -> Reply:
        """The reply to one request."""
        file = request.file
        if not file.name.endswith(RULES_SUFFIX):
            raise UsageError.saying(f"{file.name!r:.80} does not end in {RULES_SUFFIX}")
        texts = (*file.others.items(), (file.name, file.text))
        document = self._document(file.name, texts)
        text = document.source.text
        match request:
            case Check():
                found = (*document.example_failures, *document.diagnostics)
                marks = tuple(_mark(it, document) for it in found)
                title = document.title(checked_language(request.language))
                return Checked(marks, document.is_playable, title, document.base_game)
            case Complete():
                return Completions(document.completions(_characters(text, request.offset)))
            case Explain():
                about = document.about(_characters(text, request.offset))
                if about is None:
                    return Explanation("", (), "")
                return Explanation("\n".join(about.source), about.words, about.origin)
            case Format():
                return Formatted(format_source(document.source))


def _mark(found: Diagnostic, document: Document) -> Mark:
    span, _ = document.where_to_show(found)
    text = document.source.text
    return Mark(_units(text[: span.start]), _units(text[: span.end]), Problem.of(found))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _characters(text: str, units: int) -> int:
    """The number of characters in the first so many UTF-16 units."""
    start = text.encode("utf-16-le", "surrogatepass")[: 2 * max(units, 0)]
    return len(start.decode("utf-16-le", "surrogatepass"))

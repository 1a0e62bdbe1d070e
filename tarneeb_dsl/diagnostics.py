"""Mistakes as data: where they are, what is wrong and what to do about it."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from attrs import field, frozen

from tarneeb_dsl import limits
from tarneeb_dsl.text_columns import width_of


@frozen(cache_hash=True)
class Source:
    """The text of one file, and the path to show for it."""

    path: str
    text: str = field(repr=False)


@frozen
class Span:
    """A stretch of a source, in characters."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        """The characters that it covers."""
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        """The line on which it starts, from 1."""
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        """The column at which it starts, from 1."""
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


@frozen
class Label:
    """A second place that bears on a diagnostic."""

    span: Span
    message: str


@frozen
class Diagnostic:
    """One error or warning: what is wrong, where, and what to do about it."""

    message: str
    span: Span | None = None
    hint: str = ""
    labels: tuple[Label, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def to_json(self) -> dict[str, object]:
        """The form that `--json` prints."""
        return {
            "severity": self.severity,
            "message": self.message,
            "hint": self.hint,
            **_place(self.span),
            "related": [{"message": label.message, **_place(label.span)} for label in self.labels],
        }

    def __str__(self) -> str:
        heading = f"{self.severity}: {self.message}"
        lines = [f"{self.span}: {heading}", *_excerpt(self.span)] if self.span else [heading]
        for label in self.labels:
            lines += [f"{label.span}: {label.message}", *_excerpt(label.span)]
        if self.hint:
            lines.append(f"  help: {self.hint}")
        return "\n".join(lines)


def _place(span: Span | None) -> dict[str, object]:
    if span is None:
        return {"file": None, "line": None, "column": None}
    return {"file": span.source.path, "line": span.line, "column": span.column}


def _excerpt(span: Span, margin: int = 80) -> list[str]:
    """The line with the place underlined, cut down if the line is very long."""
    text = span.source.text
    first = span.start - span.column + 1
    last = end if (end := text.find("\n", span.start)) >= 0 else len(text)
    stop = min(span.end, last, span.start + 2 * margin)
    pieces = (
        text[max(first, span.start - margin) : span.start],
        text[span.start : stop],
        text[stop : min(last, stop + margin)],
    )
    before, inside, after = (
        "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in piece)
        for piece in pieces
    )
    number = f"{span.line:>4}"
    underline = " " * width_of(before) + "^" * max(1, width_of(inside))
    return [f"{number} | {before}{inside}{after}".rstrip(), f"{' ' * len(number)} | {underline}"]


HOW_TO_WIN = (
    "Who has won is `define winners`. Replace it, or add `case name of winners when …: a_team`."
)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A "did you mean" for a misspelt name, or nothing if none is close."""
    from difflib import get_close_matches

    by_folded = {other.casefold(): other for other in sorted(known) if other != name}
    if len(name) < 3:
        by_folded = {key: other for key, other in by_folded.items() if len(key) >= len(name)}
    if len(by_folded) > 1000:
        by_folded = {
            key: other for key, other in by_folded.items() if key[:2] == name[:2].casefold()
        }
    close = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.65)
    return f"Did you mean `{by_folded[close[0]]}`?" if close else ""


class Mistake(Exception):
    """Abandons the piece of a file being worked on; a `DiagnosticLog` collects it."""

    def __init__(self, message: str, span: Span | None, hint: str = "", *labels: Label) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(message, span, hint, labels)


class AlreadyReported(Exception):
    """Abandons a piece that depends on another whose mistake is already in the report."""


class DiagnosticLog:
    """Gathers every independent mistake of one run."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self._errors = 0

    def add(self, diagnostic: Diagnostic) -> None:
        """Adds a diagnostic, unless it is a repeat or the log is full."""
        if diagnostic not in self._found and not self.is_full:
            self._found[diagnostic] = None
            self._errors += diagnostic.severity == "error"

    @property
    def is_full(self) -> bool:
        """Whether there is no point in looking for more."""
        return self._errors >= limits.MISTAKES

    def error(self, message: str, span: Span | None, hint: str = "", *labels: Label) -> None:
        """Adds an error."""
        self.add(Diagnostic(message, span, hint, labels))

    def warn(self, message: str, span: Span | None, hint: str = "") -> None:
        """Adds a warning."""
        self.add(Diagnostic(message, span, hint, severity="warning"))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Turns a `Mistake` raised inside into an entry, and goes on."""
        try:
            yield
        except Mistake as mistake:
            self.add(mistake.diagnostic)
        except AlreadyReported:
            pass

    @property
    def failed(self) -> bool:
        """Whether there is any error."""
        return self._errors > 0

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """All that was found, by file and place."""

        def place(found: Diagnostic) -> tuple[str, int]:
            return (found.span.source.path, found.span.start) if found.span else ("", 0)

        more = [Diagnostic("there may be more mistakes: mend these first")] if self.is_full else []
        return (*sorted(self._found, key=place), *more)

"""Results as files: a page to print, or a spreadsheet. Sheets and standings both use it."""

from __future__ import annotations

import base64
from collections.abc import Callable, Sequence
from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.score.csv_rows import Cell, csv_text, protected
from tarneeb_dsl.app.score.workbook import workbook_of
from tarneeb_dsl.handbook.document import Block, Document, Section
from tarneeb_dsl.words.language import Language

ExportFormat = Literal["html", "md", "typ", "csv", "xlsx"]
"""`typ` is the Typst source of a PDF."""


@frozen
class ExportedFile:
    """A file's `content`: text, or for an .xlsx file, its bytes in base64."""

    format: ExportFormat
    content: str
    kind: Literal["score.file"] = "score.file"


@frozen
class Printout:
    """One result in both its forms: the `blocks` of a page, and the `rows` of a spreadsheet."""

    title: str
    language: Language
    blocks: Sequence[Block]
    rows: Callable[[], Sequence[Sequence[Cell]]]

    def content(self, format: ExportFormat) -> str | bytes:
        """The file. A CSV text starts with a byte-order mark, by which Excel knows UTF-8."""
        language = self.language
        if format == "xlsx":
            return workbook_of(self.rows(), language.is_right_to_left)
        if format == "csv":
            return "\ufeff" + csv_text([list(map(protected, row)) for row in self.rows()])
        # The templates load slowly, and most sessions print nothing.
        from tarneeb_dsl.handbook.rendering import render

        document = Document(
            layout="sheet",
            language=language.code,
            direction=language["grammar.direction"],
            title=self.title,
            summary="",
            sections=[Section("", self.blocks)],
        )
        return render(document, format)

    def exported(self, format: ExportFormat) -> ExportedFile:
        """The file as a message."""
        content = self.content(format)
        text = content if isinstance(content, str) else base64.b64encode(content).decode()
        return ExportedFile(format, text)

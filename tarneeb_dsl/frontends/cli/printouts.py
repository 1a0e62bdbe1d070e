"""Writes a score sheet or the standings to the file that `-o` names."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from tarneeb_dsl.app.score.export import ExportFormat, Printout
from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.handbook.pdf import typeset

_FORMATS: dict[str, ExportFormat] = {
    ".html": "html",
    ".htm": "html",
    ".pdf": "typ",
    ".md": "md",
    ".csv": "csv",
    ".xlsx": "xlsx",
}


def check_printout(path: str, inputs: Iterable[str | None]) -> None:
    """Raises `UsageError` unless a printout may be written here."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise UsageError.saying(f"{path} must end in .html, .pdf, .md, .csv or .xlsx")
    check_output(path, "document", inputs)


def write_printout(path: str, printout: Printout) -> None:
    """Writes it in the format that the end of the name asks for."""
    format = _FORMATS[Path(path).suffix.lower()]
    content = printout.content(format)
    write_file(path, typeset(str(content), printout.language) if format == "typ" else content)

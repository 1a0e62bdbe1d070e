"""Splits CSV text into rows of cells, and writes rows that a spreadsheet takes as they are."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from tarneeb_dsl.model.spelling import INVISIBLE

DELIMITERS = ",;\t،؛|"
Cell = str | int

_BLANKS = INVISIBLE + " \t\n\u00a0\u202f"
_LIKE_A_VALUE = r"\s*(?:[=+\-@＝＋－＠']|\d|(?:true|false)$)"
"""Text that a spreadsheet would take for a formula, a number, a date or a truth value."""


class BadCsv(Exception):
    """The text cannot be split at a `line`. With no `cause`, a quotation mark is left open."""

    def __init__(self, line: int, cause: str = "") -> None:
        super().__init__(cause)
        self.line, self.cause = line, cause


def rows_of(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. Only if `strict` is `BadCsv` raised."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if strict and _swallows_rows(cells, text):
                raise BadCsv(line)
            yield line, [cell.strip(_BLANKS) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise BadCsv(line, str(error)) from None


def _swallows_rows(cells: list[str], text: str) -> bool:
    """A quote that is never closed takes the rest of the file into its cell."""
    last = cells[-1].replace('"', '""') if cells else ""
    return "\n" in last.strip() and text.endswith(f'"{last}')


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """The rows as they are, with commas between the cells."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def protected(cell: Cell) -> Cell:
    """An apostrophe in front keeps a spreadsheet from running or converting a text."""
    is_risky = isinstance(cell, str) and re.match(_LIKE_A_VALUE, cell, re.IGNORECASE)
    return f"'{cell}" if is_risky else cell


def unprotected(text: str) -> str:
    """The text as it was before `protected`."""
    return text[1:] if re.match(f"'{_LIKE_A_VALUE}", text, re.IGNORECASE) else text

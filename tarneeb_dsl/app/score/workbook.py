"""Reads and writes .xlsx workbooks. It needs openpyxl, from the extra `xlsx`."""

from __future__ import annotations

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from tarneeb_dsl.app.score.csv_rows import Cell, csv_text
from tarneeb_dsl.errors import RecordError, UsageError

_MOST_BYTES_UNPACKED = 20_000_000
_MOST_ROWS, _MOST_COLUMNS = 5_000, 200
_WIDEST_COLUMN = 40


def _openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        hint = 'Run `pip install ".[xlsx]"` in a clone of tarneeb-dsl, or use CSV UTF-8.'
        raise UsageError.saying("a workbook needs the package `openpyxl`", hint) from None
    return openpyxl


def worksheets_as_csv(data: bytes, path: str) -> dict[str, str]:
    """Each worksheet by its title, with a line for each row. Raises `RecordError`."""
    load = _openpyxl().load_workbook
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(it.file_size for it in archive.infolist()) > _MOST_BYTES_UNPACKED:
                raise RecordError(f"{path} is far larger than the sheet of a match")
        with warnings.catch_warnings(action="ignore"):
            values = load(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load(io.BytesIO(data), read_only=True)
            pairs = zip(values.worksheets, formulas.worksheets, strict=True)
            return {it.title: csv_text(_rows(it, written, path)) for it, written in pairs}
    except RecordError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways inside openpyxl
        raise RecordError(f"{path} cannot be read as an .xlsx workbook ({error})") from None


def _rows(values: Any, formulas: Any, path: str) -> Iterator[list[str]]:
    """A formula that was never worked out is given as written, lest it be taken for a blank."""
    for worksheet in (values, formulas):
        worksheet.reset_dimensions()  # some programs write a size that is too small
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (cells, written) in enumerate(rows, 1):
        texts = [_text(cell, raw) for cell, raw in zip(cells, written, strict=False)]
        if any(texts[_MOST_COLUMNS:] if number <= _MOST_ROWS else texts):
            raise RecordError(f"{path}:{number}: the worksheet is far larger than a match")
        if number <= _MOST_ROWS:
            yield texts[:_MOST_COLUMNS]


def _text(cell: Any, written: Any) -> str:
    is_worked_out = cell.value is not None or cell.data_type == "str"
    value = cell.value if is_worked_out else written.value
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).split())


def workbook_of(rows: Sequence[Sequence[Cell]], right_to_left: bool) -> bytes:
    """A workbook of one worksheet, in which every text is a text and none is a formula."""
    openpyxl = _openpyxl()
    book, data = openpyxl.Workbook(), io.BytesIO()
    worksheet, widths = book.active, dict[str, int]()
    worksheet.sheet_view.rightToLeft = right_to_left
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = worksheet.cell(number, column)
            if isinstance(value, int):
                cell.value = value
            elif value:
                cell.value = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.sub(" ", value)
                cell.data_type, cell.number_format = "s", "@"
            widths[cell.column_letter] = max(widths.get(cell.column_letter, 0), len(str(value)))
    for letter, width in widths.items():
        worksheet.column_dimensions[letter].width = min(width + 2, _WIDEST_COLUMN)
    book.save(data)
    return data.getvalue()

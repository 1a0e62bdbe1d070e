"""Reads the deals of a match from CSV text, as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator

from tarneeb_dsl.app.score.choices import every_prompt
from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import Refused, Wording, folded, quoted, read_number
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.model.spelling import INVISIBLE
from tarneeb_dsl.model.types import SEAT

_DELIMITERS = ",;\t،؛|"
_HEADER_WITHIN = 100
_BLANKS = INVISIBLE + " \t\n\u00a0\u202f"


def headings(wording: Wording) -> list[str]:
    """The header of a file that can hold any deal."""
    prompts = every_prompt(Outcome.first(wording.ruleset, 0))
    return ["deal", "dealer", *map(wording.column, prompts)]


class Spreadsheet:
    """The deals in a CSV text.

    The header is the row that names most questions. Every problem is a `RecordError`.
    """

    def __init__(self, text: str, path: str, wording: Wording) -> None:
        self._text, self._path, self._wording = text, path, wording
        self._columns = Columns(wording)
        count, line, delimiter = max(self._candidates(), key=lambda it: it[0], default=(0, 1, ""))
        if not count:
            columns = wording.translator.grammar.isolated(",".join(headings(wording)))
            raise self._error(1, wording.say("no_header", columns=columns))
        rows = [row for row in self._rows(delimiter, strict=True) if row[0] >= line]
        (self._line, self._header), *self._body = rows
        self._known = self._positions()

    def _error(self, line: int, problem: str) -> RecordError:
        return RecordError(f"{self._path}:{line}: {problem}")

    def _rows(self, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line."""
        reader = csv.reader(io.StringIO(self._text), delimiter=delimiter, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                if strict and self._swallows_rows(cells):
                    raise self._error(line, self._wording.say("open_quote"))
                yield line, [cell.strip(_BLANKS) for cell in cells]
                line = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise self._error(line, self._wording.say("not_csv", cause=error)) from None

    def _swallows_rows(self, cells: list[str]) -> bool:
        """A quote that is never closed takes the rest of the file into its cell."""
        last = cells[-1].replace('"', '""') if cells else ""
        return "\n" in last.strip() and self._text.endswith(f'"{last}')

    def _candidates(self) -> Iterator[tuple[int, int, str]]:
        for delimiter in _DELIMITERS:
            for line, cells in self._rows(delimiter, strict=False):
                if line > _HEADER_WITHIN:
                    break
                if any(map(self._columns.named, cells)):
                    yield sum(self._meaning(cell) != "" for cell in cells), line, delimiter

    def _meaning(self, heading: str) -> str:
        """A question's column, "#deal", "#dealer", or "" for a column of the user's own."""
        if prompt := self._columns.named(heading):
            return self._wording.column(prompt)
        own = (it for it in ("deal", "dealer") if folded(heading) in self._wording.synonyms(it))
        return next((f"#{it}" for it in own), "")

    def _positions(self) -> dict[str, int]:
        """Where each column that means something stands."""
        positions: dict[str, int] = {}
        for at, heading in enumerate(self._header):
            if (meaning := self._meaning(heading)) and positions.setdefault(meaning, at) != at:
                raise self._error(self._line, self._wording.say("twice", column=quoted(heading)))
        return positions

    def _deals(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The rows that hold an answer, by heading."""
        header = self._header
        for line, cells in self._body:
            row = {header[at]: "".join(cells[at : at + 1]) for at in self._known.values()}
            if cells == header or not any(row[it] for it in row if self._columns.named(it)):
                continue
            if any(cells[len(header) :]):
                problem = self._wording.say("too_long", cells=len(cells), columns=len(header))
                raise self._error(line, problem)
            yield line, row

    def _cell(self, row: dict[str, str], meaning: str) -> str:
        return row[self._header[self._known[meaning]]] if meaning in self._known else ""

    def first_dealer(self) -> int | None:
        """As the first row names it."""
        for line, row in self._deals():
            return self._dealer(line, row)
        return None

    def _dealer(self, line: int, row: dict[str, str]) -> int | None:
        wording, text = self._wording, self._cell(row, "#dealer")
        seat = wording.read(text, SEAT)
        if text and seat is None:
            options = wording.options(range(wording.table.seats), SEAT)
            raise self._error(line, wording.say("no_dealer", text=quoted(text), options=options))
        return seat

    def added_to(self, sheet: Sheet) -> Sheet:
        """The sheet with these deals after its own."""
        for line, row in self._deals():
            try:
                self._check_place(sheet, line, row)
                sheet = self._columns.entered(sheet, row)
            except Refused as refused:
                raise self._error(line, str(refused)) from None
        return sheet

    def _check_place(self, sheet: Sheet, line: int, row: dict[str, str]) -> None:
        """The number and the dealer of a deal, where they are given, catch a row left out."""
        wording, number = self._wording, self._cell(row, "#deal")
        if number and read_number(number) != len(sheet.rows) + 1:
            raise Refused(wording.say("misnumbered", text=quoted(number), deal=len(sheet.rows) + 1))
        given = self._dealer(line, row)
        if given is not None and (due := sheet.dealer) is not None and due != given:
            seats = {"given": wording.translator.seat(given), "due": wording.translator.seat(due)}
            raise Refused(wording.say("wrong_dealer", **seats))

    def with_any_dealer(self) -> Sheet:
        """The match as if seat 0 dealt first, provided that its score does not depend on that."""
        ruleset = self._wording.ruleset
        sheets: list[Sheet] = []
        errors: list[RecordError] = []
        for dealer in range(ruleset.table.seats):
            try:
                sheets.append(self.added_to(Sheet(ruleset, dealer)))
            except RecordError as error:
                errors.append(error)
        if not sheets:
            raise errors[0]
        if errors or len({tuple(row.ended for row in it.rows) for it in sheets}) > 1:
            raise self._error(self._line, self._wording.say("dealer_matters"))
        return sheets[0]

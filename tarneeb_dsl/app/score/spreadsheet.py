"""Reads the lines of a match from CSV text, as a spreadsheet saves it."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from tarneeb_dsl.app.score.actions import action_words, penalty_points
from tarneeb_dsl.app.score.choices import every_prompt
from tarneeb_dsl.app.score.csv_rows import DELIMITERS, BadCsv, rows_of, unprotected
from tarneeb_dsl.app.score.entering import EntryScorer
from tarneeb_dsl.app.score.entries import INCIDENTS, MOST_POINTS, DealEntry, Entry, Incident
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import Refused, Wording, folded, quoted, read_number
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.model.types import BOOL, INT, SEAT, TEAM, Type

INCIDENT_COLUMNS = (
    "incident",
    "incident_side",
    "incident_player",
    "incident_points",
    "incident_reason",
    "keep_as_is",
)
_HEADER_WITHIN = 100
_MOST_ROWS = 1_000

_Cells = dict[str, str]
"""A row by what its columns mean: a question's heading, or `#` and the name of a fixed column."""


class NoHeader(RecordError):
    """No row of the text names a question of the rules."""


def headings(wording: Wording) -> list[str]:
    """The header of a file that can hold any deal."""
    prompts = every_prompt(Outcome.first(wording.ruleset, 0))
    return ["deal", "dealer", *map(wording.column, prompts)]


class Spreadsheet:
    """The deals and incidents in a CSV text.

    The header is the row that names most questions. `left_out` are the lines below it that hold
    something, but no deal. Every problem is a `RecordError`.
    """

    def __init__(self, text: str, path: str, wording: Wording, keep_impossible: bool) -> None:
        self._text, self._path, self._wording, self._keeps = text, path, wording, keep_impossible
        self._scorer = EntryScorer(wording)
        self._columns, self._incidents = self._scorer.columns, action_words(wording)
        count, line, delimiter = max(self._candidates(), key=lambda it: it[0], default=(0, 1, ""))
        if not count:
            columns = wording.translator.grammar.isolated(",".join(headings(wording)))
            raise NoHeader(f"{path}:1: {wording.say('no_header', columns=columns)}")
        try:
            rows = list(rows_of(text, delimiter, strict=True))
        except BadCsv as bad:
            problem = wording.say("not_csv" if bad.cause else "open_quote", cause=bad.cause)
            raise self._error(bad.line, problem) from None
        (self._line, self._header), *body = [row for row in rows if row[0] >= line]
        self._columns.learn_short_headings(self._header)
        self._known = self._positions()
        self.left_out = [at for at, cells in rows if at < line and _looks_like_a_deal(cells)]
        self._rows = list(self._filled_rows(body))

    def _error(self, line: int, problem: str) -> RecordError:
        return RecordError(f"{self._path}:{line}: {problem}")

    def _candidates(self) -> Iterator[tuple[int, int, str]]:
        for delimiter in DELIMITERS:
            for line, cells in rows_of(self._text, delimiter, strict=False):
                if line > _HEADER_WITHIN:
                    break
                if any(map(self._columns.named, cells)):
                    yield sum(self._meaning(cell) != "" for cell in cells), line, delimiter

    def _meaning(self, heading: str) -> str:
        """A question's column, a fixed one such as "#deal", or "" for one of the user's own."""
        if prompt := self._columns.named(heading):
            return self._wording.column(prompt)
        word = folded(heading)
        fixed = [it for it in ("deal", "dealer") if word in self._wording.synonyms(it)]
        fixed += [it for it in INCIDENT_COLUMNS if word == folded(it)]
        return f"#{fixed[0]}" if fixed else ""

    def _positions(self) -> dict[str, int]:
        """Where each column that means something stands, by its key in a row's `_Cells`."""
        positions: dict[str, int] = {}
        for at, heading in enumerate(self._header):
            if (meaning := self._meaning(heading)) and positions.setdefault(meaning, at) != at:
                raise self._error(self._line, self._wording.say("twice", column=quoted(heading)))
        return {it if it[0] == "#" else self._header[at]: at for it, at in positions.items()}

    def _filled_rows(self, body: list[tuple[int, list[str]]]) -> Iterator[tuple[int, _Cells]]:
        """The rows that hold an answer or an incident."""
        header, totals = self._header, self._wording.synonyms("total")
        for line, written in body:
            cells = self._split_again(written)
            filled = list(filter(None, cells))
            if not filled or cells == header:
                continue
            if folded(filled[0]) in totals and self._wording.read(filled[0], SEAT) is None:
                continue
            row = {key: "".join(cells[at : at + 1]) for key, at in self._known.items()}
            if not any(text for key, text in row.items() if key not in ("#deal", "#dealer")):
                self.left_out.append(line)
            elif any(cells[len(header) :]):
                problem = self._wording.say("too_long", cells=len(cells), columns=len(header))
                raise self._error(line, problem)
            else:
                yield line, row

    def _split_again(self, cells: list[str]) -> list[str]:
        """A row that was typed with another delimiter arrives whole in its first cell."""
        if cells and not any(cells[1:]) and len(self._header) > 1:
            for delimiter in DELIMITERS:
                for _, pieces in rows_of(cells[0], delimiter, strict=False):
                    if len(pieces) == len(self._header) or _looks_like_a_deal(pieces):
                        return pieces
        return cells

    def first_dealer(self) -> int | None:
        """As the first row that can have a dealer names it."""
        for line, row in self._rows:
            if row.get("#dealer") or not row.get("#incident"):
                try:
                    return self._dealer(row)
                except Refused as refused:
                    raise self._error(line, str(refused)) from None
        return None

    def _dealer(self, row: _Cells) -> int | None:
        wording, text = self._wording, row.get("#dealer", "")
        seat = wording.read(text, SEAT)
        if text and seat is None:
            options = wording.options(range(wording.table.seats), SEAT)
            problem = wording.say("no_dealer", text=quoted(text), options=options)
            raise Refused(problem + wording.hint_of_names(text, SEAT))
        return seat

    def added_to(self, sheet: Sheet) -> Sheet:
        """The sheet with these lines after its own."""
        for line, row in self._rows:
            try:
                if len(sheet.rows) >= _MOST_ROWS:
                    raise Refused(self._wording.say("too_many", most=_MOST_ROWS))
                entry = self._entry(row)
                if isinstance(entry, DealEntry):
                    sheet = self._in_its_place(sheet, row)
                    entry = evolve(entry, dealer=self._dealer(row))
                sheet = self._scorer.entered(sheet, entry)
            except Refused as refused:
                raise self._error(line, str(refused)) from None
        return sheet

    def _entry(self, row: _Cells) -> Entry:
        wording, word = self._wording, row.get("#incident", "")
        answers = {key: text for key, text in row.items() if key[0] != "#"}
        reason, name = (
            unprotected(row.get("#incident_reason", "")),
            self._incidents.get(folded(word)),
        )
        if kind := next((it for it in INCIDENTS if it == name), None):
            if any(answers.values()):
                raise Refused(wording.say("own_row", text=quoted(word)))
            return self._incident(Incident(kind, reason=reason), row)
        is_kept = bool(row.get("#keep_as_is") and self._value(row, "keep_as_is", BOOL))
        deal = DealEntry({**answers}, kept=is_kept or self._keeps, corrected=reason)
        names_an_offender = row.get("#incident_side") or row.get("#incident_player")
        if row.get("#incident_points") or (names_an_offender and not word):
            raise Refused(wording.say("stray_incident"))
        if not word:
            return deal
        if not (name and name.startswith("rules.")):
            raise Refused(wording.say("no_penalty", text=quoted(word)))
        offender, player = self._side_and_player(row)
        return evolve(deal, penalty=name.removeprefix("rules."), offender=offender, player=player)

    def _side_and_player(self, row: _Cells) -> tuple[int, int | None]:
        """The team that an incident concerns, and the player of it, if one is named."""
        if not row.get("#incident_player"):
            return self._value(row, "incident_side", TEAM), None
        player = self._value(row, "incident_player", SEAT)
        team = self._wording.table.team_of(player)
        if row.get("#incident_side") and self._value(row, "incident_side", TEAM) != team:
            raise Refused(self._wording.say("player_of_another_side"))
        return team, player

    def _incident(self, incident: Incident, row: _Cells) -> Incident:
        if incident.has_points:
            points = self._value(row, "incident_points", INT)
            if not 0 < abs(points) <= MOST_POINTS:
                raise Refused(self._wording.say("points_needed", most=MOST_POINTS))
            if incident.kind == "penalty":
                points = penalty_points(points, self._wording)
            team, player = self._side_and_player(row)
            return evolve(incident, seat=team, points=points, player=player)
        if row.get("#incident_points"):
            raise Refused(self._wording.say("stray_incident"))
        if incident.kind == "dealer":
            return evolve(incident, seat=self._value(row, "incident_side", SEAT))
        return incident

    def _value(self, row: _Cells, column: str, type: Type) -> int:
        wording, text = self._wording, row.get(f"#{column}", "")
        if (value := wording.read(text, type)) is None:
            problem = wording.say("unreadable" if text else "unanswered", text=quoted(text))
            problem += wording.hint_of_names(text, type)
            raise Refused(wording.say("in_column", column=column, problem=problem))
        return value

    def _in_its_place(self, sheet: Sheet, row: _Cells) -> Sheet:
        """The number and the dealer of a deal, where they are given, catch a row left out."""
        wording, number = self._wording, row.get("#deal")
        if number and read_number(number) != sheet.deals + 1:
            raise Refused(wording.say("misnumbered", text=quoted(number), deal=sheet.deals + 1))
        given = self._dealer(row)
        if given is None or (due := sheet.dealer) is None or due == given:
            return sheet
        if self._keeps:
            return sheet.with_incident(Incident("dealer", given))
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
        results = {(it.winners, *(row.after.totals for row in it.rows)) for it in sheets}
        if errors or len(results) > 1:
            raise self._error(self._line, self._wording.say("dealer_matters"))
        return sheets[0]


def _looks_like_a_deal(cells: list[str]) -> bool:
    return sum(read_number(cell) is not None for cell in cells) > 1

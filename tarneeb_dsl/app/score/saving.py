"""The text of a saved score sheet: writes it, and reads it back.

Format 1 holds only ordinary deals. Format 2 adds incidents, penalties and kept deals. A sheet is
written in the lowest format that holds it, so an older release never scores one wrongly.
"""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from attrs import frozen

from tarneeb_dsl.app.score.entries import (
    INCIDENTS,
    MOST_POINTS,
    DealEntry,
    Entry,
    Incident,
    SheetDetails,
    checked_date,
)
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.summary import by_seat
from tarneeb_dsl.app.score.wording import Wording, quoted
from tarneeb_dsl.errors import RecordError, UsageError
from tarneeb_dsl.games.setup import is_whole_number
from tarneeb_dsl.words.language import FALLBACK, language_codes

_FORMATS = (1, 2)


def _fields(entry: Entry) -> dict[str, Any]:
    fields: dict[str, Any]
    optional: dict[str, Any]
    if isinstance(entry, Incident):
        fields = {"incident": entry.kind}
        if entry.has_points or entry.kind == "dealer":
            fields["seat"] = entry.seat
        optional = {"points": entry.points, "reason": entry.reason}
    else:
        fields = {"answers": entry.answers}
        if entry.penalty:
            fields |= {"penalty": entry.penalty, "offender": entry.offender}
        optional = {"kept": entry.kept, "corrected": entry.corrected}
        optional["replaced"] = [_fields(it) for it in entry.replaced]
        if entry.dealer is not None:
            fields["dealer"] = entry.dealer
    if entry.player is not None:
        fields["player"] = entry.player
    return fields | {key: value for key, value in optional.items() if value}


@lru_cache(maxsize=4096)
def _line(row: Row, wording: Wording) -> tuple[str, int]:
    """A row's text, and the format that it needs. A sheet is saved often, so both are kept."""
    fields = _fields(row.entry)
    format = 1 if fields.keys() <= {"answers", "corrected", "replaced"} else 2
    fields["scores"] = by_seat(row.after.totals, wording)
    return f"\n  {json.dumps(fields, ensure_ascii=False)}", format


def written(sheet: Sheet, wording: Wording, details: SheetDetails) -> str:
    """The text of a saved sheet, with a line for each of its rows."""
    rows = [_line(row, wording) for row in sheet.rows]
    rules = {**sheet.ruleset.identity(), "with": list(details.variants)}
    if details.paths:
        rules["paths"] = details.paths
    head = {
        "score_sheet": max((format for _, format in rows), default=1),
        "date": details.date,
        "label": details.label,
        "language": wording.translator.language,
        "rules": rules,
        "players": list(wording.translator.names),
        "dealer": sheet.first_dealer,
    }
    lines = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    deals = ",".join(text for text, _ in rows)
    return "{" + ",\n ".join([*lines, f'"deals": [{deals}]']) + "}\n"


@frozen
class Saved:
    """A saved sheet whose shape is sound. `scores` are those that were saved with each entry.

    `language` is the one that it was last kept in, or English if that is not known.
    """

    path: str
    names: list[str]
    options: dict[str, Any]
    details: SheetDetails
    players: list[str]
    dealer: int
    entries: list[Entry]
    scores: list[object]
    language: str

    @staticmethod
    def read(text: str, path: str) -> Saved:
        """Checks the shape of a saved sheet's text. Every problem is a `RecordError`."""
        reader = _FieldReader(path)
        try:
            data = json.loads(text, object_pairs_hook=reader.without_twins)
        except RecordError:
            raise
        except (ValueError, RecursionError) as error:
            hint = "To read a spreadsheet, use `score RULES --from FILE`."
            raise RecordError(f"{path} is not a saved score sheet ({error}). {hint}") from None
        if not isinstance(data, dict) or "score_sheet" not in data:
            raise RecordError(f"{path} is not a sheet that `score` has saved")
        if data["score_sheet"] not in _FORMATS:
            raise RecordError(f"{path} is in a format that needs another version of tarneeb-dsl")
        field = reader.field
        rules, lines = field(data, "rules", dict), field(data, "deals", list, dict, needed=True)
        variants = tuple(field(rules, "with", list, str))
        paths = field(rules, "paths", dict, str)
        language = field(data, "language", str)
        return Saved(
            path,
            field(rules, "names", list, str),
            field(rules, "options", dict),
            SheetDetails(reader.date(data), field(data, "label", str), variants, paths),
            field(data, "players", list, str),
            field(data, "dealer", int, needed=True),
            [reader.entry(line) for line in lines],
            [line.get("scores") for line in lines],
            language if language in language_codes() else FALLBACK,
        )


@frozen
class _FieldReader:
    """Reads the fields of the sheet at `path`, and names any that is damaged."""

    path: str

    def _damaged(self, key: str) -> RecordError:
        return RecordError(f'{self.path} is damaged: "{quoted(key)}" is not as `score` saves it')

    def without_twins(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if fields.setdefault(key, value) != value:
                raise RecordError(f'{self.path} is damaged: "{quoted(key)}" is given twice')
        return fields

    def field(
        self, within: dict[str, Any], key: str, type: type, of: type = object, needed: bool = False
    ) -> Any:
        value: Any = within.get(key, None if needed else type())
        is_sound = is_whole_number(value) if type is int else isinstance(value, type)
        items = value.values() if isinstance(value, dict) else value if type is list else []
        if not is_sound or not all(isinstance(it, of) for it in items):
            raise self._damaged(key)
        return value

    def date(self, data: dict[str, Any]) -> str:
        try:
            return checked_date(self.field(data, "date", str))
        except UsageError:
            raise RecordError(f'{self.path} is damaged: "date" is not YYYY-MM-DD') from None

    def _optional_seat(self, line: dict[str, Any], key: str) -> int | None:
        return self.field(line, key, int) if key in line else None

    def _deal(self, line: dict[str, Any], replaced: tuple[DealEntry, ...] = ()) -> DealEntry:
        field = self.field
        penalty = field(line, "penalty", str, needed="offender" in line)
        return DealEntry(
            field(line, "answers", dict, needed=True),
            penalty,
            field(line, "offender", int, needed=bool(penalty)),
            field(line, "kept", bool),
            field(line, "corrected", str),
            replaced,
            self._optional_seat(line, "player"),
            self._optional_seat(line, "dealer"),
        )

    def entry(self, line: dict[str, Any]) -> Entry:
        field = self.field
        if "incident" not in line:
            return self._deal(line, tuple(map(self._deal, field(line, "replaced", list, dict))))
        if (kind := line["incident"]) not in INCIDENTS:
            raise self._damaged("incident")
        has_points = Incident(kind).has_points
        seat = field(line, "seat", int, needed=has_points or kind == "dealer")
        if abs(points := field(line, "points", int, needed=has_points)) > MOST_POINTS:
            raise self._damaged("points")
        player = self._optional_seat(line, "player")
        return Incident(kind, seat, points, field(line, "reason", str), player)

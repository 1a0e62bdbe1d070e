"""A sheet as plain data: to save and resume it, and to report it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.report import reasons_for
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.wording import Refused, Wording, quoted
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.events import Scored
from tarneeb_dsl.games.setup import is_whole_number

FORMAT = 1


def _by_seat(by_team: Sequence[int], wording: Wording) -> list[int]:
    return [by_team[wording.table.team_of(seat)] for seat in range(wording.table.seats)]


def _deal(row: Row, wording: Wording) -> dict[str, Any]:
    answers = {
        wording.column(prompt): wording.table.to_plain(answer, prompt.question.value.type)
        for prompt, answer in row.outcome.answered
    }
    return {"answers": answers, "scores": _by_seat(row.ended.totals, wording)}


def summary(sheet: Sheet, wording: Wording) -> dict[str, Any]:
    """What `--json` prints."""

    def scored(event: Scored) -> dict[str, Any]:
        return {
            "seats": list(wording.table.seats_of(event.team)),
            "points": event.points,
            "score": event.score,
            "case": event.case,
            "adjustments": list(event.adjustments),
            "words": [wording.translator.describe(it) for it in reasons_for(event, wording)],
        }

    rows = [
        {
            "deal": number,
            "dealer": row.dealer,
            "void": row.ended.void,
            "points": _by_seat(row.ended.gained, wording),
            **_deal(row, wording),
            "reasons": [scored(it) for it in row.result.events if isinstance(it, Scored)],
        }
        for number, row in enumerate(sheet.rows, 1)
    ]
    return {
        "scores": _by_seat(sheet.totals, wording),
        "winners": list(sheet.winners),
        "deals": len(rows),
        "next_dealer": sheet.dealer,
        "sheet": rows,
    }


def written(sheet: Sheet, wording: Wording, variants: Sequence[str]) -> str:
    """The text of a saved sheet, with a line for each deal. `variants` are as `--with` takes."""
    head = {
        "score_sheet": FORMAT,
        "rules": {**sheet.ruleset.identity(), "with": list(variants)},
        "players": list(wording.translator.names),
        "dealer": sheet.first_dealer,
    }
    lines = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    deals = (f"\n  {json.dumps(_deal(row, wording), ensure_ascii=False)}" for row in sheet.rows)
    return "{" + ",\n ".join([*lines, f'"deals": [{",".join(deals)}]']) + "}\n"


@frozen
class Saved:
    """A saved sheet whose shape is sound. Every problem with one is a `RecordError`."""

    path: str
    names: list[str]
    variants: list[str]
    options: dict[str, Any]
    players: list[str]
    dealer: int
    deals: list[dict[str, Any]]

    @staticmethod
    def read(text: str, path: str) -> Saved:
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            hint = "To read a spreadsheet, use --from."
            raise RecordError(f"{path} is not a saved score sheet ({error}). {hint}") from None
        if not isinstance(data, dict) or "score_sheet" not in data:
            raise RecordError(f"{path} is not a sheet that `score` has saved")
        if data["score_sheet"] != FORMAT:
            raise RecordError(f"{path} is in a format that needs another version of tarneeb-dsl")

        def field(within: dict[str, Any], key: str, type: type, of: type = object) -> Any:
            value = within.get(key, type())
            is_sound = is_whole_number(within.get(key)) if type is int else isinstance(value, type)
            if not is_sound or (type is list and not all(isinstance(it, of) for it in value)):
                raise RecordError(f'{path} is damaged: "{key}" is not as `score` saves it')
            return value

        rules, deals = field(data, "rules", dict), field(data, "deals", list, dict)
        for deal in deals:
            field(deal, "answers", dict)
        return Saved(
            path,
            field(rules, "names", list, str),
            field(rules, "with", list, str),
            field(rules, "options", dict),
            field(data, "players", list, str),
            field(data, "dealer", int),
            deals,
        )

    def sheet(self, wording: Wording) -> Sheet:
        """Scores the saved answers again, by the rules as they are now."""
        if not 0 <= self.dealer < wording.table.seats:
            raise RecordError(f'{self.path} is damaged: "dealer" is not a seat')
        sheet, columns = Sheet(wording.ruleset, self.dealer), Columns(wording)
        for number, deal in enumerate(self.deals, 1):
            cells = {heading: str(value) for heading, value in deal.get("answers", {}).items()}
            try:
                if stray := next((it for it in cells if not columns.named(it)), None):
                    raise Refused(wording.say("no_question", column=quoted(stray)))
                sheet = columns.entered(sheet, cells)
            except Refused as refused:
                problem = wording.say("in_deal", deal=number, problem=str(refused))
                raise RecordError(f"{self.path}: {problem}") from None
        return sheet

    def first_difference(self, sheet: Sheet, wording: Wording) -> int | None:
        """The first deal whose totals are no longer those that were saved."""
        for number, (deal, row) in enumerate(zip(self.deals, sheet.rows, strict=True), 1):
            if deal.get("scores") not in (None, _by_seat(row.ended.totals, wording)):
                return number
        return None

"""The text of a saved score sheet: writes it, and reads it back."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.summary import answers_in, by_seat
from tarneeb_dsl.app.score.wording import Refused, Wording, quoted
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.setup import is_whole_number

FORMAT = 1


def _deal(row: Row, wording: Wording) -> dict[str, Any]:
    return {"answers": answers_in(row, wording), "scores": list(by_seat(row.ended.totals, wording))}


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
        """Checks the shape of a saved sheet's text."""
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
            if deal.get("scores") not in (None, _deal(row, wording)["scores"]):
                return number
        return None

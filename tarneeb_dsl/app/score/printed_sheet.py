"""A filled-in score sheet: as a page, and as rows that `score --from` reads back."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.app.score import report
from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.csv_rows import Cell
from tarneeb_dsl.app.score.entering import EntryScorer
from tarneeb_dsl.app.score.entries import DealEntry, Incident, SheetDetails
from tarneeb_dsl.app.score.export import Printout
from tarneeb_dsl.app.score.lines import line_text, replaced_text
from tarneeb_dsl.app.score.protocol import Value
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.spreadsheet import INCIDENT_COLUMNS, headings
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.model.types import TEAM
from tarneeb_dsl.words.translator import capitalised


def sheet_printout(sheet: Sheet, wording: Wording, details: SheetDetails) -> Printout:
    """The sheet, ready to be written in any format."""
    return Printout(
        report.title(wording, details),
        wording.translator.grammar,
        list(_blocks(*_with_isolated_names(sheet, wording))),
        lambda: list(_spreadsheet_rows(sheet, wording, details)),
    )


def _with_isolated_names(sheet: Sheet, wording: Wording) -> tuple[Sheet, Wording]:
    """The sheet and its wording for a page, where no name may reorder the text around it."""
    translator = wording.translator
    names = [translator.grammar.isolated_user_text(it) for it in translator.names]
    if names == list(translator.names):
        return sheet, wording
    wording = Wording(wording.ruleset, translator.language, names)
    if any(row.mark and row.outcome for row in sheet.rows):
        # The marks of impossible deals may name players.
        sheet = EntryScorer(wording).kept(sheet.before(0), [row.entry for row in sheet.rows])
    return sheet, wording


def _team_names(wording: Wording) -> list[str]:
    return [wording.value(team, TEAM) for team in range(wording.table.teams)]


def _blocks(sheet: Sheet, wording: Wording) -> Iterator[d.Block]:
    translator = wording.translator
    head = [translator.say("deal"), wording.word("dealer"), wording.say("lines.heading")]
    rows = []
    for row in sheet.rows:
        number = translator.number(row.deal) if row.deal else ""
        dealer = "" if row.dealer is None else translator.seat(row.dealer)
        totals = [
            wording.say("lines.total", total=total, gain=gain) if gain else translator.number(total)
            for gain, total in zip(row.gained, row.after.totals, strict=True)
        ]
        rows.append([number, dealer, line_text(row, wording), *totals])
    yield d.Table([capitalised(it) for it in (*head, *_team_names(wording))], rows)
    yield d.Paragraph(f"{wording.say('lines.key')} {report.how_to_win(wording)}")
    yield d.Paragraph(report.result_text(sheet, wording))
    if marks := report.marks(sheet, wording):
        yield d.Items(marks)


def _spreadsheet_rows(
    sheet: Sheet, wording: Wording, details: SheetDetails
) -> Iterator[list[Cell]]:
    above = {"label": [details.label], "date": [details.date], "players": wording.translator.names}
    for title, texts in above.items():
        if any(texts):
            yield [title, *texts]
    columns = Columns(wording)
    rows = [_cells(row, wording, columns) for row in sheet.rows]
    used = dict.fromkeys(heading for row in rows for heading in row)
    header = list(dict.fromkeys([*headings(wording), *used]))
    header.sort(key=lambda it: INCIDENT_COLUMNS.index(it) if it in INCIDENT_COLUMNS else -1)
    totals = [wording.say("lines.total_of", side=team) for team in _team_names(wording)]
    yield [*header, *totals]
    for cells, row in zip(rows, sheet.rows, strict=True):
        yield [*(cells.get(heading, "") for heading in header), *row.after.totals]


def _cells(row: Row, wording: Wording, columns: Columns) -> dict[str, Cell]:
    entry = row.entry
    cells: dict[str, Cell] = {"deal": row.deal or ""}
    if row.dealer is not None:
        cells["dealer"] = _player(row.dealer, wording)
    if isinstance(entry, Incident):
        cells |= {"incident": entry.kind, "incident_reason": entry.reason}
        if entry.has_points or entry.kind == "dealer":
            cells |= {
                "incident_side": _player(entry.seat, wording),
                "incident_points": entry.points or "",
            }
    else:
        cells |= _deal_cells(entry, wording, columns)
    if entry.player is not None:
        cells |= dict.fromkeys(("incident_side", "incident_player"), _player(entry.player, wording))
    return {heading: cell for heading, cell in cells.items() if cell != ""}


def _deal_cells(entry: DealEntry, wording: Wording, columns: Columns) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for heading, value in entry.answers.items():
        prompt = columns.named(heading)
        names_a_player = bool(prompt and prompt.question.value.type.base in ("seat", "team"))
        cells[heading] = _answer(value, names_a_player, wording)
    if entry.penalty:
        cells |= {"incident": entry.penalty, "incident_side": _player(entry.offender, wording)}
    if entry.kept:
        cells["keep_as_is"] = wording.word("yes")
    return cells | {"incident_reason": entry.corrected, "replaced": replaced_text(entry, wording)}


def _answer(value: Value, names_a_player: bool, wording: Wording) -> Cell:
    if value is None or isinstance(value, bool):
        return wording.word("nobody" if value is None else "yes" if value else "no")
    return _player(value, wording) if names_a_player and isinstance(value, int) else value


def _player(seat: int, wording: Wording) -> Cell:
    """A team is named by its first player, whose seat has the team's number."""
    names = wording.translator.names
    return names[seat] if 0 <= seat < len(names) else seat

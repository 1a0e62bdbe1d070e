"""Adds the rows of a CSV text or a workbook to a score session."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from attrs import evolve

from tarneeb_dsl.app.score.csv_rows import DELIMITERS, rows_of, unprotected
from tarneeb_dsl.app.score.entries import checked_date
from tarneeb_dsl.app.score.names import wording_with_names
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.spreadsheet import NoHeader, Spreadsheet
from tarneeb_dsl.app.score.wording import Wording, folded, quoted
from tarneeb_dsl.app.score.workbook import worksheets_as_csv
from tarneeb_dsl.errors import RecordError, UsageError

_DETAILS_WITHIN = 6


def import_rows(
    session: ScoreSession, content: str | bytes, path: str, keep_impossible: bool
) -> list[str]:
    """Adds all the rows or none, and gives notices for the keeper. Bytes are a workbook."""
    text = content if isinstance(content, str) else _the_worksheet(content, path, session.wording)
    above = _rows_above(text)
    wording = _with_players(session.wording, above.get("players", []))
    spreadsheet, notices = Spreadsheet(text, path, wording, keep_impossible), []
    if session.sheet:
        sheet = spreadsheet.added_to(session.sheet)
    elif (dealer := spreadsheet.first_dealer()) is not None:
        sheet = spreadsheet.added_to(Sheet(wording.ruleset, dealer))
    else:
        sheet = spreadsheet.with_any_dealer()
        notices.append(wording.say("any_dealer", dealer=wording.translator.seat(0)))
    if spreadsheet.left_out:
        lines = wording.translator.listed(
            list(map(wording.translator.number, spreadsheet.left_out))
        )
        notices.append(f"{path}: {wording.say('left_out', lines=lines)}")
    session.wording = wording
    session.replace_sheet(sheet)
    label, date = ("".join(above.get(it, [])[:1]) for it in ("label", "date"))
    session.details = evolve(session.details, label=session.details.label or label)
    try:
        session.details = evolve(session.details, date=session.details.date or checked_date(date))
    except UsageError:
        notices.append(f"{path}: {wording.say('date_left_out', text=quoted(date))}")
    if above.get("players") and not wording.translator.names:
        notices.append(f"{path}: {wording.say('players_left_out', seats=wording.table.seats)}")
    return notices


def _rows_above(text: str) -> dict[str, list[str]]:
    """The first rows by their first cells, as in `players,Rana,Samir,Huda,Karim`."""
    found = {}
    for delimiter in DELIMITERS:
        for _, cells in islice(rows_of(text, delimiter, strict=False), _DETAILS_WITHIN):
            filled = list(filter(None, cells))
            if len(filled) == 2 or (len(filled) > 2 and folded(filled[0]) == "players"):
                found[folded(filled[0])] = list(map(unprotected, filled[1:]))
    return found


def _with_players(wording: Wording, players: list[str]) -> Wording:
    """The file's players, unless the sheet has its own or they would not do."""
    if players and not wording.translator.names:
        with suppress(UsageError):
            return wording_with_names(wording.ruleset, wording.translator.language, players)
    return wording


def _the_worksheet(data: bytes, path: str, wording: Wording) -> str:
    """The one worksheet that holds a match."""
    worksheets = worksheets_as_csv(data, path)
    matches = [title for title, text in worksheets.items() if _has_header(text, wording)]
    if len(matches) > 1:
        titles = wording.translator.listed([quoted(title) for title in matches])
        raise RecordError(f"{path}: {wording.say('many_worksheets', titles=titles)}")
    return worksheets[matches[0]] if matches else next(iter(worksheets.values()), "")


def _has_header(text: str, wording: Wording) -> bool:
    try:
        Spreadsheet(text, "", wording, keep_impossible=False)
    except RecordError as error:
        return not isinstance(error, NoHeader)
    return True

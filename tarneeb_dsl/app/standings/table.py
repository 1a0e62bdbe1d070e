"""The standings of some saved sheets, with their notes, as text and as a printout."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.app.score.csv_rows import Cell
from tarneeb_dsl.app.score.export import Printout
from tarneeb_dsl.app.score.opening import resumed_session, rules_of_sheet
from tarneeb_dsl.app.score.saving import Saved
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.standings.ranking import RankedBy, ranked
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.store import Store
from tarneeb_dsl.text_columns import tabulated
from tarneeb_dsl.words.language import language_named

_FIGURES = ("played", "won", "drawn", "lost", "difference")


class StandingsTable:
    """The `standings` of some sheets. `notes` say what a reader should know of any sheet."""

    def __init__(self, sheets: Iterable[Saved], store: Store, by: RankedBy, language: str) -> None:
        self._language, self._by = language_named(language), by
        self.notes: list[str] = []
        matches, dates = [], set()
        for saved in sheets:
            matches.append((self._opened(saved, store), saved.players))
            dates.add(saved.details.date)
        self.standings, self.order = ranked(matches, by), self._say("order")
        if len({sheet.ruleset.model.names[0] for sheet, _ in matches}) > 1:
            self.notes.append(self._say("many_games"))
        known = sorted(dates - {""})
        span = " – ".join(map(self._language.isolated, dict.fromkeys(known[:1] + known[-1:])))
        self.title = " · ".join(filter(None, [self._say("title"), span]))

    def _say(self, phrase: str, **values: object) -> str:
        return self._language.say(f"standings.{phrase}", **values)

    def _opened(self, saved: Saved, store: Store) -> Sheet:
        if not saved.players:
            raise UsageError.saying(self._say("no_names", sheet=saved.path))
        try:
            ruleset = rules_of_sheet(saved, store)
            session, notices = resumed_session(saved, ruleset, self._language.code)
        except Fault as fault:
            raise RulesError([fault.diagnostic]) from None
        sheet, label = session.sheet, saved.details.label
        assert sheet
        if not sheet.is_finished:
            notices.append(self._say("unfinished", time=session.wording.word("time")))
        if marked := [self._language.number(it.deal) for it in sheet.rows if it.mark and it.deal]:
            notices.append(self._say("marked", deals=self._language.listed(marked)))
        name = f"{label} ({saved.path})" if label not in saved.path else saved.path
        self.notes += (f"{name}: {notice}" for notice in notices)
        return sheet

    def _rows(self) -> list[list[Cell]]:
        head: list[Cell] = [self._say(it) for it in ("rank", self._by, *_FIGURES)]
        return [head] + [
            [it.rank, self._language.listed(it.names), *(getattr(it, name) for name in _FIGURES)]
            for it in self.standings
        ]

    def worded_rows(self) -> list[list[str]]:
        """The headings, and then a row for each standing."""
        number, last = self._language.number, len(_FIGURES) + 1
        return [
            [it if isinstance(it, str) else number(it, at == last) for at, it in enumerate(row)]
            for row in self._rows()
        ]

    def text(self) -> list[str]:
        """The lines for a terminal."""
        table = tabulated(self.worded_rows(), "   ", "><>")
        return [self.title, "", *table, "", self.order, *self.notes]

    def printout(self) -> Printout:
        """The standings, ready to be written in any format."""
        head, *rows = self.worded_rows()
        blocks: list[d.Block] = [d.Table(head, rows), d.Paragraph(self.order)]
        blocks += [d.Items(self.notes)] if self.notes else []
        return Printout(self.title, self._language, blocks, self._rows)

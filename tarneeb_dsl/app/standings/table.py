"""The standings of some saved sheets, with their notes, as text and as a printout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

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
        notices += self._marked_deals(sheet)
        isolated = self._language.isolated_user_text
        path = isolated(saved.path)
        name = path if label in saved.path else f"{isolated(label)} ({path})"
        self.notes += (f"{name}: {notice}" for notice in notices)
        return sheet

    def _marked_deals(self, sheet: Sheet) -> Iterator[str]:
        """A note on each marked deal, which says whether it counts and why."""
        for index, row in enumerate(sheet.rows):
            if row.mark and row.outcome:
                yield self._say("impossible", deal=row.deal)
            elif row.mark:
                phrase = "after_the_win" if sheet.before(index).winners else "unscored"
                yield self._say(phrase, deal=row.deal)

    def _rows(self, write_name: Callable[[str], str] = str) -> list[list[Cell]]:
        head: list[Cell] = [self._say(it) for it in ("rank", self._by, *_FIGURES)]
        return [head] + [
            [
                it.rank,
                self._language.listed([*map(write_name, it.names)]),
                *(getattr(it, name) for name in _FIGURES),
            ]
            for it in self.standings
        ]

    def worded_rows(self) -> list[list[str]]:
        """The headings, and then a row for each standing."""
        number, last = self._language.number, len(_FIGURES) + 1
        return [
            [it if isinstance(it, str) else number(it, at == last) for at, it in enumerate(row)]
            for row in self._rows(self._language.isolated_user_text)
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

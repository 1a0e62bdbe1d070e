"""Opens, imports and saves the sheet of the `score` command."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

import click
from attrs import asdict

from tarneeb_dsl import limits
from tarneeb_dsl.app.score import report, saving
from tarneeb_dsl.app.score.opening import new_session, resumed_session, rules_of_sheet
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.spreadsheet import Spreadsheet, headings
from tarneeb_dsl.app.score.summary import summary
from tarneeb_dsl.app.score.wording import quoted
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.disk.saves import SaveFile
from tarneeb_dsl.disk.text import read_text
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli.options import print_json
from tarneeb_dsl.frontends.terminal.score_console import ScoreConsole
from tarneeb_dsl.frontends.terminal.score_dialogue import ScoreDialogue
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.types import SEAT

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


class ScoreCommand:
    """One use of `score`: the rules and the sheet that it opens, and the file that it saves."""

    def __init__(
        self,
        rules: str,
        variants: Sequence[str],
        settings: dict[str, str],
        resume: str | None,
        names: str | None,
        language: str,
        as_json: bool,
    ) -> None:
        self._resumed, self._as_json, self._console = resume, as_json, ScoreConsole(as_json)
        self._file, self._is_saved, store = SaveFile(None), False, DiskStore()
        self._resumed_text = ""
        players = [it.strip() for it in re.split("[,،]", names)] if names else []
        if resume:
            self._resumed_text = read_text(resume, limits.FILE_BYTES)
            saved = saving.Saved.read(self._resumed_text, resume)
            variants = variants or saved.variants
            ruleset = rules_of_sheet(saved, store, rules, variants, settings)
            session, notice = resumed_session(saved, ruleset, language, players)
            if notice:
                click.echo(notice, err=True)
        else:
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
            session = new_session(ruleset, language, players)
        self._variants = [store.full_name(it) for it in variants]
        self._wording, self._sheet = session.wording, session.sheet

    def print_template(self) -> None:
        """Prints the header of a spreadsheet for these rules."""
        click.echo(",".join(headings(self._wording)))

    def start(self, dealer: str | None, save: str | None) -> None:
        """Takes the first dealer and the file to save to, where they are given."""
        wording = self._wording
        stem = f"{wording.ruleset.model.names[0]}-score"
        self._file = SaveFile.chosen(save, self._resumed, stem, self._resumed_text)
        if dealer is not None:
            if (seat := wording.read(dealer, SEAT)) is None:
                options = wording.options(range(wording.table.seats), SEAT)
                raise UsageError.saying(
                    wording.say("no_dealer", text=quoted(dealer), options=options)
                )
            self._sheet = Sheet(wording.ruleset, seat)

    def read_spreadsheet(self, source: str) -> None:
        """Adds the deals of a CSV file to the sheet."""
        wording = self._wording
        if Path(source).suffix.lower() in _WORKBOOKS:
            raise UsageError.saying(
                f"{source} is a workbook", "Save it as CSV UTF-8, and give that file."
            )
        spreadsheet = Spreadsheet(read_text(source, limits.FILE_BYTES), source, wording)
        if self._sheet is None and (dealer := spreadsheet.first_dealer()) is not None:
            self._sheet = Sheet(wording.ruleset, dealer)
        notes = (
            [] if self._sheet else [wording.say("any_dealer", dealer=wording.translator.seat(0))]
        )
        sheet = spreadsheet.added_to(self._sheet) if self._sheet else spreadsheet.with_any_dealer()
        self._sheet = sheet
        if self._file.path:
            self._write(sheet)
        if not self._as_json:
            self._console.say([wording.translator.title(), *notes, *report.whole(sheet, wording)])

    def converse(self) -> None:
        """Asks for deals until the keeper stops."""
        self._console.say([self._wording.translator.title()])
        session = ScoreSession(self._wording, self._sheet)
        ScoreDialogue(session, self._console, self.save).run()
        self._sheet = session.sheet

    def finish(self) -> None:
        """Prints the sheet as JSON, or says where it is saved. It fails if that is nowhere."""
        self._file.require_saved()
        if self._as_json:
            print_json(
                asdict(summary(self._sheet or Sheet(self._wording.ruleset, 0), self._wording))
            )
        elif self._is_saved and self._file.path:
            path = self._wording.translator.grammar.isolated(self._file.path)
            self._console.say([self._wording.say("saved", path=path)])

    def save(self, sheet: Sheet) -> None:
        """A failure does not stop the game: the next deal tries again, with the whole sheet."""
        try:
            self._write(sheet)
        except UsageError as error:
            click.echo(f"{error}\n{self._wording.say('not_saved')}", err=True)

    def _write(self, sheet: Sheet) -> None:
        self._is_saved = False
        if elsewhere := self._file.write(saving.written(sheet, self._wording, self._variants)):
            click.echo(elsewhere.told(self._wording.translator.grammar), err=True)
        self._is_saved = True

"""Opens, imports, saves and prints the sheet of the `score` command."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
from attrs import asdict, evolve

from tarneeb_dsl import limits
from tarneeb_dsl.app.score import opening, report, saving
from tarneeb_dsl.app.score.entries import checked_date
from tarneeb_dsl.app.score.importing import import_rows
from tarneeb_dsl.app.score.printed_sheet import sheet_printout
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.spreadsheet import headings
from tarneeb_dsl.app.score.summary import summary
from tarneeb_dsl.app.score.wording import quoted
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.disk.saves import SaveFile
from tarneeb_dsl.disk.text import read_bytes, read_text
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli.options import print_json
from tarneeb_dsl.frontends.cli.printouts import write_printout
from tarneeb_dsl.frontends.terminal.score_console import ScoreConsole
from tarneeb_dsl.frontends.terminal.score_dialogue import ScoreDialogue
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.types import SEAT
from tarneeb_dsl.words.language import FALLBACK

_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")


class ScoreCommand:
    """One use of `score`: the rules and the sheet that it opens, and the file that it saves."""

    def __init__(
        self,
        rules: str | None,
        variants: Sequence[str],
        settings: dict[str, str],
        resume: str | None,
        names: str | None,
        language: str | None,
        as_json: bool,
    ) -> None:
        self._resumed, self._as_json, self._console = resume, as_json, ScoreConsole(as_json)
        self._file, self._is_saved, store = SaveFile(None), False, DiskStore()
        self._resumed_text = ""
        players = [it.strip() for it in re.split("[,،]", names)] if names else []
        if resume:
            self._resumed_text = read_text(resume, limits.FILE_BYTES)
            saved = saving.Saved.read(self._resumed_text, resume)
            ruleset = opening.rules_of_sheet(saved, store, rules, variants, settings)
            language = language or saved.language
            session, notices = opening.resumed_session(saved, ruleset, language, players)
            _warn(notices)
        else:
            assert rules
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
            session = opening.new_session(ruleset, language or FALLBACK, players)
        session.details = evolve(
            session.details,
            variants=tuple(map(store.full_name, variants)) or session.details.variants,
            paths=opening.own_files(ruleset, store),
        )
        self._session = session

    def print_template(self) -> None:
        """Prints the header of a spreadsheet for these rules."""
        click.echo(",".join(headings(self._session.wording)))

    def start(self, dealer: str | None, save: str | None) -> None:
        """Takes the first dealer and the file to save to, where they are given."""
        wording = self._session.wording
        stem = f"{wording.ruleset.model.names[0]}-score"
        self._file = SaveFile.chosen(save, self._resumed, stem, self._resumed_text)
        if dealer is not None:
            if (seat := wording.read(dealer, SEAT)) is None:
                options = wording.options(range(wording.table.seats), SEAT)
                raise UsageError.saying(
                    wording.say("no_dealer", text=quoted(dealer), options=options)
                )
            self._session.sheet = Sheet(wording.ruleset, seat)

    def set_details(self, date: str | None, label: str | None) -> None:
        """Takes the date and the label, where they are given."""
        details = self._session.details
        self._session.details = evolve(
            details,
            date=details.date if date is None else checked_date(date),
            label=details.label if label is None else " ".join(label.split()),
        )

    def read_spreadsheet(self, source: str, keep_impossible: bool) -> None:
        """Adds the rows of a CSV file or a workbook to the sheet."""
        session, suffix = self._session, Path(source).suffix.lower()
        if suffix in _OTHER_WORKBOOKS:
            hint = "Save it as .xlsx or CSV UTF-8, and give that file."
            raise UsageError.saying(f"{source} is a kind of workbook that cannot be read", hint)
        read = read_bytes if suffix in (".xlsx", ".xlsm") else read_text
        notices = import_rows(session, read(source, limits.FILE_BYTES), source, keep_impossible)
        if self._file.path:
            self._write()
        _warn(notices)
        if not self._as_json:
            title = report.title(session.wording, session.details)
            rule = report.how_to_win(session.wording)
            self._console.say([title, rule, *report.whole(self._sheet, session.wording)])

    def converse(self) -> None:
        """Asks for deals until the keeper stops."""
        self._console.say([report.title(self._session.wording, self._session.details)])
        ScoreDialogue(self._session, self._console, self.save).run()

    def finish(self, output: str | None) -> None:
        """Prints the sheet as JSON, or says where it is saved. It fails if that is nowhere."""
        wording, details = self._session.wording, self._session.details
        if output:
            write_printout(output, sheet_printout(self._sheet, wording, details))
        self._file.require_saved()
        if self._as_json:
            print_json(asdict(summary(self._sheet, wording, details)))
            return
        files = {"saved": self._file.path if self._is_saved else None, "written": output}
        isolated = wording.translator.grammar.isolated
        self._console.say(
            wording.say(it, path=isolated(path)) for it, path in files.items() if path
        )

    def save(self) -> None:
        """A failure does not stop the game: the next deal tries again, with the whole sheet."""
        try:
            self._write()
        except UsageError as error:
            _warn([str(error), self._session.wording.say("not_saved")])

    @property
    def _sheet(self) -> Sheet:
        return self._session.sheet or Sheet(self._session.wording.ruleset, 0)

    def _write(self) -> None:
        wording, self._is_saved = self._session.wording, False
        if elsewhere := self._file.write(
            saving.written(self._sheet, wording, self._session.details)
        ):
            _warn([elsewhere.told(wording.translator.grammar)])
        self._is_saved = True


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(notice, err=True)

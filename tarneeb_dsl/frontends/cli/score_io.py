"""The terminal and the files of the `score` command."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import count
from os.path import lexists
from pathlib import Path

import click

from tarneeb_dsl import limits
from tarneeb_dsl.app.score import report, saving
from tarneeb_dsl.app.score.dialogue import Dialogue
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.spreadsheet import Spreadsheet, headings
from tarneeb_dsl.app.score.wording import COMMANDS, Wording, folded, quoted
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.text import read_text, write_file
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.frontends.cli.options import print_json
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.types import SEAT

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def _wrong(problem: str, hint: str = "") -> UsageError:
    return UsageError([Diagnostic(problem, hint=hint)])


def _rules_of(
    saved: saving.Saved, rules: str, variants: Sequence[str], settings: dict[str, str]
) -> CompiledRuleset:
    """A saved sheet brings its own variants and options. `--set` can still change an option."""
    ruleset = load_ruleset(rules, *variants).playable()
    if set(ruleset.model.names) != set(saved.names):
        kept, asked = (" with ".join(it) for it in (saved.names, ruleset.model.names))
        raise _wrong(f"{saved.path} is a sheet for {kept}, not for {asked}")
    options = {
        name: value for name, value in saved.options.items() if name in ruleset.model.options
    }
    return load_ruleset(rules, *variants, options=options | settings)


def _checked_names(names: Sequence[str], wording: Wording) -> Sequence[str]:
    seats = wording.table.seats
    if names and len(names) != seats:
        raise _wrong(f"{len(names)} players are named for {seats} seats", "Name one for each.")
    taken = {word for it in (*COMMANDS, "nobody", "no") for word in wording.synonyms(it)}
    for name in names:
        word = folded(name)
        if not word or word in taken or wording.read(name, SEAT) is not None or word.isdigit():
            hint = "Give each player a name of their own, which is not a number or a command."
            raise _wrong(f"`{quoted(name)}` would not tell one player from another answer", hint)
        taken.add(word)
    return names


class TerminalScoreIO:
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
        self._path, self._as_json = resume, as_json
        self._sheet: Sheet | None = None
        self._is_saved = False
        saved = saving.Saved.read(read_text(resume, limits.FILE_BYTES), resume) if resume else None
        if saved:
            variants = variants or saved.variants
            ruleset = _rules_of(saved, rules, variants, settings)
        else:
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
        if not ruleset.model.questions:
            problem = "these rules have no `question`, so there is nothing to ask about a deal"
            hint = "Add one for each fact that the score depends on. See docs/guides/score.md."
            raise RulesError([Diagnostic(problem, ruleset.family.roots[0].name.span, hint)])
        self._variants = [str(Path(it).resolve()) if Path(it).is_file() else it for it in variants]
        listed = [it.strip() for it in re.split("[,،]", names)] if names else []
        players = listed or (saved.players if saved else [])
        wording = Wording(ruleset, language, _checked_names(players, Wording(ruleset)))
        self._wording = wording
        if saved:
            self._sheet = saved.sheet(wording)
            if deal := saved.first_difference(self._sheet, wording):
                click.echo(wording.say("changed", deal=deal), err=True)

    def print_template(self) -> None:
        click.echo(",".join(headings(self._wording)))

    def start(self, dealer: str | None, save: str | None) -> None:
        wording = self._wording
        if save and save != self._path:
            if lexists(save):
                hint = "Go on with it by --resume, or choose another name."
                raise _wrong(f"{save} already exists", hint)
            if not Path(save).resolve().parent.is_dir():
                raise _wrong(f"cannot write {save}: there is no such folder")
            self._path = save
        if dealer is not None:
            if (seat := wording.read(dealer, SEAT)) is None:
                options = wording.options(range(wording.table.seats), SEAT)
                raise _wrong(wording.say("no_dealer", text=quoted(dealer), options=options))
            self._sheet = Sheet(wording.ruleset, seat)

    def read_spreadsheet(self, source: str) -> None:
        wording = self._wording
        if Path(source).suffix.lower() in _WORKBOOKS:
            raise _wrong(f"{source} is a workbook", "Save it as CSV UTF-8, and give that file.")
        spreadsheet = Spreadsheet(read_text(source, limits.FILE_BYTES), source, wording)
        if self._sheet is None and (dealer := spreadsheet.first_dealer()) is not None:
            self._sheet = Sheet(wording.ruleset, dealer)
        notes = (
            [] if self._sheet else [wording.say("any_dealer", dealer=wording.translator.seat(0))]
        )
        sheet = spreadsheet.added_to(self._sheet) if self._sheet else spreadsheet.with_any_dealer()
        self._sheet = sheet
        if self._path:
            self._write(sheet, self._path)
        if not self._as_json:
            self.say([wording.translator.title(), *notes, *report.whole(sheet, wording)])

    def converse(self) -> None:
        self.say([self._wording.translator.title()])
        dialogue = Dialogue(self._wording, self, self._sheet)
        dialogue.hold()
        self._sheet = dialogue.sheet

    def finish(self) -> None:
        if self._as_json:
            print_json(
                saving.summary(self._sheet or Sheet(self._wording.ruleset, 0), self._wording)
            )
        elif self._is_saved and self._path:
            path = self._wording.translator.grammar.isolated(self._path)
            self.say([self._wording.say("saved", path=path)])

    def say(self, lines: Iterable[str]) -> None:
        for line in lines:
            click.echo(line, err=self._as_json)

    def ask(self, question: str) -> str | None:
        """Answers that come from a pipe are echoed, so that the output reads as on a terminal."""
        click.echo(f"{question} ", nl=False, err=self._as_json)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except KeyboardInterrupt:
            line = ""
        except UnicodeDecodeError:
            return "\ufffd"
        if not (line and sys.stdin.isatty()):
            self.say([quoted(line)])
        return line or None

    def save(self, sheet: Sheet) -> None:
        """A failure does not stop the game: the next deal tries again, with the whole sheet."""
        if self._path is None:
            stem = f"{sheet.ruleset.model.names[0]}-score"
            paths = (f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
            self._path = next(path for path in paths if not lexists(path))
        try:
            self._write(sheet, self._path)
        except UsageError as error:
            click.echo(f"{error}\n{self._wording.say('not_saved')}", err=True)

    def _write(self, sheet: Sheet, path: str) -> None:
        self._is_saved = False
        write_file(path, saving.written(sheet, self._wording, self._variants))
        self._is_saved = True

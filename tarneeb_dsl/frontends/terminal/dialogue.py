"""Shows the table, and takes the person's moves and commands."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Callable

from tarneeb_dsl.app.play.protocol import Refused
from tarneeb_dsl.app.play.session import PlaySession, Scene
from tarneeb_dsl.app.play.typed_moves import folded
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.disk.saves import SaveFile, is_taken
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.frontends.terminal import text_layout as t
from tarneeb_dsl.frontends.terminal.console import Console
from tarneeb_dsl.frontends.terminal.handbook_text import rule_book
from tarneeb_dsl.frontends.terminal.saves import SavedMatchText
from tarneeb_dsl.frontends.terminal.screen import Screen
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.words.language import FALLBACK, language_named

_IDLE_DEALS = 200
"""How many deals may go by without a turn for the person."""


class _Leaving(Exception):
    """The person asked to leave."""


class Dialogue:
    """The loop that shows one person their screen and reads their next line."""

    def __init__(self, session: PlaySession, seat: int, file: SaveFile, notice: str = "") -> None:
        translator = session.translator(seat)
        self._session, self._seat, self._translator = session, seat, translator
        self._file, self._text = file, SavedMatchText()
        self._ruleset = session.match.ruleset
        self._console = Console(translator.grammar.is_right_to_left)
        self._screen = Screen(self._ruleset, translator, seat)
        self._notice, self._trouble = notice, ""
        self._copies: dict[str, SaveFile] = {}
        self._saved_elsewhere = ""
        self._has_deal_ended = False
        commands: dict[str, Callable[[str], str]] = {
            "hint": self._hint,
            "undo": self._undo,
            "rules": self._rules,
            "moves": self._moves,
            "log": self._log,
            "score": self._score,
            "save": self._save_a_copy,
            "help": self._help,
            "quit": self._quit,
        }
        self._commands = {
            folded(word): command
            for language in (language_named(FALLBACK), translator.grammar)
            for name, command in commands.items()
            for word in language.say(f"play.command.{name}").split("|")
        }

    @property
    def _path(self) -> str:
        return str(self._file.path)

    def run(self) -> None:
        """To the end of the match, or until the person leaves. The match is saved either way."""
        try:
            self._play()
        except (_Leaving, EOFError, KeyboardInterrupt):
            self._console.say([""])
        except Fault as fault:
            raise RulesError([fault.diagnostic], dict(self._session.record())) from None
        finally:
            self._save()
        if self._saved_elsewhere:
            self._console.say([self._saved_elsewhere])
        self._file.require_saved()
        path = _quoted_for_the_shell(self._path)
        if self._session.match.legal:
            phrase, command = "play.to_resume", f"tarneeb-dsl play --resume {path}"
        else:
            phrase, command = "play.to_replay", f"tarneeb-dsl replay {path}"
        said = self._translator.say(phrase, command=self._translator.grammar.isolated(command))
        self._console.say([said])

    def _play(self) -> None:
        session, idle = self._session, 0
        while session.match.legal and idle < _IDLE_DEALS:
            if self._has_deal_ended:
                self._has_deal_ended, idle = False, idle + 1
                self._between_deals()
            elif session.match.turn == self._seat:
                self._show(session.scene(self._seat), self._translator.say("play.commands"))
                self._obey(self._console.ask())
                idle = 0
            else:
                self._moving(session.let_a_bot_move)
        match = session.match
        self._notice = (
            ""
            if match.legal
            else Narrator(self._translator).result(match.winners, len(match.deals))
        )
        self._show(session.last_deal(self._seat), "", rows_below=2)

    def _moving(self, move: Callable[[], Refused | None]) -> Refused | None:
        finished = self._session.match.finished
        if refused := move():
            return refused
        self._has_deal_ended = self._session.match.finished is not finished
        self._save()
        return None

    def _between_deals(self) -> None:
        """A person gets to see how the deal ended. Piped input has no line for that."""
        if not self._console.is_live:
            self._show(self._session.last_deal(self._seat), "")
            return
        while True:
            match = self._session.match
            self._show(self._session.last_deal(self._seat), self._translator.say("play.next_deal"))
            command, rest = self._command_in(self._console.ask())
            if command is None or command in (self._hint, self._moves):
                return
            self._notice = command(rest)
            if self._session.match is not match:
                return

    def _show(self, scene: Scene, usual: str, rows_below: int = 0) -> None:
        notices = [self._saved_elsewhere, self._trouble, self._notice or usual]
        notice, self._saved_elsewhere = "\n".join(filter(None, notices)), ""
        width, height = self._console.size
        self._console.say(
            self._screen.lines(scene, notice, width, height - rows_below), afresh=True
        )
        self._notice = ""

    def _command_in(self, line: str) -> tuple[Callable[[str], str] | None, str]:
        word, _, rest = line.strip().replace(t.GLUE, " ").partition(" ")
        return self._commands.get(folded(word).lstrip(":/")), rest.strip()

    def _obey(self, line: str) -> None:
        """A move of the game comes before a command of the same name, which then takes a colon."""
        command, rest = self._command_in(line)
        if command and self._ruleset.moves.read(plain(line).strip()[:200]) is None:
            self._notice = command(rest)
        elif refused := self._moving(lambda: self._session.move(self._seat, line)):
            self._notice = refused.words
            if refused.reason == "unreadable":
                self._notice += " " + self._translator.say("play.try_help")

    def _save(self) -> None:
        try:
            if elsewhere := self._file.write(self._text.of(self._session, self._seat)):
                self._saved_elsewhere = elsewhere.told(self._translator.grammar)
            self._trouble = ""
        except UsageError as error:
            self._trouble = self._translator.say(
                "play.not_saved", reason=error.diagnostics[0].message
            )

    def _page(self, texts: list[str]) -> str:
        width, height = self._console.size
        lines = [line for text in texts for line in t.wrapped(text, width, _indent_of(text))]
        if not self._console.is_live:
            self._console.say(lines, afresh=True)
            return ""
        for first in range(0, len(lines), height - 1):
            is_last = first + height - 1 >= len(lines)
            footer = self._translator.say("play.last_page" if is_last else "play.next_page")
            self._console.say([*lines[first : first + height - 1], footer], afresh=True)
            if self._console.ask().strip():
                break
        return ""

    def _hint(self, rest: str) -> str:
        return self._session.hint(self._seat).words

    def _undo(self, rest: str) -> str:
        undone = self._session.undo(self._seat)
        if isinstance(undone, Refused):
            return undone.words
        self._save()
        return undone

    def _rules(self, rest: str) -> str:
        lines = rule_book(self._ruleset, self._translator.language, rest)
        return (
            self._page(lines)
            if lines
            else self._translator.say("play.no_such_rule", word=rest[:40])
        )

    def _moves(self, rest: str) -> str:
        said = map(self._screen.moves.said, members(self._session.match.legal))
        return self._page(t.packed(said, self._console.size[0], " · "))

    def _log(self, rest: str) -> str:
        events = self._session.recent_events(self._seat)
        told = Narrator(self._translator, verbose=True).tell(events)
        return self._page("\n".join(told).strip().splitlines())

    def _score(self, rest: str) -> str:
        return self._page(self._screen.sheet(self._session.scene(self._seat)))

    def _save_a_copy(self, rest: str) -> str:
        """If the match's own file cannot be written, the copy takes its place."""
        path, say = os.path.expanduser(rest.strip("\"'“”")) or self._path, self._translator.say
        grammar = self._translator.grammar
        try:
            real_path = os.path.realpath(path)
            is_own = real_path == os.path.realpath(self._path)
            file = self._file if is_own else self._copies.get(real_path)
            if file is None and is_taken(path):
                return say("play.name_taken", path=grammar.isolated(path))
            file = file or SaveFile.chosen(path, None, "")
            elsewhere = file.write(self._text.of(self._session, self._seat))
        except (UsageError, ValueError) as error:
            return say("play.not_saved", reason=str(error).removeprefix("error: "))
        self._copies[os.path.realpath(str(file.path))] = file
        if self._trouble:
            self._file, self._trouble = file, ""
        if elsewhere:
            return elsewhere.told(grammar)
        return say("play.saved", path=grammar.isolated(path))

    def _help(self, rest: str) -> str:
        path = self._translator.grammar.isolated(self._path)
        return self._page(self._translator.say("play.help", path=path).splitlines())

    def _quit(self, rest: str) -> str:
        raise _Leaving


def _quoted_for_the_shell(path: str) -> str:
    if sys.platform == "win32":
        return path if re.fullmatch(r"[\w.:\\/+-]+", path) else f'"{path}"'
    return shlex.quote(path)


def _indent_of(text: str) -> str:
    margin = len(text) - len(text.lstrip(" "))
    return " " * (margin and margin + 2)

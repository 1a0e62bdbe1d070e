"""The terminal, or the pipes that stand in for it."""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import shutil
import sys
from collections.abc import Sequence

import click

from tarneeb_dsl.frontends.terminal.streams import (
    controls_as_text,
    obeys_escape_codes,
    print_styled,
)
from tarneeb_dsl.frontends.terminal.text_layout import GLUE, from_the_right
from tarneeb_dsl.model.spelling import INVISIBLE

_ASCII = str.maketrans(
    {**dict(zip("♣♦♥♠─│·–…", "CDHS-|.-~", strict=True)), **dict.fromkeys(INVISIBLE)}
)
_CLEAR = "\x1b[H\x1b[2J"
_WIDEST = 100


class Console:
    """On a terminal each screen replaces the last. In a pipe they follow one another."""

    def __init__(self, is_right_to_left: bool) -> None:
        self._is_right_to_left = is_right_to_left
        is_capable = obeys_escape_codes()
        self.is_live = sys.stdin.isatty() and sys.stdout.isatty()
        self._redraws = self.is_live and is_capable
        self._has_colour = is_capable and not os.environ.get("NO_COLOR")
        self._has_signs = (
            "♠─│·–…".encode(sys.stdout.encoding or "utf-8", "replace").count(b"?") == 0
        )
        if self._redraws:
            with contextlib.suppress(ImportError):
                importlib.import_module("readline")

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that are free, besides the last column and the prompt's row."""
        columns, rows = shutil.get_terminal_size() if self.is_live else (80, 24)
        return max(min(columns, _WIDEST), 40) - 1, max(rows, 12) - 1

    def say(self, lines: Sequence[str], *, afresh: bool = False) -> None:
        """Prints lines. With `afresh`, they start a new screen."""
        if self._is_right_to_left:
            lines = [from_the_right(line, self.size[0]) for line in lines]
        text = "\n".join(line.rstrip() for line in lines).replace(GLUE, " ")
        text = controls_as_text(text)
        if self._has_colour:
            text = re.sub(r"\[[^][ ]*[♣♦♥♠][^][ ]*\]", lambda it: f"\x1b[1m{it[0]}\x1b[22m", text)
            text = re.sub(r"(?:10|[0-9JQKAX])?[♥♦]", lambda it: f"\x1b[31m{it[0]}\x1b[39m", text)
        start = "" if not afresh else _CLEAR if self._redraws else "\n"
        print_styled(start + (text if self._has_signs else text.translate(_ASCII)))

    def ask(self) -> str:
        """Raises `EOFError` when there is no more input."""
        if self.is_live:
            return input("> ")
        click.echo("> ", nl=False)
        if not (line := sys.stdin.readline()):
            raise EOFError
        click.echo(line.strip())
        return line

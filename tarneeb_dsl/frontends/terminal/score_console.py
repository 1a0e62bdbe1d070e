"""The lines that `score` prints and reads."""

from __future__ import annotations

import sys
from collections.abc import Iterable

import click

from tarneeb_dsl.app.score.wording import quoted


class ScoreConsole:
    """Standard input and output, or standard error if the output is kept for JSON."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json

    def say(self, lines: Iterable[str]) -> None:
        """Prints the lines."""
        for line in lines:
            click.echo(line, err=self._as_json)

    def ask(self, question: str) -> str | None:
        """The next line, or None at the end of the input. A line from a pipe is echoed."""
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

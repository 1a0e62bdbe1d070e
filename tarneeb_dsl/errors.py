"""The exceptions that reach a caller."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tarneeb_dsl.diagnostics import Diagnostic


class RulesError(Exception):
    """The rules are at fault. The text is the diagnostics.

    For a fault that shows only in play, `record` holds the match that leads to it.
    """

    def __init__(
        self, diagnostics: Iterable[Diagnostic], record: dict[str, Any] | None = None
    ) -> None:
        self.diagnostics = tuple(diagnostics)
        self.record = record
        super().__init__(self.diagnostics, record)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class UsageError(RulesError, ValueError):
    """The caller named a ruleset, a file, an option or a value that does not exist."""

    @staticmethod
    def saying(problem: str, hint: str = "") -> UsageError:
        """The error of one problem that has no place in a file."""
        return UsageError([Diagnostic(problem, hint=hint)])


class IllegalMove(ValueError):
    """A move cannot be read, or is forbidden. `rules` names the rules that forbid it."""

    def __init__(self, message: str, rules: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.rules = rules


class RecordError(ValueError):
    """A record or a fixed deal is impossible."""

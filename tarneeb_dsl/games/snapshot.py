"""What one seat knows of a match, in the machine's own numbers."""

from __future__ import annotations

from typing import NamedTuple

from attrs import frozen

from tarneeb_dsl.games.history import History
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry


@frozen
class Beginning:
    """How the match began, and the masked state just before this deal's cards were laid out."""

    scores: tuple[int, ...]
    seating: tuple[int, ...]
    state: list[int]


class Snapshot(NamedTuple):
    """The masked state and log behind a view.

    The match goes on adding to `log`, so only its first `length` entries belong here.
    """

    ruleset: CompiledRuleset
    seat: int
    state: list[int]
    log: list[Entry]
    length: int
    beginning: Beginning
    history: History | None = None

    def entries(self, start: int = 0) -> list[Entry]:
        """The log as it was when the snapshot was taken, from entry `start` on."""
        return self.log[start : self.length]

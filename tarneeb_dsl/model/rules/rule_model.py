"""A whole ruleset, merged and checked, with its options fixed."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import INT, TEAM

EACH_DEAL, AT_START = "each deal", "at start"
SCORING, VOIDING = "scoring", "voiding"
"""The two ways in which a deal ends. Parts can stand beside them as beside a phase."""
FUTURE_VALUE = "future_value"

Direction = Literal["clockwise", "counterclockwise"]
_DIRECTIONS: tuple[Direction, ...] = ("clockwise", "counterclockwise")


@frozen(eq=False, kw_only=True)
class RuleModel:
    """A whole ruleset, merged and checked.

    Holds only what is in force: a move that no phase asks for is gone, with its rules.

    Everything is in the order of first declaration, ancestors first, except that `hooks`,
    `rules` and `questions` also respect `after`.
    """

    names: tuple[str, ...]
    files: tuple[p.Part, ...]
    """The header of each file, with the kind "ruleset" or "module"."""
    lineage: Mapping[str, frozenset[str]]
    """The name of each file, with its own and those of its ancestors."""
    parts: tuple[p.Part, ...]
    """Every declared part, cases and added values included."""
    removed: tuple[p.Part, ...]
    """Parts that a variant removed. Their `origin` is that variant."""
    table: Table
    hand_size: Expression
    options: Mapping[str, p.Option]
    kinds: Mapping[str, p.Kind]
    state: Mapping[str, p.State]
    defines: Mapping[str, p.Define]
    moves: Mapping[str, p.Move]
    rules: tuple[p.Rule, ...]
    advice: tuple[p.Rule, ...]
    unforeseen_moves: frozenset[str]
    """Moves that the advice was written without: no file that can name them gives any advice."""
    phases: Mapping[str, p.Routine]
    hooks: Mapping[tuple[p.Side, str], tuple[p.Routine, ...]]
    """What runs before and after each phase and move."""
    invariants: tuple[p.Routine, ...]
    scores: tuple[p.Score, ...]
    questions: tuple[p.Question, ...]
    grids: tuple[p.Grid, ...]
    figures: tuple[p.Figure, ...]
    winners: Expression
    next_dealer: Expression

    @property
    def standard_game(self) -> p.Part | None:
        """The header of the first ruleset in the family, which extends only modules."""
        return next((it for it in self.files if it.kind == "ruleset"), None)

    @property
    def standard_files(self) -> frozenset[str]:
        """The names of the standard game and of the modules that it extends."""
        return self.lineage[self.standard_game.name] if self.standard_game else frozenset()

    def part(self, name: str, *kinds: str) -> p.Part | None:
        return next((it for it in _parts_by_name(self).get(name, ()) if it.kind in kinds), None)

    @property
    def direction(self) -> Direction | None:
        """Which way play goes round the table, if the rules say. They say it with a `note`."""
        notes = (it.name for it in reversed(self.parts) if it.kind == "note")
        return next((way for name in notes for way in _DIRECTIONS if way == name), None)

    @property
    def future_value(self) -> p.Define | None:
        """What a team can expect of later deals, for bots. Any other define may have the name."""
        define = self.defines.get(FUTURE_VALUE)
        if define is None or define.moves or define.type != INT:
            return None
        return define if [type for _, type in define.parameters] == [TEAM] else None

    @property
    def penalties(self) -> list[p.Penalty]:
        """What the rules say that offences at the table cost."""
        return [part for part in self.parts if isinstance(part, p.Penalty)]

    def figures_of(self, kind: str) -> list[p.Figure]:
        """The figures of one kind. A display that only sorts the hand is not among them."""
        return [it for it in self.figures if it.kind == kind and it.style != "order"]

    @property
    def hand_order(self) -> p.Figure | None:
        """The display that sorts the hand. If there are several, a variant's comes last."""
        return next((it for it in reversed(self.figures) if it.style == "order"), None)


@lru_cache(maxsize=16)
def _parts_by_name(model: RuleModel) -> dict[str, list[p.Part]]:
    """A `cached_property` would slow down every other attribute of a class with slots."""
    found: dict[str, list[p.Part]] = {}
    for part in model.parts:
        found.setdefault(part.name, []).append(part)
    return found

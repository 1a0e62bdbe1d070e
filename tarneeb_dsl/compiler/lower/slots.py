"""Hands out the slots of the state."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.layout import Layout, Region, Role
from tarneeb_dsl.diagnostics import Mistake, Span
from tarneeb_dsl.model.rules.rule_model import RuleModel


class Slots:
    """Hands out the slots of the state."""

    def __init__(self, taken: Layout | None = None) -> None:
        self._regions = list(taken.regions) if taken else []
        self.named = dict(taken.named) if taken else {}
        self.size = taken.size if taken else 0

    def _add(self, region: Region, span: Span | None) -> int:
        self._regions.append(region)
        self.size += region.size
        if self.size > limits.STATE_SLOTS:
            raise Mistake(f"the state of a game holds at most {limits.STATE_SLOTS:,} values", span)
        return region.base

    def fresh(self, role: Role, span: Span) -> int:
        return self._add(Region(f"{role} {self.size}", self.size, 1, role), span)

    def _name(self, region: Region, span: Span | None = None) -> None:
        self.named[region.name] = region
        self._add(region, span)

    def declare(self, model: RuleModel) -> None:
        """The fixed slots, then the engine's own, then those of the rules."""
        seats = model.table.seats
        arguments = max((len(move.arguments) for move in model.moves.values()), default=0)
        own: tuple[tuple[str, int, Role, bool], ...] = (
            ("next instruction", 1, "control", True),
            ("seat to move", 1, "control", False),
            ("card order", 64, "order", True),
            ("dealt count", seats, "order", False),
            ("seat order", seats, "control", True),
            ("winning seats", 1, "control", False),
            ("next dealer", 1, "control", True),
            ("move arguments", arguments, "temporary", False),
        )
        for name, size, role, lasting in own:
            self._name(Region(name, self.size, size, role, lasting=lasting))
        for state in model.state.values():
            size = 1
            if state.index:
                size = (
                    64 if state.index.base == "card" else model.table.values_of(state.index)[-1] + 1
                )
            region = Region(
                state.name,
                self.size,
                size,
                "place" if state.is_place else "state",
                0 if state.is_place else state.initial,
                state.seen,
                state.lasting,
                state.is_place and not state.type.many,
            )
            self._name(region, state.name_span)

    def layout(self) -> Layout:
        return Layout(tuple(self._regions), self.named, self.size)

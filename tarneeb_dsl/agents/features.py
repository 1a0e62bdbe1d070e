"""Where each thing that a seat knows lies in its array of numbers, from what the rules declare.

Seats and teams are counted from the observer's own, so that one policy can serve every seat.
"""

from __future__ import annotations

from typing import NamedTuple

from tarneeb_dsl.agents.bounds import Bounds
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Visibility
from tarneeb_dsl.model.rules.parts import State
from tarneeb_dsl.model.types import CARD, SEAT, Type

Cells = dict[int, int]
"""The index in the array for each value of something."""


class Field(NamedTuple):
    """One slot of the observer in seat 0, and the indexes in the array that show it."""

    part: State
    owner: int
    cells: Cells
    number: int | None = None
    exists: int | None = None


class Features:
    """The layout of an observation. `names`, `low` and `high` describe each of its numbers.

    With `sees_all`, it is that of the whole state, in which nothing is hidden.
    """

    def __init__(self, ruleset: CompiledRuleset, bounds: Bounds, sees_all: bool = False) -> None:
        self.ruleset, self.sees_all = ruleset, sees_all
        self._table, self._bounds = ruleset.table, bounds
        self.names: list[str] = []
        self.low: list[int] = []
        self.high: list[int] = []
        machine, seats = ruleset.machine, range(ruleset.table.seats)
        self.own_seat = [self._add(f"seat={seat}") for seat in seats]
        self.turn = self._cells("turn", SEAT)
        asks = [(at, it) for at, it in enumerate(machine.code) if isinstance(it, Ask)]
        self.decisions = {
            at: self._add(f"decision {number} in {ask.phases[-1]}")
            for number, (at, ask) in enumerate(asks)
        }
        self.fields = [
            field
            for part in ruleset.model.state.values()
            for index in (self._table.values_of(part.index) if part.index else [0])
            if (field := self._field(part, index))
        ]
        self.made = [
            {
                action: self._add(f"made[+{seat}]={move}", 0, bounds.moves_in_a_deal)
                for action, move in ruleset.moves.spellings.items()
            }
            for seat in seats
        ]
        holders = [] if sees_all else [*(f"known[+{seat}]" for seat in seats), "known"]
        self.known = [self._cells(holder, CARD) for holder in holders]
        """For each seat's hidden places, and last for the hidden places of no seat."""
        self.place_owners = {
            machine.layout[part.name] + seat: seat
            for part in ruleset.model.state.values()
            for seat in (seats if part.is_place and part.index == SEAT else ())
        }

    def visibility(self, seat: int) -> Visibility:
        """What the observer in this seat sees."""
        return self.ruleset.visibility(None if self.sees_all else seat)

    def turned(self, value: int, type: Type | None, steps: int) -> int:
        """A seat or a team so many seats on. Any other value stays as it is."""
        if type is None or type.base not in ("seat", "team"):
            return value
        return (value + steps) % (self._table.seats if type.base == "seat" else self._table.teams)

    def slot_of(self, field: Field, seat: int) -> int:
        """The slot that a field shows to the observer in this seat."""
        base = self.ruleset.machine.layout[field.part.name]
        return base + self.turned(field.owner, field.part.index, seat)

    def _add(self, name: str, low: int = 0, high: int = 1) -> int:
        self.names.append(name)
        self.low.append(low)
        self.high.append(high)
        return len(self.names) - 1

    def _spelt(self, value: int, type: Type) -> str:
        return f"+{value}" if type.base in ("seat", "team") else self._table.spell(value, type.one)

    def _cells(self, name: str, type: Type) -> Cells:
        values = self._table.values_of(type)
        return {value: self._add(f"{name}={self._spelt(value, type)}") for value in values}

    def _field(self, part: State, index: int) -> Field | None:
        name = f"{part.name}[{self._spelt(index, part.index)}]" if part.index else part.name
        is_seen = self.ruleset.machine.layout[part.name] + index in self.visibility(0).slots
        if part.is_place:
            cells = self._cells(name, CARD) if is_seen else {}
            most = self._bounds.most_cards(part)
            return Field(part, index, cells, self._add(f"count({name})", 0, most))
        if not is_seen:
            return None
        if part.type.base not in ("int", "bool") or part.type.many:
            return Field(part, index, self._cells(name, part.type))
        low, high = self._bounds.of_state(part) if part.type.base == "int" else (0, 1)
        if not part.type.optional:
            return Field(part, index, {}, self._add(name, low, high))
        number = self._add(name, min(low, 0), max(high, 0))  # It is 0 while it has no value.
        return Field(part, index, {}, number, self._add(f"{name} exists"))

"""A seat's view as an array of numbers, laid out from what the rules declare.

Seats and teams are counted from the observer's own, so that one policy can serve every seat.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules.parts import State
from tarneeb_dsl.model.types import CARD, SEAT, Type


class _Field(NamedTuple):
    """One slot of the observer in seat 0. `cells` has the array's index for each member."""

    part: State
    owner: int
    cells: dict[int, int]
    number: int | None = None
    exists: int | None = None


class Observer:
    """Turns what a seat knows into an array of numbers.

    `names`, `low` and `high` describe each number of the array.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, self._table, machine = ruleset, ruleset.table, ruleset.machine
        self.names: list[str] = []
        self.low: list[int] = []
        self.high: list[int] = []
        seats = range(self._table.seats)
        self._own = [self._add(f"seat={seat}") for seat in seats]
        self._turn = self._cells("turn", SEAT)
        asks = [(at, it) for at, it in enumerate(machine.code) if isinstance(it, i.Ask)]
        self._asks = {
            at: self._add(f"decision {number} in {ask.phases[-1]}")
            for number, (at, ask) in enumerate(asks)
        }
        self._fields = [
            field
            for part in ruleset.model.state.values()
            for index in (self._table.values_of(part.index) if part.index else [0])
            if (field := self._field(part, index))
        ]
        self._made = [
            {
                action: self._add(f"made[+{seat}]={move}", 0, limits.INTEGER)
                for action, move in ruleset.moves.spellings.items()
            }
            for seat in seats
        ]
        self._known = [self._cells(f"known[+{seat}]", CARD) for seat in seats]
        self._known_elsewhere = self._cells("known", CARD)
        places = (part for part in ruleset.model.state.values() if part.is_place)
        self._owners = {
            machine.layout[part.name] + seat: seat
            for part in places
            for seat in (seats if part.index == SEAT else ())
        }

    def _add(self, name: str, low: int = 0, high: int = 1) -> int:
        self.names.append(name)
        self.low.append(low)
        self.high.append(high)
        return len(self.names) - 1

    def _spelt(self, value: int, type: Type) -> str:
        return f"+{value}" if type.base in ("seat", "team") else self._table.spell(value, type.one)

    def _cells(self, name: str, type: Type) -> dict[int, int]:
        values = self._table.values_of(type)
        return {value: self._add(f"{name}={self._spelt(value, type)}") for value in values}

    def _field(self, part: State, index: int) -> _Field | None:
        name = f"{part.name}[{self._spelt(index, part.index)}]" if part.index else part.name
        is_seen = (
            self._ruleset.machine.layout[part.name] + index in self._ruleset.visibility(0).slots
        )
        if part.is_place:
            cells = self._cells(name, CARD) if is_seen else {}
            return _Field(part, index, cells, self._add(f"count({name})", 0, 64))
        if not is_seen:
            return None
        if part.type.base not in ("int", "bool") or part.type.many:
            return _Field(part, index, self._cells(name, part.type))
        bounds = (-limits.INTEGER, limits.INTEGER) if part.type.base == "int" else (0, 1)
        number = self._add(name, *bounds)
        exists = self._add(f"{name} exists") if part.type.optional else None
        return _Field(part, index, {}, number, exists)

    def _turned(self, value: int, type: Type | None, steps: int) -> int:
        if type is None or type.base not in ("seat", "team"):
            return value
        return (value + steps) % (self._table.seats if type.base == "seat" else self._table.teams)

    def observe(self, seat: int, state: Sequence[int], log: Sequence[Entry]) -> NDArray[np.float32]:
        """From a masked state, and the masked log of its deal."""
        layout, array = self._ruleset.machine.layout, np.zeros(len(self.names), np.float32)
        ones = [self._own[seat], *self._recalled(seat, log, array)]
        if state[PC] in self._asks:
            ones += [self._asks[state[PC]], self._turn[self._turned(state[PLAYER], SEAT, -seat)]]
        for part, index, cells, number, exists in self._fields:
            value = state[layout[part.name] + self._turned(index, part.index, seat)]
            if value == NONE:
                continue
            if number is not None:
                array[number] = value.bit_count() if part.is_place else value
            if exists is not None:
                ones.append(exists)
            if cells:
                held = members(value) if part.is_place or part.type.many else [value]
                turned = (self._turned(it, part.type, -seat) for it in held)
                ones += (cells[it] for it in turned if it in cells)
        array[ones] = 1
        return array

    def _recalled(self, seat: int, log: Sequence[Entry], array: NDArray[np.float32]) -> list[int]:
        """Writes when each move was last made, and gives the cards last seen in hidden places."""
        code, seen = self._ruleset.machine.code, self._ruleset.visibility(seat).slots
        moves, last_seen = 0, {}
        for entry in log:
            instruction = code[entry[0]]
            if isinstance(instruction, i.Ask):
                moves += 1
                array[self._made[self._turned(entry[1], SEAT, -seat)][entry[2]]] = moves
            elif isinstance(instruction, i.Show) or (
                isinstance(instruction, i.Put) and not seen.isdisjoint(entry[2:])
            ):
                last_seen.update(dict.fromkeys(members(entry[1]), entry[-1]))
        return [
            self._known[self._turned(self._owners[place], SEAT, -seat)][card]
            if place in self._owners
            else self._known_elsewhere[card]
            for card, place in last_seen.items()
            if place not in seen
        ]

"""What one seat may know, worked out from what the rules declare and nothing else."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER, Region
from tarneeb_dsl.games import events
from tarneeb_dsl.model.cards import CARDS, cards_in, members
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import CARD_SET, SEAT

Entry = tuple[int, ...]
"""One entry of the interpreter's log."""


SPECTATOR = -1
"""Stands for a seat, and sees only what every seat sees."""


def _blanks(cards: int) -> int:
    """Stands for hidden cards: it tells how many they are, and no more."""
    return (1 << cards.bit_count()) - 1


class Visibility:
    """What one seat may see of the state and the log."""

    def __init__(self, model: RuleModel, machine: i.Machine, seat: int | None) -> None:
        self._model, self._machine, self._seat = model, machine, seat
        self._owners: dict[int, tuple[Region, Plain]] = {}
        self.slots: set[int] = {PC, PLAYER, machine.layout["winning seats"]}
        """The slots whose values this seat sees."""
        for state in model.state.values():
            region = machine.layout.named[state.name]
            for index in model.table.values_of(state.index) if state.index else [0]:
                owner = model.table.to_plain(index, state.index) if state.index else None
                self._owners[region.base + index] = (region, owner)
                if self._sees(state, index):
                    self.slots.add(region.base + index)
        self._seen = sorted(self.slots)
        places = (slot for region in machine.layout.places for slot in region.slots)
        self._counted = [slot for slot in places if slot not in self.slots]
        self._blank_state = machine.layout.initial()
        self.public_actions: dict[int, int] = {}
        """For each action, the first of those that look the same to the other seats."""
        first: dict[object, int] = {}
        for number, action in machine.actions.items():
            shown = (action.move, *self._arguments(action, hidden=True))
            self.public_actions[number] = first.setdefault(shown, number)

    def _sees(self, state: p.State, index: int) -> bool:
        if self._seat is None or state.seen == "all":
            return True
        if self._seat == SPECTATOR:
            return False
        if state.seen == "owner" and state.index == SEAT:
            return index == self._seat
        team_of = self._model.table.team_of
        return state.seen != "nobody" and team_of(index) == team_of(self._seat)

    def _arguments(self, action: i.Action, hidden: bool) -> tuple[Plain, ...]:
        given = zip(action.arguments, self._machine.moves[action.move].arguments, strict=True)
        plain = self._model.table.to_plain
        return tuple(None if hidden and it.secret else plain(value, it.type) for value, it in given)

    def masked_state(self, state: Sequence[int]) -> list[int]:
        """The state with nothing hidden in it. Rules and advice give the same results on it."""
        masked = self._blank_state.copy()
        for slot in self._seen:
            masked[slot] = state[slot]
        for slot in self._counted:
            masked[slot] = _blanks(state[slot])
        return masked

    def masked_entry(self, entry: Entry) -> Entry:
        instruction = self._machine.code[entry[0]]
        if isinstance(instruction, i.Put):
            if entry[2] not in self.slots and entry[3] not in self.slots:
                return (entry[0], _blanks(entry[1]), *entry[2:])
        elif isinstance(instruction, i.Ask | i.Deal) and self._seat not in (None, entry[1]):
            is_move, public = isinstance(instruction, i.Ask), self.public_actions
            return (*entry[:2], *(public[value] if is_move else 0 for value in entry[2:]))
        return entry

    def values(self, state: Sequence[int]) -> dict[str, object]:
        """Declared state and places as plain data. A hidden place is its number of cards, and
        other hidden state is left out, or is None within a list."""
        shown: dict[str, object] = {}
        for name, part in self._model.state.items():
            region = self._machine.layout.named[name]
            slots = [slot for slot in region.slots if slot in self._owners]
            values = [self._value(state, slot, part) for slot in slots]
            if (part.origin or part.is_place) and (part.is_place or self.slots.intersection(slots)):
                by_name = part.index and part.index.base in ("symbol", "card")
                owners = (str(self._owners[slot][1]) for slot in slots)
                listed = dict(zip(owners, values, strict=True)) if by_name else values
                shown[name] = listed if part.index else values[0]
        return shown

    def _value(self, state: Sequence[int], slot: int, part: p.State) -> Plain:
        if slot not in self.slots:
            return state[slot].bit_count() if part.is_place else None
        if part.is_place and not part.type.many:
            return next(map(str, cards_in(state[slot])), None)
        return self._model.table.to_plain(state[slot], CARD_SET if part.is_place else part.type)

    def event(self, entry: Entry) -> events.Event:
        instruction, values = self._machine.code[entry[0]], entry[1:]
        match instruction:
            case i.Ask():
                return self.moved(values[0], values[1], instruction.phases)
            case i.Deal():
                seat, *dealt = values
                named = (
                    tuple(str(CARDS[card]) for card in dealt)
                    if self._seat in (None, seat)
                    else None
                )
                return events.CardsMoved(len(dealt), named, None, None, "hand", seat)
            case i.Put():
                cards, source, to = values
                named = _spelt(cards) if self.slots & {source, to} else None
                return events.CardsMoved(
                    cards.bit_count(), named, *self._place(source), *self._place(to)
                )
            case i.Show():
                return events.Shown(_spelt(values[0]), *self._place(values[1]))
        assert isinstance(instruction, i.Emit)
        return self._emitted(instruction, values)

    def moved(self, seat: int, number: int, phases: tuple[str, ...] = ()) -> events.Moved:
        """The event of a seat's making the action with this number."""
        action = self._machine.actions[number]
        name = self._machine.moves[action.move].name
        arguments = self._arguments(action, self._seat not in (None, seat))
        spelt = ("?" if it is None else str(it) for it in arguments)
        return events.Moved(seat, " ".join([name, *spelt]), name, arguments, phases)

    def _place(self, slot: int) -> tuple[str, Plain]:
        region, owner = self._owners[slot]
        return region.name, owner

    def _emitted(self, emit: i.Emit, values: Entry) -> events.Event:
        table = self._model.table
        if isinstance(emit.part, p.Score):
            team, case, base, points, adjusted = values
            names = tuple(emit.part.adjustments[number].name for number in members(adjusted))
            return events.Scored(
                emit.part.name, team, emit.part.cases[case].name, base, points, names
            )
        if isinstance(state := emit.part, p.State):
            owner = table.to_plain(values[0], state.index) if state.index else None
            return events.Announced(state.name, owner, table.to_plain(values[1], state.type))
        if emit.part:
            types = {value.span.text: value.type for value in emit.part.placeholders}
            told = zip(emit.labels, values, strict=True)
            return events.Told(
                emit.part.name, {text: table.to_plain(v, types[text]) for text, v in told}
            )
        if emit.event == "ended":
            void, winners, *points_ = values
            gained, totals = tuple(points_[: table.teams]), tuple(points_[table.teams :])
            return events.Ended(bool(void), gained, totals, tuple(members(winners)))
        return (events.Began if emit.event == "began" else events.Swapped)(*values)


def _spelt(cards: int) -> tuple[str, ...]:
    return tuple(map(str, cards_in(cards)))

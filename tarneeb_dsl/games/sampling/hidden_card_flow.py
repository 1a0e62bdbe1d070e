"""The way of the cards through the places that a seat cannot see, read from its masked log."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry

Which = Literal["any", "top", "last dealt"]


class Passage(NamedTuple):
    """Cards that go to or from a hidden place, at the entry `at`. `cards` is 0 if they are unseen.

    Cards that are only shown go from a place to itself. A seat's queue is the place -1 - seat.
    """

    at: int
    source: int
    to: int
    number: int
    cards: int
    which: Which = "any"


class Clue(NamedTuple):
    """What a move gives away of a hidden place: the cards not in it then, and some that are."""

    place: int
    barred: int = 0
    held: int = 0


Clues = Mapping[int, Sequence[Clue]]
Room = dict[int, int]
"""For each hidden place, the cards that it can hold."""


class HiddenCardFlow:
    """Follows cards through the places that a seat cannot see."""

    def __init__(
        self, ruleset: CompiledRuleset, seat: int, hand_size: int, log: Sequence[Entry]
    ) -> None:
        machine, table = ruleset.machine, ruleset.table
        seen, hands = ruleset.visibility(seat).slots, machine.layout["hand"]
        self.deck = table.deck
        self.sizes = {-1 - other: hand_size for other in range(table.seats)}
        """How many cards each hidden place starts with, in the order of the deal."""
        self.sizes[machine.layout["stock"]] = table.deck.bit_count() - hand_size * table.seats
        for region in machine.layout.places:
            self.sizes |= {s: self.sizes.get(s, 0) for s in region.slots if s not in seen}
        self.passages: list[Passage] = []
        self.decisions: list[int] = []
        """The entries that are moves of other seats, or announcements."""
        self._in_sight = 0
        self._final = dict(self.sizes)
        code, picks = machine.code, _picks(machine)
        for at, entry in enumerate(log):
            instruction = code[entry[0]]
            is_others_move = isinstance(instruction, i.Ask) and entry[1] != seat
            if is_others_move or entry[0] in machine.announcements:
                self.decisions.append(at)
            elif isinstance(instruction, i.Put):
                _, cards, source, to = entry
                known = cards if source in seen or to in seen else 0
                self._add(Passage(at, source, to, cards.bit_count(), known, picks[entry[0]]))
            elif isinstance(instruction, i.Show):
                _, cards, place = entry
                self._add(Passage(at, place, place, cards.bit_count(), cards, picks[entry[0]]))
            elif isinstance(instruction, i.Deal):
                queue, hand = -1 - entry[1], hands + entry[1]
                if entry[1] != seat:
                    self._add(Passage(at, queue, hand, len(entry) - 2, 0, "top"))
                for card in entry[2:] if entry[1] == seat else ():
                    self._add(Passage(at, queue, hand, 1, 1 << card, "top"))

    def _add(self, passage: Passage) -> None:
        _, source, to, number, cards, _ = passage
        if (source in self.sizes or to in self.sizes) and (cards or source != to):
            self.passages.append(passage)
            self._in_sight = self._in_sight & ~cards if to in self.sizes else self._in_sight | cards
            for place, change in ((source, -number), (to, number)):
                if place in self._final:
                    self._final[place] += change

    def traced(self, *clues: Clues) -> Tracing:
        """Carries all that is known of later on back to the deal itself."""
        sizes, unseen = dict(self._final), self.deck & ~self._in_sight
        room = {place: unseen if size else 0 for place, size in sizes.items()}
        steps: list[tuple[Passage, int, int]] = []
        rooms: dict[int, Room] = {}
        decisions = self.decisions.copy()

        def see(passage: Passage) -> None:
            for place in room:
                room[place] &= ~passage.cards
            if passage.source in room:
                room[passage.source] |= passage.cards
            steps.append((passage, 0, 0))

        for passage in reversed(self.passages):
            while decisions and decisions[-1] > passage.at:
                at = decisions.pop()
                for place, barred, held in (clue for some in clues for clue in some.get(at, ())):
                    room[place] &= ~barred
                    if held:
                        see(Passage(at, place, place, held.bit_count(), held))
                rooms[at] = room.copy()
            _, source, to, number, cards, _ = passage
            if cards:
                see(passage)
            else:
                steps.append((passage, room[source], room[to]))
                room[source] |= room[to]
            if source in sizes:
                sizes[source] += number
            if to in sizes:
                sizes[to] -= number
                room[to] = room[to] if sizes[to] else 0
        return Tracing(self.sizes, room, steps[::-1], rooms)


class Tracing(NamedTuple):
    """What was found by following the hidden cards of a deal.

    `room` is at the start, and `rooms` at each decision. With each passage of unseen cards go
    the cards that may stay behind and those that may leave.
    """

    sizes: dict[int, int]
    room: Room
    steps: list[tuple[Passage, int, int]]
    rooms: dict[int, Room]


@lru_cache(maxsize=64)
def _picks(machine: i.Machine) -> dict[int, Which]:
    """Which card of its place each `put` and `show` takes, where its expression says so."""
    last_dealt = machine.layout.named["last_dealt"].slots

    def which(expression: m.Expr) -> Which:
        for inner in m.walk(expression):
            if isinstance(inner, m.TopOfStock):
                return "top"
            if isinstance(inner, m.Load) and inner.base in last_dealt:
                return "last dealt"
            if isinstance(inner, m.Call) and (found := which(inner.function.body)) != "any":
                return found
        return "any"

    numbered = enumerate(machine.code)
    return {at: which(it.cards) for at, it in numbered if isinstance(it, i.Put | i.Show)}

"""The buffers in which match_search.c keeps its search, as kept_deals.h lays them out."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from tarneeb_dsl.analysis.explore.kernel_values import LIST_SIZE, SEEN_WORDS
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.model.table import Table

Field = Literal[
    "chance", "work", "play_work", "used", "room", "root", "faulty", "open_goals",
    "deals", "scored", "moves", "won", "next_goal",
]  # fmt: skip
Listed = Literal["positions", "samples", "ties", "unfinished", "overlong"]
_FIELDS, _LISTS = get_args(Field), get_args(Listed)
_ONGOING: tuple[Field, ...] = ("chance", "work", "deals", "scored", "moves", "won")
_PARENT, _MOVES, _ORDER, _START = 0, 1, 2, 10
"""Where the fields of a deal are, in words."""
_GREATEST = (1 << 63) - 1


def zeros(count: int) -> array[int]:
    """So many 64-bit words."""
    return array("q", bytes(8 * count))


class SearchMemory:
    """The counts and lists of a search, and its arena of deals. A deal is known by its offset."""

    def __init__(self, table: Table, start_size: int) -> None:
        self._table, self._start_size = table, start_size
        self._ranges = len(_FIELDS) + len(_LISTS) * (LIST_SIZE + 1) + SEEN_WORDS
        self.header, self.arena = zeros(self._ranges + 2 * start_size), zeros(1)
        self["used"] = 1
        self.forget_ranges()

    def __getitem__(self, field: Field) -> int:
        return self.header[_FIELDS.index(field)]

    def __setitem__(self, field: Field, value: int) -> None:
        self.header[_FIELDS.index(field)] = value

    def make_room(self, words: int) -> None:
        """Leaves the arena this much beyond what is kept."""
        del self.arena[self["used"] :]
        self.arena += zeros(words)
        self["room"] = len(self.arena)

    def roll_back(self, header: array[int]) -> None:
        """Returns to an earlier copy of the header, but for the counts and the random numbers."""
        kept = {field: self[field] for field in _ONGOING}
        self.header = header
        for field, value in kept.items():
            self[field] = value

    def listed(self, name: Listed) -> Sequence[int]:
        """The deals in one of the lists, in the order in which they were found."""
        first = len(_FIELDS) + _LISTS.index(name) * (LIST_SIZE + 1)
        return self.header[first + 1 : first + 1 + self.header[first]]

    def ranges(self) -> list[tuple[int, int]]:
        """The least and the greatest that each value of a start has been."""
        values = self.header[self._ranges :]
        return list(zip(values[::2], values[1::2], strict=True))

    def forget_ranges(self) -> None:
        """Starts the ranges afresh."""
        self.header[self._ranges :] = array("q", [_GREATEST, -_GREATEST] * self._start_size)

    def start_of(self, deal: int) -> Sequence[int]:
        """A deal's number, dealer, hand size, totals and match state, as it began."""
        return self.arena[deal + _START : deal + _START + self._start_size]

    def totals_at(self, deal: int) -> tuple[int, ...]:
        """Each team's total as a deal began."""
        return tuple(self.start_of(deal)[3 : 3 + self._table.teams])

    def number_of(self, deal: int) -> int:
        """A deal's number in its match."""
        return self.arena[deal + _START]

    def match_to(self, deal: int) -> list[int]:
        """The deals of a match from its first, up to and with this one."""
        return list(self._back_from(deal))[::-1]

    def _back_from(self, deal: int) -> Iterator[int]:
        while deal:
            yield deal
            deal = self.arena[deal + _PARENT]

    def script_of_one(self, deal: int) -> Script:
        """One deal, as if it were the first."""
        table, (_, dealer, size, *_) = self._table, self.start_of(deal)
        order = self.arena[deal + _ORDER : deal + _START].tobytes()[: table.deck.bit_count()]
        first, made = deal + _START + self._start_size, self.arena[deal + _MOVES]
        actions = array("i", self.arena[first : first + (made + 1) // 2].tobytes())[:made]
        cards = Deal.from_order(order, table.seats, size)
        return Script(dealer, (0,) * table.teams, (cards,), tuple(actions))

    def script(self, last: int, moves: int | None = None) -> Script:
        """The match from its first deal to the end of this one, or to so many moves into it."""
        *earlier, own = each = list(map(self.script_of_one, self.match_to(last)))
        actions = (*(action for it in earlier for action in it.actions), *own.actions[:moves])
        return Script(each[0].dealer, own.scores, tuple(it.deals[0] for it in each), actions)

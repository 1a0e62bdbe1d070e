"""A fresh deal: every seat holds all the cards that it is to be dealt, and nobody has moved."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.layout import ORDER
from tarneeb_dsl.games.ruleset import CompiledRuleset

PLAYER = 0
"""The seat that a condition calls `player`. The last seat deals."""


class FreshDeal:
    """The state of a deal before its first move, and who may hold each card.

    The holders are the seats and then, if there is a stock, its top card and the rest.

    `sizes` says how many cards each holder has, and `holders` whose cards are in a slot. The slots
    in `ordered` depend on the order in which the cards came.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        layout, seats = ruleset.machine.layout, ruleset.table.seats
        self._layout, self.deck = layout, ruleset.table.deck
        self.state = ruleset.interpreter.start(seats - 1)
        ruleset.interpreter.run(self.state, [], 0)
        self._size = size = self.state[layout["hand_size"]]
        stock = self.deck.bit_count() - seats * size
        self.sizes = [size] * seats + [count for count in (min(stock, 1), stock - 1) if count > 0]
        self.holders: dict[int, tuple[int, ...]] = {layout["hand"] + s: (s,) for s in range(seats)}
        self.holders[layout["stock"]] = tuple(range(seats, len(self.sizes)))
        self.top = self.holders[layout["stock"]][:1]
        self.ordered = layout.named["last_dealt"].slots

    def lay_out(self, order: Sequence[int]) -> list[int]:
        """The state with these cards: each seat's in turn, and then the stock from the top."""
        state, size, hands = self.state, self._size, self._layout["hand"]
        state[ORDER : ORDER + len(order)] = order
        bits = [1 << card for card in order]
        for seat, slot in enumerate(self.ordered if size else ()):
            state[hands + seat] = sum(bits[seat * size : (seat + 1) * size])
            state[slot] = order[(seat + 1) * size - 1]
        state[self._layout["stock"]] = sum(bits[len(self.ordered) * size :])
        return state

    def unplayed(self, functions: Iterable[m.Function]) -> list[str]:
        """The state that these functions read, although only play would give it a value."""
        waiting, read = list(functions), set()
        for function in waiting:
            for node in m.walk(function.body):
                if isinstance(node, m.Call) and node.function not in waiting:
                    waiting.append(node.function)
                elif isinstance(node, m.Load):
                    read.add(node.base)
        dealt = ("hand", "stock", "last_dealt", "hand_size", "dealer")
        regions = self._layout.named.items()
        return [name for name, it in regions if name not in dealt and read.intersection(it.slots)]

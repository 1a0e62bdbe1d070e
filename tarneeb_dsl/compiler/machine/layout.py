"""Where each value lies in the state, which is one fixed list of integers."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules.parts import Seen

PC, PLAYER, ORDER = 0, 1, 2
"""Fixed slots: the instruction to run, the seat asked to move, and the 64 of the deal's order.

The order holds seat 0's queue, then seat 1's and so on, each of `hand_size` cards, and then the
stock from the top. The rest of it is never read.
"""

Role = Literal["state", "place", "control", "counter", "temporary", "order"]


@frozen
class Region:
    """The slots of one piece of state.

    `size` slots from `base`: one, or one for each value of an index.

    state, place: what the rules declare. A place is a mask, even if it holds one card at most.
    control: the progress of the phases.  counter: bounds a loop, and matters to nothing else.
    temporary: dead whenever the machine stops.  order: the deal, and how far it has been dealt.
    """

    name: str
    base: int
    size: int
    role: Role
    initial: int = 0
    seen: Seen = "nobody"
    lasting: bool = False
    holds_one: bool = False

    @property
    def slots(self) -> range:
        return range(self.base, self.base + self.size)


@frozen(eq=False)
class Layout:
    """Where each piece of state lies in the list of slots.

    `named` holds the declared and built-in state, and the engine's own regions:

    "dealt count" (by seat), "seat order" (the seating), "winning seats", "next dealer" and
    "move arguments".
    """

    regions: tuple[Region, ...]
    named: dict[str, Region]
    size: int

    def __getitem__(self, name: str) -> int:
        return self.named[name].base

    @property
    def places(self) -> list[Region]:
        return [region for region in self.regions if region.role == "place"]

    def initial(self) -> list[int]:
        return [region.initial for region in self.regions for _ in region.slots]

"""The instructions of the machine, and the machine itself."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from attrs import frozen

from tarneeb_dsl.compiler.machine.expressions import Expr, Load
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.model.rules.parts import Move, Part, Rule
from tarneeb_dsl.model.table import Table

LANE = 64
CANDIDATES = 0
"""The local in which a restriction finds the mask of the actions that it is to judge."""


@frozen
class Action:
    """A move with its arguments. Its number is 64 * lane + bit; a lane belongs to one move."""

    move: int
    arguments: tuple[int, ...]


@frozen(eq=False)
class Restriction:
    """A rule, as masks for each lane that it is on.

    `keeps` gives the candidates that the rule allows or does not apply to; `applies` gives
    those that it applies to. `after` are the earlier restrictions of the menu that it follows.
    """

    rule: Rule
    keeps: tuple[tuple[int, Expr], ...]
    applies: tuple[tuple[int, Expr], ...]
    after: tuple[int, ...]


@frozen(eq=False)
class Menu:
    """How to find the legal actions, for the seat in the slot PLAYER.

    1. The candidates of each lane are its mask in `offers`.
    2. Each `hard` restriction judges those candidates, and only what all keep is left.
    3. Each `soft` restriction starts from what is left, narrowed to the results of those that it
       is `after`. If it keeps anything in its own lanes, its result is narrowed to that.
    4. The legal actions are those in every result. If that leaves none in the lanes of a soft
       restriction that narrowed anything, `clash` is the fault, blaming each that narrowed.
    """

    offers: tuple[tuple[int, Expr], ...]
    hard: tuple[Restriction, ...]
    soft: tuple[Restriction, ...]
    clash: Site


@frozen
class Assign:
    """Sets a slot."""

    target: Load
    value: Expr


@frozen
class Jump:
    """Goes to `target`, unless there is a condition and it holds."""

    target: int
    unless: Expr | None = None


@frozen
class Loop:
    """Jumps back. Fails when its `counter` slot, or the steps since the last stop, pass a limit."""

    target: int
    counter: int | None
    site: Site


@frozen
class Ask:
    """Stops for a decision. An action's arguments go to "move arguments", and play goes on at
    the target for its move. `phases` are those that it stands in, outermost first."""

    menu: Menu
    targets: dict[int, int]
    phases: tuple[str, ...]
    stuck: Site


@frozen
class Put:
    """Moves a mask of cards to a place, from wherever they lie: most likely `source`."""

    cards: Expr
    place: Load
    source: Load | None
    missing: Site
    full: Site | None


@frozen
class Deal:
    """Moves the next cards of a seat's queue to its hand, and notes the last in `last_dealt`."""

    seat: Expr
    count: Expr
    site: Site


@frozen
class Show:
    """Shows cards to all."""

    cards: Expr
    missing: Site


@frozen
class Emit:
    """Logs an event. Its values are evaluated even when there is no log, as they may fail.

    began: the deal's number and dealer.  swapped: two seats.
    announced: the index of the state `part` (or 0), and the value that it is about to take.
    told: the values of the placeholders in `labels`.
    scored: the team, the case, the points before and after adjustments, and a mask of those.
    ended: whether void, the winning seats, each team's gain, and each team's total.
    """

    event: Literal["began", "swapped", "announced", "told", "scored", "ended"]
    values: tuple[Expr, ...]
    part: Part | None = None
    labels: tuple[str, ...] = ()


@frozen
class Reset:
    """Gives every region that is not lasting its initial value."""


@frozen
class Check:
    """Fails unless a condition holds."""

    condition: Expr
    site: Site


Reason = Literal["cards", "deal over", "match over", "done", "score", "void"]


@frozen
class Stop:
    """Hands control to the driver, for one of these reasons.

    cards: the driver writes ORDER and the stock, and goes on at the next instruction.

    deal over: the finished deal is still whole, and the driver goes on when it likes.
    done: the end of the opening or of a fragment.  score, void: a fragment ends the deal.
    """

    reason: Reason


Instruction = Assign | Jump | Loop | Ask | Put | Deal | Show | Emit | Reset | Check | Stop


@frozen(eq=False)
class Machine:
    """A ruleset as instructions over a list of integers.

    A match starts at instruction 0, from the initial state with a dealer and scores set.

    `opening` is the draw for places, run apart from the match with the whole deck as the stock.
    `ending` follows `scoring` and `voiding`: it finds the winners and the next dealer.
    `advice` gives each move's worth, with its arguments as the first locals.
    """

    table: Table
    layout: Layout
    code: tuple[Instruction, ...]
    moves: tuple[Move, ...]
    actions: dict[int, Action]
    advice: tuple[Expr, ...]
    opening: int | None
    scoring: int
    voiding: int
    ending: int

    @cached_property
    def announcements(self) -> dict[int, Emit]:
        """The instructions that log an `announce`, by their position."""
        code = enumerate(self.code)
        return {at: it for at, it in code if isinstance(it, Emit) and it.event == "announced"}


@frozen(eq=False)
class Fragment:
    """Statements to run on a stopped machine. Its variables are slots past the machine's own."""

    code: tuple[Instruction, ...]
    size: int
    variables: tuple[int, ...]

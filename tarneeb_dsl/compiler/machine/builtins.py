"""The built-in functions and operators of the language, each in terms of the primitives.

To add a function, add a line to `FUNCTIONS`. The checker and every engine then know it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.machine.faults import FaultKind, Site
from tarneeb_dsl.model.cards import CARDS, NONE, mask_of, suit_of
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import CARD, INT, SEAT, SUIT, TEAM, Type

Build = Callable[..., Expr]
"""Takes the table, the site of the call, and the operands."""


@frozen
class Function:
    """A built-in function of the language.

    `needs` says what a table lacks for the function to make sense, if anything.
    """

    takes: tuple[Type, ...]
    gives: Type
    build: Build
    needs: Callable[[Table], str] | None = None


def out_of_range(site: Site) -> Site:
    """A site for the fault of a number beyond the limit."""
    return site.saying(f"`{site.span.text}` is beyond ±{limits.INTEGER:,}").of_kind("out_of_range")


def _primitive(name: str, problem: str = "", hint: str = "", kind: FaultKind = "other") -> Build:
    def build(table: Table, site: Site, *operands: Expr) -> Expr:
        where = (
            site.saying(f"`{site.span.text}` {problem}", hint).of_kind(kind) if problem else None
        )
        return b.op(name, *operands, site=where)

    return build


def _arithmetic(name: str) -> Build:
    return lambda table, site, one, other: b.op(name, one, other, site=out_of_range(site))


def _by_seat(value: Callable[[Table, int], int]) -> Build:
    return lambda table, site, seat: b.pick((value(table, s) for s in range(table.seats)), seat)


def _around(table: Table, offset: Expr) -> Expr:
    """Brings a number that is less than one lap off the table back onto it."""
    laps = range(-table.seats, 2 * table.seats)
    return b.pick((number % table.seats for number in laps), offset, low=-table.seats)


def _seat(table: Table, site: Site, number: Expr) -> Expr:
    return b.op("modulo", number, Const(table.seats), site=site)


def _distance(table: Table, site: Site, start: Expr, end: Expr) -> Expr:
    return _around(table, b.op("plus", end, b.op("negate", start)))


def _seat_after(table: Table, site: Site, seat: Expr, steps: Expr) -> Expr:
    return _around(table, b.op("plus", seat, _seat(table, site, steps)))


def _sole(table: Table, site: Site, mask: Expr) -> Expr:
    problem = f"`{site.span.text}` does not find exactly one"
    tied = site.saying(problem, "Say who wins a tie.").of_kind("not_one")
    return b.op("known", b.op("only", mask), site=tied)


def _suit(table: Table, site: Site, card: Expr) -> Expr:
    if not (jokers := table.joker_cards):
        return b.op("suit", card)
    return b.pick((NONE if jokers >> it & 1 else suit_of(it) for it in range(len(CARDS))), card)


def _of_suit(table: Table, site: Site, cards: Expr, suit: Expr) -> Expr:
    of_suit = b.op("common", cards, b.op("suit_cards", suit))
    return b.op("without", of_suit, Const(table.joker_cards)) if table.jokers else of_suit


def _lacks_for_partners(table: Table) -> str:
    if table.seats % 2:
        return "an even number of seats"
    faces_an_opponent = table.teams < table.seats and table.team_of(table.seats // 2) != 0
    return "partners who sit opposite" if faces_an_opponent else ""


FUNCTIONS: dict[str, Function] = {
    "next": Function((SEAT,), SEAT, _by_seat(lambda t, seat: (seat + 1) % t.seats)),
    "previous": Function((SEAT,), SEAT, _by_seat(lambda t, seat: (seat - 1) % t.seats)),
    "partner": Function(
        (SEAT,),
        SEAT,
        _by_seat(lambda t, seat: (seat + t.seats // 2) % t.seats),
        _lacks_for_partners,
    ),
    "seat_after": Function((SEAT, INT), SEAT, _seat_after),
    "distance": Function((SEAT, SEAT), INT, _distance),
    "seat": Function((INT,), SEAT, _seat),
    "team": Function((SEAT,), TEAM, _by_seat(Table.team_of)),
    "other": Function(
        (TEAM,),
        TEAM,
        _by_seat(lambda t, team: (team + 1) % t.teams),
        lambda t: "exactly two teams" if t.teams != 2 else "",
    ),
    "card": Function((INT, SUIT), CARD, _primitive("card", "has no such rank")),
    "abs": Function((INT,), INT, _primitive("abs")),
    "min": Function((INT, INT), INT, _primitive("min")),
    "max": Function((INT, INT), INT, _primitive("max")),
}

OPERATORS: dict[str, Build] = {
    "+": _arithmetic("add"),
    "-": _arithmetic("subtract"),
    "*": _arithmetic("multiply"),
    "/": _primitive("divide", "divides by zero", kind="zero_division"),
    "mod": _primitive("modulo", "divides by zero", kind="zero_division"),
    "==": _primitive("equal"),
    "!=": lambda table, site, one, other: b.deny(b.op("equal", one, other)),
    "<": _primitive("less"),
    "<=": _primitive("at_most"),
    ">": lambda table, site, one, other: b.deny(b.op("at_most", one, other)),
    ">=": lambda table, site, one, other: b.deny(b.op("less", one, other)),
    "and": lambda table, site, one, other: b.both(one, other),
    "or": lambda table, site, one, other: b.either(one, other),
    "not": lambda table, site, truth: b.deny(truth),
    "if": lambda table, site, *operands: b.choose(*operands),
    "exists": lambda table, site, value: b.deny(b.op("equal", value, Const(NONE))),
    "is empty": lambda table, site, mask: b.op("equal", mask, b.ZERO),
    "the": _primitive("known", "has no value yet", "Test it first with `exists`.", "no_value"),
    "the one of": _sole,
    "in": lambda table, site, member, mask: b.op("has", mask, member),
    "of suit": _of_suit,
    "of rank": lambda table, site, cards, rank: b.op("common", cards, b.op("rank_cards", rank)),
    "seats of": _by_seat(lambda t, team: mask_of(t.seats_of(team))),
    "first": _primitive("lowest"),
    "last": _primitive("highest"),
    **{
        name: _primitive(name)
        for name in ("negate", "union", "common", "without", "single", "count", "only")
    },
    "rank": _primitive("rank"),
    "suit": _suit,
}
"""What the checker turns operators into, once it knows their types."""


def apply(name: str, table: Table, site: Site, operands: Sequence[Expr]) -> Expr:
    """The machine expression of a built-in function or operator."""
    return (OPERATORS.get(name) or FUNCTIONS[name].build)(table, site, *operands)

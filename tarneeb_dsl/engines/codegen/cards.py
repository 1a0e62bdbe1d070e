"""The procedures that deal cards, find them and take them from where they lie."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.compiler.machine.build import ZERO, load
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load
from tarneeb_dsl.compiler.machine.layout import ORDER, Layout
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.function_writer import FunctionWriter
from tarneeb_dsl.engines.codegen.statements import op
from tarneeb_dsl.model.cards import NONE


def slot_number(slot: Load) -> Expr:
    """Which slot it is."""
    return op("plus", Const(slot.base), slot.index) if slot.index else Const(slot.base)


def next_in_queue(layout: Layout, seat: Expr) -> Expr:
    """Where in the deal's order the next card for a seat lies."""
    first = op("multiply", seat, Load(layout["hand_size"]))
    return op("plus", first, load(layout["dealt count"], seat))


def _each_place(code: FunctionWriter, layout: Layout) -> Iterator[Load]:
    for region in layout.places:
        for index in code.each_below(Const(region.size)):
            yield load(region.base, index)


def top_of_stock(machine: Machine) -> s.Procedure:
    """Gives the first card of the deal's order that is still in the stock, or none."""
    code = FunctionWriter()
    for position in code.each_below(Const(machine.table.deck.bit_count())):
        card = load(ORDER, position)
        with code.when(op("has", Load(machine.layout["stock"]), card)):
            code.add(s.Return(card))
    code.add(s.Return(Const(NONE)))
    return s.Procedure("top_of_stock", 0, code.body)


def unplaced(layout: Layout) -> s.Procedure:
    """Gives those of some cards that lie in no place."""
    code = FunctionWriter(1)
    [cards] = code.parameters
    placed = code.variable(ZERO)
    for place in _each_place(code, layout):
        code.assign(placed, op("union", placed, place))
    code.add(s.Return(op("without", cards, placed)))
    return s.Procedure("unplaced", 1, code.body)


def deal(layout: Layout) -> s.Procedure:
    """Moves one or more cards from a seat's queue to its hand."""
    code = FunctionWriter(2)
    seat, count = code.parameters
    first = code.variable(next_in_queue(layout, seat))
    packet, card = code.variable(ZERO), code.variable(ZERO)
    for number in code.each_below(count):
        code.assign(card, Load(ORDER, op("plus", first, number)))
        code.assign(packet, op("union", packet, op("shift_left", Const(1), card)))
    hand, dealt = Load(layout["hand"], seat), Load(layout["dealt count"], seat)
    code.assign(Load(layout["last_dealt"], seat), card)
    code.assign(hand, op("union", hand, packet))
    code.assign(dealt, op("plus", dealt, count))
    code.add(s.Return(ZERO))
    return s.Procedure("deal", 2, code.body, inline=True)


def gather(layout: Layout, hook: str | None) -> s.Procedure:
    """Takes cards from wherever they lie, for the instruction `at` that puts them on `to`."""
    code = FunctionWriter(3)
    at, cards, to = code.parameters
    for place in _each_place(code, layout):
        held = code.variable(op("common", place, cards))
        code.assign(place, op("xor", place, held))
        if hook:
            with code.when(held):
                code.add(s.Hook(hook, [at, held, slot_number(place), to]))
    code.add(s.Return(ZERO))
    return s.Procedure("gather", 3, code.body, has_context=bool(hook))


def show(layout: Layout, hook: str) -> s.Procedure:
    """Tells a hook of each place that holds some of the cards that the instruction `at` shows."""
    code = FunctionWriter(2)
    at, cards = code.parameters
    for place in _each_place(code, layout):
        held = code.variable(op("common", place, cards))
        with code.when(held):
            code.add(s.Hook(hook, [at, held, slot_number(place)]))
    code.add(s.Return(ZERO))
    return s.Procedure("show", 2, code.body, has_context=True)

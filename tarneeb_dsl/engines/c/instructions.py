"""Writes the machine's instructions as the body of one C function, with a caller's hooks in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC
from tarneeb_dsl.engines.c.expressions import ExpressionWriter, Functions
from tarneeb_dsl.engines.c.symbols import number

_RESULTS = {"cards": "CARDS", "deal over": "DEAL_OVER", "match over": "MATCH_OVER", "done": "DONE"}


@frozen
class Hooks:
    """The C functions that a runner calls as things happen.

    Names of C functions, which each take a `context *` and the state first.

    choose(legal) gives a legal action, or -1 to stop at the decision. The others follow the
    interpreter's log, and take the number of the instruction: moved(at, action),
    emit(at, values, count), put(at, cards, from, to), dealt(at, seat, cards, count) and
    shown(at, cards, slot).
    """

    context: str = "void"
    choose: str | None = None
    moved: str | None = None
    emit: str | None = None
    put: str | None = None
    dealt: str | None = None
    shown: str | None = None


class InstructionWriter:
    """Writes the machine's instructions as one C function.

    `menus` names the function of each menu, and `arguments` has the C for each move's.
    """

    def __init__(
        self,
        machine: i.Machine,
        functions: Functions,
        menus: Mapping[i.Menu, str],
        arguments: Sequence[Sequence[str]],
        name: str,
        hooks: Hooks,
    ) -> None:
        self._machine, self._menus, self._arguments = machine, menus, arguments
        self._name, self._hooks, self._symbols = name, hooks, functions.symbols
        self._writer = ExpressionWriter(functions)
        self._block = self._writer.block

    def body(self) -> str:
        code, block = self._machine.code, self._block
        starts = (0, self._machine.opening, self._machine.scoring, self._machine.voiding)
        entries = {at: at for at in starts if at is not None}
        targets: set[int] = set()
        with block.inside(f"switch ({self._symbols.slot(PC)})"):
            for at, instruction in enumerate(code):
                if isinstance(instruction, i.Ask):
                    block.add(f"case {at}: if (action < 0) goto at_{at}; else goto act_{at};")
                    targets |= {at, *instruction.targets.values()}
                elif isinstance(instruction, i.Jump | i.Loop):
                    targets.add(instruction.target)
                elif isinstance(instruction, i.Stop):
                    entries[at] = at + 1 if instruction.reason in ("cards", "deal over") else at
            for at, target in entries.items():
                block.add(f"case {at}: goto at_{target};")
        targets.update(entries.values())
        for at, instruction in enumerate(code):
            if at in targets:
                block.label(f"at_{at}")
            self._write(instruction, at)
        return block.text()

    def _hook(self, hook: str | None, at: int, *given: object) -> None:
        if hook:
            self._block.add(f"{hook}({', '.join(map(str, ['c', 's', at, *given]))});")

    def _place(self, place: m.Load) -> tuple[str, str]:
        """The C for a slot, and for its number."""
        index = self._writer.kept(place.index) if place.index else None
        return self._symbols.slot(place.base, index), f"{place.base} + (int){index or 0}"

    def _write(self, instruction: i.Instruction, at: int) -> None:
        writer, add = self._writer, self._block.add
        match instruction:
            case i.Assign(target, value):
                text = writer.value(value)
                add(f"{self._place(target)[0]} = {text};")
            case i.Jump(target, unless):
                test = f"if (op_not({writer.value(unless)})) " if unless else ""
                add(f"{test}goto at_{target};")
            case i.Loop(target, counter, site):
                writer.fail(site, f"++steps > {limits.STEPS_PER_MOVE}")
                if counter:
                    writer.fail(site, f"++{self._symbols.slot(counter)} > {limits.LOOP_ROUNDS}")
                add(f"goto at_{target};")
            case i.Ask():
                self._ask(instruction, at)
            case i.Put():
                self._put(instruction, at)
            case i.Deal(seat, count, site):
                seat_, count_ = writer.kept(seat), writer.kept(count)
                writer.fail(site, f"!can_deal(s, {seat_}, {count_})")
                with self._block.inside(f"if (op_is({count_}))"):
                    cards = f"queue_of(s, {seat_})"
                    self._hook(self._hooks.dealt, at, f"(int){seat_}", cards, f"(int){count_}")
                    add(f"deal_to(s, {seat_}, {count_});")
            case i.Show(cards, missing):
                shown = writer.kept(cards)
                writer.fail(missing, f"!are_placed(s, {shown})")
                if self._hooks.shown:
                    add(f"{self._name}_show(s, c, {at}, {shown});")
            case i.Emit():
                values = [writer.kept(value) for value in instruction.values]
                listed = f"(const Value[]){{{', '.join(values) or 0}}}"
                self._hook(self._hooks.emit, at, listed, len(values))
            case i.Check(condition, site):
                writer.fail(site, f"op_not({writer.value(condition)})")
            case i.Reset():
                add("reset(s);")
            case i.Stop(reason):
                add(f"{self._symbols.slot(PC)} = {at};")
                add(f"return {_RESULTS[reason]};")

    def _ask(self, ask: i.Ask, at: int) -> None:
        block, symbols = self._block, self._symbols
        block.add(f"{symbols.slot(PC)} = {at};")
        if self._hooks.choose:
            with block.inside():
                block.add("Actions open;")
                menu = f"{self._menus[ask.menu]}(s, &open, {symbols.site(ask.stuck)})"
                block.add(f"if (RARELY({menu})) return FAULT;")
                block.add(f"action = {self._hooks.choose}(c, s, &open);")
                block.add("if (RARELY(action < 0)) return s->fault ? FAULT : ASK;")
        else:
            block.add("return ASK;")
        block.label(f"act_{at}")
        block.add("steps = 0;")
        self._hook(self._hooks.moved, at, "action")
        *others, last = ask.targets
        for move in (*others, last):
            with block.inside("" if move == last else f"if (move_of(action) == {number(move)})"):
                for slot, value in enumerate(
                    self._arguments[move], symbols.layout["move arguments"]
                ):
                    block.add(f"{symbols.slot(slot)} = {value};")
                block.add(f"goto at_{ask.targets[move]};")

    def _put(self, put: i.Put, at: int) -> None:
        writer, block = self._writer, self._block
        cards = writer.kept(put.cards)
        place, to = self._place(put.place)

        def gather() -> None:
            writer.fail(put.missing, f"!are_placed(s, {cards})")
            block.add(f"{self._name}_gather(s, c, {at}, {cards}, {to});")

        with block.inside(f"if (op_is({cards}))"):
            if put.source:
                source, slot = self._place(put.source)
                with block.inside(f"if (!RARELY(op_without({cards}, {source})))"):
                    block.add(f"{source} ^= {cards};")
                    self._hook(self._hooks.put, at, f"(Mask){cards}", slot, to)
                with block.inside("else"):
                    gather()
            else:
                gather()
            block.add(f"{place} |= {cards};")
            if put.full:
                writer.fail(put.full, f"but_lowest({place})")

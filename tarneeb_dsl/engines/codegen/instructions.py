"""Writes the machine's instructions as one procedure, a runner, with a kernel's hooks in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load, Local
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import ORDER, PC, Region
from tarneeb_dsl.engines.codegen import cards
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.expressions import Definitions, ExpressionWriter, Scope
from tarneeb_dsl.engines.codegen.function_writer import FunctionWriter
from tarneeb_dsl.engines.codegen.menus import ACTION, arguments_of, move_of_lane
from tarneeb_dsl.engines.codegen.statements import op

_RESULTS = {"cards": s.CARDS, "deal over": s.DEAL_OVER, "match over": s.MATCH_OVER, "done": s.DONE}
_GOES_ON = ("cards", "deal over")


def initialising(name: str, regions: Iterable[Region]) -> s.Procedure:
    """Gives these regions their initial values."""
    code = FunctionWriter()
    for region in regions:
        for index in code.each_below(Const(region.size)):
            code.assign(b.load(region.base, index), Const(region.initial))
    code.add(s.Return(b.ZERO))
    return s.Procedure(name, 0, code.body)


class RunnerWriter:
    """Writes a runner: it makes a legal action, or none if that is negative, and runs to a stop.

    `hooks` has the name of the kernel's function for each kind of hook that it wants.
    """

    def __init__(
        self,
        definitions: Definitions,
        menu: Callable[[i.Menu], s.Procedure],
        hooks: Mapping[str, str],
    ) -> None:
        self._definitions, self._menu, self._hooks = definitions, menu, hooks
        self._machine = machine = definitions.machine
        self._layout = layout = machine.layout
        self._arguments = arguments_of(machine)
        self._writer = ExpressionWriter(definitions, 1)
        self._code = self._writer.code
        [self._action] = self._code.parameters
        self._steps = self._code.variable(b.ZERO)
        self._reset = initialising("reset", (it for it in layout.regions if not it.lasting))
        self._deal_to, self._unplaced = cards.deal(layout), cards.unplaced(layout)
        self._gather = cards.gather(layout, hooks.get("put"))
        self._show = cards.show(layout, hooks["shown"]) if "shown" in hooks else None

    def runner(self, name: str, starts: Sequence[int]) -> s.Procedure:
        """It can begin at any of `starts`, and go on from wherever it has stopped."""
        reached = _reachable(self._machine.code, starts)
        jumps = [(at, to) for at, it in reached.items() for to in _targets(it)]
        loops = {to for at, to in jumps if to <= at}
        labelled = {to for _, to in jumps} | self._resume(reached, starts)
        for at, instruction in reached.items():
            if at in labelled:
                self._code.add(s.Label(f"at_{at}", at in loops))
            if isinstance(instruction, i.Ask):
                self._ask(instruction, at)
            else:
                with self._code.group():
                    self._write(instruction, at)
        return s.Procedure(name, 1, self._code.body, has_context=True)

    def _resume(self, reached: Mapping[int, i.Instruction], starts: Sequence[int]) -> set[int]:
        """Goes to where the state stands. Gives the instructions that it may go to."""
        code, entries = self._code, {at: at for at in starts}
        code.add(switch := s.Switch(Load(PC), {}))
        for at, instruction in reached.items():
            if isinstance(instruction, i.Stop):
                entries[at] = at + 1 if instruction.reason in _GOES_ON else at
            elif isinstance(instruction, i.Ask):
                entries[at] = at
                with code.case(switch, at), code.when(op("at_most", b.ZERO, self._action)):
                    code.add(s.Goto(f"act_{at}"))
        for at, target in entries.items():
            with code.case(switch, at):
                code.add(s.Goto(f"at_{target}"))
        return set(entries.values())

    def _hook(self, kind: str, at: int, *given: Expr | s.Array | s.Address) -> None:
        if kind in self._hooks:
            self._code.add(s.Hook(self._hooks[kind], [Const(at), *given]))

    def _slot(self, slot: Load) -> Load:
        return Load(slot.base, self._writer.kept(slot.index)) if slot.index else slot

    def _write(self, instruction: i.Instruction, at: int) -> None:
        writer, code = self._writer, self._code
        match instruction:
            case i.Assign(target, value):
                plain = writer.value(value)
                code.assign(self._slot(target), plain)
            case i.Jump(target, None):
                code.add(s.Goto(f"at_{target}"))
            case i.Jump(target, unless) if unless:
                with code.when(op("not", writer.value(unless))):
                    code.add(s.Goto(f"at_{target}"))
            case i.Loop(target, counter, site):
                self._count(self._steps, limits.STEPS_PER_MOVE, site)
                if counter:
                    self._count(Load(counter), limits.LOOP_ROUNDS, site)
                code.add(s.Goto(f"at_{target}"))
            case i.Put():
                self._put(instruction, at)
            case i.Deal():
                self._deal(instruction, at)
            case i.Show(mask, missing):
                shown = writer.kept(mask)
                writer.fail(missing, code.call(self._unplaced, shown))
                if self._show:
                    code.add(s.Call(self._show, [Const(at), shown]))
            case i.Emit(event):
                values = [writer.kept(value) for value in instruction.values]
                kind = event if event in self._hooks else "emit"
                self._hook(kind, at, s.Array(values), Const(len(values)))
            case i.Check(condition, site):
                writer.fail(site, op("not", writer.value(condition)))
            case i.Reset():
                code.add(s.Call(self._reset, []))
            case i.Stop(reason):
                code.assign(Load(PC), Const(at))
                code.add(s.Return(_RESULTS[reason]))

    def _count(self, counter: Local | Load, most: int, site: Site) -> None:
        self._code.assign(counter, op("plus", counter, b.TRUE))
        self._writer.fail(site, op("less", Const(most), counter))

    def _ask(self, ask: i.Ask, at: int) -> None:
        code, action = self._code, self._action
        code.assign(Load(PC), Const(at))
        if "choose" in self._hooks:
            stuck = self._definitions.site(ask.stuck)
            code.add(s.Choose(self._menu(ask.menu), stuck, self._hooks["choose"], action))
            with code.when(op("less", action, b.ZERO), is_rare=True):
                code.add(s.ReturnIfFaulted())
                code.add(s.Return(s.ASK))
        else:
            code.add(s.Return(s.ASK))
        code.add(s.Label(f"act_{at}"))
        code.assign(self._steps, b.ZERO)
        self._hook("moved", at, action)
        chosen = move_of_lane(self._machine, op("shift_right", action, Const(6)))
        *others, last = ask.targets
        for move in (*others, last):
            with code.group() if move == last else code.when(op("equal", chosen, Const(move))):
                for slot, value in enumerate(self._arguments[move], self._layout["move arguments"]):
                    plain = self._writer.value(value, Scope({ACTION.number: action}))
                    code.assign(Load(slot), plain)
                code.add(s.Goto(f"at_{ask.targets[move]}"))

    def _deal(self, deal: i.Deal, at: int) -> None:
        writer, code, layout = self._writer, self._code, self._layout
        seat, count = writer.kept(deal.seat), writer.kept(deal.count)
        left = op("subtract", Load(layout["hand_size"]), b.load(layout["dealt count"], seat))
        writer.fail(deal.site, op("union", op("less", count, b.ZERO), op("less", left, count)))
        with code.when(count):
            queue = s.Address(Load(ORDER, cards.next_in_queue(layout, seat)))
            self._hook("dealt", at, seat, queue, count)
            code.add(s.Call(self._deal_to, [seat, count]))

    def _put(self, put: i.Put, at: int) -> None:
        writer, code = self._writer, self._code
        moved, place = writer.kept(put.cards), self._slot(put.place)
        to = cards.slot_number(place)

        def gather() -> None:
            writer.fail(put.missing, code.call(self._unplaced, moved))
            code.add(s.Call(self._gather, [Const(at), moved, to]))

        with code.when(moved):
            if put.source:
                source = self._slot(put.source)
                with code.when(op("without", moved, source), is_rare=True):
                    gather()
                with code.otherwise():
                    code.assign(source, op("xor", source, moved))
                    self._hook("put", at, moved, cards.slot_number(source), to)
            else:
                gather()
            code.assign(place, op("union", place, moved))
            if put.full:
                writer.fail(put.full, op("but_lowest", place))


def _targets(instruction: i.Instruction) -> Iterable[int]:
    if isinstance(instruction, i.Jump | i.Loop):
        return [instruction.target]
    return instruction.targets.values() if isinstance(instruction, i.Ask) else ()


def _goes_on(instruction: i.Instruction) -> bool:
    if isinstance(instruction, i.Stop):
        return instruction.reason in _GOES_ON
    if isinstance(instruction, i.Jump):
        return instruction.unless is not None
    return not isinstance(instruction, i.Ask | i.Loop)


def _reachable(code: Sequence[i.Instruction], starts: Sequence[int]) -> dict[int, i.Instruction]:
    """The instructions that play can come to, in their order."""
    found: set[int] = set()
    waiting = list(starts)
    while waiting:
        if (at := waiting.pop()) not in found:
            found.add(at)
            waiting += _targets(code[at])
            if _goes_on(code[at]):
                waiting.append(at + 1)
    return {at: code[at] for at in sorted(found)}

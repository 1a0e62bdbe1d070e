"""A machine as procedures: those that a kernel calls, each written when it is first asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tarneeb_dsl.compiler.machine.build import ZERO
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Function, Load
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.compiler.machine.layout import PC
from tarneeb_dsl.compiler.machine.program import Ask, Machine, Menu
from tarneeb_dsl.engines.codegen import menus
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.expressions import Definitions
from tarneeb_dsl.engines.codegen.function_writer import FunctionWriter
from tarneeb_dsl.engines.codegen.instructions import RunnerWriter, initialising
from tarneeb_dsl.model.recursion import with_deep_recursion

HOOK_SEPARATOR = "__"
"""A runner `play` calls the kernel's function `play__choose` for its hook `choose`."""


class Program:
    """The procedures of one machine. `functions` are those that `machine_evaluate` can call."""

    def __init__(self, machine: Machine, functions: Sequence[Function] = ()) -> None:
        self.machine, self.lanes = machine, menus.lane_count(machine)
        self._functions, self._definitions = functions, Definitions(machine)
        self._asks = {at: it for at, it in enumerate(machine.code) if isinstance(it, Ask)}
        self._menus: dict[Menu, s.Procedure] = {}
        self._written: dict[str, s.Procedure] = {}
        self._entry_points = {
            "machine_initialise": self._initialise,
            "machine_opening": self._opening,
            "machine_legal": self._legal,
            "machine_refusals": self._refusals,
            "machine_advice": self._advice,
            "machine_evaluate": self._evaluate,
        }

    @with_deep_recursion
    def procedure(self, name: str, hooks: Sequence[str] = ()) -> s.Procedure:
        """One that kernel.h declares as GENERATED, or else a runner with these kinds of hook."""
        if name not in self._written:
            if name in self._entry_points:
                self._written[name] = self._entry_points[name](name)
            else:
                named = {kind: f"{name}{HOOK_SEPARATOR}{kind}" for kind in hooks}
                starts = (0, self.machine.scoring, self.machine.voiding, self.machine.opening)
                self._written[name] = self._runner(name, named, starts)
        return self._written[name]

    def fault(self, number: int, blame: int = 0) -> Fault:
        """The fault that a state notes."""
        return Fault(list(self._definitions.sites)[number - 1], blame)

    def all_sites(self) -> list[Site]:
        """Every site at which play or advice can fail, in the order of their numbers."""
        for name in ("any_runner", "machine_legal", "machine_advice"):
            self.procedure(name)
        return list(self._definitions.sites)

    def rule_names(self) -> list[str]:
        """The rules that can refuse an action, in the order that `machine_refusals` numbers."""
        lists = ((*ask.menu.hard, *ask.menu.soft) for ask in self._asks.values())
        return list(dict.fromkeys(it.rule.name for listed in lists for it in listed))

    def _runner(
        self, name: str, hooks: Mapping[str, str], starts: Sequence[int | None]
    ) -> s.Procedure:
        writer = RunnerWriter(self._definitions, self._menu, hooks)
        return writer.runner(name, [at for at in starts if at is not None])

    def _menu(self, menu: Menu) -> s.Procedure:
        if menu not in self._menus:
            self._menus[menu] = menus.legal_actions(menu, self._definitions, len(self._asks))
        return self._menus[menu]

    def _initialise(self, name: str) -> s.Procedure:
        return initialising(name, self.machine.layout.regions)

    def _opening(self, name: str) -> s.Procedure:
        if self.machine.opening is None:
            return s.Procedure(name, 1, [s.Return(s.DONE)], has_context=True)
        return self._runner(name, {}, [self.machine.opening])

    def _legal(self, name: str) -> s.Procedure:
        code = FunctionWriter()
        code.add(switch := s.Switch(Load(PC), {}))
        for at, ask in self._asks.items():
            with code.case(switch, at):
                stuck = self._definitions.site(ask.stuck)
                code.add(s.Return(code.call(self._menu(ask.menu), stuck)))
        for lane in code.each_below(Const(self.lanes)):
            code.add(s.Output(lane, ZERO))
        code.add(s.Return(ZERO))
        return s.Procedure(name, 0, code.body, has_output=True)

    def _refusals(self, name: str) -> s.Procedure:
        numbers = {rule: number for number, rule in enumerate(self.rule_names())}
        written = {
            menu: menus.refusing_rules(menu, self._definitions, numbers)
            for menu in dict.fromkeys(ask.menu for ask in self._asks.values())
        }
        code = FunctionWriter(1)
        cases = {at: written[ask.menu] for at, ask in self._asks.items()}
        _call_one_of(code, Load(PC), cases, code.parameters)
        return s.Procedure(name, 1, code.body, has_output=True)

    def _advice(self, name: str) -> s.Procedure:
        code, machine = FunctionWriter(3), self.machine
        advice = zip(machine.advice, menus.arguments_of(machine), strict=True)
        cases = [menus.best_advised(*each, self._definitions) for each in advice]
        move = menus.move_of_lane(machine, code.parameters[0])
        _call_one_of(code, move, dict(enumerate(cases)), code.parameters)
        return s.Procedure(name, 3, code.body, has_output=True)

    def _evaluate(self, name: str) -> s.Procedure:
        code = FunctionWriter(3)
        number, *operands = code.parameters
        cases = dict(enumerate(map(self._definitions.procedure, self._functions)))
        _call_one_of(code, number, cases, operands)
        return s.Procedure(name, 3, code.body)


def _call_one_of(
    code: FunctionWriter, key: Expr, cases: Mapping[int, s.Procedure], operands: Sequence[Expr]
) -> None:
    """Returns what the key's procedure gives for as many of the operands as it takes, or else 0."""
    code.add(switch := s.Switch(key, {}))
    for number, procedure in cases.items():
        with code.case(switch, number):
            code.add(s.Return(code.call(procedure, *operands[: procedure.parameters])))
    code.add(s.Return(ZERO))

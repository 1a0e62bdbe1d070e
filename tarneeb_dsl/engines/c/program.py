"""A machine as C: the engine that every native tool shares, with that tool's template after it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import jinja2

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import layout as fixed
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.program import LANE, Ask, Machine
from tarneeb_dsl.engines.c import symbols as c
from tarneeb_dsl.engines.c.expressions import Functions
from tarneeb_dsl.engines.c.instructions import Hooks, InstructionWriter
from tarneeb_dsl.engines.c.menus import advice_body, arguments_of, menu_body
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.recursion import with_deep_recursion


def _narrowest(values: Iterable[int]) -> str:
    reach = max(map(abs, values))
    return next((f"int{bits}_t" for bits in (8, 16, 32) if reach < 1 << bits - 1), "Value")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tarneeb_dsl", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(number=c.number, string=c.string, field=c.field)
    environment.filters.update(narrowest=_narrowest, members=members)
    environment.globals.update(limits=limits, fixed=fixed, purposes=chance)
    return environment


def fill_in(template: str, **context: object) -> str:
    """`template` is a path within the package."""
    return _templates().get_template(template).render(context)


class Program:
    """A machine written as C.

    `cdef` declares the engine's types to cffi.
    """

    @with_deep_recursion
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._symbols = c.Symbols(machine.layout)
        self._functions = Functions(self._symbols)
        self._asks = {at: it for at, it in enumerate(machine.code) if isinstance(it, Ask)}
        menus = dict.fromkeys(ask.menu for ask in self._asks.values())
        self._menus = {menu: f"menu_{number}" for number, menu in enumerate(menus)}
        self._menu_bodies = {self._menus[it]: menu_body(it, self._functions) for it in menus}
        self._arguments = arguments_of(machine, self._symbols)
        self._advice = [
            advice_body(worth, arguments, self._functions)
            for worth, arguments in zip(machine.advice, self._arguments, strict=True)
        ]
        self._stuck = {at: self._symbols.site(ask.stuck) for at, ask in self._asks.items()}
        self._plain_runner = self._runner("run_plainly")
        self.lanes = max(machine.actions, default=0) // LANE + 1
        self.cdef = (
            "typedef int64_t Value; typedef uint64_t Mask; typedef uint64_t Chance;"
            f"typedef struct {{ Value slot[{machine.layout.size}]; Mask blame; int32_t fault; }}"
            f" State; typedef struct {{ Mask lane[{self.lanes}]; }} Actions;"
        )

    def _runner(self, name: str, **named: str) -> str:
        hooks = Hooks(**named)
        writer = InstructionWriter(
            self.machine, self._functions, self._menus, self._arguments, name, hooks
        )
        return fill_in(
            "engines/c/templates/runner.c.j2", name=name, hooks=hooks, body=writer.body()
        )

    @with_deep_recursion
    def render(self, template: str, **context: object) -> str:
        """One C file. The template may call `slot`, `function` and `runner`."""
        machine = self.machine
        shared = {
            "machine": machine,
            "layout": machine.layout,
            "table": machine.table,
            "slot": machine.layout.__getitem__,
            "at": self._symbols.named,
            "function": self._functions.name,
            "runner": self._runner,
            "sites": self._symbols.sites,
        }
        own = fill_in(template, **(shared | context))
        moves = {action // LANE: meaning.move for action, meaning in machine.actions.items()}
        engine = fill_in(
            "engines/c/templates/engine.c.j2",
            **shared,
            lanes=[moves.get(lane, 0) for lane in range(self.lanes)],
            tables=self._symbols.tables,
            functions=self._functions.written.values(),
            menus=self._menu_bodies,
            asks={at: (self._menus[it.menu], self._stuck[at]) for at, it in self._asks.items()},
            advice=self._advice,
            plain_runner=self._plain_runner,
        )
        return f"{engine}\n{own}"

    def fault(self, number: int, blame: int = 0) -> Fault:
        return Fault(list(self._symbols.sites)[number - 1], blame)

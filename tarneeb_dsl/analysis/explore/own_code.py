"""Tells which parts of a machine come from the user's files, or those that nothing extends.

Those are the house rules being written, where a fault is likeliest. A machine keeps no spans but
its sites, so this goes by the sites, the state and the defines that an instruction mentions.
"""

from __future__ import annotations

from tarneeb_dsl.analysis.explore.step_costs import expressions_in
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.parts import Part
from tarneeb_dsl.store import is_shipped_source

_LONGEST_GUARDED = 40
"""A jump over more instructions than this belongs to the game around them."""


class OwnCode:
    """The expressions and instructions of one machine that its outermost files gave it."""

    def __init__(self, ruleset: CompiledRuleset, machine: i.Machine) -> None:
        family, model = ruleset.family, ruleset.model
        extended = {older for file in family.files for older in family.ancestors[file]}
        self._sources = {
            file.source
            for file in family.files
            if file not in extended or not is_shipped_source(file.source)
        }
        regions = (machine.layout.named[it.name] for it in model.state.values() if self.has(it))
        self._slots = {slot for region in regions for slot in region.slots}
        self._defines = {
            name for name, it in model.defines.items() if any(map(self.has, (it, *it.cases)))
        }
        self._known: dict[int, tuple[m.Expr, bool]] = {}
        own = {at for at, it in enumerate(machine.code) if self._is_own(it)}
        if model.winners.span.source in self._sources or "winners" in self._defines:
            own.add(machine.ending)
        self.instructions = own | {
            at
            for at, it in enumerate(machine.code)
            if isinstance(it, i.Jump)
            and it.target - at <= _LONGEST_GUARDED
            and not own.isdisjoint(range(at, it.target))
        }
        """Those that mention something of these files, and the jumps that guard them."""

    def has(self, part: Part) -> bool:
        """Whether one of these files declares a part."""
        return bool(part.origin) and part.name_span.source in self._sources

    def _has_site(self, site: Site | None) -> bool:
        spans = [site.span, *(label.span for label in site.suspects)] if site else []
        return any(span.source in self._sources for span in spans)

    def _is_own(self, instruction: i.Instruction) -> bool:
        if isinstance(instruction, i.Ask):
            return False  # Its rules are judged one by one.
        if isinstance(instruction, i.Check | i.Deal) and self._has_site(instruction.site):
            return True
        if isinstance(instruction, i.Put) and self._has_site(instruction.missing):
            return True
        return any(map(self.is_in, expressions_in(instruction)))

    def is_in(self, expr: m.Expr) -> bool:
        """Whether an expression mentions something of these files."""
        if id(expr) not in self._known:
            found = self._is_at_top(expr) or any(map(self.is_in, m.children(expr)))
            self._known[id(expr)] = (expr, found)
        return self._known[id(expr)][1]

    def _is_at_top(self, expr: m.Expr) -> bool:
        match expr:
            case m.Load():
                return expr.base in self._slots
            case m.Op() | m.Fold() | m.Fail():
                return self._has_site(expr.site)
            case m.Call():
                return expr.function.name in self._defines or self.is_in(expr.function.body)
        return False

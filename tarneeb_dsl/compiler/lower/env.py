"""What is in view while an expression or a statement is lowered."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, field, frozen

from tarneeb_dsl.compiler.machine.expressions import Expr
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.rules import parts as p


@frozen
class Env:
    """What each variable stands for while a part is lowered.

    `part` names the part for faults. `of_move` holds `player` and the arguments of `move`.
    """

    part: str
    variables: Mapping[str, Expr] = field(factory=dict)
    move: str | None = None
    of_move: Mapping[str, Expr] = field(factory=dict)

    def having(self, name: str, value: Expr) -> Env:
        return evolve(self, variables={**self.variables, name: value})

    def inside(self, part: p.Part) -> Env:
        return evolve(self, part=str(part))

    def site(self, span: Span, problem: str = "", hint: str = "") -> Site:
        return Site(self.part, span, problem, hint)

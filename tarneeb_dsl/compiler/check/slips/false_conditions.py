"""Warns of a `when` that can never hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tarneeb_dsl.compiler.check.slips.satisfiability import Solver, TooHard
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel

_HINT = "Its tests contradict each other. Check each `and`, and the way each comparison faces."


def false_conditions(model: RuleModel, parts: Iterable[p.Part]) -> Iterator[Diagnostic]:
    """A warning for each of these parts that can never apply, whatever the options."""
    for part in parts:
        if isinstance(part, p.Conditional) and part.when and _is_always_false(model, part.when):
            problem = f"this condition is always false, so {part} never applies"
            yield Diagnostic(problem, part.when.span, _HINT, severity="warning")


def _is_always_false(model: RuleModel, condition: e.Expression) -> bool:
    """A bare `false` is meant, so it does not count."""
    if isinstance(condition, e.Constant):
        return False
    try:
        solver = Solver(model, [condition], "comparisons")
        return not solver.can_hold(lambda evaluate: bool(evaluate(condition)))
    except TooHard:
        return False

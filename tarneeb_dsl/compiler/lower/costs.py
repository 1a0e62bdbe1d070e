"""How large an expression is with its defines written out, and how long it can take."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.rule_model import RuleModel


class Costs:
    """Estimates the size of expressions and the steps that they take."""

    def __init__(self, model: RuleModel) -> None:
        self._model = model
        self._defines: dict[str, tuple[int, int]] = {}

    def size_of(self, define: str) -> int:
        return self._of_define(define)[0]

    def require_bounded(self, expression: e.Expression) -> None:
        if self._of(expression)[1] > limits.EXPRESSION_STEPS:
            raise Mistake(
                f"this could take more than {limits.EXPRESSION_STEPS:,} steps to work out",
                expression.span,
                "Go through smaller sets, or keep a running value in `state`.",
            )

    def _of_define(self, name: str) -> tuple[int, int]:
        if name not in self._defines:
            define = self._model.defines[name]
            cases = (x for case in define.cases for x in (case.when, case.value) if x)
            costs = [self._of(piece) for piece in (define.value, *cases)]
            self._defines[name] = (sum(c[0] for c in costs), sum(c[1] for c in costs))
        return self._defines[name]

    def _of(self, expression: e.Expression) -> tuple[int, int]:
        costs = [self._of(child) for child in expression.children]
        if isinstance(expression, e.Call):
            costs.append(self._of_define(expression.name))
        size, steps = 1 + sum(c[0] for c in costs), 1 + sum(c[1] for c in costs)
        if isinstance(expression, e.Gather):
            steps = costs[0][1] + (steps - costs[0][1]) * self._most(expression.domain)
        return size, steps

    def _most(self, domain: e.Expression) -> int:
        match domain:
            case e.Range(low=e.Constant(value=low), high=e.Constant(value=high)):
                return len(range(low, high + 1, domain.step))
            case e.Range():
                return limits.LOOP_ROUNDS
            case e.SetOf():
                return len(domain.items)
        return len(self._model.table.values_of(domain.type.one))

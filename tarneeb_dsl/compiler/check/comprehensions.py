"""Types the comprehensions: any, all, no, sum, max, min, count, best and `{… where …}`."""

from __future__ import annotations

from typing import cast

from tarneeb_dsl.compiler.check.conversions import mismatch, narrowed
from tarneeb_dsl.compiler.check.names import GATHERINGS, SET_FUNCTIONS
from tarneeb_dsl.compiler.check.references import ReferenceChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Mistake, suggestion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, INT, Type


def gathering(written: tree.Comprehension, scope: Scope, checker: ReferenceChecker) -> e.Expression:
    """Checks a comprehension, whose function says what is gathered and how."""
    how, span = written.function.text if written.function else "set", written.span
    operands = (written.value,) if written.value else written.keys
    if written.function and how not in GATHERINGS:
        raise Mistake(
            f"`{how}` does not go through a set",
            written.function.span,
            suggestion(how, GATHERINGS) or f"Choose from {', '.join(GATHERINGS)}.",
        )
    if (how == "best") != bool(written.keys):
        raise Mistake(
            "`best` and `by` go together", span, "Write it like `best(s in seats by tricks[s])`."
        )
    variable = written.binder.name.text
    domain = checker.domain(written.binder.domain, scope)
    inner = scope.having(variable, domain.type.one)
    condition = checker.typed(written.condition, BOOL, inner) if written.condition else None
    inner = inner.assuming(condition)

    def gather(how: str, type: Type, *values: e.Expression) -> e.Expression:
        return e.Gather(type, span, cast(e.Gathering, how), variable, domain, condition, values)

    if how in ("any", "all", "no", "count") and (operands or how != "count"):
        if not operands and how == "all":
            raise Mistake("`all` needs a condition", span, "Write `all(passed[s] for s in seats)`.")
        tests = [checker.typed(value, BOOL, inner) for value in operands]
        return gather(how, INT if how == "count" else BOOL, *tests)
    if how in ("sum", "max", "min"):
        if not operands:
            raise Mistake(
                f"`{how}` needs a number", span, f"Write `{how}(tricks[s] for s in seats)`."
            )
        never_empty = how == "sum" or (not condition and isinstance(domain, e.Constant))
        type = INT if never_empty else INT.maybe
        return gather(how, type, checker.typed(operands[0], INT, inner))
    if how == "count":
        return gather(how, INT)
    values = [narrowed(checker.check(value, inner), inner) for value in operands]
    member = values[0].type if values and how != "best" else domain.type
    if member.base in ("int", "bool"):
        raise Mistake(
            "a set holds cards, seats, teams or named values",
            span,
            "For numbers, use `count`, `sum`, `max` or `min`.",
        )
    if how == "best":
        for key in values:
            if key.type not in (INT, BOOL):
                raise mismatch(key, INT)
    gathered = gather("best" if how == "best" else "set", member.set, *values)
    return e.Apply(member.one.maybe, span, how, (gathered,)) if how in SET_FUNCTIONS else gathered

"""The expressions that a part is made of."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.expressions import Apply, Expression


def expressions_of(part: p.Part) -> Iterator[Expression]:
    """Without those of its cases, its added arguments and its words."""
    for field in ("when", "recipient", "value", "domain"):
        if isinstance(found := getattr(part, field, None), Expression):
            yield found
    if each := getattr(part, "each", None):
        yield each.domain
    if isinstance(part, p.Move):
        yield from (it.domain for it in part.arguments if it.origin == part.origin)
    for statement in s.walk(getattr(part, "body", ())):
        yield from statement.expressions


def operands_of(expression: Expression, joint: str) -> list[Expression]:
    """The members of a chain of `and` or of `or`."""
    if isinstance(expression, Apply) and expression.name == joint:
        return [it for operand in expression.operands for it in operands_of(operand, joint)]
    return [expression]

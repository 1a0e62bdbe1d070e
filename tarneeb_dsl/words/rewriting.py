"""Small changes to expressions: substitution, negation, and telling two apart."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, fields

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL
from tarneeb_dsl.words.pieces import unwrapped

Node = TypeVar("Node", bound=e.Expression | s.Statement)

OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", ">=": "<", ">": "<=", "!=": "=="}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def rebuilt(node: Node, change: Callable[[e.Expression], e.Expression]) -> Node:
    """An expression or a statement, with each expression directly inside it changed."""

    def changed(value: Any) -> Any:
        if isinstance(value, e.Expression):
            return change(value)
        return tuple(map(changed, value)) if isinstance(value, tuple) else value

    new = {it.name: changed(getattr(node, it.name)) for it in fields(type(node))}
    return evolve(node, **new)


def substituted(expression: e.Expression, values: Mapping[str, e.Expression]) -> e.Expression:
    """The expression with values in place of some variables."""
    if isinstance(expression, e.Variable):
        return values.get(expression.name, expression)
    return rebuilt(expression, lambda it: substituted(it, values))


def negated(test: e.Expression) -> e.Expression:
    """The opposite condition, with `not` as far inside as it will go."""
    match test:
        case e.Constant():
            return e.Constant(BOOL, test.span, int(not test.value))
        case e.Apply(name="not"):
            return test.operands[0]
        case e.Apply(name="and" | "or"):
            joint = "or" if test.name == "and" else "and"
            return evolve(test, name=joint, operands=tuple(map(negated, test.operands)))
        case e.Apply() if test.name in OPPOSITES:
            return evolve(test, name=OPPOSITES[test.name])
        case e.Gather(how="any" | "no"):
            return evolve(test, how="no" if test.how == "any" else "any")
        case e.Gather(how="all"):
            return evolve(test, how="any", values=(negated(test.values[0]),))
    return e.Apply(BOOL, test.span, "not", (test,))


def joined(tests: list[e.Expression], joint: str = "and") -> e.Expression:
    """One condition from at least one."""
    first, *rest = tests
    return e.Apply(BOOL, first.span, joint, (first, joined(rest, joint))) if rest else first


def shape(expression: e.Expression) -> object:
    """Equal for two expressions that are written alike."""
    expression = unwrapped(expression)
    own = (getattr(expression, it, None) for it in ("name", "value", "how", "moves", "step"))
    return (*own, *map(shape, expression.children))

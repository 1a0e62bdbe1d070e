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
_ARITHMETIC = ("+", "-", "*", "/", "negate")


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


def replaced(whole: e.Expression, old: e.Expression, new: e.Expression) -> e.Expression:
    """The expression with `new` in place of everything that is written like `old`."""
    if shape(whole) == shape(old):
        return new
    return rebuilt(whole, lambda it: replaced(it, old, new))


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


def shape(expression: e.Expression, bound: tuple[str, ...] = ()) -> object:
    """Equal for two expressions that are written alike, whatever they call their own variables."""
    expression = unwrapped(expression)
    if isinstance(expression, e.Variable) and expression.name in bound:
        return (bound.index(expression.name),)
    if isinstance(expression, e.Gather):
        bound = (expression.variable, *bound)
    own = (getattr(expression, it, None) for it in ("name", "value", "how", "moves", "step"))
    return (*own, *(shape(it, bound) for it in expression.children))


def with_choice_outside(expression: e.Expression) -> e.Expression:
    """`2 * (if t then a else b)` is `if t then 2 * a else 2 * b`, and so for a comparison.

    An `otherwise` is an `if` too.
    """
    match expression := unwrapped(expression):
        case e.Apply(name="otherwise", operands=(e.Call() | e.StateValue() as first, second)):
            is_there = e.Apply(BOOL, first.span, "exists", (first,))
            return e.Apply(expression.type, expression.span, "if", (is_there, first, second))
    if not (isinstance(expression, e.Apply) and expression.name in (*_ARITHMETIC, *OPPOSITES)):
        return expression
    operands = [with_choice_outside(it) for it in expression.operands]
    match [it for it in operands if isinstance(it, e.Apply) and it.name == "if"]:
        case [e.Apply(operands=(test, *results)) as choice]:
            branches = (tuple(x if it is choice else it for it in operands) for x in results)
            yes, no = (with_choice_outside(evolve(expression, operands=it)) for it in branches)
            return e.Apply(expression.type, expression.span, "if", (test, yes, no))
    return expression


def branch_tests(value: e.Expression) -> list[e.Expression]:
    """The conditions of an `if`, and of each `else if`."""
    if isinstance(value, e.Apply) and value.name == "if":
        return [value.operands[0], *branch_tests(value.operands[2])]
    return []


def inside_a_lone_if(block: s.Block) -> tuple[s.Block, e.Expression | None]:
    """The steps and the condition of a block that is one `if` with no `else`, or else the block."""
    match block:
        case (s.If(otherwise=()) as only,):
            return only.body, only.condition
    return block, None

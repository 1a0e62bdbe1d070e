"""Walks expressions together with the defines that they call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.parts import Define
from tarneeb_dsl.model.rules.uses import expressions_of


def walk_through_defines(
    defines: Mapping[str, Define], expressions: Iterable[e.Expression]
) -> Iterator[e.Expression]:
    """Everything inside these expressions, and inside each define that they come to, once."""
    waiting, entered = list(expressions), set()
    for expression in waiting:
        for inner in expression.walk():
            yield inner
            if isinstance(inner, e.Call) and inner.name not in entered:
                entered.add(inner.name)
                define = defines[inner.name]
                waiting += (x for part in (define, *define.cases) for x in expressions_of(part))


def state_read(defines: Mapping[str, Define], expressions: Iterable[e.Expression]) -> set[str]:
    """The names of the state that these expressions read, by themselves or through a define."""
    inside = walk_through_defines(defines, expressions)
    return {it.name for it in inside if isinstance(it, e.StateValue)}

"""Finds the slots of the state on which a `display` depends."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.compiler.lower.match import lower_expression
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p


def slots_read(ruleset: CompiledRuleset, figure: p.Figure, *, with_domain: bool) -> list[int]:
    """In two states that agree on these slots, the figure has the same values for a player.

    Without its domain, that is so for any one member.
    """
    expressions = [figure.when, figure.value, figure.by, *figure.placeholders]
    if figure.each and with_domain:
        expressions += _evaluated_in(figure.each.domain)
    variables = list(dict.fromkeys(["player", *([figure.each.variable] if figure.each else [])]))
    functions = [
        lower_expression(ruleset.model, ruleset.machine, it, variables, str(figure))
        for it in expressions
        if it
    ]
    return sorted(set(_slots_loaded(functions, ruleset.machine.layout)))


def _evaluated_in(domain: e.Expression) -> list[e.Expression]:
    """A range or a list of numbers has no value of its own."""
    return list(domain.children) if domain.type.base == "int" else [domain]


def _slots_loaded(functions: list[m.Function], layout: Layout) -> Iterator[int]:
    """Those of the functions, and of all that they call."""
    waiting, entered = list(functions), set(functions)
    while waiting:
        for node in m.walk(waiting.pop().body):
            match node:
                case m.Load(index=None):
                    yield node.base
                case m.Load():
                    yield from next(it.slots for it in layout.regions if node.base in it.slots)
                case m.TopOfStock():
                    yield layout["stock"]
                    yield from (
                        at for it in layout.regions if it.role == "order" for at in it.slots
                    )
                case m.Call() if node.function not in entered:
                    entered.add(node.function)
                    waiting.append(node.function)

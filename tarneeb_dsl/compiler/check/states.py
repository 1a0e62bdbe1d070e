"""Checks the declaration of state or of a place."""

from __future__ import annotations

from typing import cast

from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.names import identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.symbols import Symbols
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import TypeName
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import CARD, SEAT, TEAM


def state(entry: Entry, symbols: Symbols, expressions: ExpressionChecker) -> p.State:
    """Checks the declaration of state or of a place."""
    line = entry.declared_as(tree.State)
    type = symbols.resolve(line.type)
    index = symbols.resolve(TypeName(line.index)) if line.index else None
    if line.index and index and (index.many or index.base in ("int", "bool")):
        raise Mistake(
            "there can be one for each seat, team, suit, card or named value", line.index.span
        )
    if line.kind == "place":
        if type.base != "card":
            raise Mistake("a place holds `card` or `cards`", line.type.name.span)
        type = type if type.many else CARD.maybe
    initial = NONE if type.optional else 0
    if line.value:
        initial = expressions.context.fixed(
            expressions.typed(line.value, type, Scope()), "a first value"
        )
    elif not (type.optional or type.many or type.base in ("int", "bool")):
        raise Mistake(
            f"`{line.name.text}` has no value to start with",
            line.type.name.span,
            f"Write `{line.type.name.text}?` to start with none, or add `= …`.",
        )
    seen = line.seen.text if line.seen else "all"
    allowed = ("all", "nobody", *(("owner", "team") if index in (SEAT, TEAM) else ()))
    if line.seen and seen not in allowed:
        raise Mistake(
            f"`{line.name.text}` cannot be seen by `{seen}`",
            line.seen.span,
            f"Choose from {', '.join(allowed)}.",
        )
    return p.State(
        **identity(entry),
        type=type,
        index=index,
        initial=initial,
        seen=cast(p.Seen, seen),
        lasting=line.lasting,
    )

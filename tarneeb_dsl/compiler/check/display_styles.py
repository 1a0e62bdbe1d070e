"""Checks that a `display` can be drawn in the way that its `as` asks for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from tarneeb_dsl.compiler.check.conversions import mismatch
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Mistake, suggestion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import INT

_STYLES: tuple[p.DisplayStyle, ...] = get_args(p.DisplayStyle)
_HOW_TO_ORDER = "Write `display NAME for c in hand[player] as order: c.rank`."


def display_style(
    line: tree.Figure, each: p.Each | None, value: e.Expression, keys: Sequence[e.Expression]
) -> p.DisplayStyle | None:
    """The style that a display names, if any. `keys` are its `by` lines."""
    written = line.style
    style = next((it for it in _STYLES if written and it == written.text), None)
    if written and not style:
        hint = suggestion(written.text, _STYLES) or f"The styles are {', '.join(_STYLES)}."
        raise Mistake(f"a display cannot be drawn as `{written.text}`", written.span, hint)
    if keys and style != "order":
        raise Mistake("only a display `as order` takes `by`", keys[0].span, _HOW_TO_ORDER)
    if not written:
        return None
    if style == "order":
        if each is None or each.domain.type.base != "card":
            raise Mistake("an order gives a number for each card", written.span, _HOW_TO_ORDER)
        if value.type != INT:
            raise mismatch(value, "a number")
        if len(keys) > 1 or any(it.type.many or it.type.base != "symbol" for it in keys):
            raise Mistake("a card is held with one suit", keys[-1].span, "Write `by c.suit`.")
    elif value.type.base != "card" and (style, value.type) != ("pile", INT):
        raise mismatch(value, "cards or a number" if style == "pile" else "cards")
    elif style == "rows" and each is None:
        hint = "Write `display NAME for x in suits as rows: …`."
        raise Mistake("rows need a `for`, with a row for each member", written.span, hint)
    return style

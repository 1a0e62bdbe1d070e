"""Makes sure that rules, advice and what is told read only what their audience sees."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tarneeb_dsl.compiler.check.predefined import TOP_OF_STOCK
from tarneeb_dsl.diagnostics import Label, Mistake, Span
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p

Reads = dict[tuple[str, str], tuple[Span, Span]]
"""Hidden state that is read, with the variable that names a seat which sees it (or ""), mapped to
the place of the read and the outermost place that leads to it."""

_SIZES = ("count", "is empty", "exists")


class Secrecy:
    """Checks that a part reads only what its audience may see.

    How many cards lie in a place is always public.
    """

    def __init__(self, state: Mapping[str, p.State], defines: Mapping[str, p.Define]) -> None:
        self._state = {**state, TOP_OF_STOCK.name: TOP_OF_STOCK}
        self._defines = defines
        self._of_defines: dict[str, Reads] = {}

    def require_seen(
        self, part: p.Part, expressions: Iterable[e.Expression | None], by: str
    ) -> None:
        """`by` is the variable for the seat that must see it all, or "" for every seat."""
        for (name, viewer), (read, outer) in self._reads(expressions).items():
            if not by or viewer != by:
                raise Mistake(
                    f"{part} reads `{read.text}`, which "
                    + ("the player may not see" if by else "not everyone sees"),
                    outer,
                    f"Use `{name}[player]`, or the number of cards, which is public."
                    if by and self._state[name].seen != "nobody"
                    else "Make it known first: `show` it, or keep it in state that all see.",
                    *([] if read is outer else [Label(read, "read here")]),
                )

    def _reads(self, expressions: Iterable[e.Expression | None]) -> Reads:
        found: Reads = {}
        for expression in filter(None, expressions):
            found = self._of(expression) | found
        return found

    def _of(self, expression: e.Expression) -> Reads:
        match expression:
            case e.Apply(operands=(e.StateValue() as place,)) if (
                expression.name in _SIZES and self._state[place.name].is_place
            ):
                return self._reads(place.children)
            case e.StateValue() if (state := self._state[expression.name]).seen != "all":
                key = (state.name, _viewer(state, expression.index))
                return self._reads(expression.children) | {key: (expression.span, expression.span)}
            case e.Gather():
                inside = self._reads([expression.condition, *expression.values])
                return self._of(expression.domain) | {
                    (name, "" if viewer == expression.variable else viewer): spans
                    for (name, viewer), spans in inside.items()
                }
            case e.Call():
                return self._reads(expression.operands) | self._through(expression)
        return self._reads(expression.children)

    def _through(self, call: e.Call) -> Reads:
        define = self._defines[call.name]
        if call.name not in self._of_defines:
            cases = (x for case in define.cases for x in (case.when, case.value))
            self._of_defines[call.name] = self._reads([define.value, *cases])
        operands = dict(zip((name for name, _ in define.parameters), call.operands, strict=True))
        return {
            (
                name,
                _viewer(self._state[name], operands[viewer]) if viewer in operands else viewer,
            ): (read, call.span)
            for (name, viewer), (read, _) in self._of_defines[call.name].items()
        }


def _viewer(state: p.State, index: e.Expression | None) -> str:
    if state.seen == "nobody":
        return ""
    if isinstance(index, e.Apply) and (
        index.name == "team" or (index.name == "partner" and state.seen == "team")
    ):
        return _viewer(state, index.operands[0])
    return index.name if isinstance(index, e.Variable) else ""

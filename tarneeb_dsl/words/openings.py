"""Says when a rule applies by a count of what has gone before: "in the first 3 tricks"."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import opened
from tarneeb_dsl.words.pieces import Amount

_FRAMES = {"<": "during", "<=": "during", ">": "after", ">=": "after", "==": "just_after_so_many"}
_FIRST_SO_MANY = 3
"""Which text of a count's phrase names the first so many."""


def period(test: e.Expression, moves: Sequence[str], phraser: Phraser) -> str | None:
    """The stretch of play that a test picks, if the count is kept by the file of these moves."""
    model, grammar = phraser.translator.model, phraser.translator.grammar
    match opened(test, model.defines):
        case e.Apply(name="is empty", operands=(e.StateValue() as count,)):
            sign, limit = "==", 0
        case e.Apply(name=sign, operands=(e.StateValue() as count, e.Constant(value=limit))):
            pass
        case e.Apply(
            name=sign,
            operands=(
                e.Apply(name="count", operands=(e.StateValue() as count,)),
                e.Constant(value=limit),
            ),
        ):
            pass
        case _:
            return None
    state = model.state.get(count.name)
    if state is None or any(model.moves[it].first_origin != state.first_origin for it in moves):
        return None
    if limit == 0:
        sign = {"==": "<=", "!=": ">"}.get(sign, sign)
    length = limit + (sign in ("<=", ">"))
    if sign not in _FRAMES or length < 1:
        return None
    first = phraser.amount_phrase(
        count, _FIRST_SO_MANY, Amount(lambda it: grammar.count(length, it))
    )
    return phraser.frame(_FRAMES[sign], a=first).text if first else None

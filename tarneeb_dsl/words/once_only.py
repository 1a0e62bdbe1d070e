"""Finds state that only keeps an effect from happening again, and so needs no name."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL
from tarneeb_dsl.words.subjects import resets_after_scoring, setters_of
from tarneeb_dsl.words.vocabulary import Vocabulary


def limit_kept_by(name: str, translator: Vocabulary) -> str | None:
    """The frame that says how often the effect can happen, if that is all that some state does."""
    model = translator.model
    state = model.state.get(name)
    if not state or state.words or not state.origin or state.index or state.initial:
        return None
    resets = resets_after_scoring(state, model)
    setters = [it for it in setters_of({name}, model) if it not in resets]
    match setters:
        case [p.Routine(when=e.Expression() as when) as routine] if state.type == BOOL:
            uses = [it for it in when.walk() if _is_use_of(name, it)]
            steps = [
                it for it in s.walk(routine.body) if any(_reads(name, x) for x in it.expressions)
            ]
        case _:
            return None
    is_guarded = len(uses) == 1 and any(is_guard(it, name) for it in operands_of(when, "and"))
    match steps:
        case [s.Assign(announced=False, value=e.Constant(value=1)) as step] if is_guarded:
            earlier = routine.body[: routine.body.index(step)] if step in routine.body else None
        case _:
            return None
    if earlier is None or any(isinstance(it, s.EndDeal) for it in s.walk(earlier)):
        return None
    if translator.order.readers_of(name) != [routine]:
        return None
    return "once_until_scored" if resets else "once_a_match" if state.lasting else "once_a_deal"


def is_guard(test: e.Expression, name: str) -> bool:
    """Whether a test is that some state is false."""
    return isinstance(test, e.Apply) and test.name == "not" and _is_use_of(name, test.operands[0])


def _is_use_of(name: str, expression: e.Expression) -> bool:
    return isinstance(expression, e.StateValue) and expression.name == name


def _reads(name: str, expression: e.Expression) -> bool:
    return any(_is_use_of(name, it) for it in expression.walk())

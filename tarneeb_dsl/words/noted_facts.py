"""Finds state that only notes a fact, such as that someone has doubled, and so needs no name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.pieces import is_variable, mentions, unwrapped


@frozen
class NotedFact:
    """That a move has been `made` in this deal, how many `times`, or who made it `last`.

    Only a move whose first argument passes the `tests` counts. The state may have an index, which
    is then the mover's seat or team.
    """

    what: Literal["made", "times", "last"]
    moves: tuple[str, ...]
    tests: tuple[e.Expression, ...]
    step: s.Assign


def _assignments(
    block: s.Block, tests: tuple[e.Expression, ...] | None
) -> Iterator[tuple[s.Assign, tuple[e.Expression, ...] | None]]:
    """Each with the conditions that it stands under, or None if it is not just under `if`s."""
    for step in block:
        if isinstance(step, s.Assign):
            yield step, tests
        elif isinstance(step, s.If) and tests is not None:
            yield from _assignments(step.body, (*tests, *operands_of(step.condition, "and")))
            yield from _assignments(step.otherwise, None)
        else:
            yield from _assignments(tuple(step.children), None)


def noted_fact(state: p.State, model: RuleModel) -> NotedFact | None:
    """What some state without words notes, if one step of one move is all that sets it."""
    if state.words or state.lasting or not state.origin or state.initial > 0:
        return None
    found = [
        (part, *pair)
        for part in model.parts
        if isinstance(part, p.Move | p.Routine)
        for pair in _assignments(part.body, ())
        if pair[0].target.name == state.name
    ]
    if len(found) != 1:
        return None
    ((part, step, tests),) = found
    moves = (part.name,) if isinstance(part, p.Move) else part.moves
    if tests is None or not moves or not set(moves) <= set(model.moves):
        return None
    if isinstance(part, p.Routine) and part.when:
        tests = (*operands_of(part.when, "and"), *tests)
    arguments = model.moves[moves[0]].arguments
    if tests and not (len(moves) == 1 and arguments and arguments[0].type.base == "card"):
        return None
    if not all(mentions(it, arguments[0].name) for it in tests) or not _is_mover(step.target.index):
        return None
    match step.value:
        case e.Constant(value=1) if state.type == BOOL:
            return NotedFact("made", moves, tests, step)
        case e.Apply(name="+", operands=(_, e.Constant(value=1))) if step.sign == "+=":
            return NotedFact("times", moves, tests, step) if state.type == INT else None
    is_last = is_variable(step.value, "player") and not state.index
    return NotedFact("last", moves, tests, step) if is_last else None


def _is_mover(index: e.Expression | None) -> bool:
    index = index and unwrapped(index)
    if isinstance(index, e.Apply) and index.name == "team":
        index = index.operands[0]
    return index is None or is_variable(index, "player")

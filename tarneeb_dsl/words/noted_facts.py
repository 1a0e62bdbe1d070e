"""Finds state that only notes a fact, such as that someone has doubled, and so needs no name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.pieces import is_variable, unwrapped
from tarneeb_dsl.words.subjects import reads_only_worded_state


@frozen
class NotedFact:
    """That a move has been `made`, how many `times`, or who or whose `team` made it `last`.

    It counts from the start of the deal, or of the match if the state `is_lasting`.
    Only a move that passes the `tests` counts. The state may have an index, which
    is then the mover's seat or team.
    """

    what: Literal["made", "times", "last", "team"]
    moves: tuple[str, ...]
    tests: tuple[e.Expression, ...]
    is_lasting: bool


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


def _setters(
    state: p.State, model: RuleModel
) -> list[tuple[p.Move | p.Routine, s.Assign, tuple[e.Expression, ...] | None]]:
    return [
        (part, *pair)
        for part in model.parts
        if isinstance(part, p.Move | p.Routine)
        for pair in _assignments(part.body, ())
        if pair[0].target.name == state.name
    ]


def noted_fact(state: p.State, model: RuleModel) -> NotedFact | None:
    """What some state without words notes, if nothing but moves sets it."""
    if state.words or not state.origin or state.initial > 0:
        return None
    found = _setters(state, model)
    if len(found) != 1:
        return _made_by_any(state, model)
    ((part, step, tests),) = found
    moves = (part.name,) if isinstance(part, p.Move) else part.moves
    if tests is None or not moves or not set(moves) <= set(model.moves):
        return None
    if isinstance(part, p.Routine) and part.when:
        tests = (*operands_of(part.when, "and"), *tests)
    arguments = model.moves[moves[0]].arguments if len(moves) == 1 else ()
    known = {"player", *(it.name for it in arguments)}
    if any(_free_variables(it) - known for it in tests) or not is_mover(step.target.index):
        return None
    if not reads_only_worded_state(tests, model):
        return None
    match step.value:
        case e.Constant(value=1) if state.type == BOOL:
            return NotedFact("made", moves, tests, state.lasting)
        case e.Apply(name="+", operands=(_, e.Constant(value=1))) if step.sign == "+=":
            return NotedFact("times", moves, tests, state.lasting) if state.type == INT else None
    if state.index or not is_mover(step.value):
        return None
    return NotedFact("team" if state.type.base == "team" else "last", moves, tests, state.lasting)


def _made_by_any(state: p.State, model: RuleModel) -> NotedFact | None:
    """That one of several moves has been made, if each of them always notes it."""
    found = _setters(state, model)
    is_a_mark = state.type == BOOL and all(
        isinstance(part, p.Move)
        and tests == ()
        and isinstance(step.value, e.Constant)
        and step.value.value == 1
        and is_mover(step.target.index)
        for part, step, tests in found
    )
    moves = tuple(dict.fromkeys(part.name for part, _, _ in found))
    return NotedFact("made", moves, (), state.lasting) if moves and is_a_mark else None


def _free_variables(test: e.Expression) -> set[str]:
    used = {it.name for it in test.walk() if isinstance(it, e.Variable)}
    return used - {it.variable for it in test.walk() if isinstance(it, e.Gather)}


def deals_counted(name: str, model: RuleModel) -> str | None:
    """The ending, `scoring` or `voiding`, of the deals that some state does nothing but count."""
    state = model.state.get(name)
    if not state or state.words or not state.lasting or state.index or state.initial:
        return None
    match _setters(state, model):
        case [(p.Routine(side="after", when=None) as routine, s.Assign(sign="+=") as step, ())]:
            more = step.value.children[1]
            is_one_more = isinstance(more, e.Constant) and more.value == 1
            return routine.beside if is_one_more and routine.beside in (SCORING, VOIDING) else None
    return None


def argument_named(tests: tuple[e.Expression, ...]) -> e.Constant | None:
    """The one value that the tests allow a move's argument."""
    match tests:
        case (e.Apply(name="==", operands=(e.Variable(), e.Constant() as value)),):
            return value
    return None


def is_set_aside_pile(place: p.State, model: RuleModel) -> bool:
    """Whether it is the only place without words, and keeps the cards that each player chose."""
    if place.index is None:
        return False
    wordless = [it for it in model.state.values() if it.is_place and it.origin and not it.words]
    fillers = [
        (part, step)
        for part in model.parts
        if isinstance(part, p.Move | p.Routine)
        for step in s.walk(part.body)
        if isinstance(step, s.Put) and step.place.name == place.name
    ]
    return (
        wordless == [place]
        and all(
            isinstance(part, p.Move)
            and isinstance(unwrapped(step.cards), e.Variable)
            and is_mover(step.place.index)
            for part, step in fillers
        )
        and bool(fillers)
    )


def is_mover(index: e.Expression | None) -> bool:
    """Whether an index, if there is one, is the player who moves or their team."""
    index = index and unwrapped(index)
    if isinstance(index, e.Apply) and index.name == "team":
        index = index.operands[0]
    return index is None or is_variable(index, "player")


def changes_since_reset(state: p.State, model: RuleModel) -> tuple[list[str], str] | None:
    """The moves that raise a number from its first value, and the one move that puts it back."""
    changers: list[str] = []
    resetters: list[str] = []
    for part, step, tests in _setters(state, model):
        value = step.value
        if isinstance(value, e.Call) and not model.defines[value.name].cases:
            value = model.defines[value.name].value
        if tests != () or not isinstance(value, e.Constant):
            return None
        if isinstance(part, p.Move) and value.value > state.initial:
            changers.append(part.name)
        elif isinstance(part, p.Routine) and value.value == state.initial:
            if part.when or part.side != "after" or not part.moves:
                return None
            resetters += part.moves
        else:
            return None
    is_of_the_deal = not state.lasting and state.index is None
    return (changers, resetters[0]) if is_of_the_deal and changers and len(resetters) == 1 else None

"""Finds state that only counts the deals, tricks or moves in which something happens."""

from __future__ import annotations

from functools import lru_cache
from itertools import product

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.noted_facts import argument_named
from tarneeb_dsl.words.pieces import CannotPhrase, is_variable
from tarneeb_dsl.words.rewriting import joined, negated
from tarneeb_dsl.words.subjects import always_runs, reads_only_worded_state, setters_of
from tarneeb_dsl.words.trial_steps import HIGHEST_TRIED, TrialSteps
from tarneeb_dsl.words.vocabulary import Vocabulary

DEAL, MOVE = "deal", "time"
"""Two of the nouns that a count can be in. Any other is the term of a phase, such as a trick."""


@frozen
class RunningCount:
    """Each time that a `routine` runs, which is once in a `unit`, it counts whether a `test` holds.

    `owner` is whose count it is: a variable of the routine, or a role such as the bidders. A count
    that `is_in_a_row` goes back to 0 when the test fails. Any count does on reaching its `restart`,
    and the state in `flags` is true just then. A count that is a truth says whether it is above 0.
    One of void deals may go up by a larger `step`, and stop at some `most`.
    """

    routine: p.Routine
    unit: str
    test: e.Expression
    owner: e.Expression | None = None
    is_in_a_row: bool = True
    restart: int | None = None
    flags: frozenset[str] = frozenset()
    step: int = 1
    most: int | None = None

    @property
    def is_plain(self) -> bool:
        return self.step == 1 and self.most is None

    @property
    def role(self) -> e.Expression | None:
        return None if isinstance(self.owner, e.Variable) else self.owner


@lru_cache(maxsize=64)
def running_count(name: str, translator: Vocabulary) -> RunningCount | None:
    """What some state without words counts, if that is all that it does."""
    model = translator.model
    state = model.state.get(name)
    if not state or state.words or not state.origin or state.initial:
        return None
    if state.type not in (INT, BOOL):
        return None
    setters = setters_of({name}, model)
    routines = [it for it in setters if isinstance(it, p.Routine) and always_runs(it, model)]
    if routines != setters or not translator.order.has_clear_readers(name, routines):
        return None
    try:
        match routines:
            case [routine]:
                return _counted_by(routine, state, translator)
            case [_, _] if state.lasting and not state.index:
                return _void_deals_in_a_row(routines, state, model)
    except CannotPhrase:
        pass
    return None


def count_flagged_by(name: str, translator: Vocabulary) -> tuple[p.State, RunningCount] | None:
    """The count whose restart some state does nothing but mark."""
    state = translator.model.state.get(name)
    if not state or state.words or state.type != BOOL:
        return None
    for other in translator.model.state.values():
        if (count := running_count(other.name, translator)) and name in count.flags:
            return other, count
    return None


def is_kept_by_counting(name: str, translator: Vocabulary) -> bool:
    """Whether some state is said by what it counts."""
    return bool(running_count(name, translator) or count_flagged_by(name, translator))


def _void_deals_in_a_row(
    routines: list[p.Routine], state: p.State, model: RuleModel
) -> RunningCount | None:
    by_ending = {it.beside: it for it in routines if it.side == "after" or it.beside == VOIDING}
    if set(by_ending) != {SCORING, VOIDING} or state.type != INT:
        return None
    steps = [TrialSteps(by_ending[it], state, model) for it in (VOIDING, SCORING)]
    if any(it.tests for it in steps):
        return None
    step, top = (steps[0].run(it, ())[state.name] for it in (0, HIGHEST_TRIED))
    for old in range(min(top + 1, HIGHEST_TRIED)):
        new = [{state.name: min(old + step, top)}, {state.name: 0}]
        if step < 1 or [it.run(old, ()) for it in steps] != new:
            return None
    is_void = e.StateValue(BOOL, state.span, "deal is void")
    most = None if top == HIGHEST_TRIED + step else top
    return RunningCount(by_ending[VOIDING], DEAL, is_void, step=step, most=most)


def _counted_by(routine: p.Routine, state: p.State, translator: Vocabulary) -> RunningCount | None:
    model, name = translator.model, state.name
    steps = TrialSteps(routine, state, model)
    cases = list(product((True, False), repeat=len(steps.tests)))
    counting = [it for it in cases if steps.run(0, it)[name] == 1]
    if len(counting) != 1 or not steps.tests or not reads_only_worded_state(steps.tests, model):
        return None
    if state.type == BOOL:
        restart, flags, tried = None, frozenset[str](), range(2)
        if steps.run(1, counting[0]) != {name: 1}:
            return None
    else:
        restart, flags = _restart(steps, name, counting[0])
        tried = range(restart or HIGHEST_TRIED)
    otherwise = [(old, steps.run(old, it)) for it in cases if it != counting[0] for old in tried]
    is_in_a_row = state.type == INT and all(new == {name: 0} for _, new in otherwise)
    if not (is_in_a_row or all(new == {name: old} for old, new in otherwise)):
        return None
    if (flags and steps.owner) or not all(_is_a_flag(it, routine, translator) for it in flags):
        return None
    tests = (it if holds else negated(it) for it, holds in zip(steps.tests, *counting, strict=True))
    unit = _unit(routine, state, translator)
    count = RunningCount(routine, unit, joined([*tests]), steps.owner, is_in_a_row, restart, flags)
    if state.type == BOOL and unit != DEAL:
        return None
    return count if unit != MOVE or _is_one_choice_in_a_row(count) else None


def _restart(
    steps: TrialSteps, name: str, counting: tuple[bool, ...]
) -> tuple[int | None, frozenset[str]]:
    """Where the count goes back to 0, and the other state that is then made true."""
    for old in range(HIGHEST_TRIED):
        if (new := steps.run(old, counting)) == {name: old + 1}:
            continue
        if new.pop(name) or not old or set(new.values()) - {1}:
            raise CannotPhrase
        return old + 1, frozenset(new)
    return None, frozenset()


def _unit(routine: p.Routine, state: p.State, translator: Vocabulary) -> str:
    if routine.beside == SCORING and state.lasting:
        return DEAL
    if len(routine.moves) == 1 and routine.side == "after" and state.lasting:
        return MOVE
    if not state.lasting and (unit := translator.order.round_of(routine)):
        return unit
    raise CannotPhrase


def _is_one_choice_in_a_row(count: RunningCount) -> bool:
    """Whether it counts how often in a row each player has made a move with one argument."""
    is_the_movers = count.owner is not None and is_variable(count.owner, "player")
    return is_the_movers and count.is_in_a_row and argument_named((count.test,)) is not None


def _is_a_flag(name: str, routine: p.Routine, translator: Vocabulary) -> bool:
    """Whether nothing else sets it, and it is read only once the deal is over."""
    model, order = translator.model, translator.order
    state = model.state[name]
    is_plain = state.type == BOOL and not (state.words or state.lasting or state.index)
    readers = order.readers_of(name)
    return (
        is_plain
        and routine.beside == SCORING
        and setters_of({name}, model) == [routine]
        and all(order.is_after_the_deal(it) and not isinstance(it, p.Routine) for it in readers)
    )

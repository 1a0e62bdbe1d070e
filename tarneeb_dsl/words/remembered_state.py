"""Finds state that only remembers something of an earlier deal or trick, and so needs no name."""

from __future__ import annotations

from attrs import evolve, frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import SCORING, VOIDING
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.pieces import is_variable, unwrapped
from tarneeb_dsl.words.rewriting import substituted
from tarneeb_dsl.words.subjects import always_runs, reads_only_worded_state, setters_of
from tarneeb_dsl.words.vocabulary import Vocabulary


@frozen
class Remembered:
    """The `value` that a `routine` stores after each scored deal, for each `variable` if any.

    Where the `unit` is not the deal, it is the term of a phase, such as a trick. With a `role`,
    it is stored only for the player or the team that had that role in the deal.
    """

    routine: p.Routine
    variable: str
    value: e.Expression
    role: e.Expression | None = None
    unit: str = "deal"
    is_cleared_by_voiding: bool = False

    def value_of(self, use: e.StateValue) -> e.Expression:
        return substituted(self.value, {self.variable: use.index}) if use.index else self.value


def is_remembered(name: str, translator: Vocabulary) -> bool:
    """Whether some state is said by what it remembers."""
    return marks_a_void_deal(name, translator) or remembered(name, translator) is not None


def marks_a_void_deal(name: str, translator: Vocabulary) -> bool:
    """Whether some state is true just when the previous deal was void."""
    stored = _stored(name, translator)
    truths = {
        it.routine.beside: it.value.value
        for it in stored
        if isinstance(it.value, e.Constant)
        and it.value.type == BOOL
        and not (it.variable or it.role)
    }
    return len(stored) == 2 and truths == {VOIDING: 1, SCORING: 0}


def remembered(name: str, translator: Vocabulary) -> Remembered | None:
    """What some state keeps of the last deal or trick, if that is all that it does."""
    stored = _stored(name, translator)
    kept = [it for it in stored if not _is_initial(it.value, translator.model.state[name])]
    if len(kept) != 1 or isinstance(kept[0].value, e.Constant) or kept[0].routine.beside == VOIDING:
        return None
    if not reads_only_worded_state([kept[0].value], translator.model):
        return None
    match [it for it in stored if it is not kept[0]]:
        case []:
            return kept[0]
        case [clearing] if clearing.routine.beside == VOIDING and not kept[0].role:
            return None if clearing.role else evolve(kept[0], is_cleared_by_voiding=True)
    return None


def _is_initial(value: e.Expression, state: p.State) -> bool:
    return isinstance(value, e.Constant) and value.value == state.initial


def _stored(name: str, translator: Vocabulary) -> list[Remembered]:
    """What each setter stores, if all run once a deal or a trick is over."""
    model, order = translator.model, translator.order
    state = model.state.get(name)
    if not state or state.words or not state.origin or state.initial > 0:
        return []
    if not (state.type.optional or (state.type in (BOOL, INT) and state.initial == 0)):
        return []  # What it is in the first deal would go untold.
    found = []
    for part in setters_of({name}, model):
        if not (isinstance(part, p.Routine) and always_runs(part, model)) or part.when:
            return []
        if state.lasting:
            unit = "deal" if order.is_after_the_deal(part) or part.beside == VOIDING else None
        else:
            unit = order.round_of(part)
        if unit is None or (kept := _assigned(part, name)) is None:
            return []
        found.append(evolve(kept, unit=unit))
    readers = order.readers_of(name)
    if state.lasting:
        late = (it for it in readers if getattr(it, "beside", "") == VOIDING)
        return [] if any(map(order.is_after_the_deal, readers)) or any(late) else found
    routines = [it.routine for it in found]
    is_clear = order.has_clear_readers(name, routines) and not set(routines) & set(readers)
    return found if is_clear and not any(it.role for it in found) else []


def _assigned(routine: p.Routine, name: str) -> Remembered | None:
    """The routine's one assignment to some state, if it is under no condition."""
    steps = [it for it in s.walk(routine.body) if isinstance(it, s.Assign)]
    own = [it for it in steps if it.target.name == name]
    step, index = own[0], own[0].target.index
    is_plain = all(isinstance(it, s.Assign | s.ForEach) for it in s.walk(routine.body))
    if len(own) > 1 or step.announced or step.sign != "=" or not is_plain:
        return None
    if index is None:
        return Remembered(routine, "", step.value) if step in routine.body else None
    if step in routine.body:
        role = unwrapped(index)
        is_named = isinstance(role, e.Call | e.StateValue) and not role.children
        is_whole = is_named and role.type.base == index.type.base and not role.type.optional
        return Remembered(routine, "", step.value, role) if is_whole else None
    for loop in routine.body:
        match loop:
            case s.ForEach(domain=e.Constant(name="seats" | "teams"), condition=None):
                if step in loop.body and is_variable(index, loop.variable):
                    return Remembered(routine, loop.variable, step.value)
    return None

"""Finds state that only keeps what something was at one point of a deal, and so needs no name."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.pieces import is_variable
from tarneeb_dsl.words.rewriting import joined, substituted
from tarneeb_dsl.words.subjects import reads_only_worded_state, setters_of
from tarneeb_dsl.words.vocabulary import Vocabulary


@frozen
class Snapshot:
    """The `value` that a `routine` stores, for each value of a `variable` if it has one.

    If the routine runs several times in a deal, the state says whether the value has ever held.
    """

    routine: p.Routine
    variable: str
    value: e.Expression

    def value_of(self, use: e.StateValue) -> e.Expression:
        return substituted(self.value, {self.variable: use.index}) if use.index else self.value


def snapshot(name: str, translator: Vocabulary) -> Snapshot | None:
    """What some state without words keeps, if one step beside a phase is all that sets it."""
    model = translator.model
    state = model.state.get(name)
    if not state or state.words or state.lasting or state.initial or state.type not in (BOOL, INT):
        return None
    setters = setters_of({name}, model)
    if len(setters) != 1 or not isinstance(routine := setters[0], p.Routine):
        return None
    if routine.beside not in model.phases or len(routine.body) != 1:
        return None
    tests = operands_of(routine.when, "and") if routine.when else []
    is_in_one_round = any(translator.order.round_picked(it, routine) for it in tests)
    kept = _kept(state, routine, is_in_one_round or translator.order.runs_once(routine))
    return kept if kept and reads_only_worded_state([kept.value], model) else None


def _kept(state: p.State, routine: p.Routine, runs_once: bool) -> Snapshot | None:
    step, tests, variable = routine.body[0], [routine.when], ""
    if isinstance(step, s.ForEach) and isinstance(step.domain, e.Constant) and len(step.body) == 1:
        if step.domain.name not in ("seats", "teams"):
            return None
        tests, variable = [*tests, step.condition], step.variable
        step = step.body[0]
    if isinstance(step, s.If) and not step.otherwise and len(step.body) == 1:
        tests = [*tests, step.condition]
        step = step.body[0]
    if not isinstance(step, s.Assign) or step.announced or step.sign != "=":
        return None
    index, conditions = step.target.index, [it for it in tests if it]
    is_a_mark = state.type == BOOL and isinstance(step.value, e.Constant) and step.value.value == 1
    if index and is_a_mark and not variable:
        variable = "the owner"
        owner = e.Variable(index.type, index.span, variable)
        conditions.append(e.Apply(BOOL, index.span, "==", (owner, index)))
    elif not (is_variable(index, variable) if index else not variable):
        return None
    if (conditions and state.type != BOOL) or not (runs_once or (is_a_mark and conditions)):
        return None
    return Snapshot(routine, variable, joined([*conditions, step.value]))

"""Finds state that only notes who has earned a score in some trick, and so needs no name."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of, operands_of
from tarneeb_dsl.words.pieces import is_variable, unwrapped
from tarneeb_dsl.words.rewriting import inside_a_lone_if
from tarneeb_dsl.words.subjects import always_runs, reads_only_worded_state, setters_of
from tarneeb_dsl.words.vocabulary import Vocabulary


@frozen
class Claim:
    """In each `unit` of play in which the `tests` hold, a `routine` notes `who` gets a score.

    It notes that in some `state`.
    """

    state: e.StateValue
    routine: p.Routine
    unit: str
    tests: tuple[e.Expression, ...]
    who: e.Expression


def claim_on(score: p.Score, translator: Vocabulary) -> Claim | None:
    """What settles who gets a fixed score, if nothing else does."""
    inside = (it for whole in (score.recipient, score.when) if whole for it in whole.walk())
    names = (it.name for it in inside if isinstance(it, e.StateValue))
    return next(filter(None, (claim_in(it, translator) for it in names)), None)


def claim_in(name: str, translator: Vocabulary) -> Claim | None:
    """What some state without words notes, if all that reads it is one plain score."""
    model = translator.model
    state = model.state.get(name)
    if not state or state.words or not state.origin or state.lasting or state.index:
        return None
    match translator.order.readers_of(name), setters_of({name}, model):
        case [p.Score() as score, *cases], [p.Routine() as routine] if _is_paid_to(name, score):
            if set(cases) - set(score.cases) or not _is_known_early(
                score, name, routine, translator
            ):
                return None
            claim = _claim_by(routine, translator) if always_runs(routine, model) else None
            is_plain = claim and reads_only_worded_state([*claim.tests, claim.who], model)
            return claim if is_plain else None
    return None


def _is_paid_to(name: str, score: p.Score) -> bool:
    """Whether a score is for whoever some state names, if it names anyone."""
    if score.adjustments or any(it.overrides for it in score.cases):
        return False
    match score.when:
        case e.Apply(name="exists", operands=(e.StateValue() as noted,)):
            recipient = unwrapped(score.recipient)
            if isinstance(recipient, e.Apply) and recipient.name == "team":
                recipient = unwrapped(recipient.operands[0])
            return noted.name == name == getattr(recipient, "name", "")
        case e.Apply(name="==", operands=sides) if score.each:
            is_for_all = isinstance(score.each.domain, e.Constant)
            has_member = any(is_variable(it, score.each.variable) for it in sides)
            return (
                is_for_all
                and has_member
                and name in (getattr(unwrapped(it), "name", "") for it in sides)
            )
    return False


def _is_known_early(score: p.Score, name: str, routine: p.Routine, translator: Vocabulary) -> bool:
    """Whether the size of a score is settled by the time that it is earned."""
    sizes = (it for case in score.cases for it in expressions_of(case))
    read = state_read(translator.model.defines, sizes) - {name}
    places = (translator.model.state[it].is_place for it in read if it in translator.model.state)
    return not any(places) and all(translator.order.is_fixed_before(it, routine) for it in read)


def _claim_by(routine: p.Routine, translator: Vocabulary) -> Claim | None:
    body, condition = inside_a_lone_if(routine.body)
    tests = filter(None, [routine.when, condition])
    each = tuple(it for test in tests for it in operands_of(test, "and"))
    match body, translator.order.round_of(routine):
        case (s.Assign(announced=False, target=state, value=who),), str(unit) if each:
            return Claim(state, routine, unit, each, who)
    return None


def can_recur(claim: Claim, translator: Vocabulary) -> bool:
    """A test for one certain card, or for one value of a counter, holds in one trick at most."""
    wholes = (
        whole
        for test in claim.tests
        for whole in (test.children[1:] if getattr(test, "how", "") == "any" else [test])
    )
    for test in (it for whole in wholes for it in operands_of(whole, "and")):
        match test:
            case e.Apply(name="==", operands=(subject, value)):
                is_counter = translator.order.is_counter(getattr(subject, "name", ""))
                is_once = is_counter or value.type.base == "card"
                if is_once and isinstance(unwrapped(value), e.Constant):
                    return False
    return True

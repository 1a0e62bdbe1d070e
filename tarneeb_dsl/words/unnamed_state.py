"""Says state without words by what it stands for, so that a reader needs no name for it."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import quantifiers, running_count_clauses
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.claimed_scores import claim_in
from tarneeb_dsl.words.earlier_roles import of_that_deal
from tarneeb_dsl.words.noted_facts import (
    NotedFact,
    argument_named,
    changes_since_reset,
    deals_counted,
    is_set_aside_pile,
    noted_fact,
)
from tarneeb_dsl.words.once_only import limit_kept_by
from tarneeb_dsl.words.pieces import Amount, Said, Speaker, mentions
from tarneeb_dsl.words.remembered_state import (
    Remembered,
    is_remembered,
    marks_a_void_deal,
    remembered,
)
from tarneeb_dsl.words.rewriting import joined, negated, shape
from tarneeb_dsl.words.running_counts import is_kept_by_counting
from tarneeb_dsl.words.single_rounds import one_round
from tarneeb_dsl.words.snapshots import snapshot
from tarneeb_dsl.words.vocabulary import Vocabulary


def meaning(speaker: Speaker, use: e.StateValue, holds: bool) -> Said | None:
    """A noun, or for a condition a clause. None if the state has to be called by a name."""
    model = speaker.translator.model
    state, owners = model.state[use.name], [speaker.noun(it) for it in use.children]
    if fact := noted_fact(state, model):
        return noted(speaker, fact, fact.what + ("" if holds else "_not"), owners)
    if ending := deals_counted(use.name, model):
        return speaker.frame(f"deals_{ending}_count")
    if kept := snapshot(use.name, speaker.translator):
        return as_it_was(speaker, kept.routine, kept.value_of(use), holds)
    if marks_a_void_deal(use.name, speaker.translator):
        return speaker.frame("previous_deal_void" + ("" if holds else "_not"))
    if earlier := remembered(use.name, speaker.translator):
        return _as_remembered(speaker, earlier, use, holds)
    if each := running_count_clauses.for_each(speaker, use):
        return speaker.frame("gather_count", one=each)
    if said := running_count_clauses.pool(speaker, use):
        return evolve(said, is_compound=True)
    for flag_clause in (running_count_clauses.restarted, running_count_clauses.has_happened):
        if said := flag_clause(speaker, use, holds):
            return said
    if is_set_aside_pile(state, model):
        return (
            speaker.frame("set_aside_by", who=owners[0]) if owners else speaker.frame("set_aside")
        )
    return None


def needs_no_name(state: p.State, translator: Vocabulary) -> bool:
    """Whether it is said by what it stands for, so that the steps which set it go untold."""
    name, model = state.name, translator.model
    return bool(
        noted_fact(state, model)
        or snapshot(name, translator)
        or deals_counted(name, model)
        or is_remembered(name, translator)
        or is_kept_by_counting(name, translator)
        or claim_in(name, translator)
        or limit_kept_by(name, translator)
    )


def still_as_it_started(
    speaker: Speaker, sign: str, use: e.Expression, value: e.Constant
) -> Said | None:
    """Whether a number has its first value, said as "nobody has doubled since the last bid"."""
    model = speaker.translator.model
    state = model.state.get(use.name) if isinstance(use, e.StateValue) else None
    if not (state and sign in ("==", "!=", ">") and value.value == state.initial):
        return None
    if not (found := changes_since_reset(state, model)):
        return None
    changers, resetter = found
    name = speaker.translator.name_in_a_sentence(model.moves[resetter])
    period = speaker.frame("since_the_last", a=name)
    frame = "noted_made_not" if sign == "==" else "noted_made"
    return speaker.frame(frame, verb=speaker.verbs(changers), period=period)


def made_so_often(speaker: Speaker, use: e.Expression, amount: Amount) -> Said | None:
    """That someone has made a move so many times, if some state counts just that."""
    model = speaker.translator.model
    state = model.state.get(use.name) if isinstance(use, e.StateValue) else None
    fact = noted_fact(state, model) if state and use.children else None
    if not fact or fact.what != "times":
        return None
    owners = [speaker.noun(it) for it in use.children]
    if amount.is_none:
        return noted(speaker, fact, "made_not", owners)
    return noted(speaker, fact, "so_often", owners, amount.said(speaker.translator.noun("time")))


def _as_remembered(speaker: Speaker, kept: Remembered, use: e.StateValue, holds: bool) -> Said:
    """A condition or a value, as it stood when the last deal or trick was over."""
    if use.type == BOOL:
        test = speaker.simplifier.expression(kept.value_of(use))
        return _held_then(speaker, kept, use, test, holds)
    value, tests = _value_if_any(speaker, kept, use)
    said, deal = speaker.reading(kept.routine).noun(value), _when_remembered(speaker, kept, use)
    if use.type == INT:
        return Said(speaker.frame("value_in_deal_or_0", a=said, deal=deal).text, said.gender)
    one = speaker.frame(f"the_{quantifiers.kind_of(use.type.one)}")
    said = speaker.frame("value_in_deal", one=one, a=said, deal=deal)
    return evolve(_with_tests(speaker, kept, said, tests, "value_in_deal_if"), gender=one.gender)


def _with_tests(
    speaker: Speaker, kept: Remembered, said: Said, tests: list[e.Expression], frame: str
) -> Said:
    """Words about an earlier deal or trick, and after them what else must have held in it."""
    if not tests:
        return Said(said.text)
    test, unit = _as_it_stood(speaker, kept, tests).bare, speaker.translator.noun(kept.unit)
    return Said(speaker.frame(frame, a=said, test=test, unit=unit.forms[0]).text, is_compound=True)


def was_remembered(speaker: Speaker, who: e.Expression, use: e.Expression) -> Said | None:
    """That someone is the player or the team that some state remembers, if it sometimes has one."""
    if not (isinstance(use, e.StateValue) and (kept := remembered(use.name, speaker.translator))):
        return None
    value, tests = _value_if_any(speaker, kept, use)
    if shape(who) == shape(value) and who.type.base not in ("seat", "team"):
        same = speaker.frame(
            "same_as_then", a=speaker.noun(who), deal=_when_remembered(speaker, kept, use)
        )
        return _with_tests(speaker, kept, same, tests, "and_held_then")
    if not isinstance(who, e.Variable):
        if not tests or who.type.base not in ("seat", "team"):
            return None
        speaker = speaker.having({"the same": speaker.noun(who)})  # As they are called now.
        who = e.Variable(who.type.one, who.span, "the same")
    is_theirs = e.Apply(BOOL, use.span, "==", (who, value))
    return _held_then(speaker, kept, use, joined([is_theirs, *tests]), True)


def was_anything_remembered(speaker: Speaker, use: e.StateValue, holds: bool) -> Said | None:
    """That some state has a value, if it is given one only when a test holds."""
    if not (kept := remembered(use.name, speaker.translator)):
        return None
    value, tests = _value_if_any(speaker, kept, use)
    is_there = [e.Apply(BOOL, use.span, "exists", (value,))] if value.type.optional else []
    return _held_then(speaker, kept, use, joined([*tests, *is_there]), holds) if tests else None


def _value_if_any(
    speaker: Speaker, kept: Remembered, use: e.StateValue
) -> tuple[e.Expression, list[e.Expression]]:
    """What is remembered, and any test without which it is none."""
    match value := speaker.simplifier.expression(kept.value_of(use)):
        case e.Apply(name="if", operands=(test, e.Constant(value=none), some)) if none == NONE:
            return some, [negated(test)]
        case e.Apply(name="if", operands=(test, some, e.Constant(value=none))) if none == NONE:
            return some, [test]
    return value, []


def _held_then(
    speaker: Speaker, kept: Remembered, use: e.StateValue, test: e.Expression, holds: bool
) -> Said:
    then = _as_it_stood(speaker, kept, [test])
    name = "held_in_deal_not" if not holds else "all_held_in_deal" if then.joint else "held_in_deal"
    said = speaker.frame(name, a=then.bare, deal=_when_remembered(speaker, kept, use))
    return evolve(then, text=said.text, is_compound=True)


def _as_it_stood(speaker: Speaker, kept: Remembered, tests: list[e.Expression]) -> Said:
    then, tests = speaker.reading(kept.routine), speaker.simplifier.tests(*tests)
    has_a_holder = any(isinstance(x, e.Variable) for it in tests for x in it.walk())
    return (
        of_that_deal(then, tests)
        if kept.unit == "deal" and not has_a_holder
        else then.joined(tests)
    )


def _when_remembered(speaker: Speaker, kept: Remembered, use: e.StateValue) -> Said:
    order, unit = speaker.translator.order, speaker.translator.noun(kept.unit)
    if kept.role and use.index:
        is_same = shape(use.index) == shape(kept.role)
        who = speaker.frame(f"the_same_{kept.role.type.base}") if is_same else None
        role = speaker.noun(kept.role)
        return speaker.frame("last_deal_in_role", who=who or speaker.noun(use.index), role=role)
    if kept.unit == "deal" and order.can_void and not kept.is_cleared_by_voiding:
        return speaker.frame("last_scored_deal")
    is_play_over = kept.unit != "deal" and order.is_settled(use.name, speaker.part)
    name = "last_round" if is_play_over else "previous_round"
    return speaker.frame(name, unit.gender, a=unit.forms[0])


def as_it_was(
    speaker: Speaker, routine: p.Routine, value: e.Expression, holds: bool = True
) -> Said:
    """A condition or a number, as it stands when a routine runs."""
    then, value = speaker.reading(routine), speaker.simplifier.expression(value)
    found = value.type == BOOL and one_round(speaker.simplifier.tests(value), routine, speaker)
    if found and found[1]:
        name = "held_in_deal" if holds else "held_in_deal_not"
        said = speaker.frame(name, a=then.joined(found[1]).bare, deal=found[0])
        return evolve(said, is_compound=True)
    phase = speaker.phase_name(speaker.translator.model.phases[routine.beside])
    if not speaker.translator.order.runs_once(routine):
        clause = then.joined(speaker.simplifier.tests(value)).bare
        name = f"{'ever' if holds else 'never'}_{routine.side}"
        return evolve(speaker.frame(name, a=clause, name=phase), is_compound=True)
    said = then.clause(value, holds) if value.type == BOOL else then.noun(value)
    name = f"just_{routine.side}" + ("" if value.type == BOOL else "_noun")
    return evolve(said, text=speaker.frame(name, a=said.bare, name=phase).text)


def noted(
    speaker: Speaker, fact: NotedFact, name: str, owners: list[Said], times: str = ""
) -> Said:
    """What some state notes about a move. `name` picks the frame."""
    verb, conditions = _noted_move(speaker.reading(speaker.part), fact)
    asked = speaker.translator.order.only_asked(fact.moves[0]) if len(fact.moves) == 1 else None
    if asked and not owners and not fact.is_lasting and name.startswith("made"):
        owners = [speaker.noun(asked)]
    period = speaker.frame("in_this_match" if fact.is_lasting else "in_this_deal")
    who, suffix = (owners[0], "_by") if owners else ("", "")
    if conditions:
        period = speaker.frame("period_when", period=period, test=conditions)
    said = speaker.frame(f"noted_{name}{suffix}", verb=verb, who=who, period=period, times=times)
    return evolve(said, is_compound=bool(conditions))


def _noted_move(speaker: Speaker, fact: NotedFact) -> tuple[str, str]:
    """The verb of a move that some state notes, and any conditions under which it does."""
    name, tests = fact.moves[0], speaker.simplifier.tests(*fact.tests)
    move, verb = speaker.translator.model.moves[name], speaker.verbs(fact.moves)
    bound = {"player": speaker.frame("same_player")}
    for argument in move.arguments:
        bound[argument.name] = speaker.frame(f"that_{quantifiers.kind_of(argument.type)}")
    if value := argument_named(fact.tests):
        return speaker.verb(name, speaker.noun(value)).text, ""
    if move.arguments and (first := speaker.phrase(move, 2)):
        bound[move.arguments[0].name] = first
    if len(fact.moves) == 1 and move.arguments and move.arguments[0].type.base == "card":
        card = move.arguments[0].name
        own = [it for it in tests if mentions(it, card)]
        if own and (kind := kind_picked(speaker, card, own)):
            verb = speaker.verb(name, Said(kind.said(speaker, "a"))).text
            tests = [it for it in tests if it not in own]
    return verb, speaker.having(bound).joined(tests).bare if tests else ""

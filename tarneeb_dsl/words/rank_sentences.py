"""Sentences for a changed order of rank. They name the cards that moved, if those are few."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import TRUE, Known, PossibleValues, one, sole
from tarneeb_dsl.model.cards import members, suit_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words import card_tables
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.card_tables import SuitValues, rank_name
from tarneeb_dsl.words.conditional_sentences import under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase, mentions

_MOST_MOVED = 2


def told(define: p.Define, case: p.Case | None, phraser: Phraser) -> list[str]:
    """The order that a define gives, or how a case changes it. Raises `CannotPhrase`."""
    model = phraser.translator.model
    has_table = define.words_in("en", "table") is not None
    if case is None:
        if not has_table:
            raise CannotPhrase
        groups = card_tables.values_by_suit(evolve(define, cases=()), phraser)
        return [_whole_order(it, phraser) for it in groups]
    before = evolve(define, cases=tuple(it for it in define.cases if it is not case))
    is_deciding = define in card_tables.deciding_defines(model)
    crossing = None if is_deciding else _beyond_its_suit(define, before, case, model)
    if has_table and not crossing:
        with suppress(CannotPhrase):
            return _changes(define, before, phraser)
    name, tests = define.parameters[0][0], phraser.simplifier.tests(case.when)
    own = [it for it in tests if mentions(it, name)]
    kind, value = kind_picked(phraser, name, own), phraser.simplifier.expression(case.value)
    if not (kind and isinstance(value, e.Constant)) or crossing == "some":
        raise CannotPhrase
    end = _end_of_the_order(before, value.value, phraser)
    frame = end if is_deciding or crossing else f"{end}_of_its_suit"
    said = phraser.frame(frame, a=kind.said(phraser, "a")).text
    return [under([it for it in tests if it not in own], said, phraser)]


def _changes(define: p.Define, before: p.Define, phraser: Phraser) -> list[str]:
    """A sentence for the suits whose order a case changes."""
    groups = card_tables.values_by_suit(define, phraser)
    earlier = card_tables.values_by_suit(before, phraser)
    same_state = (
        card_tables.settings_of(before, phraser.translator.model)[0]
        == (card_tables.settings_of(define, phraser.translator.model)[0])
    )
    said = []
    for group in groups:
        bases = [it for it in earlier if not same_state or it.places & group.places]
        if len(bases) != 1:
            return [_whole_order(it, phraser) for it in groups]
        if (
            group.order
            == SuitValues("", {it: bases[0].values.get(it, 0) for it in group.values}).order
        ):
            continue
        moves = _moves(group, bases[0].values, phraser)
        if not moves or (len(groups) > 1 and group is groups[-1]):
            return [_whole_order(it, phraser) for it in groups]
        said.append(_labelled(group, moves, phraser))
    if not said:
        raise CannotPhrase
    return said


def _whole_order(group: SuitValues, phraser: Phraser) -> str:
    translator, frame, ranks = phraser.translator, phraser.frame, sorted(group.values)
    names = [
        translator.listed([rank_name(it, translator) for it in level], "or")
        for level in group.order
    ]
    flat = [rank for level in group.order for rank in level]
    if len(flat) == len(names) and flat in (ranks, ranks[::-1]):
        way = "usual" if flat != ranks else "reversed"
        said = frame(f"rank_{way}", high=names[0], low=names[-1]).text
    elif moves := _moves(group, {it: it for it in ranks}, phraser):
        said = frame("rank_rest_as_usual", a=moves).text
    else:
        said = frame("rank_order", a=translator.say("comma").join(names)).text
    return _labelled(group, said, phraser)


def _labelled(group: SuitValues, said: str, phraser: Phraser) -> str:
    return phraser.frame("labelled_order", label=group.label, a=said).text if group.label else said


def _moves(group: SuitValues, earlier: dict[int, int], phraser: Phraser) -> str:
    """Where each moved rank now stands, or nothing if too many have moved."""
    if any(len(level) > 1 for level in group.order) or not group.values.keys() <= earlier.keys():
        return ""
    order = [rank for (rank,) in group.order]
    suspects = sorted(order, key=lambda it: group.values[it] == earlier[it])
    for size in range(1, _MOST_MOVED + 1):
        for moved in combinations(suspects, size):
            rest = [earlier[it] for it in order if it not in moved]
            if rest == sorted(set(rest), reverse=True):
                said = (_position(it, order, phraser) for it in order if it in moved)
                return phraser.translator.listed(list(said))
    return ""


def _position(rank: int, order: Sequence[int], phraser: Phraser) -> str:
    at, names = order.index(rank), [rank_name(it, phraser.translator) for it in order]
    if at == 0:
        return phraser.frame("rank_top", a=names[0], low=names[1]).text
    if at == len(order) - 1:
        return phraser.frame("rank_bottom", a=names[at], high=names[at - 1]).text
    return phraser.frame("rank_between", a=names[at], high=names[at - 1], low=names[at + 1]).text


def _beyond_its_suit(define: p.Define, before: p.Define, case: p.Case, model: RuleModel) -> str:
    """Whether a case lifts its cards over `all` other suits or over `some`. Empty if over none."""
    earlier = evolve(model, defines={**model.defines, define.name: before})
    outcomes: set[str] = set()
    with suppress(CannotPhrase):
        for deciding in card_tables.deciding_defines(model):
            states, settings = card_tables.settings_of(deciding, model)
            for setting in settings:
                known = card_tables.known_as(states, setting)
                new, old = _values(deciding, known, model), _values(deciding, known, earlier)
                picked = _picked(define, case, known, model)
                outcomes.update(_crossings(picked, new, old))
    if not outcomes & {"all", "some"}:
        return ""
    return "all" if outcomes <= {"all", "all already"} else "some"


def _values(define: p.Define, known: Known, model: RuleModel) -> dict[int, int]:
    evaluator, name = PossibleValues(model), define.parameters[0][0]
    values = {}
    for card in members(model.table.deck):
        if (value := sole(evaluator.of_define(define, known, {name: one(card)}))) is None:
            raise CannotPhrase
        values[card] = value
    return values


def _picked(define: p.Define, case: p.Case, known: Known, model: RuleModel) -> list[int]:
    truth, name = PossibleValues(model).truth, define.parameters[0][0]
    deck = members(model.table.deck)
    return [it for it in deck if truth(case.when, known, {name: one(it)}) == TRUE]


def _crossings(picked: list[int], new: dict[int, int], old: dict[int, int]) -> Iterator[str]:
    for card in picked:
        top_of_suit = max(old[it] for it in old if suit_of(it) == suit_of(card))
        stronger = [it for it in old if old[it] > top_of_suit and it not in picked]
        if all(new[card] > new[it] for it in new if it not in picked):
            yield "all" if stronger else "all already"
        else:
            yield "some" if any(new[card] > new[it] for it in stronger) else "none"


def _end_of_the_order(define: p.Define, value: int, phraser: Phraser) -> str:
    """Whether a fixed value is above all that the define otherwise gives, or below."""
    model, name = phraser.translator.model, define.parameters[0][0]
    states, settings = card_tables.settings_of(define, model)
    evaluator, deck = PossibleValues(model), members(model.table.deck)
    knowns = [card_tables.known_as(states, it) for it in settings]
    ranges = [evaluator.of_define(define, it, {name: frozenset(deck)}) for it in knowns]
    usual = [number for it in ranges for number in it or ()]
    if None in ranges or min(usual) <= value <= max(usual):
        raise CannotPhrase
    return "beats_all" if value > max(usual) else "loses_to_all"

"""Works out what a define gives for every card: an order of rank, or what each card is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from attrs import frozen

from tarneeb_dsl.compiler.possible_values import Known, PossibleValues, one, sole
from tarneeb_dsl.model.cards import NONE, members, rank_of, suit_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read, walk_through_defines
from tarneeb_dsl.model.types import CARD, INT, SUIT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase

_MOST_SETTINGS = 64
Place = tuple[tuple[int, ...], int]
"""A value for each piece of state that a define reads, and a suit."""


@frozen
class SuitValues:
    """What a define gives for each rank, in the suits that `label` names. It is empty for all."""

    label: str
    values: dict[int, int]

    @property
    def order(self) -> list[list[int]]:
        """The ranks from the top, with equal ones together."""
        levels = sorted(set(self.values.values()), reverse=True)
        return [[rank for rank, it in self.values.items() if it == level] for level in levels]


def is_of_a_card(define: p.Define) -> bool:
    """Whether it gives a number for a card."""
    return define.type == INT and [type for _, type in define.parameters] == [CARD]


def is_an_order(define: p.Define, model: RuleModel) -> bool:
    """Whether its numbers serve to pick the best card, so that only their order matters."""
    inside = (it for other in model.defines.values() for it in other.value.walk())
    bests = (it for it in inside if isinstance(it, e.Gather) and it.how == "best")
    keys = [key for it in bests for key in it.values if isinstance(key, e.Call)]
    used = walk_through_defines(
        model.defines, (it for it in keys if is_of_a_card(model.defines[it.name]))
    )
    return is_of_a_card(define) and any(
        isinstance(it, e.Call) and it.name == define.name for it in used
    )


def settings_of(
    define: p.Define, model: RuleModel, with_cases: bool = True
) -> tuple[list[p.State], list[tuple[int, ...]]]:
    """The state that a define reads, and every way that it can stand. Raises `CannotPhrase`."""
    roots = [e.Call(INT, define.span, define.name, ()) if with_cases else define.value]
    states = [model.state.get(name) for name in sorted(state_read(model.defines, roots))]
    simple = [
        it for it in states if it and it.type.base == "symbol" and not (it.index or it.type.many)
    ]
    ranges = [model.table.values_of(it.type) + [NONE] * it.type.optional for it in simple]
    if len(simple) < len(states) or prod(map(len, ranges)) > _MOST_SETTINGS:
        raise CannotPhrase
    return simple, list(product(*ranges))


def known_as(states: Sequence[p.State], setting: Sequence[int]) -> Known:
    """The state as one setting has it."""
    return {(state.name, 0): one(value) for state, value in zip(states, setting, strict=True)}


def values_by_suit(define: p.Define, phraser: Phraser) -> list[SuitValues]:
    """The usual values first, and then those that differ. Raises `CannotPhrase`."""
    model = phraser.translator.model
    states, settings = settings_of(define, model)
    evaluator, name = PossibleValues(model), define.parameters[0][0]
    jokers = {card for _, card in model.table.jokers}
    by_place: dict[Place, dict[int, int]] = {}
    for setting, card in product(settings, members(model.table.deck)):
        if card not in jokers and rank_of(card) < 15:
            value = sole(evaluator.of_define(define, known_as(states, setting), {name: one(card)}))
            if value is None:
                raise CannotPhrase
            by_place.setdefault((setting, suit_of(card)), {})[rank_of(card)] = value
    is_order = is_an_order(define, model)
    groups: list[tuple[dict[int, int], set[Place]]] = []
    for place, values in sorted(by_place.items(), key=lambda it: -len(it[1])):
        alike = (it for it in groups if _agree(it[0], values, is_order))
        if group := next(alike, None):
            group[1].add(place)
        else:
            groups.append((values, {place}))
    usual, *others = sorted(groups, key=lambda it: -len(it[1]))
    labels = list(_labels(states, set(by_place), phraser))
    found = [SuitValues(phraser.frame("in_the_rest").text if others else "", usual[0])]
    for values, places in others:
        fitting = [(label, it) for label, it in labels if it and it <= places]
        exact = [label for label, it in fitting if it == places]
        if set[Place]().union(*(it for _, it in fitting)) != places:
            raise CannotPhrase
        label = phraser.translator.listed(exact[:1] or [label for label, _ in fitting], "or")
        found.append(SuitValues(phraser.frame("in_suit", a=label).text, values))
    return [*found[1:], found[0]]


def _agree(whole: dict[int, int], some: dict[int, int], is_order: bool) -> bool:
    if not some.keys() <= whole.keys():
        return False
    same = {rank: whole[rank] for rank in some}
    return SuitValues("", same).order == SuitValues("", some).order if is_order else same == some


def _labels(
    states: Sequence[p.State], places: set[Place], phraser: Phraser
) -> Iterator[tuple[str, set[Place]]]:
    """Each way to name some places: as the suit that some state names, by a value, or by suit."""
    for at, state in enumerate(states):
        if SUIT.symbols <= state.type.symbols:
            term = phraser.translator.line(state, "term")
            name = phraser.translator.fill(term.texts[-1]) if term else ""
            yield (
                name or phraser.translator.name_in_a_sentence(state),
                {it for it in places if it[0][at] == it[1]},
            )
        for value in sorted(state.type.symbols - SUIT.symbols):
            name = phraser.noun(e.Constant(state.type, state.span, value)).text
            yield name, {it for it in places if it[0][at] == value}
    for suit in sorted(SUIT.symbols):
        name = phraser.noun(e.Constant(SUIT, phraser.translator.model.hand_size.span, suit)).text
        yield name, {it for it in places if it[1] == suit}

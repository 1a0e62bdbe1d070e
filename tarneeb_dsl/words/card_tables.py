"""Works out what a define gives for every card: an order of rank, or what each card is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from attrs import frozen

from tarneeb_dsl.compiler.possible_values import FALSE, Known, PossibleValues, one, sole
from tarneeb_dsl.model.cards import CARDS, NONE, mask_of, members, rank_of, suit_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read, walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import CARD, INT, SUIT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.vocabulary import Vocabulary

_MOST_SETTINGS = 64
_JOKERS = 100
"""A joker stands among the ranks as this plus the number of its card."""
Place = tuple[tuple[int, ...], int]
"""A value for each piece of state that a define reads, and a suit."""


@frozen
class SuitValues:
    """What a define gives for each rank, in the suits that `label` names. It is empty for all."""

    label: str
    values: dict[int, int]
    places: frozenset[Place] = frozenset()

    @property
    def order(self) -> list[list[int]]:
        """The ranks from the top, with equal ones together."""
        levels = sorted(set(self.values.values()), reverse=True)
        return [[rank for rank, it in self.values.items() if it == level] for level in levels]


def is_of_a_card(define: p.Define) -> bool:
    """Whether it gives a number for a card."""
    return define.type == INT and [type for _, type in define.parameters] == [CARD]


def rank_name(rank: int, translator: Vocabulary) -> str:
    """What to call a key of `SuitValues.values`."""
    if rank < _JOKERS:
        return translator.rank(rank)
    return translator.value(CARDS[rank - _JOKERS], CARD)


def deciding_defines(model: RuleModel) -> list[p.Define]:
    """The defines by which the best card is picked."""
    inside = (it for other in model.defines.values() for it in other.value.walk())
    bests = (it for it in inside if isinstance(it, e.Gather) and it.how == "best")
    keys = (model.defines[key.name] for it in bests for key in it.values if isinstance(key, e.Call))
    return [it for it in dict.fromkeys(keys) if is_of_a_card(it)]


def is_an_order(define: p.Define, model: RuleModel) -> bool:
    """Whether its numbers serve to pick the best card, so that only their order matters."""
    calls = (e.Call(INT, it.span, it.name, ()) for it in deciding_defines(model))
    used = walk_through_defines(model.defines, calls)
    return is_of_a_card(define) and any(
        isinstance(it, e.Call) and it.name == define.name for it in used
    )


def _suit_held_with(model: RuleModel) -> p.Figure | None:
    """The display that says which suit a card belongs with, a joker included."""
    return next((it for it in model.figures if it.style == "order" and it.by and it.each), None)


def settings_of(define: p.Define, model: RuleModel) -> tuple[list[p.State], list[tuple[int, ...]]]:
    """The state that a define reads, and every way that it can stand. Raises `CannotPhrase`."""
    roots = [define.value, *(it for case in define.cases for it in (case.when, case.value) if it)]
    read = state_read(model.defines, roots)
    states = [model.state.get(name) for name in sorted(read)]
    simple = [it for it in states if it and _is_simple(it)]
    if len(simple) < len(states):
        raise CannotPhrase
    figure = _suit_held_with(model)
    if model.table.jokers and figure and figure.by and is_an_order(define, model):
        more = (model.state.get(it) for it in sorted(state_read(model.defines, [figure.by]) - read))
        simple += [it for it in more if it and _is_simple(it)]
    ranges = [model.table.values_of(it.type) + [NONE] * it.type.optional for it in simple]
    if prod(map(len, ranges)) > _MOST_SETTINGS:
        raise CannotPhrase
    return simple, list(product(*ranges))


def _is_simple(state: p.State) -> bool:
    return state.type.base == "symbol" and not (state.index or state.type.many)


def known_as(states: Sequence[p.State], setting: Sequence[int]) -> Known:
    """The state as one setting has it."""
    return {(state.name, 0): one(value) for state, value in zip(states, setting, strict=True)}


def only_cards_counted(define: p.Define, case: p.Case, model: RuleModel) -> e.Call | None:
    """The set of cards that every sum of a define keeps to, if it leaves out those of a case."""
    values, name = PossibleValues(model), define.parameters[0][0]
    deck = members(model.table.deck)
    picked = mask_of(it for it in deck if values.truth(case.when, {}, {name: one(it)}) != FALSE)
    roots = (it for score in model.scores for x in score.cases for it in expressions_of(x))
    limit = None
    for use in walk_through_defines(model.defines, roots):
        match use:
            case e.Gather(how="sum", values=(e.Call() as each,)) if each.name == define.name:
                is_limited = isinstance(use.domain, e.Apply) and use.domain.name == "common"
                limit = use.domain.children[1] if is_limited else None
                cards = sole(values.of(limit, {})) if limit else None
                if cards is None or cards & picked:
                    return None
    has_worth = values.of(case.value, {}) != one(0)
    return limit if has_worth and isinstance(limit, e.Call) else None


def values_by_suit(define: p.Define, phraser: Phraser) -> list[SuitValues]:
    """The usual values first, and then those that differ. Raises `CannotPhrase`."""
    model = phraser.translator.model
    states, settings = settings_of(define, model)
    evaluator, name = PossibleValues(model), define.parameters[0][0]
    jokers, is_order = members(model.table.joker_cards), is_an_order(define, model)
    by_place: dict[Place, dict[int, int]] = {}
    for setting, card in product(settings, members(model.table.deck)):
        known = known_as(states, setting)
        if card in jokers:
            suits = _suits_of_joker(card, known, evaluator, model) if is_order else SUIT.symbols
        else:
            suits = frozenset([suit_of(card)] if rank_of(card) < 15 else [])
        for suit in suits:
            if (value := sole(evaluator.of_define(define, known, {name: one(card)}))) is None:
                raise CannotPhrase
            key = _JOKERS + card if card in jokers else rank_of(card)
            by_place.setdefault((setting, suit), {})[key] = value
    groups: list[tuple[dict[int, int], set[Place]]] = []
    for place, values in sorted(by_place.items(), key=lambda it: -len(it[1])):
        alike = (it for it in groups if _agree(it[0], values, is_order))
        if group := next(alike, None):
            group[1].add(place)
        else:
            groups.append((values, {place}))
    usual, *others = sorted(groups, key=lambda it: -len(it[1]))
    labels = list(_labels(states, set(by_place), phraser))
    found = [
        SuitValues(
            phraser.frame("in_the_rest").text if others else "", usual[0], frozenset(usual[1])
        )
    ]
    for values, places in others:
        fitting = [(label, it) for label, it in labels if it and it <= places]
        exact = [label for label, it in fitting if it == places]
        if set[Place]().union(*(it for _, it in fitting)) != places:
            raise CannotPhrase
        label = phraser.translator.listed(exact[:1] or [label for label, _ in fitting], "or")
        found.append(SuitValues(phraser.frame("in_suit", a=label).text, values, frozenset(places)))
    return [*found[1:], found[0]]


def _suits_of_joker(
    card: int, known: Known, evaluator: PossibleValues, model: RuleModel
) -> frozenset[int]:
    """The suit that a joker ranks in, if any. Raises `CannotPhrase` if that is not known."""
    figure = _suit_held_with(model)
    if not (figure and figure.by and figure.each):
        raise CannotPhrase
    suits = evaluator.of(figure.by, known, {figure.each.variable: one(card)})
    if suits is None or len(suits - {NONE}) > 1:
        raise CannotPhrase
    return suits - {NONE}


def _agree(whole: dict[int, int], some: dict[int, int], is_order: bool) -> bool:
    if not some.keys() <= whole.keys() or any(it >= _JOKERS for it in whole.keys() - some.keys()):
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

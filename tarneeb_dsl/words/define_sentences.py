"""Sentences for a define, or a case of one, that has no words."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import one, sole
from tarneeb_dsl.model.cards import members, rank_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import card_tables, quantifiers, rank_sentences, winner_sentences
from tarneeb_dsl.words.card_domains import cards_asked_about
from tarneeb_dsl.words.card_kinds import kind_of_cards, kind_picked
from tarneeb_dsl.words.conditional_sentences import about_each, about_the_only_one, by_branch, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, is_variable, mentions
from tarneeb_dsl.words.rewriting import with_choice_outside

_MOST_SENTENCES = 6
_NUMBERS = range(2, 11)


def told(define: p.Define, case: p.Case | None, phraser: Phraser) -> list[str]:
    """What the define is, or what it is in one case."""
    phraser, simplifier = evolve(phraser, part=define), phraser.simplifier
    tests, value = (
        simplifier.tests(case.when if case else None),
        simplifier.expression((case or define).value),
    )
    if define.name == "winners":
        said = winner_sentences.winners(value, tests, phraser)
        return [*said, *([] if define.cases else winner_sentences.who_cannot_win(value, phraser))]
    if define.name == "next_dealer":
        return winner_sentences.next_dealer(value, tests, phraser)
    if case and case.is_described and card_tables.is_an_order(define, phraser.translator.model):
        return rank_sentences.told(define, case, phraser)  # Its own words beat "its rank is 17".
    if card_tables.is_of_a_card(define):
        with suppress(CannotPhrase):
            return _of_cards(define, case, tests, value, phraser)
    if not case and (said := _for_each_value(define, value, phraser)):
        return said
    people = [it for it in define.parameters[:1] if it[1].base in ("seat", "team")]
    for name, type in define.parameters[len(people) :]:
        phraser = phraser.binding(name, type, "the")
    if not people:
        return _definition(define, tests, value, phraser)
    ((name, type),) = people
    everyone = e.Constant(type.set, define.span, 0, f"{type.base}s")
    return about_each(
        name, everyone, phraser, lambda it: _definition(define, tests, value, it), True
    )


def _for_each_value(define: p.Define, value: e.Expression, phraser: Phraser) -> list[str]:
    """A sentence for each value of a define's one parameter, if each gives a fixed number."""
    if len(define.parameters) != 1 or define.type != INT:
        return []
    ((name, type),) = define.parameters
    keys: list[int] = []
    if type.base == "symbol":
        keys = phraser.translator.model.table.values_of(type)
    elif isinstance(value, e.Lookup) and is_variable(value.key, name):
        keys = [key for spans, _ in value.entries for span in spans for key in span]
    results = {it: sole(phraser.simplifier.values.of(value, {}, {name: one(it)})) for it in keys}
    if not keys or len(keys) > _MOST_SENTENCES or not mentions(value, name):
        return []
    said = []
    for key, result in results.items():
        if result is None:
            return []
        use = e.Call(INT, define.span, define.name, (e.Constant(type, define.span, key),))
        said.append(_is(use, e.Constant(INT, value.span, result), phraser))
    if type.base != "symbol" and isinstance(value, e.Lookup) and value.default:
        said.append(phraser.frame("otherwise_it_is", a=phraser.noun(value.default)).text)
    return said


def _definition(
    define: p.Define, tests: list[e.Expression], value: e.Expression, phraser: Phraser
) -> list[str]:
    operands = tuple(e.Variable(type, define.span, name) for name, type in define.parameters)
    use = e.Call(define.type, define.span, define.name, operands)
    if define.type != BOOL:
        if not tests and isinstance(value, e.Apply) and _is_own_name(use, value, phraser):
            return []
        if qualifying := _whoever_qualifies(use, value, tests, phraser):
            return qualifying
        if not tests and _is_the_printed_suit(value):
            return [phraser.frame("own_suit").text]
        branches = with_choice_outside(_as_branches(value))
        return by_branch(branches, tests, phraser, lambda it: _is(use, it, phraser))
    if isinstance(value, e.Constant) and not (value.value or tests) and len(operands) == 1:
        with suppress(CannotPhrase):
            member = phraser.frame(f"one_{quantifiers.kind_of(operands[0].type)}")
            nothing = phraser.frame("first_no", one=member)
            return [phraser.having({operands[0].name: nothing}).reference(use).text]
    if isinstance(value, e.Constant):
        head = phraser.reference(use, bool(value.value))
        return [under(tests, phraser.frame("so" if tests else "always", test=head).text, phraser)]
    said = phraser.frame("exactly_when", a=phraser.reference(use), test=phraser.clause(value).bare)
    return [under(tests, said.text, phraser)]


def _is_the_printed_suit(value: e.Expression) -> bool:
    return getattr(value, "name", "") == "suit" and isinstance(value.children[0], e.Variable)


def _whoever_qualifies(
    use: e.Call, value: e.Expression, tests: list[e.Expression], phraser: Phraser
) -> list[str]:
    """A role that goes to the only one who passes a test: "a team that… wins the deal"."""
    match value:
        case e.Apply(name="only", operands=(e.Gather(how="set", values=()) as some,)):
            own = phraser.simplifier.tests(some.condition)
        case _:
            return []
    if not own or not phraser.role_phrase(use, Said(""), True):
        return []

    def qualifies(inner: Phraser) -> list[str]:
        said = inner.frame("so", test=inner.role_phrase(use, inner.bound[some.variable], True))
        return [under([*tests, *own], said.text, inner)]

    return about_the_only_one(some, phraser, qualifies)


def _as_branches(value: e.Expression) -> e.Expression:
    """A short lookup of single keys, as an `if` for each."""
    if not (isinstance(value, e.Lookup) and value.default and len(value.entries) < _MOST_SENTENCES):
        return value
    result = value.default
    for spans, entry in reversed(value.entries):
        keys = [key for span in spans for key in span]
        if len(keys) != 1:
            return value
        test = e.Apply(
            BOOL, value.span, "==", (value.key, e.Constant(value.key.type, value.span, keys[0]))
        )
        result = e.Apply(value.type, value.span, "if", (test, entry, result))
    return result


def _is(use: e.Call, value: e.Expression, phraser: Phraser) -> str:
    if isinstance(value, e.Constant) and value.type == INT:
        amount = Amount(lambda noun: phraser.translator.grammar.count(value.value, noun))
        if said := phraser.amount_phrase(use, 1, amount):
            return phraser.frame("so", test=said).text
    if use.type.base in ("seat", "team") and (
        said := phraser.role_phrase(use, quantifiers.single(phraser, value), True)
    ):
        return phraser.frame("so", test=said).text
    subject = phraser.reference(use)
    is_a_list = use.type.many and isinstance(value, e.Constant | e.SetOf)
    name, meaning = "define_several" if is_a_list else "define", quantifiers.single(phraser, value)
    return phraser.frame(name, subject.gender, a=subject, b=meaning.bare).text


def _is_own_name(use: e.Call, value: e.Expression, phraser: Phraser) -> bool:
    """Whether the define is called just what it is, as "the hakem's team" may be."""
    is_a_person = use.type.base in ("seat", "team") and getattr(value, "name", "") != "if"
    return is_a_person and phraser.reference(use).text == quantifiers.single(phraser, value).text


def _of_cards(
    define: p.Define,
    case: p.Case | None,
    tests: list[e.Expression],
    value: e.Expression,
    phraser: Phraser,
) -> list[str]:
    """An order of rank, a card that beats all others, or what cards are worth."""
    model, name = phraser.translator.model, define.parameters[0][0]
    own = [it for it in tests if mentions(it, name)]
    others = [it for it in tests if it not in own]
    if card_tables.is_an_order(define, model):
        return rank_sentences.told(define, case, phraser)
    if case:
        if not (kind := kind_picked(phraser, name, own)):
            raise CannotPhrase
        cards = kind.said(phraser, "a")
        said = by_branch(value, others, phraser, lambda it: _worth(define, cards, it, phraser))
        if counted := card_tables.only_cards_counted(define, case, model):
            said.append(phraser.frame("not_counted", a=phraser.reference(counted)).text)
        return said
    groups: dict[int | None, list[int]] = {}
    asked_about = cards_asked_about(define, model)
    for card in members(asked_about):
        worth = sole(phraser.simplifier.values.of(value, {}, {name: one(card)}))
        groups.setdefault(worth, []).append(card)
    usual, said = max(groups, key=lambda it: len(groups[it])), []
    by_number = [it for it in groups if it != usual and _is_their_number(it, groups[it])]
    if len(by_number) > 2:
        kind = kind_of_cards(phraser, sorted(x for it in by_number for x in groups.pop(it)))
        number = e.Variable(INT, value.span, "its number")
        inner = phraser.having({number.name: phraser.frame("its_number")})
        said.append(_worth(define, kind.said(phraser, "a"), number, inner))
    for worth in sorted(groups, key=lambda it: (it == usual, -abs(it or 0))):
        if worth is None:
            raise CannotPhrase
        if worth == usual and asked_about != model.table.deck:
            cards = _the_rest(groups[worth], members(asked_about), phraser)
        elif worth == usual:
            cards = phraser.frame("any_other_card" if said else "any_card").text
        else:
            cards = kind_of_cards(phraser, groups[worth]).said(phraser, "a")
        said.append(_worth(define, cards, e.Constant(INT, value.span, worth), phraser))
    return said


def _is_their_number(worth: int | None, cards: list[int]) -> bool:
    return worth in _NUMBERS and set(map(rank_of, cards)) == {worth}


def _the_rest(cards: list[int], every: Sequence[int], phraser: Phraser) -> str:
    """The cards that are left of `every`, as "any other queen" if they are of one rank."""
    ranks = set(map(rank_of, cards))
    whole = [it for it in members(phraser.translator.model.table.deck) if rank_of(it) in ranks]
    if len(ranks) == 1 and len(cards) < len(whole) and set(whole) <= set(every):
        kind = kind_of_cards(phraser, whole)
        if not kind.listed:
            return phraser.frame("any_other_of_kind", a=kind.qualified(kind.noun.forms[0])).text
    kind = kind_of_cards(phraser, cards)
    return kind.said(phraser, "a" if kind.listed else "each")


def _worth(define: p.Define, cards: str, value: e.Expression, phraser: Phraser) -> str:
    if not define.words_in(phraser.translator.language, "phrase"):
        term = phraser.translator.name_in_a_sentence(define)
        worth = phraser.binding(*define.parameters[0]).noun(value).bare
        return phraser.frame("worth", term=term, a=cards, b=worth).text
    name, type = define.parameters[0]
    use = e.Call(INT, define.span, define.name, (e.Variable(type, define.span, "these cards"),))
    inner = phraser.having({"these cards": Said(cards, phraser.frame("the_card").gender)})
    return _is(use, value, inner.binding(name, type))

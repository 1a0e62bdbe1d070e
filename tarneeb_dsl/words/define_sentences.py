"""Sentences for a define, or a case of one, that has no words."""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import one, sole
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import card_tables, quantifiers
from tarneeb_dsl.words.card_kinds import kind_of_cards, kind_picked
from tarneeb_dsl.words.conditional_sentences import about_each, by_branch, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import is_implied
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, mentions
from tarneeb_dsl.words.rewriting import negated, substituted


def told(define: p.Define, case: p.Case | None, phraser: Phraser) -> list[str]:
    """What the define is, or what it is in one case."""
    phraser, simplifier = evolve(phraser, part=define), phraser.simplifier
    tests, value = (
        simplifier.tests(case.when if case else None),
        simplifier.expression((case or define).value),
    )
    if define.name == "winners":
        return _winners(value, tests, phraser)
    if define.name == "next_dealer":
        return by_branch(value, tests, phraser, lambda it: _next_dealer(it, phraser))
    if card_tables.is_of_a_card(define):
        with suppress(CannotPhrase):
            return _of_cards(define, case, tests, value, phraser)
    for name, type in define.parameters:
        phraser = phraser.binding(name, type, "the")
    operands = tuple(e.Variable(type, define.span, name) for name, type in define.parameters)
    use = e.Call(define.type, define.span, define.name, operands)
    if define.type != BOOL:
        if not tests and isinstance(value, e.Apply) and _is_own_name(use, value, phraser):
            return []
        return by_branch(value, tests, phraser, lambda it: _is(use, it, phraser))
    if isinstance(value, e.Constant):
        head = phraser.reference(use, bool(value.value))
        return [under(tests, phraser.frame("so" if tests else "always", test=head).text, phraser)]
    said = phraser.frame("exactly_when", a=phraser.reference(use), test=phraser.clause(value).bare)
    return [under(tests, said.text, phraser)]


def _is(use: e.Call, value: e.Expression, phraser: Phraser) -> str:
    if isinstance(value, e.Constant) and value.type == INT:
        amount = Amount(lambda noun: phraser.translator.grammar.count(value.value, noun))
        if said := phraser.amount_phrase(use, 1, amount):
            return phraser.frame("so", test=said).text
    subject = phraser.reference(use)
    return phraser.frame("define", subject.gender, a=subject, b=_one(value, phraser).bare).text


def _is_own_name(use: e.Call, value: e.Expression, phraser: Phraser) -> bool:
    """Whether the define is called just what it is, as "the hakem's team" may be."""
    is_a_person = use.type.base in ("seat", "team") and getattr(value, "name", "") != "if"
    return is_a_person and phraser.reference(use).text == _one(value, phraser).text


def _one(value: e.Expression, phraser: Phraser) -> Said:
    """A noun for a value that is known to be single, though it is picked from a set."""
    if isinstance(value, e.Gather) and value.how == "set":
        return quantifiers.gathered(phraser, value, is_one=True)
    return phraser.noun(value)


def _next_dealer(value: e.Expression, phraser: Phraser) -> str:
    if isinstance(value, e.StateValue) and value.name == "dealer":
        return phraser.frame("deals_again").text
    return phraser.frame("deals_next", who=_one(value, phraser).bare).text


def _winners(value: e.Expression, tests: list[e.Expression], phraser: Phraser) -> list[str]:
    frame = phraser.frame
    if isinstance(value, e.Apply) and value.name == "if":
        test, yes, no = value.operands
        first = _winners(yes, [*tests, *phraser.simplifier.tests(test)], phraser)
        if _is_nobody(no):
            return first
        otherwise, *rest = _winners(no, tests, phraser)
        return [*first, frame("do_otherwise", a=otherwise).text, *rest]
    if _is_nobody(value):
        return [under(tests, frame("nobody_wins").text, phraser)]
    is_sole = isinstance(value, e.Apply) and value.name == "only"
    gather = value.children[0] if is_sole else value
    if not isinstance(gather, e.Gather) or (gather.how == "set" and gather.values):
        return [under(tests, frame("wins", who=phraser.noun(value).bare).text, phraser)]
    own = phraser.simplifier.tests(gather.condition)
    tests = [*tests, *(it for it in own if not mentions(it, gather.variable))]
    own = [it for it in own if it not in tests]
    tie = frame("tie_plays_on" if is_sole else "tie_shares").text
    best = quantifiers.gathered(phraser, evolve(gather, condition=None)) if gather.values else None
    if not own:
        return [under(tests, frame("wins", who=best or phraser.noun(gather)).text, phraser), tie]

    def qualifies(inner: Phraser) -> list[str]:
        who = inner.bound[gather.variable]
        said = frame("wins_if", who=who, test=inner.joined(own).bare).text
        return [under(tests, said, inner)]

    said = about_each(gather.variable, gather.domain, phraser, qualifies, is_conditional=True)
    if _only_one_can_qualify(gather, own, phraser):
        return said
    if best:
        return [*said, frame("best_of_several", who=best).text, tie]
    return [*said, frame("several_play_on" if is_sole else "several_share").text]


def _only_one_can_qualify(gather: e.Gather, tests: list[e.Expression], phraser: Phraser) -> bool:
    """Whether there are two teams, and what one must do keeps the other from doing it."""
    model, member = phraser.translator.model, gather.domain.type.one
    if model.table.teams != 2 or member.base != "team":
        return False
    rival = e.Apply(
        member, gather.span, "other", (e.Variable(member, gather.span, gather.variable),)
    )
    theirs = phraser.simplifier.tests(*(substituted(it, {gather.variable: rival}) for it in tests))
    return any(is_implied(negated(it), tests, model.defines) for it in theirs)


def _is_nobody(value: e.Expression) -> bool:
    if isinstance(value, e.SetOf):
        return not value.items
    return (
        isinstance(value, e.Constant) and value.value <= 0 and (value.type.many or value.value < 0)
    )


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
        with suppress(CannotPhrase):
            whole = define if case else evolve(define, cases=())
            if define.words_in("en", "table"):
                return [_order(it, phraser) for it in card_tables.values_by_suit(whole, phraser)]
        kind = kind_picked(phraser, name, own)
        if not (case and kind and isinstance(value, e.Constant)):
            raise CannotPhrase
        end = _end_of_the_order(define, value.value, phraser)
        return [under(others, phraser.frame(end, a=kind.said(phraser, "a")).text, phraser)]
    if case:
        if not (kind := kind_picked(phraser, name, own)):
            raise CannotPhrase
        cards = kind.said(phraser, "a")
        return by_branch(value, others, phraser, lambda it: _worth(define, cards, it, phraser))
    groups: dict[int | None, list[int]] = {}
    for card in members(model.table.deck):
        worth = sole(phraser.simplifier.values.of(value, {}, {name: one(card)}))
        groups.setdefault(worth, []).append(card)
    usual = max(groups, key=lambda it: len(groups[it]))
    said: list[str] = []
    for worth in sorted(groups, key=lambda it: (it == usual, -abs(it or 0))):
        if worth is None:
            raise CannotPhrase
        if worth == usual:
            cards = phraser.frame("any_other_card" if said else "any_card").text
        else:
            cards = kind_of_cards(phraser, groups[worth]).said(phraser, "a")
        said.append(_worth(define, cards, e.Constant(INT, value.span, worth), phraser))
    return said


def _worth(define: p.Define, cards: str, value: e.Expression, phraser: Phraser) -> str:
    if not phraser.translator.line(define, "phrase"):
        term = phraser.translator.name_in_a_sentence(define)
        worth = phraser.binding(*define.parameters[0]).noun(value).bare
        return phraser.frame("worth", term=term, a=cards, b=worth).text
    name, type = define.parameters[0]
    use = e.Call(INT, define.span, define.name, (e.Variable(type, define.span, "these cards"),))
    inner = phraser.having({"these cards": Said(cards, phraser.frame("the_card").gender)})
    return _is(use, value, inner.binding(name, type))


def _end_of_the_order(define: p.Define, value: int, phraser: Phraser) -> str:
    """Whether a fixed value is above all that the define otherwise gives, or below."""
    model, name = phraser.translator.model, define.parameters[0][0]
    states, settings = card_tables.settings_of(define, model, with_cases=False)
    deck = frozenset(members(model.table.deck))
    knowns = (card_tables.known_as(states, it) for it in settings)
    ranges = [phraser.simplifier.values.of(define.value, it, {name: deck}) for it in knowns]
    usual = [number for it in ranges for number in it or ()]
    if None in ranges or min(usual) <= value <= max(usual):
        raise CannotPhrase
    return "beats_all" if value > max(usual) else "loses_to_all"


def _order(suits: card_tables.SuitValues, phraser: Phraser) -> str:
    translator, levels = phraser.translator, suits.order
    names = [translator.listed([translator.rank(rank) for rank in it], "or") for it in levels]
    said = phraser.frame(
        "rank_order", high=names[0], low=names[-1], a=translator.say("comma").join(names)
    )
    return (
        phraser.frame("labelled_order", label=suits.label, a=said).text
        if suits.label
        else said.text
    )

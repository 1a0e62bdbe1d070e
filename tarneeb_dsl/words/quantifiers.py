"""Says `any`, `all`, `no` and the other comprehensions: "some player holds no ace"."""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD_SET, INT, SUIT, Type
from tarneeb_dsl.words import amounts, mentions
from tarneeb_dsl.words.pieces import CannotPhrase, Said, Speaker, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import negated


def kind_of(type: Type) -> str:
    """What the language's frames call a value of this type."""
    if type.base == "symbol":
        return "suit" if type.symbols <= SUIT.symbols else "choice"
    return type.base


def member_of(speaker: Speaker, domain: e.Expression) -> tuple[str, str]:
    """The kind of a set's members, and the words for one: "player", or "card in the stock"."""
    domain, table = unwrapped(domain), speaker.translator.model.table
    kind = kind_of(domain.type.one) if domain.type.many else "seat"
    kind = "seat" if kind == "team" and table.teams == table.seats else kind
    one = speaker.frame(f"one_{kind}")
    match domain:
        case e.Constant(name="seats" | "teams" | "suits" | "deck"):
            return kind, one.text
        case e.Apply(name="without", operands=(e.Constant(name="seats" | "teams"), other)):
            return kind, speaker.frame("one_but", one=one, a=speaker.noun(other)).text
    return kind, speaker.frame("among", one=one, a=speaker.noun(domain)).text


def _narrowed(gather: e.Gather) -> e.Gather:
    """`for t in teams where t != x` is `for t in teams - x`."""
    match gather.condition:
        case e.Apply(name="!=", operands=(member, other)) if is_variable(member, gather.variable):
            domain = e.Apply(gather.domain.type, gather.span, "without", (gather.domain, other))
            return evolve(gather, domain=domain, condition=None)
    return gather


def quantified(speaker: Speaker, gather: e.Gather) -> Said:
    """The clause of an `any`, an `all` or a `no`."""
    gather = _narrowed(gather)
    if gather.domain.type.base == "card" and (said := _of_cards(speaker, gather)):
        return said
    kind, one = member_of(speaker, gather.domain)
    someone = mentions.stand_in(speaker.frame(f"that_{kind}").gender)
    inner, how = speaker.having({gather.variable: someone}), gather.how
    tests = speaker.simplifier.tests(gather.condition, *gather.values)
    if how == "all" and gather.condition:
        how, tests = "no", speaker.simplifier.tests(gather.condition, negated(gather.values[0]))
    if not tests:
        return speaker.frame(f"gather_{how}", one=one)
    clause = inner.joined(tests)
    is_simple = not clause.is_compound and not speaker.translator.grammar.is_denial(clause.text)
    if how == "no" and not (is_simple and speaker.translator.grammar.has_frame("first_no")):
        how, clause = "all", inner.joined([negated(it) for it in tests], "or")
    first, grammar = speaker.frame(f"first_{how}", one=one).text, speaker.translator.grammar
    is_denial = not clause.is_compound and grammar.is_denial(clause.text)
    if how == "all" and is_denial and grammar.has_frame("first_all_denied"):
        first = speaker.frame("first_all_denied", one=one).text  # Or it would say "not all".
    if how == "any" and kind == "suit" and isinstance(gather.domain, e.Constant):
        first = speaker.frame("any_one_suit").text
    later = speaker.frame(f"that_{kind}").text
    return evolve(clause, text=mentions.resolved(clause.text, someone, first, later))


def _of_cards(speaker: Speaker, gather: e.Gather) -> Said | None:
    """As a count of the cards that pass the test, or for `all`, that fail it."""
    values = tuple(map(negated, gather.values)) if gather.how == "all" else gather.values
    domain = evolve(gather.domain, type=CARD_SET)
    count = evolve(gather, type=INT, how="count", values=values, domain=domain)
    zero = e.Constant(INT, gather.span, 0)
    return amounts.cards_held(speaker, ">" if gather.how == "any" else "==", count, zero)


def one_that(speaker: Speaker, gather: e.Gather, tests: list[e.Expression]) -> str:
    """A member and what holds of it: "player who holds 2♣"."""
    kind, one = member_of(speaker, gather.domain)
    if not tests:
        return one
    later = speaker.frame(f"that_{kind}")
    someone = mentions.stand_in(later.gender)
    clause = speaker.having({gather.variable: someone}).joined(tests)
    rest = mentions.without_subject(clause.text, someone, speaker.translator.grammar)
    if rest and not clause.is_compound:
        with suppress(CannotPhrase):
            return speaker.frame(f"who_{kind}", one=one, a=rest).text
    test = clause.text.replace(someone.text, later.text)
    return speaker.frame("where", one=one, test=test).text


def gathered(speaker: Speaker, gather: e.Gather, is_one: bool = False) -> Said:
    """The noun of a count, a sum, a set or a `best`. `is_one` if it has a single member."""
    gather = _narrowed(gather)
    how, values = gather.how, gather.values
    tests = speaker.simplifier.tests(gather.condition, *(values if how == "count" else ()))
    one = one_that(speaker, gather, tests)
    if how == "count" or (how == "set" and not values):
        return speaker.frame("gather_one" if is_one else f"gather_{how}", one=one)
    if how == "set":
        raise CannotPhrase
    if how == "sum" and not tests and _is_worth_of_a_card(speaker, gather):
        cards = speaker.frame("cards_in", a=speaker.noun(gather.domain))
        return speaker.frame("total", a=speaker.having({gather.variable: cards}).noun(values[0]))
    kind, _ = member_of(speaker, gather.domain)
    inner = speaker.having({gather.variable: speaker.frame(f"that_{kind}")})
    if how != "best":
        said = speaker.frame(f"gather_{how}", one=one, a=inner.noun(values[0]))
        return evolve(said, is_compound=True)
    keys = [_key(inner, it, gather.variable) for it in values]
    return speaker.frame("gather_best", one=one, a=speaker.frame("then_key").text.join(keys))


def _is_worth_of_a_card(speaker: Speaker, gather: e.Gather) -> bool:
    """Whether what is gathered is a plain noun, such as "the value of" each card."""
    match gather.values[0]:
        case e.Call(name=name, operands=(card,)) if is_variable(card, gather.variable):
            define = speaker.translator.model.defines[name]
            return card.type.base == "card" and bool(speaker.translator.line(define, "phrase"))
    return False


def _key(speaker: Speaker, key: e.Expression, variable: str) -> str:
    """What the best has the most of, or the least of."""
    end = "highest"
    if isinstance(key, e.Apply) and key.name == "negate":
        end, key = "lowest", key.operands[0]
    if isinstance(key, e.StateValue) and key.name == "score" and key.index:
        owner = unwrapped(key.index)
        owner = owner.operands[0] if isinstance(owner, e.Apply) and owner.name == "team" else owner
        if is_variable(owner, variable):
            return speaker.frame(f"{end}_total").text
    return speaker.frame(f"{end}_by", a=speaker.noun(key)).text

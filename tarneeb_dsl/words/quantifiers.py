"""Says `any`, `all`, `no` and the other comprehensions: "some player holds no ace"."""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD_SET, INT, SUIT, TEAM, Type
from tarneeb_dsl.words import amounts, mentions
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, Speaker, is_variable, unwrapped
from tarneeb_dsl.words.pieces import mentions as has_variable
from tarneeb_dsl.words.rewriting import MIRRORED, negated, shape, substituted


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
    is_part_of_a_pile = domain.type == CARD_SET and not isinstance(domain, e.StateValue)
    count = e.Apply(INT, domain.span, "count", (domain,))
    if is_part_of_a_pile and (each := amounts.for_each(speaker, count)):
        return kind, each.text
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
    if said := _beside_the_others(speaker, gather):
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
    pronoun = speaker.frame("same_team").text if kind == "team" else ""
    return evolve(clause, text=mentions.resolved(clause.text, someone, first, later, pronoun))


def _beside_the_others(speaker: Speaker, gather: e.Gather) -> Said | None:
    """A comparison with the one who is left out as its subject: "more than every other player"."""
    match gather.domain, speaker.simplifier.tests(gather.condition, *gather.values):
        case e.Apply(name="without", operands=(e.Constant(), who)), [e.Apply() as test]:
            is_an_order = test.name in ("<", "<=", ">", ">=")
        case _:
            return None
    if not is_an_order or (gather.values and gather.condition):
        return None
    own, theirs = test.operands
    if has_variable(own, gather.variable):
        own, theirs = theirs, own
        test = evolve(test, name=MIRRORED[test.name], operands=(own, theirs))
    if shape(substituted(theirs, {gather.variable: unwrapped(who)})) != shape(own):
        return None
    one = speaker.frame(f"one_{member_of(speaker, gather.domain)[0]}")
    others = speaker.frame("some_other" if gather.how == "any" else "every_other", one=one)
    return speaker.having({gather.variable: others}).clause(test, gather.how != "no")


def _of_cards(speaker: Speaker, gather: e.Gather) -> Said | None:
    """As a count of the cards that pass the test, or for `all`, that fail it."""
    values = tuple(map(negated, gather.values)) if gather.how == "all" else gather.values
    domain = evolve(gather.domain, type=CARD_SET)
    count = evolve(gather, type=INT, how="count", values=values, domain=domain)
    zero = e.Constant(INT, gather.span, 0)
    sign = ">" if gather.how == "any" else "=="
    said = amounts.cards_held(speaker, sign, count, zero)
    return said or amounts.in_two_places(speaker, sign, count, zero)


def so_many(speaker: Speaker, count: e.Expression, amount: Amount) -> Said | None:
    """That so many players pass a test: "at least 2 players have passed"."""
    grammar = speaker.translator.grammar
    if not (isinstance(count, e.Gather) and count.how == "count"):
        return None
    tests = speaker.simplifier.tests(count.condition, *count.values)
    if getattr(count.domain, "name", "") == "suits" and tests and not amount.is_none:
        suits = amount.said(Noun((speaker.frame("one_suit").text, speaker.frame("suits").text)))
        test = speaker.having({count.variable: speaker.frame("that_suit")}).joined(tests)
        return evolve(speaker.frame("so_many_suits", a=suits, test=test.bare), is_compound=True)
    if getattr(count.domain, "name", "") != "seats" or len(tests) != 1 or amount.is_none:
        return None
    someone = mentions.stand_in()
    clause = speaker.having({count.variable: someone}).clause(tests[0])
    rest = mentions.without_subject(clause.text, someone, grammar, speaker.frame("same_seat").text)
    if not rest or clause.is_compound:
        return None
    return speaker.frame("so_many", who=amount.said(speaker.translator.noun("player")), a=rest)


def one_that(speaker: Speaker, gather: e.Gather, tests: list[e.Expression]) -> str:
    """A member and what holds of it: "player who holds 2♣"."""
    kind, one = member_of(speaker, gather.domain)
    if not tests:
        return one
    later = speaker.frame(f"that_{kind}")
    someone = mentions.stand_in(later.gender)
    inner, grammar = speaker.having({gather.variable: someone}), speaker.translator.grammar
    pronoun = speaker.frame(f"same_{kind}").text if kind in ("seat", "team") else ""
    each = [inner.clause(it) for it in tests]
    facts = [mentions.without_subject(it.text, someone, grammar, pronoun) for it in each]
    if all(facts) and not any(it.is_compound for it in each):
        with suppress(CannotPhrase):
            said = speaker.translator.listed([it for it in facts if it])
            return speaker.frame(f"who_{kind}", one=one, a=said).text
    if relative := kind in ("seat", "team") and mentions.as_relative(each, someone, grammar):
        return f"{one} {relative}".replace(someone.text, pronoun)
    test = inner.joined(tests).text.replace(someone.text, later.text)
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
        cards = speaker.noun(gather.domain)
        if isinstance(unwrapped(gather.domain), e.StateValue):
            cards = speaker.frame("cards_in", a=cards)
        return speaker.frame("total", a=speaker.having({gather.variable: cards}).noun(values[0]))
    if how == "sum" and not tests and gather.domain.type == TEAM:
        each = speaker.having({gather.variable: speaker.frame("each_player")}).noun(values[0])
        return speaker.frame("sum_over_team", a=each, b=speaker.noun(gather.domain))
    kind, _ = member_of(speaker, gather.domain)
    inner = speaker.having({gather.variable: speaker.frame(f"that_{kind}")})
    if how != "best":
        said = speaker.frame(f"gather_{how}", one=one, a=inner.noun(values[0]))
        return evolve(said, is_compound=True)
    if not tests and (favoured := _favoured_on_a_tie(speaker, gather)):
        rest = gathered(speaker, evolve(gather, values=values[:-1]))
        said = speaker.frame("or_on_a_tie", a=rest, b=speaker.noun(favoured))
        return evolve(said, is_compound=True)
    keys = [_key(inner, it, gather.variable) for it in values]
    best = None if tests else _with_the_most(speaker, gather, one)
    best = best or speaker.frame("gather_best", one=one, a=keys[0])
    if len(keys) == 1:
        return best
    return speaker.frame("tie_break", a=best, b=speaker.frame("then_key").text.join(keys[1:]))


def _favoured_on_a_tie(speaker: Speaker, best: e.Gather) -> e.Expression | None:
    """The `x` of a last key `t == x`, where two teams are compared."""
    match best.values:
        case (_, *_, e.Apply(name="==", operands=(team, favoured))) if team.type == TEAM:
            are_two = speaker.translator.model.table.teams == 2
            return favoured if are_two and is_variable(team, best.variable) else None
    return None


def single(speaker: Speaker, value: e.Expression) -> Said:
    """A noun for a value that is known to be single, though it is picked from a set."""
    if isinstance(value, e.Gather) and value.how == "set":
        return gathered(speaker, value, is_one=True)
    return speaker.noun(value)


def _with_the_most(speaker: Speaker, gather: e.Gather, one: str) -> Said | None:
    """As "the player who has taken the most tricks", if the first key counts something."""
    key, end, kind = gather.values[0], "most", member_of(speaker, gather.domain)[0]
    if isinstance(key, e.Apply) and key.name == "negate":
        key, end = key.operands[0], "fewest"
    if kind not in ("seat", "team"):
        return None
    someone = mentions.stand_in()
    inner = speaker.having({gather.variable: someone})

    def most(noun: Noun, qualifier: str = "") -> str:
        things = f"{amounts.plural_of(speaker, noun)} {qualifier}".strip()
        return speaker.frame(f"the_{end}", a=things).text

    said = inner.amount_phrase(key, 1, Amount(most))
    if (found := amounts.kind_counted(inner, key)) and not found[1].listed:
        place, cards = found
        said = amounts.place_holds(
            inner, place, Amount(lambda _: most(cards.noun, cards.qualifier))
        )
    rest = said and mentions.without_subject(said.text, someone, speaker.translator.grammar)
    if not rest or not said or said.text.startswith(f"{someone.text}'"):
        return None
    return speaker.frame("the_one", one=speaker.frame(f"who_{kind}", one=one, a=rest))


def _is_worth_of_a_card(speaker: Speaker, gather: e.Gather) -> bool:
    """Whether what is gathered is a plain noun, such as "the value of" each card."""
    match gather.values[0]:
        case e.Call(name=name, operands=(card,)) if is_variable(card, gather.variable):
            define = speaker.translator.model.defines[name]
            return card.type.base == "card" and bool(define.words_in("en", "phrase"))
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
    match key:
        case e.Apply(name="distance", operands=(start, seat)) if is_variable(seat, variable):
            return speaker.frame(f"{end}_distance", a=speaker.noun(start)).text
    return speaker.frame(f"{end}_by", a=speaker.noun(key)).text

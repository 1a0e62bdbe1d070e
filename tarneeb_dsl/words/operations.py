"""Nouns for what an operator, a function or a lookup gives: "twice the contract"."""

from __future__ import annotations

import re

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD, INT
from tarneeb_dsl.words import amounts, moments, quantifiers
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, Speaker, unwrapped
from tarneeb_dsl.words.rewriting import shape
from tarneeb_dsl.words.vocabulary import is_rank

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "divided", "mod": "mod"}
_MOST_KEYS = 8


def applied(speaker: Speaker, use: e.Apply) -> Said:
    """The noun for what an operator or a function gives."""
    name, operands = use.name, use.operands
    first, table = unwrapped(operands[0]), speaker.translator.model.table
    if name in _ARITHMETIC and any(map(is_rank, operands)):
        raise CannotPhrase  # A player does not know the numbers behind the ranks.
    if name == "count":
        return _counted(speaker, first)
    is_an_end = name in ("first", "last") and _is_of_one_suit(first)
    if is_an_end and (each := amounts.for_each(speaker, e.Apply(INT, use.span, "count", (first,)))):
        return speaker.frame("lowest_card" if name == "first" else "highest_card", one=each)
    if name in ("only", "first", "last") and isinstance(first, e.Gather):
        one = quantifiers.gathered(speaker, first, is_one=True)
        if name == "first" and first.how == "best" and first.domain.type.base == "card":
            return one if _is_of_one_suit(first.domain) else speaker.frame(name, a=one)
        is_seat = name != "only" and first.domain.type.base in ("seat", "team")
        return speaker.frame(f"{name}_seat" if is_seat else name, a=one)
    if name == "otherwise" and (best := _sole_best(first)):
        one = quantifiers.gathered(speaker, best, is_one=True)
        said_of_a_tie = speaker.frame("or_on_a_tie", a=one, b=speaker.noun(operands[1]).bare)
        return evolve(said_of_a_tie, is_compound=True)
    if name == "if" and is_empty_set(operands[2]):
        some, test = speaker.noun(operands[1]), speaker.clause(operands[0])
        return speaker.frame("members_if", a=some, test=test.bare)
    if name == "if":
        test, yes, no = speaker.clause(operands[0]), *map(speaker.noun, operands[1:])
        return evolve(speaker.frame("if", test=test.bare, a=yes, b=no.bare), is_compound=True)
    if name == "team" and table.teams == table.seats:
        return speaker.noun(first)
    if name == "team" and table.teams == 2 and getattr(first, "name", "") in ("next", "previous"):
        return speaker.frame("other", a=speaker.noun(first.children[0]))
    if name == "other" and isinstance(first, e.Apply) and first.name == "team":
        return speaker.frame("other", a=speaker.noun(first.operands[0]))
    if name == "abs" and isinstance(first, e.Apply) and first.name == "-":
        a, b = map(speaker.noun, first.operands)
        return speaker.frame("difference", a=a, b=b)
    if name == "*" and shape(first) == shape(operands[1]):
        return speaker.frame("square", a=speaker.noun(first))
    if name in ("max", "-") and (each := amounts.for_each(speaker, use)):
        return speaker.frame("gather_count", one=each)
    if (
        name == "-"
        and isinstance(operands[1], e.Constant)
        and amounts.is_known(speaker, first, ">=", operands[1])
    ):
        return speaker.frame("excess", a=speaker.noun(first), b=speaker.noun(operands[1]))
    if name == "union" and unwrapped(operands[1]).type == CARD:
        return speaker.frame("with_one_more", a=speaker.noun(first), b=speaker.noun(operands[1]))
    if name == "common" and (found := _found_in_a_place(speaker, operands)):
        return found
    if name in ("min", "max") and any(isinstance(it, e.Constant) for it in operands):
        number, limit = sorted(operands, key=lambda it: isinstance(it, e.Constant))
        return speaker.frame(f"{name}_limit", a=speaker.noun(number).bare, b=speaker.noun(limit))
    if name == "*" and isinstance(first, e.Constant) and first.value == 2:
        return speaker.frame("twice", a=speaker.noun(operands[1]))
    if name == "/" and isinstance(operands[1], e.Constant) and operands[1].value == 2:
        match first:
            case e.Apply(name="+", operands=(number, e.Constant(value=1))):
                return speaker.frame("half_up", a=speaker.noun(number))
        return speaker.frame("half", a=speaker.noun(first))
    if name == "without" and isinstance(first, e.Constant) and first.name in ("seats", "teams"):
        return speaker.frame("gather_set", one=quantifiers.member_of(speaker, use)[1])
    said = dict(zip("ab", map(speaker.noun, operands), strict=False))
    if name in ("+", "-") and isinstance(first, e.Apply) and first.name in ("+", "-"):
        said["a"] = Said(said["a"].bare)
    return speaker.frame(_ARITHMETIC.get(name, name.replace(" ", "_")), **said)


def is_empty_set(value: e.Expression) -> bool:
    """Whether it is written as a set with no members."""
    if isinstance(value, e.SetOf):
        return not value.items
    return isinstance(value, e.Constant) and value.type.many and value.value == 0


def _sole_best(value: e.Expression) -> e.Gather | None:
    """The `best` inside an `only`, if nothing but a tie can leave that without a value."""
    match value:
        case e.Apply(name="only", operands=(e.Gather(how="best", condition=None) as best,)):
            assert isinstance(best, e.Gather)
            return best if isinstance(best.domain, e.Constant) else None
    return None


def _found_in_a_place(speaker: Speaker, sets: tuple[e.Expression, ...]) -> Said | None:
    """Those of some cards that lie in a place: "the penalty cards taken by the dealer"."""
    place, among = sorted(sets, key=lambda it: not isinstance(it, e.StateValue))
    if not isinstance(place, e.StateValue) or not isinstance(among, e.Call):
        return None
    return speaker.amount_phrase(place, 2, Amount(lambda _: speaker.noun(among).text))


def _is_of_one_suit(cards: e.Expression) -> bool:
    return isinstance(cards, e.Apply) and cards.name == "of suit"


def _counted(speaker: Speaker, things: e.Expression) -> Said:
    if isinstance(things, e.Gather) and things.how == "set" and not things.values:
        return quantifiers.gathered(speaker, evolve(things, how="count"))
    name = "count_cards" if things.type.base == "card" else "count"
    return speaker.frame(name, a=speaker.noun(things))


def looked_up(speaker: Speaker, lookup: e.Lookup) -> Said:
    """The noun for a lookup, which lists its entries."""
    if cycle := moments.by_deals_in_turn(speaker, lookup):
        return cycle
    entries = []
    is_by_rank = isinstance(lookup.key, e.Apply) and lookup.key.name == "rank"
    subject, grammar = speaker.noun(lookup.key), speaker.translator.grammar
    is_ordinal = re.search(grammar.data.get("ordinals.keys", "(?!)"), subject.text)
    ordinals = dict(enumerate(grammar.data["ordinals.names"], 1)) if is_ordinal else {}
    for ranges, result in lookup.entries:
        said: list[str] = []
        for span in ranges:
            keys = span if len(span) < 4 else (span[0], span[-1])
            ends = [
                speaker.translator.rank(key) if is_by_rank
                else ordinals.get(key)
                or speaker.noun(e.Constant(lookup.key.type, lookup.span, key)).text
                for key in keys
            ]  # fmt: skip
            said += ends if len(span) < 4 else [speaker.frame("span", a=ends[0], b=ends[1]).text]
        if len(said) > _MOST_KEYS:
            raise CannotPhrase
        listed = speaker.translator.listed(said, "or")
        entries.append(speaker.frame("entry", keys=listed, a=speaker.noun(result)).text)
    if lookup.default:
        entries.append(speaker.frame("last_entry", a=speaker.noun(lookup.default)).text)
    listed = speaker.translator.say("comma").join(entries)
    return evolve(speaker.frame("lookup", a=subject, b=listed), is_compound=True)

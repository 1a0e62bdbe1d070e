"""Words that depend on when a part is read: during a deal, as it is scored, or after it."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.pieces import Said, Speaker
from tarneeb_dsl.words.subjects import setters_of
from tarneeb_dsl.words.unnamed_state import needs_no_name

_LONGEST_CYCLE = 6


def is_deal_number(number: e.Expression) -> bool:
    return isinstance(number, e.StateValue) and number.name == "deal_number"


def deal_number(speaker: Speaker) -> Said:
    """The noun. Once a deal is over, its number is how many have been played."""
    is_over = speaker.translator.order.is_after_the_deal(speaker.part)
    return _with_void_deals(speaker, "deals_played_count" if is_over else "given_deal_number")


def which_deal(speaker: Speaker, sign: str, limit: e.Constant) -> Said:
    """That the number of the deal compares so with a limit."""
    translator, number = speaker.translator, limit.value
    if translator.order.is_after_the_deal(speaker.part):
        deals = amounts.bounded(speaker, sign, limit).said(translator.noun("deal"))
        return _with_void_deals(speaker, "deals_played", a=deals)
    if number == 1:
        sign = {"==": "<=", "!=": ">"}.get(sign, sign)
    if sign in ("==", "!="):
        return _with_void_deals(speaker, "deal_is" if sign == "==" else "deal_is_not", a=number)
    length = number - (sign in ("<", ">="))
    if length == 1:
        return speaker.frame("first_deal" if "<" in sign else "first_deal_not")
    if "<" in sign:
        return _with_void_deals(speaker, "first_deals", a=translator.count(length, "deal"))
    return _with_void_deals(speaker, "deal_or_later", a=length + 1)


def one_of_a_series(speaker: Speaker, first: int, step: int) -> Said:
    """That this is deal 1, 4, 7 and so on, or that such a deal has just ended."""
    numbers = (speaker.translator.number(first + it * step) for it in range(3))
    is_over = speaker.translator.order.is_after_the_deal(speaker.part)
    name = "deal_series_over" if is_over else "deal_series"
    return _with_void_deals(speaker, name, a=speaker.translator.say("comma").join(numbers))


def by_deals_in_turn(speaker: Speaker, lookup: e.Lookup) -> Said | None:
    """A lookup of `deal_number mod 4`, as what it is in each of the first four deals."""
    match lookup.key:
        case e.Apply(name="mod", operands=(number, e.Constant(value=length))) if is_deal_number(
            number
        ):
            entries = {key: it for spans, it in lookup.entries for span in spans for key in span}
        case _:
            return None
    deals = range(1, length + 1)
    results = list(filter(None, (entries.get(it % length, lookup.default) for it in deals)))
    if not 1 < len(results) == length <= _LONGEST_CYCLE:
        return None
    each = [
        speaker.frame("in_deal_number", a=speaker.noun(it), n=at).text
        for at, it in zip(deals, results, strict=True)
    ]
    return evolve(
        _with_void_deals(speaker, "and_round_again", a=speaker.translator.listed(each)),
        is_compound=True,
    )


def _with_void_deals(speaker: Speaker, frame: str, **values: object) -> Said:
    said = speaker.frame(frame, **values)
    if not speaker.translator.order.can_void:
        return said
    return evolve(said, text=speaker.frame("counting_void_deals", a=said).text)


def of_the_total(speaker: Speaker, said: Said, frame: str = "before_this_deal") -> Said:
    """Words about a match score. While a deal is scored, its points are not yet in that."""
    if isinstance(speaker.part, p.Define) and speaker.part.name == "next_dealer":
        return evolve(said, text=speaker.frame("after_this_deal", a=said).text)
    if not speaker.translator.order.is_in_a_score(speaker.part):
        return said
    return evolve(said, text=speaker.frame(frame, a=said).text)


def of_earlier_deals(speaker: Speaker, test: e.Expression, said: Said) -> Said:
    """A test of state that is brought up to date only once the deal has been scored."""
    translator = speaker.translator
    if not translator.order.is_in_a_score(speaker.part):
        return said
    names = {it.name for it in test.walk() if isinstance(it, e.StateValue)}
    states = (translator.model.state[it] for it in names if it in translator.model.state)
    is_out_of_date = any(
        any(map(translator.order.is_after_the_deal, setters_of({it.name}, translator.model)))
        for it in states
        if it.lasting and it.origin and not it.words_in("en", "afterwards")
        if not needs_no_name(it, translator)
    )
    return of_the_total(speaker, said) if is_out_of_date else said


def may_yet_come_true(speaker: Speaker, condition: e.Expression) -> bool:
    """Whether a define turns on what players take, and is read while they are still taking it."""
    model, part = speaker.translator.model, speaker.part
    if not isinstance(condition, e.Call) or not isinstance(part, p.Rule | p.Routine):
        return False
    read = (model.state.get(it) for it in state_read(model.defines, [condition]))
    order = speaker.translator.order
    return any(it and it.index and order.is_still_counting(it.name, part) for it in read)

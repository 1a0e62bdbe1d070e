"""Says several conditions that hold together, in as few clauses as are plain."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.words import comparisons, running_count_clauses
from tarneeb_dsl.words.pieces import Said, Speaker
from tarneeb_dsl.words.rewriting import joined, shape


def clauses(speaker: Speaker, tests: list[e.Expression]) -> list[Said]:
    """A clause for each test, or for some that are better said as one, in their order."""
    said: dict[e.Expression, Said | None] = {}
    for test in tests:
        if test in said:
            continue
        others = [it for it in tests if it is not test and it not in said]
        found = running_count_clauses.with_this_time(speaker, test, others)
        if found := found or _of_the_same_card(speaker, test, others):
            said |= {test: found[0], **dict.fromkeys(found[1])}
    each = (said[it] if it in said else speaker.clause(it) for it in tests)
    return [it for it in each if it]


def _of_the_same_card(
    speaker: Speaker, test: e.Expression, others: list[e.Expression]
) -> tuple[Said, list[e.Expression]] | None:
    """Tests of one card's suit and rank: "the card is the seven of trumps"."""
    cards = set(map(shape, comparisons.single_cards_in(test)))
    alike = [it for it in others if set(map(shape, comparisons.single_cards_in(it))) == cards]
    if len(cards) != 1 or not alike:
        return None
    said = comparisons.about_one_card(speaker, joined([test, *alike]))
    return (said, alike) if said else None


def linked(speaker: Speaker, each: list[Said], joint: str = "and") -> Said:
    """Some clauses as one. Those that hold others come last."""
    if len(each) == 1:
        return each[0]
    each, frame = sorted(each, key=lambda it: it.is_compound), speaker.frame
    nested = [it for it in each if it.is_compound]
    if nested and joint == "or":
        text = frame("or_else").text.join(it.bare for it in each)
    elif len(nested) == 1 and nested[0].joint == "or":
        plain = [it.text for it in each[:-1]]
        text = frame("and").text.join([*plain, frame("either", a=nested[0].bare).text])
    elif len(nested) == 1:  # It stands last, so it needs no brackets.
        text = frame("and").text.join(it.bare for it in each)
    elif not nested and not any(speaker.translator.say("comma") in it.text for it in each):
        text = speaker.translator.listed([it.text for it in each], joint)
    else:
        text = frame(joint).text.join(map(str, each))
    return Said(text, is_compound=True, joint=joint)

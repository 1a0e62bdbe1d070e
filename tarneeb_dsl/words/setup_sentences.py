"""Sentences for what is fixed before play: the table, the deck, the hands and the options."""

from __future__ import annotations

from tarneeb_dsl.model.cards import (
    CARDS,
    RANKS,
    SUITS,
    card_of,
    members,
    suit_of,
)
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import SUIT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.vocabulary import Vocabulary


def told(part: p.Part, phraser: Phraser) -> list[str]:
    """Nothing, if the part is of another kind."""
    translator = phraser.translator
    if isinstance(part, p.Option):
        return [setting(part, translator)]
    if part.kind == "value":
        return [translator.say("equipment.value", name=translator.name_in_a_sentence(part))]
    if part.kind == "joker":
        return [translator.say("equipment.joker", name=translator.term(part))]
    if part.kind == "hands":
        size = translator.model.hand_size
        if isinstance(size, e.Constant):
            return [translator.say("equipment.hands", cards=size.value)]
        return [
            phraser.frame(
                "hand_size", a=phraser.noun(phraser.simplifier.expression(size)).bare
            ).text
        ]
    return (
        [players(translator)]
        if part.kind == "table"
        else deck(translator)
        if part.kind == "deck"
        else []
    )


def setting(option: p.Option, translator: Vocabulary) -> str:
    """An option and its value, in words."""
    value = translator.value(
        translator.model.table.to_plain(option.value, option.type), option.type
    )
    return translator.say(
        "equipment.option", name=translator.name_in_a_sentence(option), value=value
    )


def players(translator: Vocabulary) -> str:
    """How many play and in how many teams, in words."""
    table = translator.model.table
    seating = {1: "alone", 2: "partners"}.get(table.seats // table.teams, "teams")
    seating = "two_alone" if table.seats == 2 else seating
    return translator.say(f"equipment.{seating}", players=table.seats, teams=table.teams)


def deck(translator: Vocabulary) -> list[str]:
    """The ranks that most suits have, and then the cards beyond and short of those."""
    table = translator.model.table
    cards = set(members(table.deck & ~table.joker_cards))
    suits = sorted({suit_of(card) for card in cards}, reverse=True)
    ranks = [
        r for r in range(len(RANKS)) if 2 * sum(card_of(s, r) in cards for s in suits) > len(suits)
    ]
    full = {card_of(suit, rank) for suit in suits for rank in ranks}
    if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
        span = translator.say(
            "equipment.ranks", low=translator.rank(ranks[0]), high=translator.rank(ranks[-1])
        )
    else:
        span = translator.listed([translator.rank(rank) for rank in ranks])
    named = translator.listed([translator.named(SUITS[suit], SUIT) for suit in suits])
    text = translator.say("equipment.deck", cards=table.deck.bit_count(), ranks=span, suits=named)
    for phrase, odd in (("without", full - cards), ("with", cards - full)):
        if odd:
            listed = translator.cards([CARDS[card] for card in sorted(odd)])
            text = translator.say(f"equipment.{phrase}", deck=text, cards=listed)
    if not table.jokers:
        return [text]
    jokers = translator.listed([translator.cards([CARDS[it.card]]) for it in table.jokers])
    return [translator.say("equipment.jokers", deck=text, jokers=jokers)]

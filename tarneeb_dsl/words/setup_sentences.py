"""Sentences for what is fixed before play: the table, the deck, the hands and the options."""

from __future__ import annotations

from tarneeb_dsl.model.cards import CARDS, SUITS, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import SUIT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.translator import Voice


def told(part: p.Part, phraser: Phraser) -> list[str]:
    """Nothing, if the part is of another kind."""
    voice = phraser.voice
    if isinstance(part, p.Option):
        return [setting(part, voice)]
    if part.kind == "value":
        return [voice.say("equipment.value", name=voice.term(part))]
    if part.kind == "hands":
        size = voice.book.hand_size
        if isinstance(size, e.Constant):
            return [voice.say("equipment.hands", cards=size.value)]
        return [phraser.frame("hand_size", a=phraser.noun(size).bare).text]
    return [players(voice)] if part.kind == "table" else deck(voice) if part.kind == "deck" else []


def setting(option: p.Option, voice: Voice) -> str:
    value = voice.value(voice.book.table.to_plain(option.value, option.type), option.type)
    return voice.say("equipment.option", name=voice.term(option), value=value)


def players(voice: Voice) -> str:
    table = voice.book.table
    phrase = "equipment.alone" if table.teams == table.seats else "equipment.partners"
    return voice.say(phrase, players=table.seats, teams=table.teams)


def deck(voice: Voice) -> list[str]:
    """The ranks that most suits have, and then the cards beyond and short of those."""
    cards = set(members(voice.book.table.deck))
    suits = sorted({card // 16 for card in cards}, reverse=True)
    ranks = [r for r in range(16) if 2 * sum(16 * s + r in cards for s in suits) > len(suits)]
    full = {16 * suit + rank for suit in suits for rank in ranks}
    if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
        span = voice.say("equipment.ranks", low=voice.rank(ranks[0]), high=voice.rank(ranks[-1]))
    else:
        span = voice.listed([voice.rank(rank) for rank in ranks])
    named = voice.listed([voice.named(SUITS[suit], SUIT) for suit in suits])
    text = voice.say("equipment.deck", cards=len(cards), ranks=span, suits=named)
    for phrase, odd in (("without", full - cards), ("with", cards - full)):
        if odd:
            listed = voice.cards([CARDS[card] for card in sorted(odd)])
            text = voice.say(f"equipment.{phrase}", deck=text, cards=listed)
    return [text]

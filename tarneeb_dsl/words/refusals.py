"""The reason for an illegal move, in the words of the rule."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import CARD
from tarneeb_dsl.words.translator import Voice, capitalised

_MOST_LISTED = 15


@frozen
class Refusal:
    reason: Literal[
        "over", "unreadable", "no_such_arguments", "not_now", "not_offered", "forbidden"
    ]
    text: str
    legal: tuple[str, ...] = ()
    move: p.Move | None = None
    rules: tuple[p.Rule, ...] = ()


def explain(refusal: Refusal, voice: Voice) -> str:
    """For someone who has the rules file: it names the rule, and lists the legal moves."""
    move = voice.grammar.isolated(refusal.text)
    if refusal.rules:
        return " ".join(
            voice.say("refusal.forbidden", move=move, rule=rule.name, words=voice.describe(rule))
            for rule in refusal.rules
        )
    said = plainly(refusal, voice)
    if refusal.move and refusal.reason == "not_offered":
        domains = (f"{it.name} in {it.domain.span.text}" for it in refusal.move.arguments)
        source = f"{refusal.move.name}({', '.join(domains)})"
        said = voice.say("refusal.by_the_move", move=move, source=source, words=said)
    shown = [*refusal.legal[:_MOST_LISTED], *["…"] * (len(refusal.legal) > _MOST_LISTED)]
    listed = voice.grammar.isolated(", ".join(shown))
    return f"{said} {voice.say('refusal.legal', moves=listed)}" if shown else said


def plainly(refusal: Refusal, voice: Voice) -> str:
    """For a player at the table: only the reason."""
    if refusal.rules:
        return " ".join(dict.fromkeys(map(voice.describe, refusal.rules)))
    typed = voice.grammar.isolated(refusal.text)
    if refusal.move and refusal.reason == "no_such_arguments":
        name = voice.grammar.isolated(refusal.move.name)
        wanted = [choices(argument, voice) for argument in refusal.move.arguments]
        if not wanted:
            return voice.say("refusal.takes_nothing", move=typed, name=name)
        joined = voice.say("refusal.then").join(wanted)
        return voice.say("refusal.takes", move=typed, name=name, arguments=joined)
    if refusal.move and refusal.reason == "not_offered" and _takes_a_held_card(refusal.move):
        card = voice.value(refusal.text.split()[-1], CARD)
        return capitalised(voice.say("refusal.not_held", card=card))
    return voice.say(f"refusal.{refusal.reason}", move=typed)


def choices(argument: p.Argument, voice: Voice) -> str:
    """All that an argument can ever be."""
    values, type = argument.values, argument.type
    if type.base == "card":
        return voice.say("refusal.a_card")
    if type.base == "int" and len(values) > 3:
        steps = {b - a for a, b in pairwise(values)}
        if len(steps) == 1:
            step = steps.pop()
            phrase = "refusal.a_number" if step == 1 else "refusal.a_stepped_number"
            return voice.say(phrase, low=values[0], high=values[-1], step=step)
    plain = voice.book.table.to_plain
    return voice.listed([voice.value(plain(value, type), type) for value in values], "or")


def _takes_a_held_card(move: p.Move) -> bool:
    match [argument.domain for argument in move.arguments]:
        case [e.StateValue(name="hand", index=e.Variable(name="player"))]:
            return True
    return False

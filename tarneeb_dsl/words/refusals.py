"""The reason for an illegal move, in the words of the rule."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal

from attrs import frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import CARD
from tarneeb_dsl.words.translator import Translator, capitalised

_MOST_LISTED = 15


@frozen
class Refusal:
    """Why a move is not legal."""

    reason: Literal[
        "over", "unreadable", "no_such_arguments", "not_now", "not_offered", "forbidden"
    ]
    text: str
    legal: tuple[str, ...] = ()
    move: p.Move | None = None
    rules: tuple[p.Rule, ...] = ()


def explain(refusal: Refusal, translator: Translator) -> str:
    """For someone who has the rules file: it names the rule, and lists the legal moves."""
    move = translator.grammar.isolated(refusal.text)
    if refusal.rules:
        return " ".join(
            translator.say(
                "refusal.forbidden", move=move, rule=rule.name, words=translator.describe(rule)
            )
            for rule in refusal.rules
        )
    said = plainly(refusal, translator)
    if refusal.move and refusal.reason == "not_offered":
        domains = (f"{it.name} in {it.domain.span.text}" for it in refusal.move.arguments)
        source = f"{refusal.move.name}({', '.join(domains)})"
        said = translator.say("refusal.by_the_move", move=move, source=source, words=said)
    shown = list(refusal.legal[:_MOST_LISTED])
    if len(refusal.legal) > _MOST_LISTED:
        shown.append("…")
    listed = translator.grammar.isolated(", ".join(shown))
    return f"{said} {translator.say('refusal.legal', moves=listed)}" if shown else said


def plainly(refusal: Refusal, translator: Translator) -> str:
    """For a player at the table: only the reason."""
    if refusal.rules:
        return " ".join(dict.fromkeys(map(translator.describe, refusal.rules)))
    typed = translator.grammar.isolated(refusal.text)
    if refusal.move and refusal.reason == "no_such_arguments":
        name = translator.grammar.isolated(refusal.move.name)
        wanted = [choices(argument, translator) for argument in refusal.move.arguments]
        if not wanted:
            return translator.say("refusal.takes_nothing", move=typed, name=name)
        joined = translator.say("refusal.then").join(wanted)
        return translator.say("refusal.takes", move=typed, name=name, arguments=joined)
    if refusal.move and refusal.reason == "not_offered" and _takes_a_held_card(refusal.move):
        card = translator.value(refusal.text.split()[-1], CARD)
        return capitalised(translator.say("refusal.not_held", card=card))
    return translator.say(f"refusal.{refusal.reason}", move=typed)


def choices(argument: p.Argument, translator: Translator) -> str:
    """All that an argument can ever be."""
    values, type = argument.values, argument.type
    if type.base == "card":
        return translator.say("refusal.a_card")
    if type.base == "int" and len(values) > 3:
        steps = {b - a for a, b in pairwise(values)}
        if len(steps) == 1:
            step = steps.pop()
            phrase = "refusal.a_number" if step == 1 else "refusal.a_stepped_number"
            return translator.say(phrase, low=values[0], high=values[-1], step=step)
    plain = translator.model.table.to_plain
    return translator.listed([translator.value(plain(value, type), type) for value in values], "or")


def _takes_a_held_card(move: p.Move) -> bool:
    match [argument.domain for argument in move.arguments]:
        case [e.StateValue(name="hand", index=e.Variable(name="player"))]:
            return True
    return False

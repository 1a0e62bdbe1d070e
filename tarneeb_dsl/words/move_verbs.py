"""The verb for a move that has no phrase: "concede", "swap a card", or else "say “Gahwa”"."""

from __future__ import annotations

from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.pieces import Said, Speaker


def from_name(speaker: Speaker, move: p.Move, argument: Said | None) -> Said:
    """The name serves as the verb only if the language knows it for one."""
    translator, frame = speaker.translator, speaker.frame
    label, recast = translator.name_in_a_sentence(move), translator.grammar.recast
    if not any(it.type.base == "card" for it in move.arguments[:1]):
        if argument:
            verb = recast("verbs.with_a_value", label)
            return (
                Said(f"{verb} {argument}") if verb else frame("choose_with", move=label, a=argument)
            )
        verb = recast("verbs.alone", label)
        return Said(verb) if verb else frame("choose", move=label)
    card = argument or frame("a_of_kind", a=translator.noun("card").forms[0])
    verb = recast("verbs.with_a_card", label)
    return Said(f"{verb} {card}") if verb else frame("choose_card", move=label, a=card)

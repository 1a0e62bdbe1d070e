"""Says what some rules change in their standard game, in the handbook's sentences."""

from __future__ import annotations

from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.syntax.tree import File
from tarneeb_dsl.model.rules.parts import Part
from tarneeb_dsl.words.translator import Translator

_KINDS_THAT_ARE_RULES = ("rule", "move", "phase", "effect", "define", "case", "score", "adjust")


def standard_game(family: Family) -> File | None:
    """The first ruleset of a family, which extends only modules."""
    return next((file for file in family.files if not file.is_module), None)


def sentence_of(part: Part, translator: Translator) -> str:
    """What the part says in the translator's language, if it is a rule that players know."""
    if part.kind in ("table", "deck", "hands"):
        return translator.describe(part)
    return translator.words(part) if part.kind in _KINDS_THAT_ARE_RULES else ""


def changes_in(family: Family, translator: Translator) -> tuple[str, ...]:
    """The sentence of each rule that a variant adds or replaces."""
    game = standard_game(family)
    assert game, "rules that can be played have a ruleset"
    standard = {"", *(file.name.text for file in (game, *family.ancestors[game]))}
    new = (part for part in translator.model.parts if part.origin not in standard)
    return tuple(dict.fromkeys(filter(None, (sentence_of(it, translator) for it in new))))

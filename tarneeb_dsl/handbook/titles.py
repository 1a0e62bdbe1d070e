"""The title of a handbook, in words even if a file has none."""

from __future__ import annotations

import re

from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.translator import Translator, capitalised


def book_title(translator: Translator) -> str:
    """The files' own titles, or else the game that they vary and then their names."""
    model = translator.model
    rulesets = [it for it in model.files if it.kind == "ruleset"]
    titled = [it for it in rulesets if translator.words(it, "title") or it is model.standard_game]
    untitled = [it for it in rulesets if it.name in model.names and it not in titled]
    if not untitled and all(translator.any_words(it, "title") for it in titled):
        return translator.title()
    ancestors = {name for it in titled for name in model.lineage[it.name] - {it.name}}
    games = (_game_name(it, translator) for it in titled if it.name not in ancestors)
    game = " + ".join(games)
    if not untitled:
        return game
    names = [_name_in_words(it, translator) for it in untitled]
    variants = translator.listed(names) if all(names) else translator.say("handbook.house_rules")
    return translator.say("handbook.labelled", label=game, text=variants)


def _game_name(file: p.Part, translator: Translator) -> str:
    name = translator.any_words(file, "title") or capitalised(_name_in_words(file, translator))
    return name or translator.say("handbook.untitled")


def _name_in_words(file: p.Part, translator: Translator) -> str:
    """Nothing, if the name is in Latin letters and the language is not."""
    is_foreign = file.name.isascii() and translator.grammar.has_frame("numbered_other")
    return "" if is_foreign else re.sub("[-_]+", " ", file.name).strip()

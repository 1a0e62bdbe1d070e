"""Loads the rules of a table of friends, and sums them up for its guests."""

from __future__ import annotations

from functools import lru_cache

from tarneeb_dsl.app.friends.protocol import RulesSummary
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.compiler.lower.move_cost import require_affordable_from_a_stranger
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.document import Items, Section
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.variants import Variation
from tarneeb_dsl.store import MemoryStore
from tarneeb_dsl.words.language import language_codes
from tarneeb_dsl.words.translator import Translator


def load_table_rules(rules: RulesChoice) -> CompiledRuleset:
    """The compiled rules. No name in them reaches a file, but for the shipped ones."""
    return rules.load(MemoryStore())


def summaries_of(rules: RulesChoice) -> dict[str, RulesSummary]:
    """The summary in each language. Raises `RulesError` for rules that a server will not host."""
    return dict(_summaries(load_table_rules(rules)))


@lru_cache(maxsize=64)
def _summaries(ruleset: CompiledRuleset) -> dict[str, RulesSummary]:
    """Many tables play the same rules, and their summaries cost as much as a hundred moves."""
    require_affordable_from_a_stranger(ruleset.model)
    return {language: _summary(ruleset, language) for language in language_codes()}


def _summary(ruleset: CompiledRuleset, language: str) -> RulesSummary:
    model, table = ruleset.model, ruleset.table
    translator = Translator(model, language)
    box = _differences(ruleset, translator)
    lists = [it for it in box.blocks if isinstance(it, Items)] if box else []
    first_root = next(file for file in model.files if file.name in model.names)
    return RulesSummary(
        title=translator.title(),
        summary="" if box else translator.words(first_root, "summary"),
        teams=tuple(table.team_of(seat) for seat in range(table.seats)),
        heading=box.title if box else "",
        differences=tuple(item for it in lists for item in it.items),
    )


def _differences(ruleset: CompiledRuleset, translator: Translator) -> Section | None:
    """The box that opens the handbook, without the numbers of its clauses."""
    variation = Variation(ruleset)
    return variation.box(Outline(ruleset, translator, variation.is_new), translator)

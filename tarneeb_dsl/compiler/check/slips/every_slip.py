"""Runs every check for slips on rules that have loaded."""

from __future__ import annotations

from collections.abc import Collection

from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.slips.deck_cards import idle_deck_cards
from tarneeb_dsl.compiler.check.slips.false_conditions import false_conditions
from tarneeb_dsl.compiler.check.slips.overlapping_cases import overlapping_cases
from tarneeb_dsl.compiler.check.slips.unread_words import rival_rewordings, unknown_languages
from tarneeb_dsl.compiler.check.slips.unset_state import unset_state
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules.rule_model import RuleModel


@with_deep_recursion
def slips_in(
    model: RuleModel, definitions: Definitions, languages: Collection[str]
) -> list[Diagnostic]:
    """The warnings. Conditions are examined only in the files that were asked for by name."""
    own = [part for part in model.parts if part.origin in model.names]
    found = [*unknown_languages(model, languages), *rival_rewordings(definitions.names.merged)]
    if not definitions.is_module:
        found += [
            *idle_deck_cards(definitions),
            *unset_state(model, own),
            *false_conditions(model, own),
            *overlapping_cases(model, model.names),
        ]
    return found

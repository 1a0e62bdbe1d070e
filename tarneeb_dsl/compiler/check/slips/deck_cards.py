"""Warns of a `deck` line that adds a card which it has, or takes out one which it lacks."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from tarneeb_dsl.compiler.check import table_and_deck
from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.model.cards import cards_in
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD_SET


def idle_deck_cards(definitions: Definitions) -> Iterator[Diagnostic]:
    """A warning for each `with` or `without` that lists a card to no effect."""
    expressions = definitions.expressions
    for entry in definitions.names.all("deck"):
        line = entry.declared_as(tree.Deck)
        for clause in line.clauses_of("extra", "without"):
            assert clause.value
            listed = expressions.typed(clause.value, CARD_SET, Scope())
            others = tuple(it for it in line.clauses if it is not clause)
            otherwise = table_and_deck.deck(evolve(line, clauses=others), expressions)
            cards = definitions.constant(listed) or 0
            idle = cards_in(cards & otherwise if clause.keyword == "extra" else cards & ~otherwise)
            if not idle or not isinstance(listed, e.SetOf):
                continue
            subject = f"{' '.join(idle)} {'is' if len(idle) == 1 else 'are'}"
            if clause.keyword == "extra":
                problem = f"{subject} in the deck already"
                hint = "A deck holds each card once, so this adds nothing."
            else:
                problem, hint = f"{subject} not in the deck", "This takes nothing out."
            yield Diagnostic(problem, listed.span, hint, severity="warning")

"""How a rule that binds only `if able` stands to the earlier rules on its move."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, CARD_SET
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import is_implied, opened
from tarneeb_dsl.words.pieces import is_variable, mentions, unwrapped
from tarneeb_dsl.words.rewriting import shape


def unable_to_obey_the_earlier(
    rule: p.Rule, when: list[e.Expression], phraser: Phraser
) -> e.Expression | None:
    """A rule that asks for a suit, after one that asks for another, binds only those without it."""
    model = phraser.translator.model
    others = [it for it in model.rules if it.name != rule.name and set(it.moves) & set(rule.moves)]
    if len(others) != 1 or len(rule.moves) != 1 or others[0].name not in rule.after:
        return None
    earlier, arguments = others[0], model.moves[rule.moves[0]].arguments
    if not (rule.if_able and earlier.if_able and len(arguments) == 1):
        return None
    first, second = (_suit_demanded(it, arguments[0].name, phraser) for it in (earlier, rule))
    known = [opened(it, model.defines) for it in when]
    needs = phraser.simplifier.tests(earlier.when)
    if not (first and second and all(is_implied(it, known, model.defines) for it in needs)):
        return None
    cards = e.Apply(CARD_SET, rule.span, "of suit", (arguments[0].domain, first))
    return e.Apply(BOOL, rule.span, "is empty", (cards,))


def asks_for_the_same_suit(rule: p.Rule, earlier: p.Rule, phraser: Phraser) -> bool:
    """Whether a rule asks for the suit that an earlier one does, so that they cannot conflict."""
    arguments = phraser.translator.model.moves[rule.moves[0]].arguments
    wanted = _suit_demanded(earlier, arguments[0].name, phraser) if arguments else None
    demands = (evolve(rule, value=it) for it in operands_of(unwrapped(rule.value), "and"))
    suits = (_suit_demanded(it, arguments[0].name, phraser) for it in demands)
    return wanted is not None and shape(wanted) in map(shape, filter(None, suits))


def _suit_demanded(rule: p.Rule, card: str, phraser: Phraser) -> e.Expression | None:
    match unwrapped(rule.value):
        case e.Apply(name="==", operands=(own, suit)) if not mentions(suit, card):
            own = opened(own, phraser.translator.model.defines)
            if isinstance(own, e.Apply) and own.name == "suit":
                return suit if is_variable(own.operands[0], card) else None
    return None

"""Finds the cards for which play can ever ask the value of a define."""

from __future__ import annotations

from functools import reduce
from operator import or_

from tarneeb_dsl.model.cards import mask_of, members, rank_of, suit_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import CARD_SET
from tarneeb_dsl.words.pieces import is_variable, unwrapped
from tarneeb_dsl.words.simplification import with_cases
from tarneeb_dsl.words.subjects import parts_in_force


def cards_asked_about(define: p.Define, model: RuleModel) -> int:
    """A mask that holds every such card, and is the whole deck if no less can be shown."""
    mask = 0
    for whole in (it for part in parts_in_force(model) for it in expressions_of(part)):
        gathers = [it for it in whole.walk() if isinstance(it, e.Gather)]
        for use in whole.walk():
            if isinstance(use, e.Call) and use.name == define.name:
                domains = [it.domain for it in gathers if is_variable(use.operands[0], it.variable)]
                mask |= reduce(or_, (_at_most(it, model) for it in domains or use.operands))
    return mask & model.table.deck or model.table.deck


def _at_most(cards: e.Expression, model: RuleModel) -> int:
    """A mask of all that a card, or a set of cards, may be."""
    match cards := unwrapped(cards):
        case e.Constant() if cards.type.base == "card" and cards.value >= 0:
            return cards.value if cards.type == CARD_SET else 1 << cards.value
        case e.SetOf():
            return reduce(or_, (_at_most(it, model) for it in cards.items), 0)
        case e.Apply(name="common", operands=(one, other)):
            return _at_most(one, model) & _at_most(other, model)
        case e.Apply(name="of rank", operands=(among, e.Constant(value=rank))):
            return mask_of(it for it in members(_at_most(among, model)) if rank_of(it) == rank)
        case e.Apply(name="of suit", operands=(among, e.Constant(value=suit))):
            return mask_of(it for it in members(_at_most(among, model)) if suit_of(it) == suit)
        case e.Apply(name="union" | "if"):
            return _at_most(cards.operands[-2], model) | _at_most(cards.operands[-1], model)
        case e.Gather(how="set", values=()):
            return _at_most(cards.domain, model)
        case e.Call(operands=()):
            return _at_most(with_cases(model.defines[cards.name]), model)
    return model.table.deck

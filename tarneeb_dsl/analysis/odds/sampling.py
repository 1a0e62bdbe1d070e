"""Tries a condition on many fresh deals: on a fast engine if there is one, with the same result."""

from __future__ import annotations

from array import array

from tarneeb_dsl.analysis.odds.fresh_deal import PLAYER, FreshDeal
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import members

_WORTH_COMPILING = 2_000
_DEALS_A_CALL = 10_000
"""Python hears Ctrl-C only between calls."""


def sample(
    ruleset: CompiledRuleset, given: Function, condition: Function, deals: int, seed: int
) -> list[int]:
    """How often the condition was false and how often true, of the deals where the given held."""
    if deals > _WORTH_COMPILING:
        try:
            return _in_kernel(ruleset, given, condition, deals, seed)
        except NoFastEngine:
            pass
    applies, holds = map(ruleset.interpreter.function, (given, condition))
    deal, deck, found = FreshDeal(ruleset), members(ruleset.table.deck), [0, 0]
    for number in range(deals):
        state = deal.lay_out(chance.Chance(seed, chance.DEAL, number).shuffled(deck))
        if applies(state, PLAYER):
            found[holds(state, PLAYER)] += 1
    return found


def _in_kernel(
    ruleset: CompiledRuleset, given: Function, condition: Function, deals: int, seed: int
) -> list[int]:
    kernel = load_kernel("analysis/odds/sampling.c", ruleset.machine, functions=[given, condition])
    state = StateCodec(ruleset.model, ruleset.machine).pack(FreshDeal(ruleset).state)
    found = array("q", [0, 0])
    for first in range(0, deals, _DEALS_A_CALL):
        count = min(_DEALS_A_CALL, deals - first)
        kernel.call("sample_deals", state, seed, first, count, PLAYER, found)
        if fault := kernel.fault_in(state):
            raise fault
    return found.tolist()

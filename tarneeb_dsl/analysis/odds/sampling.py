"""Tries a condition on many fresh deals: in C if there is a compiler, with the same result."""

from __future__ import annotations

from tarneeb_dsl.analysis.odds.fresh_deal import PLAYER, FreshDeal
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.engines.c.library import NoCompiler, build
from tarneeb_dsl.engines.c.program import Program
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import EVERY_CARD, members

_DECLARATION = "void sample_deals(State *, uint64_t, Value, Value, Value *);"
_WORTH_COMPILING = 2_000
_DEALS_A_CALL = 10_000
"""Python hears Ctrl-C only between calls."""


def sample(
    ruleset: CompiledRuleset, given: Function, condition: Function, deals: int, seed: int
) -> list[int]:
    """How often the condition was false and how often true, of the deals where the given held."""
    if deals > _WORTH_COMPILING:
        try:
            return _in_c(ruleset, given, condition, deals, seed)
        except NoCompiler:
            pass
    applies, holds = map(ruleset.interpreter.function, (given, condition))
    deal, deck, found = FreshDeal(ruleset), members(ruleset.table.deck), [0, 0]
    for number in range(deals):
        state = deal.lay_out(chance.Chance(seed, chance.DEAL, number).shuffled(deck))
        if applies(state, PLAYER):
            found[holds(state, PLAYER)] += 1
    return found


def _in_c(
    ruleset: CompiledRuleset, given: Function, condition: Function, deals: int, seed: int
) -> list[int]:
    program = Program(ruleset.machine)
    text = program.render(
        "analysis/odds/templates/sampling.c.j2", given=given, condition=condition, player=PLAYER
    )
    library = build(text, program.cdef + _DECLARATION)
    state, found = library.ffi.new("State *"), library.ffi.new("Value[2]")
    library.fill(state, FreshDeal(ruleset).state)
    for first in range(0, deals, _DEALS_A_CALL):
        count = min(_DEALS_A_CALL, deals - first)
        library.lib.sample_deals(state, seed & EVERY_CARD, first, count, found)
        if state.fault:
            raise program.fault(state.fault, state.blame)
    return list(found)

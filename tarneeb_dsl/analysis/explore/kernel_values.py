"""What match_search.c needs to know of a ruleset, as the constants and tables that it declares."""

from __future__ import annotations

from tarneeb_dsl.analysis.explore.condition_distance import MISSING_MEMBER, STUBBORN
from tarneeb_dsl.analysis.explore.step_costs import Weights
from tarneeb_dsl.analysis.explore.tracing import steps_in_a_move
from tarneeb_dsl.compiler.machine.layout import Region
from tarneeb_dsl.compiler.machine.program import LANE
from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.through_defines import state_read

MOST_MOVES = 600
"""A deal is given up after this many."""
LONG_MATCH = 64
"""Play in bulk leaves a match after this many deals."""
LIST_SIZE, SEEN_WORDS = 2_048, 1 << 14

_STEPS_IN_A_UNIT = 7
"""Compiled rules take about this many steps in the time of one node of a distance."""
_MOST_WATCHED = 200
_HOLDS_CARDS, _DECIDES_WINNERS = 1, 2
_FIRST_IN_A_START = ("deal_number", "dealer", "hand_size", "score")


def start_regions(ruleset: CompiledRuleset) -> list[Region]:
    """What one deal hands on to the next, in the order of kept_deals.h."""
    named = ruleset.machine.layout.named
    lasting = (name for name, state in ruleset.model.state.items() if state.lasting)
    return [named[name] for name in dict.fromkeys([*_FIRST_IN_A_START, *lasting])]


def kernel_values(ruleset: CompiledRuleset) -> Values:
    """The kernel's own values, beside those that every kernel is given."""
    model, machine = ruleset.model, ruleset.machine
    deciding = state_read(model.defines, [model.winners])

    def kinds(regions: list[Region]) -> list[int]:
        return [kind(region.name) for region in regions for _ in region.slots]

    def kind(name: str) -> int:
        own = model.state[name].type
        bits = _HOLDS_CARDS if own.base == "card" and own.many else 0
        return bits | (_DECIDES_WINNERS if name in deciding else 0)

    starts = start_regions(ruleset)
    watched = [it for it in machine.layout.regions if it.role == "state" and not it.lasting]
    watched_slots = [slot for region in watched for slot in region.slots][:_MOST_WATCHED]
    move_of_lane = {number // LANE: action.move for number, action in machine.actions.items()}
    moves = [move_of_lane.get(lane) for lane in range(max(move_of_lane, default=0) + 1)]
    weights = Weights()
    return {
        "STUBBORN": STUBBORN,
        "MISSING_MEMBER": MISSING_MEMBER,
        "MOST_MOVES": MOST_MOVES,
        "LONG_MATCH": LONG_MATCH,
        "LIST_SIZE": LIST_SIZE,
        "SEEN_WORDS": SEEN_WORDS,
        "MOVE_WORK": int(steps_in_a_move(ruleset) / _STEPS_IN_A_UNIT),
        "START_SIZE": sum(region.size for region in starts),
        "START_SLOTS": [slot for region in starts for slot in region.slots],
        "START_KINDS": kinds(starts),
        "WATCHED_COUNT": len(watched_slots),
        "WATCHED": watched_slots,
        "WATCHED_KINDS": kinds(watched),
        "IS_CARD_LANE": [
            move is not None and any(it.type.base == "card" for it in machine.moves[move].arguments)
            for move in moves
        ],
        "ADVICE_WORK": [
            0 if move is None else 1 + int(weights.of(machine.advice[move]) / _STEPS_IN_A_UNIT)
            for move in moves
        ],
    }

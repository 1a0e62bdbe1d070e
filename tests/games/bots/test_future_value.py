"""The search counts what a deal leaves for later ones, if the rules say what that is worth."""

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.games.bots.playouts import Walk
from tarneeb_dsl.games.bots.search import SearchBot
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.sampling.view_sampling import present_deal
from tarneeb_dsl.model.chance import Chance
from tests.marks import needs_compiler
from tests.support import rules_from

pytestmark = needs_compiler

SAVINGS = """
ruleset savings
table 2 seats, each alone
deck K..A
hands of 1
option deals = 3
match state saved[team]: int
state spent[team]: int
each deal: choosing
move spend
  spent[team(player)] = 1
move save
  saved[team(player)] += 1
phase choosing
  deal 1 each
  ask dealer to spend or save
score spending to each t in teams
  case spent: spent[t]
define winners: seats = if deal_number >= deals then best(s in seats by score[s]) else {}
"""
WORTH_TWO_POINTS = "define future_value(t: team): int = 200 * saved[t]"
SUITED_HANDS = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]


def best_move(rules, engine="reference"):
    game = rules.new_game(seed=1, engine=engine)
    best = SearchBot(Chance(1), 40).best_moves(game.view(game.turn), game.legal_moves(), 1)[0]
    return best.move, best.expected_points


@pytest.mark.parametrize("engine", ["reference", "wasm"])
def test_it_gives_up_a_point_for_two_later_and_tells_only_the_points_of_this_deal(engine):
    assert best_move(rules_from(SAVINGS + WORTH_TWO_POINTS), engine) == ("save", 0)


@pytest.mark.parametrize(
    "define",
    [
        "define future_value(t: team): int = 50 * saved[t]",
        "define future_value(s: seat): int = 200 * saved[team(s)]",
        "define future_value: bool = true",
    ],
)
def test_it_takes_the_point_if_saving_is_worth_less_or_the_define_is_of_another_shape(define):
    assert best_move(rules_from(SAVINGS + define), "wasm") == ("spend", 1)


def test_nothing_is_left_for_later_once_the_match_is_over():
    dear = "define future_value(t: team): int = 100000 * saved[t]"
    assert best_move(rules_from(SAVINGS + dear, deals=1), "wasm") == ("spend", 1)


def test_a_bag_at_spades_costs_a_tenth_of_the_penalty_for_ten():
    """Seat 0 holds every spade, so its team takes 13 tricks for a contract of 8."""
    game = load("spades").new_game(seed=1, dealer=3, deals=[{"hands": SUITED_HANDS}], engine="wasm")
    for move in ("bid 7", "bid 1", "bid 1", "bid 1"):
        game.apply(move)
    view, chance = snapshot_of(game.view(0)), Chance(1)
    worlds = Walk(view, present_deal(view).draw(chance, 100)).worlds(3, chance)
    assert worlds.play_out([view.ruleset.moves.actions["play AS"]], chance).later == [-50] * 3

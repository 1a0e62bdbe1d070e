import random

import pytest

from tarneeb_dsl import limits, load
from tarneeb_dsl.compiler.lower.move_cost import move_cost
from tarneeb_dsl.games.bots.registry import play_deal, play_move, seat_bots
from tarneeb_dsl.games.events import Ended, Scored
from tarneeb_dsl.games.internals import compiled_ruleset, match_of
from tarneeb_dsl.model.cards import members
from tests.games.positions import positions
from tests.marks import quick_for
from tests.support import GAMES, rules_from


def finished(rules, seed):
    game, bots = rules.new_game(seed=seed), seat_bots("basic", rules.seats, seed)
    while not game.is_over and game.deal_number <= 200:
        play_deal(game, bots)
    return game


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_basic_bots_finish_the_match(name):
    assert finished(load(name), seed=1).winners


def test_rules_without_advice_still_run():
    rules = rules_from("""
        ruleset whist extends tricks
        table 4 seats, partners opposite
        deck 2..A
        hands of 13
        each deal: deal 13 each, playing
        score taken to each t in teams
          case each_trick: tricks_of(t)
        define winners = {t in teams where score[t] >= 20}
    """)
    game = finished(rules, seed=1)
    assert sum(game.scores[:2]) == 13 * game.deal_number


@pytest.mark.long
def test_basic_bids_soundly_at_tarneeb():
    events = [it for seed in range(300) for it in finished(load("tarneeb"), seed)._match.events()]
    void = [event.void for event in events if isinstance(event, Ended)]
    bids = [it.points for it in events if isinstance(it, Scored) and it.score == "bidders_points"]
    made, passed_out = sum(points > 0 for points in bids) / len(bids), sum(void) / len(void)
    print(f"{len(void)} deals: {made:.1%} of contracts made, {passed_out:.1%} passed out")
    assert 0.65 <= made <= 0.85
    assert passed_out < 0.10


@pytest.mark.long
@pytest.mark.parametrize(("name", "share"), [("tarneeb", 0.90), ("hokm", 0.75)])
def test_basic_beats_a_bot_that_bids_alike_and_plays_random_cards(name, share):
    matches, won = 300, 0
    for seed in range(matches):
        game, bots = load(name).new_game(seed=seed), seat_bots("basic", 4, seed)
        chooser = random.Random(seed)
        while not game.is_over:
            moves = game.legal_moves()
            if game.turn % 2 != seed % 2 and moves[0].startswith("play"):
                game.apply(chooser.choice(moves))
            else:
                play_move(game, bots[game.turn])
        won += seed % 2 in game.winners
    print(f"{name}: {won / matches:.1%} of {matches} matches won")
    assert won / matches >= share


@pytest.mark.parametrize("name", quick_for("spades"))
def test_weighing_the_moves_together_gives_each_its_own_worth(name):
    rules = load(name)
    engine = compiled_ruleset(rules).interpreter
    for game in positions(rules, 1, every=4):
        match = match_of(game)
        state, actions = engine.padded(match.state), members(match.legal)
        assert engine.worths(state, actions) == [engine.worth(state, it) for it in actions]


@pytest.mark.long
@pytest.mark.parametrize("name", [*GAMES, "spades_jokers", "shelem_jokers", "jack_of_diamonds"])
def test_the_advice_is_cheap_enough_for_the_sample_deals_of_a_handbook(name):
    assert move_cost(compiled_ruleset(load(name)).model).steps <= limits.HANDBOOK_MOVE_STEPS

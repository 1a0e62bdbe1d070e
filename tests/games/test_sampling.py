import pickle
import random
from collections import Counter

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.games.score_direction import lower_is_better, weights
from tests.games.positions import SEALED, positions, with_cards_exchanged
from tests.marks import quick_for
from tests.support import GAMES, play_randomly, rules_from


def assert_samples_agree(rules, seed, every):
    for number, game in enumerate(positions(rules, seed, deals=2, every=every)):
        view = game.view(number % rules.seats)
        world = view.sample(number)
        assert world.view(view.seat).key == view.key
        assert rules.replay(world.record()).view(view.seat) == view


@pytest.mark.parametrize("name", ["hokm_2p", "hearts", "euchre", "shelem", "baloot", "trix"])
def test_a_sample_replays_legally_and_gives_the_same_view(name):
    assert_samples_agree(load(name), 1, every=17)


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_a_sample_is_found_all_through_every_game(name):
    for seed in range(3):
        assert_samples_agree(load(name), seed, every=3)


@pytest.mark.parametrize("seed", range(4))
def test_claims_secret_numbers_and_figures_of_hidden_cards_are_met(seed):
    assert_samples_agree(rules_from(SEALED), seed, every=2)


def tarneeb_with_a_void():
    """Seat 1 has shown that it has no spade, and seats 2 and 3 hold seven between them."""
    hands = [
        "AS KS QS JS 2H 3H 4H 2D 3D 4D 2C 3C 4C",
        "5H 6H 7H 8H 9H 5D 6D 7D 8D 5C 6C 7C 8C",
        "2S 3S 4S 5S 6S TH JH QH 9D TD JD 9C TC",
        "7S 8S 9S TS KH AH QD KD AD JC QC KC AC",
    ]
    game = load("tarneeb").new_game(seed=1, dealer=3, deals=[{"hands": [h.split() for h in hands]}])
    for move in [
        "bid 7",
        "pass",
        "pass",
        "pass",
        "trump NT",
        "play AS",
        "play 5H",
        "play 2S",
        "play 7S",
    ]:
        game.apply(move)
    return game


def test_cards_lie_as_often_as_counting_says():
    view, holders = tarneeb_with_a_void().view(0), Counter()
    for seed in range(400):
        world = view.sample(seed)
        for seat in (1, 2, 3):
            holders.update((seat, card.suit == "S") for card in world.view(seat).hand)
            holders[seat, "AC"] += "AC" in world.view(seat).hand
    assert holders[1, True] == 0
    assert holders[2, True] / 400 == pytest.approx(7 / 2, abs=0.2)
    # Seat 1's twelve cards are among the 29 unseen ones that are not spades.
    assert holders[1, "AC"] / 400 == pytest.approx(12 / 29, abs=0.08)


def test_a_sample_is_found_where_no_blind_shuffle_would_fit():
    suits = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    game = load("tarneeb").new_game(seed=1, dealer=3, deals=[{"hands": suits}])
    for move in [
        "bid 7",
        "pass",
        "pass",
        "pass",
        "trump NT",
        "play AS",
        "play 2H",
        "play 2D",
        "play 2C",
    ]:
        game.apply(move)
    assert sorted(game.view(1).sample(5).view(0).hand) == sorted(suits[0][:-1])


def test_cards_that_were_passed_are_where_they_were_sent():
    game = play_randomly(load("hearts").new_game(seed=2, dealer=3), 12)
    given = {move[-2:] for move in game.record()["deals"][0]["moves"][:3]}
    assert all(given <= {*game.view(0).sample(seed).view(1).hand} for seed in range(10))


@pytest.mark.parametrize("name", quick_for("hokm_2p"))
def test_hidden_cards_change_neither_the_key_nor_the_sample(name):
    rules, chooser, tried = load(name), random.Random(0), 0
    for game in positions(rules, 3, deals=2, every=11):
        seat = game.turn
        if twin := with_cards_exchanged(rules, game, seat, chooser):
            assert twin.view(seat).key == game.view(seat).key
            assert twin.view(seat).sample(4).record() == game.view(seat).sample(4).record()
            tried += 1
    assert tried


def test_keys_differ_whenever_views_do():
    views = [it.view(seat) for it in positions(load("hokm_2p"), 1) for seat in (0, 1)]
    assert len({view.key for view in views}) == len(views)


def test_seeds_repeat_and_differ_and_a_sample_is_a_game_of_its_own():
    game = play_randomly(load("hokm", options={"target": 3}).new_game(seed=5), 60)
    before, view = game.record(), pickle.loads(pickle.dumps(game.view(2)))
    first = view.sample(1).record()
    assert view.sample(2).record()["deals"][-1]["hands"] != first["deals"][-1]["hands"]
    assert first["seed"] == 1 and first["seating"] == game.seating
    assert play_randomly(view.sample(1), 1000).is_over
    assert view.sample(1).record() == first and game.record() == before


def test_a_finished_match_and_starting_scores_are_sampled():
    game = play_randomly(load("hokm").new_game(seed=1, scores=[6, 5, 6, 5]), 1000)
    world = game.view(0).sample(0)
    assert (world.winners, world.scores) == (game.winners, game.scores) and world.is_over


def test_a_seed_is_a_whole_number():
    with pytest.raises(ValueError, match="whole number"):
        tarneeb_with_a_void().view(0).sample("1")


@pytest.mark.parametrize(
    ("name", "wants"),
    [
        ("tarneeb", [1, -1]),
        ("hearts", [-1, 1 / 3, 1 / 3, 1 / 3]),
        ("leekha", [-0.5, 0.5, -0.5, 0.5]),
        ("syrian_41", [0.5, -0.5, 0.5, -0.5]),
        ("trix", [1, -1 / 3, -1 / 3, -1 / 3]),
    ],
)
def test_the_rules_say_which_way_the_score_counts(name, wants):
    ruleset = load(name)._ruleset
    assert weights(ruleset)[0] == pytest.approx(wants)
    assert lower_is_better(ruleset) == (wants[0] < 0)

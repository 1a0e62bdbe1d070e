import random

import pytest

from benchmarks.strength.doubling import double_in_deal
from benchmarks.strength.duplicate import built_in, point_lead
from tarneeb_dsl import load
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.games.bots.search import SearchBot
from tarneeb_dsl.games.sampling.sampler import Sampler
from tarneeb_dsl.model.chance import Chance
from tests.games.positions import (
    SEALED,
    positions,
    with_cards_exchanged,
)
from tests.marks import needs_compiler, quick_for
from tests.support import command, play_randomly, rules_from

pytestmark = needs_compiler


def choice(name, game, seed=0):
    bot = seat_bots(name, len(game.scores), seed)[game.turn]
    return bot.choose(game.view(game.turn), game.legal_moves())


@pytest.mark.parametrize("name", quick_for("tarneeb"))
def test_exchanging_cards_that_it_cannot_see_never_changes_its_move(name):
    rules, chooser, tried = load(name), random.Random(1), 0
    for game in positions(rules, 2, deals=2, every=5):
        if twin := with_cards_exchanged(rules, game, game.turn, chooser):
            assert choice("search:100", twin) == choice("search:100", game) in game.legal_moves()
            tried += 1
    assert tried


def test_a_seed_repeats_a_match_and_the_effort_changes_it():
    def match(bots):
        return command("run", "tarneeb", "--seed", 2, "--bots", bots, "--max-deals", 1, "--verbose")

    assert match("search:60").output == match("search:60").output != match("search:200").output


@pytest.mark.long
def test_a_game_on_the_native_engine_is_sampled_and_searched_alike():
    one, other = (
        play_randomly(load("tarneeb").new_game(seed=1, engine=engine), 70)
        for engine in ("reference", "native")
    )
    assert other.view(1).sample(3).record() == one.view(1).sample(3).record()
    assert choice("search", other) == choice("search", one)


def test_it_bids_the_slam_that_the_advice_misses():
    """Thirteen of a suit take every trick, and 13 bid scores 26 where anything less scores 16."""
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    game = load("tarneeb").new_game(seed=1, dealer=3, deals=[{"hands": hands}])
    assert (choice("basic", game), choice("search", game)) == ("bid 7", "bid 13")


def test_without_a_sample_it_follows_the_advice(monkeypatch):
    monkeypatch.setattr(Sampler, "draw", lambda *_: None)
    for game in positions(load("tarneeb"), 1, every=7):
        assert choice("search", game) == choice("basic", game)


@pytest.mark.parametrize(("best", "stake"), [("score[s]", "stake 4"), ("-score[s]", "stake 0")])
def test_it_plays_for_what_wins_in_a_game_with_no_advice(best, stake):
    game = rules_from(SEALED.replace("by score[s]", f"by {best}")).new_game(seed=1)
    play_deal(game, seat_bots("search", 3, 1))
    assert game.record()["deals"][0]["moves"][3:6] == [stake] * 3


@pytest.mark.parametrize("name", ["search:0", "search:many", "search:", "search:99999999999"])
def test_a_wrong_effort_is_a_wrong_call(name):
    result = command("run", "hokm", "--bots", name)
    assert result.exit_code == 2 and "number of playouts" in result.stderr


@pytest.mark.long
@pytest.mark.parametrize("name", ["tarneeb", "hokm"])
def test_it_beats_basic_over_the_same_deals_from_both_sides(name):
    rules, contestants = load(name), (built_in("search"), built_in("basic"))
    assert sum(point_lead(rules, *contestants, seed) for seed in range(30)) > 0


@pytest.mark.long
def test_a_double_at_baloot_seldom_goes_on_to_stake_the_match():
    doubles = list(
        filter(None, (double_in_deal(load("baloot"), "search", it) for it in range(200)))
    )
    assert len(doubles) >= 3 and 2 * sum("gahwa" in it.raises for it in doubles) < len(doubles)


@pytest.mark.long
@pytest.mark.parametrize("name", ["hearts", "trix", "baloot", "hokm_2p"])
def test_it_outscores_random_players_whichever_way_the_score_counts(name):
    rules, lead = load(name), 0
    for seed in range(12):
        game = rules.new_game(seed=seed)
        play_deal(
            game, seat_bots(",".join(["search", "random"] * (rules.seats // 2)), rules.seats, seed)
        )
        lead += sum(game.scores[::2]) - sum(game.scores[1::2])
    assert lead < 0 if name == "hearts" else lead > 0


def test_equivalent_cards_are_rated_once_and_the_points_are_those_of_the_rules():
    """Thirteen trumps take every trick whichever is led, and that scores 16 against nothing."""
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    game = load("tarneeb").new_game(seed=1, dealer=3, deals=[{"hands": hands}])
    for move in ("bid 7", "pass", "pass", "pass", "trump S"):
        game.apply(move)
    [rated] = SearchBot(Chance(1)).best_moves(game.view(0), game.legal_moves(), 3)
    assert rated.expected_points == 16


@pytest.mark.long
def test_a_seed_gives_the_same_moves_and_points_on_both_fast_engines():
    def ratings(engine):
        game, player = load("tarneeb").new_game(seed=5, engine=engine), SearchBot(Chance(1), 100)
        while game.deal_number == 1:
            rated = player.best_moves(game.view(game.turn), game.legal_moves(), 3)
            game.apply(rated[0].move)
            yield rated

    assert list(ratings("native")) == list(ratings("wasm"))

"""Faults that other card engines shipped, where these games could have them."""

import random

import pytest

from tarneeb_dsl import IllegalMove, load
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.loading import load_ruleset
from tests.rulesets.advised_play import NAMES, new_match, play_deal

RANKS = "23456789TJQKA"
SAME_COLOUR = dict(zip("CDHS", "SHDC", strict=True))


def suit(letter):
    return [rank + letter for rank in RANKS]


def game_of(name, hands, **options):
    return load(name, options=options).new_game(seed=0, dealer=3, deals=[{"hands": hands}])


def after(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def cards_offered(game):
    return {str(move).split()[1] for move in game.legal_moves()}


@pytest.mark.parametrize("name", NAMES)
def test_a_follower_is_offered_the_suit_led_or_else_the_hand(name):
    """The exceptions are the left bower, the first trick of Hearts and a forced leekha."""
    chance, trumps, followed = random.Random(name), set(), set()
    for seed in range(25):
        game, played, trump = load(name).new_game(seed=seed), [], None

        def suit_of(card):
            return trump if trump and card == "J" + SAME_COLOUR[trump] else card[1]  # noqa: B023

        while game.deal_number == 1 and not game.is_over:
            move = chance.choice(game.legal_moves())
            kind, *arguments = str(move).split()
            players = 3 if "alone" in game.record()["deals"][0]["moves"] else 4
            if kind == "play" and (on_table := len(played) % players):
                hand = set(map(str, game.view(game.turn).hand))
                alike = {card for card in hand if suit_of(card) == suit_of(played[-on_table])}
                if name == "leekha":
                    hand = hand & {"QS", "TD"} or hand
                if name == "hearts" and len(played) < 4:
                    hand = hand - {"QS", *suit("H")} or hand
                assert cards_offered(game) == (alike or hand)
                followed.add(bool(alike))
            if kind == "trump":
                trumps.add(trump := arguments[0])
            played += arguments if kind == "play" else []
            game.apply(move)
    assert followed == {True, False}
    assert name != "euchre" or trumps == set("CDHS")


def test_thirteen_hearts_have_a_card_for_the_first_trick():
    game = game_of("hearts", [suit(letter) for letter in "CHSD"], passing=False)
    assert cards_offered(after(game, "play 2C")) == set(suit("H"))


def test_a_hand_of_hearts_may_lead_one_unbroken():
    hands = [["2C", *suit("D")[1:]], ["AC", *suit("H")[1:]], suit("S"), suit("C")[1:-1]]
    hands[3] += ["2D", "2H"]
    game = game_of("hearts", hands, passing=False)
    after(game, "play 2C", "play AC", "play 2S", "play 3C")
    assert cards_offered(game) == set(suit("H")[1:])


@pytest.mark.parametrize("breaking", [True, False])
def test_thirteen_spades_have_a_lead(breaking):
    game = game_of("spades", [suit(letter) for letter in "SHDC"], breaking=breaking)
    assert cards_offered(after(game, "bid 13", "bid 0", "bid 0", "bid 0")) == set(suit("S"))


def test_spades_are_unbroken_again_in_the_next_deal():
    one_suit_each = [suit(letter) for letter in "SHDC"]
    mixed = [["2H", *suit("S")[1:]], ["2S", *suit("H")[1:]], suit("D"), suit("C")]
    game = load("spades").new_game(dealer=3, deals=[{"hands": one_suit_each}, {"hands": mixed}])
    after(game, "bid 3", "bid 3", "bid 3", "bid 3")
    while game.deal_number == 1:
        game.apply(game.legal_moves()[0])
    after(game, "bid 3", "bid 3", "bid 3", "bid 3")
    with pytest.raises(IllegalMove, match="no_spade_lead"):
        game.apply("play 2S")


@pytest.mark.parametrize("name", NAMES)
def test_nothing_outlives_its_deal(name):
    """The second deal starts as a new match would with its dealer, cards and totals."""
    options = {"hearts": {"passing": False}, "oh_hell": {"largest_hand": 3}}.get(name, {})
    for seed in range(5):
        match, chance = new_match(name, seed, **options), random.Random(seed)
        for _ in range(4 if name == "oh_hell" else 1):
            play_deal(match, chance)
        fresh = load(name, options=options).new_game(
            dealer=match["dealer"], deals=[match.deals[-1][0].to_json()], scores=match.scores
        )
        assert match.legal == fresh._match.legal
        for state in match.ruleset.model.state.keys() - {"deal_number"}:
            slots = match.ruleset.machine.layout.named[state].slots
            assert [match.state[at] for at in slots] == [fresh._match.state[at] for at in slots]


@pytest.mark.parametrize("name", ["hearts", "leekha"])
def test_a_passed_card_is_seen_only_by_its_giver_and_then_its_receiver(name):
    games = [game_of(name, [suit(letter) for letter in "SHDC"]) for _ in range(2)]

    def told_apart_by():
        views = [[game.view(seat).to_json() for game in games] for seat in range(4)]
        return [seat for seat, (one, other) in enumerate(views) if one != other]

    for game, card in zip(games, ["4S", "QS"], strict=True):
        after(game, f"give {card}", "give 5S", "give 6S")
        after(game, *(f"give {rank}{letter}" for letter in "HD" for rank in "456"))
        after(game, "give 4C", "give 5C")
    assert told_apart_by() == [0]
    for game in games:
        game.apply("give 6C")
    assert told_apart_by() == [0, 1]


def test_only_the_euchre_dealer_knows_the_discard():
    games = [load("euchre").new_game(seed=1, dealer=3) for _ in range(2)]
    for choice, game in enumerate(games):
        game.apply(next(move for move in game.legal_moves() if move != "pass"))
        game.apply(game.legal_moves()[choice])
    same = [games[0].view(seat).to_json() == games[1].view(seat).to_json() for seat in range(4)]
    assert same == [True, True, True, False]


@pytest.mark.parametrize("letter", "CDHS")
def test_the_last_card_of_the_syrian_dealer_makes_the_other_suit_trump(letter):
    others = [it for it in "CDHS" if it != letter]
    game = game_of("syrian_41", [suit(it) for it in [*others, letter]])
    after(game, "bid 13", "bid 13", "bid 13", "bid 13")
    while game.deal_number == 1:
        game.apply(game.legal_moves()[0])
    assert game.scores == [13 if it == SAME_COLOUR[letter] else -13 for it in [*others, letter]]


def winners_on(name, totals):
    """Who wins when a deal ends on these totals."""
    ruleset = load_ruleset(name)
    state = Outcome.first(ruleset, 0, totals[: ruleset.table.teams]).state
    mask = ruleset.evaluator(ruleset.model.winners, ruleset.model.part("winners", "define"))(state)
    return {seat for seat in range(4) if mask >> seat & 1}


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize(
    ("name", "totals", "winners"),
    [
        ("spades", [499, -199, 499, -199], []),
        ("spades", [500, 500, 500, 500], []),
        ("spades", [500, 510, 500, 510], [1, 3]),
        ("spades", [-200, -190, -200, -190], [1, 3]),
        ("spades", [-250, -250, -250, -250], []),
        ("hearts", [99, 40, 40, 70], []),
        ("hearts", [100, 40, 40, 70], [1, 2]),
        ("syrian_41", [45, 10, 0, 10], []),
        ("syrian_41", [50, 41, -1, 1], [1, 3]),
        ("syrian_41", [45, 41, 1, 9], [1, 3]),
        ("syrian_41", [45, 41, 5, 9], [0, 2]),
        ("syrian_41", [41, 41, 5, 5], []),
        ("four_hundred", [45, 41, 1, 9], [0, 2]),
        ("four_hundred", [41, 41, 1, 9], []),
        ("leekha", [100, 99, 100, 0], []),
        ("leekha", [101, 99, 0, 99], [1, 3]),
        ("leekha", [110, 105, 0, 90], [1, 3]),
        ("leekha", [105, 105, 0, 90], [0, 2]),
        ("leekha", [105, 105, 7, 7], []),
    ],
)
def test_the_end_of_a_match_does_not_go_by_seat_order(name, totals, winners, turn):
    turned = [totals[(seat - turn) % 4] for seat in range(4)]
    assert winners_on(name, turned) == {(seat + turn) % 4 for seat in winners}


@pytest.mark.parametrize(("alternating", "steps"), [(False, [1, 1, 1]), (True, [1, 3, 1])])
def test_where_leekha_passes_and_who_deals(alternating, steps):
    game = load("leekha", options={"alternating": alternating, "target": 1000}).new_game(seed=2)
    for step in steps:
        giver, deal, card = game.turn, game.deal_number, str(game.legal_moves()[0]).split()[1]
        for _ in range(12):
            game.apply(game.legal_moves()[0])
        assert card in game.view((giver + step) % 4).hand
        while game.deal_number == deal:
            trick = {}
            for _ in range(4):
                trick[str(game.legal_moves()[0]).split()[1]] = game.turn
                game.apply(game.legal_moves()[0])
            if "QS" in trick:
                followed = [card for card in trick if card[1] == next(iter(trick))[1]]
                taker = trick[max(followed, key=lambda card: RANKS.index(card[0]))]
        assert game.dealer == taker

"""Positions in which a club player knows what not to do, and the bots must know it too."""

import pytest

from tarneeb_dsl import bot, load
from tests.marks import needs_compiler

pytestmark = needs_compiler

HANDS = [
    "AS 3C KH 7H 7D 7S 6D TD 3H TC QH 5S AD",
    "8H 6C 8S 4S 2D 3D JC AC 6S 8C QC 9C 9D",
    "KD JD 9H 5D KS 4H 3S 5H AH 6H 4C QS 2S",
    "2H 5C 7C KC JS TH 9S JH 4D 2C QD TS 8D",
]
TRIX_HANDS = [
    "KS 5S 3S QH JH 5D TH AD 6C JS 5H 4H 2S",
    "7C QC AC AS QD TC 6H 3H TD 7D KH 4D 4S",
    "8S AH QS 7H 9D 9S 8H KD 9H KC 9C 2C 5C",
    "6D 4C 6S 2H 8D JC 3D 3C 7S 2D TS JD 8C",
]
CLUBS = "bid 7, bid 8, pass, pass, pass, trump C"
BOTS = ["basic", "search", "search:3000"]


def position(rules, calls, cards, hands=HANDS):
    game = rules.new_game(seed=1, dealer=3, deals=[{"hands": [it.split() for it in hands]}])
    for move in [*calls.split(", "), *(f"play {card}" for card in cards.split())]:
        game.apply(move)
    return game


def choices(name, game, seeds=3):
    view, moves = game.view(game.turn), game.legal_moves()
    return {bot(name, seed).choose(view, moves) for seed in range(seeds)}


@pytest.mark.parametrize("name", BOTS)
def test_fourth_hand_takes_the_queen_with_the_ace(name):
    game = position(load("tarneeb"), CLUBS, "JC 4C 2C 3C  AC 5H 5C TC  9D 5D QD")
    assert choices(name, game) == {"play AD"}


@pytest.mark.parametrize("name", ["search", "search:3000"])
def test_the_bidders_lead_no_trump_when_only_they_have_any(name):
    """Both opponents have failed to follow to trumps."""
    game = position(load("tarneeb"), CLUBS, "JC 4C 2C 3C  AC 5H 5C TC  9D 5D QD 7D  KC 7S 6C 2S")
    assert game.turn == 3 and "play 7C" not in choices(name, game)


@pytest.mark.parametrize("name", BOTS)
def test_nobody_ruffs_a_partners_winner(name):
    """Seat 2 has no club left and five trumps, and its partner has led the best club."""
    hands = [HANDS[0].replace("TC", "QC"), HANDS[1].replace("QC", "TC"), *HANDS[2:]]
    cards = "AS 4S 2S 9S  3C AC 4C KC  2D 5D 4D AD  QC 6C"
    game = position(load("tarneeb"), "bid 7, pass, pass, pass, trump H", cards, hands)
    assert game.turn == 2 and not any(move.endswith("H") for move in choices(name, game))


@pytest.mark.parametrize("name", BOTS)
def test_no_honour_is_thrown_under_an_ace(name):
    game = position(load("tarneeb"), "bid 7, pass, pass, pass, trump H", "AS 4S")
    assert choices(name, game) <= {"play 2S", "play 3S"}


@pytest.mark.long
@pytest.mark.parametrize("name", BOTS)
def test_third_hand_plays_high(name):
    cards = "TC AC 4C 5C  2D 5D QD AD  3C 6C 4H 2C  2S 9S AS 8S  7S 4S"
    assert choices(name, position(load("hokm"), "trump H", cards)) <= {"play KS", "play QS"}


@pytest.mark.long
@pytest.mark.parametrize("name", BOTS)
def test_no_ace_is_played_in_front_of_a_doubled_queen(name):
    calls = "choose queens, double QS, ready, ready, double QH, ready, double QC, double QD, ready"
    game = position(load("trix"), calls, "7H 2H TH KH  6H 8H TS JH  2S", TRIX_HANDS)
    assert choices(name, game) == {"play 4S"}

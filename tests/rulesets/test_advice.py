import json

import pytest

from tests.rulesets.advised_play import NAMES, play_match
from tests.support import command


@pytest.mark.parametrize("name", NAMES)
def test_basic_bots_finish_the_match(name):
    told = command("run", name, "--seed", 1, "--json")
    assert told.exit_code == 0
    assert json.loads(told.stdout)["winners"]


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_basic_bots_finish_every_match_within_a_hundred_deals(name):
    assert all(play_match(name, seed).winners for seed in range(30))


@pytest.mark.parametrize("players", [3, 5, 6, 7])
def test_basic_bots_finish_oh_hell_at_every_table(players):
    match = play_match("oh_hell", 0, players=players)
    assert match.winners
    assert match["deal_number"] == {3: 19, 5: 19, 6: 15, 7: 13}[players]


def wins_against_random_cards(name, matches):
    """Two seats play by the advice and two do not, and they change places every match."""
    sides = [{1, 3}, {0, 2}] * (matches // 2)
    results = [(play_match(name, seed, side).winners, side) for seed, side in enumerate(sides)]
    return sum(bool(winners) and careless.isdisjoint(winners) for winners, careless in results)


@pytest.mark.parametrize("name", NAMES)
def test_the_advice_wins_a_few_matches_against_random_cards(name):
    assert wins_against_random_cards(name, 4) >= 3


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_the_advice_clearly_beats_random_cards(name):
    """Equal sides would win 45 of 60 less than once in 10,000 tries."""
    wins = wins_against_random_cards(name, 60)
    print(f"{name}: {wins} of 60")
    assert wins >= 45

import pytest

from tests.rulesets.trix_and_baloot import TABLES, play_match


def wins_against_random_cards(table, matches):
    """Two seats play their cards by the advice and two do not, changing places every match."""
    sides = [{1, 3}, {0, 2}] * (matches // 2)
    results = [(play_match(table, seed, side).winners, side) for seed, side in enumerate(sides)]
    assert all(winners for winners, _ in results)
    return sum(careless.isdisjoint(winners) for winners, careless in results)


def test_the_two_trix_variants_combine():
    game = play_match("trix_complex_partners", 1)
    assert game.deal_number == 8
    assert game.winners in ([0, 2], [1, 3])


@pytest.mark.long
@pytest.mark.parametrize("table", TABLES)
def test_the_advice_clearly_beats_random_cards(table):
    """Equal sides would win 30 of 40 about once in a thousand tries."""
    won = wins_against_random_cards(table, 40)
    print(f"{table}: {won} of 40")
    assert won >= 30

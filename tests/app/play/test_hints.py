"""Hints from the search bot, with the points to expect."""

import pytest

from tarneeb_dsl.app.play import protocol
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.loading import load_ruleset
from tests.marks import needs_compiler

pytestmark = needs_compiler


def hint_with_every_spade(language):
    ruleset = load_ruleset("tarneeb")
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    match = Match(ruleset, set_up(ruleset, 1, 3, [{"hands": hands}]))
    return PlaySession(match, [protocol.Person(language=language, bot="search")] * 4).hint(0)


def test_a_hint_rates_the_best_three_moves():
    """All thirteen tricks score 26 if they were bid, and otherwise 16."""
    best, *others = hint_with_every_spade("en").moves
    assert (best.move.move, best.expected_points) == ("bid 13", 26)
    assert [it.expected_points for it in others] == [16, 16]


@pytest.mark.parametrize(
    ("language", "points"), [("en", "+26.0"), ("ar", "+26.0"), ("fa", "+۲۶٫۰")]
)
def test_its_words_name_the_move_and_then_give_the_points(language, points):
    hint = hint_with_every_spade(language)
    first, heading, rated = hint.words.splitlines()
    assert first.endswith(hint.moves[0].move.label) and points in rated
    assert heading.isascii() == (language == "en")

"""Each kind of fault, on the fast engines against the interpreter."""

import pytest

from tarneeb_dsl import RulesError
from tests.engines.side_by_side import FAST_ENGINES, outcome, standing
from tests.support import rules_from

pytestmark = pytest.mark.parametrize("engine", FAST_ENGINES)

FAULTY = """
    ruleset faulty
    table 2 seats, each alone
    deck 0..X
    hands of 2
    state mode: int
    state number: int
    state everything: cards
    place single: card
    place pile: cards
    match state is_silent: bool
    each deal: playing
    phase playing
      if is_silent: void deal
      ask dealer to choose
      if mode == 1
        repeat until number < 0: number = 1
      if mode == 2
        for a in 1..1000
          for b in 1..1000: number = b
      if mode == 3: deal 3 each
      if mode == 4: put stock on single
      if mode == 5: put deck on pile
      if mode == 6: show deck
      if mode == 7
        repeat 1000 + mode times: number = 1
      if mode == 8: number = size
      if mode == 9: is_silent = true
      if mode == 10: number = sum(999999999 for s in seats)
      if mode == 14
        deal 2 each
        repeat 900 times: show deck
      if mode == 15: deal 2 each, everything = deck, put deck on pile
      ask dealer to choose
    tell all_of_it after playing
      en "{everything}"
    move choose(n in 1..15)
      mode = n
    define size: int = 0
      case big when mode > 5: 1
      case even when mode mod 2 == 0: 2
      case odd when mode mod 2 == 1: 3
    rule nothing on choose
      when mode == 11
      never
    rule low on choose
      when mode == 12
      must n < 3 if able
    rule high on choose
      when mode == 12
      must n > 3 if able
    score some to dealer
      case plain when mode != 13: 1
    define winners = {t in teams where score[t] >= 5}
"""


@pytest.mark.parametrize(
    ("moves", "problem"),
    [
        ([1], "never ends"),
        ([2], "too many steps"),
        ([3], "more cards than"),
        ([4], "holds only one card"),
        ([5], "has not been dealt"),
        ([6], "has not been dealt"),
        ([7], "more than 1,000 times"),
        ([8], "more than one case"),
        ([9, 1], "deals go by"),
        ([10], "is beyond"),
        ([11], "no legal move"),
        ([12], "ask for different moves"),
        ([13, 13], "no case applies"),
    ],
)
def test_a_fault_is_the_interpreters_and_leaves_the_game_as_it_was(moves, problem, engine):
    games = [rules_from(FAULTY).new_game(1, engine=it) for it in ("reference", engine)]
    *earlier, last = (f"choose {number}" for number in moves)
    for game in games:
        for move in earlier:
            game.apply(move)
    before = standing(games[1])
    expected, found = (outcome(game.apply, last)[1] for game in games)
    assert problem in expected[1]
    assert found == expected
    assert standing(games[1]) == before
    for game in games:
        outcome(game.apply, "choose 15")
    assert games[1].view(0) == games[0].view(0)


@pytest.mark.parametrize("number", [14, 15])
def test_a_long_log_and_a_set_of_all_64_cards(number, engine):
    games = [rules_from(FAULTY).new_game(1, engine=it) for it in ("reference", engine)]
    for _ in range(3):
        for game in games:
            game.apply(f"choose {number}")
        assert games[1].view(0).key == games[0].view(0).key


def test_a_fault_before_the_first_move(engine):
    rules = rules_from(FAULTY.replace("is_silent: bool", "is_silent: bool = true"))
    with pytest.raises(RulesError, match="deals go by"):
        rules.new_game(1, engine=engine)

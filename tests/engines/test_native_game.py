"""The `Game` interface on the native engine, and the faults that only play can show."""

import copy
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tarneeb_dsl import IllegalMove, RecordError, RulesError, load
from tests.engines.side_by_side import agree, needs_compiler, outcome, standing
from tests.support import ROOT, play_randomly, rules_from

pytestmark = needs_compiler


def native(name="tarneeb", **start):
    return load(name).new_game(engine="native", **start)


@pytest.mark.parametrize("seed", [0, -5, 2**64 + 3])
def test_a_seed_gives_the_same_match(seed):
    assert agree(load("tarneeb"), seed, 130, look=200, dealer=1, scores=[5, -3, 5, -3]) is None


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize("viewed", [False, True])
def test_a_copy_shares_nothing(duplicate, viewed):
    game = play_randomly(native(seed=3), 20)
    if viewed:
        game.view(0)
    twin, before = duplicate(play_randomly(game, 5)), standing(game)
    assert type(twin) is type(game)
    play_randomly(twin, 100)
    assert standing(game) == before
    assert play_randomly(game, 100).record() == twin.record()
    assert game.view(2) == twin.view(2)


def test_a_list_of_moves_is_the_callers_own():
    game = native(seed=1)
    game.legal_moves().clear()
    assert game.legal_moves()[0].name == "pass"


def test_moves_are_read_as_people_type_them():
    game = native(seed=1)
    game.apply("  BID ٨")
    assert game.record()["deals"][0]["moves"] == ["bid 8"]
    before = standing(game)
    for wrong in ("bid 8", "bid 99", "", None, 3, ["pass"]):
        with pytest.raises(IllegalMove):
            game.apply(wrong)
        assert standing(game) == before


def test_fixed_deals_come_first_and_then_shuffled_ones():
    deals = play_randomly(load("tarneeb").new_game(9), 100).record()["deals"]
    assert agree(load("tarneeb"), 4, 250, look=100, deals=deals) is None
    assert native(deals=deals).view(0).hand == load("tarneeb").new_game(9).view(0).hand
    with pytest.raises(RecordError, match="missing"):
        native(deals=[{"hands": [["AS"], [], [], []]}])


def test_a_finished_match_takes_no_move():
    game = play_randomly(native(seed=2, scores=[400, 0, 400, 0]), 1000)
    assert (game.is_over, game.turn, game.legal_moves()) == (True, None, [])
    assert game.winners == [0, 2]
    with pytest.raises(IllegalMove, match="over"):
        game.apply("pass")
    assert standing(load("tarneeb").replay(game.record())) == standing(game)


def test_threads_share_rules_safely():
    def play(seed, engine="native"):
        game, chooser = load("tarneeb").new_game(seed, engine=engine), random.Random(seed)
        for _ in range(150):
            game.apply(chooser.choice(game.legal_moves()))
            game.view(0)
        return game.view(0).to_json()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [play(seed, "reference") for seed in range(4)]


def test_a_library_may_be_unloaded_before_its_builtin_is_freed():
    program = """if True:
        from tarneeb_dsl.loading import load_ruleset
        from tarneeb_dsl.engines.compiled_engine import CompiledEngine
        from tarneeb_dsl.engines.c.fast_calls import FastCalls
        ruleset = load_ruleset("tarneeb")
        library = CompiledEngine(ruleset.model, ruleset.machine, "native").kernel.library
        calls = FastCalls(library, ruleset.moves.spellings)
        library.ffi.dlclose(library.lib)
        del calls
    """
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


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
def test_a_fault_is_the_interpreters_and_leaves_the_game_as_it_was(moves, problem):
    games = [rules_from(FAULTY).new_game(1, engine=it) for it in ("reference", "native")]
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
def test_a_long_log_and_a_set_of_all_64_cards(number):
    games = [rules_from(FAULTY).new_game(1, engine=it) for it in ("reference", "native")]
    for _ in range(3):
        for game in games:
            game.apply(f"choose {number}")
        assert games[1].view(0).key == games[0].view(0).key


def test_a_fault_before_the_first_move():
    rules = rules_from(FAULTY.replace("is_silent: bool", "is_silent: bool = true"))
    with pytest.raises(RulesError, match="deals go by"):
        rules.new_game(1, engine="native")

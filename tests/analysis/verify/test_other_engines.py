"""`cases` and `tarneeb_dsl.testing`."""

import json
from pathlib import Path

import pytest
from hypothesis import find, given, settings

from tarneeb_dsl import IllegalMove, load, testing
from tests.support import command

FAULTS = Path(__file__).parent / "faults"


def check(rules, case):
    """Steps through a case as the maker of another engine would."""
    game = rules.new_game(dealer=case["dealer"], deals=case["deals"], scores=case["scores"])
    for step in case["steps"]:
        assert (game.deal_number, game.turn) == (step["deal"], step["turn"])
        assert game.legal_moves() == step["legal"]
        for rule, moves in step["refused"].items():
            with pytest.raises(IllegalMove) as refusal:
                game.apply(moves[0])
            assert rule in refusal.value.rules
        game.apply(step["move"])
        assert game.scores == step["scores"]
    end = {"scores": game.scores, "winners": game.winners, "dealer": game.dealer, "turn": game.turn}
    assert end == case["end"]
    assert rules.replay(case).scores == game.scores


@pytest.mark.long
def test_the_cases_of_the_long_suit_game_cover_its_whole_score_table(tmp_path):
    path = tmp_path / "cases.jsonl"
    result = command("cases", "long_suit", "-o", path)
    assert (result.exit_code, result.stderr) == (0, "")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(records) < 12
    for case in records:
        check(load("long_suit"), case)
    bidders = ("made", "failed", "kaboot", "slam", "failed_slam")
    assert {name for case in records for name in case["covers"]} >= {
        *(f"case bidders_points.{name}" for name in bidders),
        *(f"case defenders_points.{name}" for name in ("held", "set", "set_slam")),
        *("rule long_suit_choices", "rule bids_rise", "rule follow_suit"),
        *("move throw-in", "deal void", "match won"),
    }


def test_faulty_rules_give_no_cases(tmp_path):
    result = command("cases", FAULTS / "clashing_duties.rules", "-o", tmp_path / "cases.jsonl")
    assert result.exit_code == 1
    assert not list(tmp_path.iterdir())


@given(testing.deals("hokm_2p"))
def test_a_drawn_deal_starts_a_game(deal):
    game = load("hokm_2p").new_game(dealer=1, deals=[deal])
    assert sorted(game.view(0).hand) == sorted(deal["hands"][0])


def test_deals_include_hands_that_a_shuffle_never_gives():
    def has_one_suit(deal):
        return any(len({card[1] for card in hand}) == 1 for hand in deal["hands"])

    searching = settings(max_examples=500, phases=["generate"])
    assert has_one_suit(find(testing.deals("tarneeb"), has_one_suit, settings=searching))


@given(testing.positions(load("egyptian", options={"target": 1})))
def test_a_position_has_a_seat_to_move(game):
    assert game.legal_moves()
    assert game.deal_number <= 2


@settings(max_examples=5)
@given(testing.finished_games("hokm"))
def test_a_finished_game_has_winners(game):
    assert all(game.scores[seat] >= 7 for seat in game.winners)
    assert len(game.winners) == 2


def test_the_one_line_check():
    testing.assert_verified("hokm", effort=0.02)
    with pytest.raises(AssertionError, match="`the bidder` has no value yet"):
        testing.assert_verified(FAULTS / "bidder_before_any_bid.rules")

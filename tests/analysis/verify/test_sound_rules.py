"""What `verify` must not object to, and what it says that it checked."""

from math import comb

import pytest

from tarneeb_dsl.analysis.steps import run_to_end
from tarneeb_dsl.analysis.verify.combinations import Pairing, combinations, try_together
from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.loading import load_ruleset
from tests.support import GAMES, ROOT, TARNEEB_VARIANTS, rules_from
from tools.generate import combinations as table


def verified(text, effort=0.1):
    return verify(rules_from(text)._ruleset, effort=effort, examples=False)


def exhaustive(result, claim):
    return [it.count for it in result.evidence[claim] if it.how == "every"]


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_game_verifies_clean(name):
    result = verify(load_ruleset(name))
    assert (result.faults, result.warnings) == ((), ()), str(result)
    assert result.evidence["winner"]


@pytest.mark.long
@pytest.mark.parametrize(
    "variants", combinations(TARNEEB_VARIANTS), ids=lambda it: "+".join(it) or "none"
)
def test_a_combination_works_as_the_table_says(variants):
    pairing = run_to_end(try_together(load_ruleset, "tarneeb", variants, effort=table.EFFORT))
    assert pairing.status == "works", pairing.reason


@pytest.mark.long
@pytest.mark.parametrize(
    "variants", [it for it in combinations(TARNEEB_VARIANTS) if len(it) > 1], ids="+".join
)
def test_a_combination_is_the_same_to_verify_in_the_reverse_order(variants):
    """The search goes by the parts in their order, and the examples by their own files."""
    one, other = load_ruleset(*variants), load_ruleset(*variants[::-1])
    assert [it.name_span for it in one.model.parts] == [it.name_span for it in other.model.parts]
    assert not any(trial.failures for trial in run_examples(other))


def test_the_table_of_combinations_has_all_32_working():
    working = [Pairing(it, "works") for it in combinations(TARNEEB_VARIANTS)]
    assert len(working) == 32
    assert (ROOT / "generated" / "combinations.md").read_text("utf-8") == table.page(working)


@pytest.mark.parametrize("name", ["hearts", "trix"])
def test_costly_advice_does_not_keep_a_game_from_being_searched(name):
    assert verify(load_ruleset(name), seconds=1e-6, examples=False).cut_short


def test_a_large_family_is_tried_singly_and_in_pairs():
    assert len(combinations("abcdef")) == 6 + comb(6, 2)


@pytest.mark.long
def test_every_outcome_of_tarneeb_is_scored():
    result = verify(load_ruleset("tarneeb"), effort=0.15)
    bidders, bids, tricks, passed_out = 4, 7, 14, 1
    assert exhaustive(result, "scoring") == [bidders * bids * tricks + passed_out]
    assert "prove" not in str(result)


def test_equal_states_of_an_auction_are_merged():
    """With one bid, three players speak after the first in 2 + 3 + 4 ways: all passed, or who bid.
    The bidder, any of four, then names trump."""
    result = verified("""
        ruleset one_bid extends lebanese
        replace option lowest_bid = 13
        remove rule dealer_may_equal
    """)
    assert exhaustive(result, "ends") == [1 + 2 + 3 + 4 + 4]


def test_a_search_that_runs_out_of_budget_does_not_claim_every_state():
    result = verify(load_ruleset("egyptian"), effort=0.03, examples=False)
    assert result.ok
    assert not exhaustive(result, "legal")
    assert not exhaustive(result, "scoring")


@pytest.mark.long
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            state holder: seat?
            effect find_the_ace after dealing
              show AS
              holder = the {s in seats where AS in hand[s]}
            """,
            id="a card that is shown",
        ),
        pytest.param(
            """
            state aces[seat]: int
            move declare is a call
              aces[player] = count(hand[player] of A)
              passed[player] = true
            """,
            id="a declaration",
        ),
        pytest.param(
            """
            move give(secret card in hand[player])
              put card on hand[partner(player)]
            phase exchange before playing
              ask the bidder to give
              ask partner(the bidder) to give
            """,
            id="a card that is passed",
        ),
        pytest.param(
            """
            state aces[seat]: int seen by owner
            effect count_aces after dealing
              for s in seats: aces[s] = count(hand[s] of A)
            """,
            id="state that only its owner sees",
        ),
        pytest.param(
            "invariant from_nothing: deal_number > 1 or all(score[t] == gained[t] for t in teams)",
            id="an invariant about the score so far",
        ),
        pytest.param(
            """
            adjust tens of bidders_points: 10 * points
            adjust tens_too of defenders_points: 10 * points
            invariant round: all(score[t] mod 10 == 0 for t in teams)
            """,
            id="scores that no deals lead to",
        ),
        pytest.param(
            "invariant not_yet after dealing: all(score[t] < 2 * target for t in teams)",
            id="scores at which the match is over",
        ),
    ],
)
def test_no_false_alarm(text):
    lines = [line.removeprefix(" " * 12) for line in text.splitlines()]
    result = verified("\n".join(["ruleset ours extends tarneeb", *lines]))
    assert result.ok, str(result)


def test_rules_that_name_a_seat_are_not_turned():
    result = verified("""
        ruleset ours extends tarneeb
        replace define first_leader = seat(0)
    """)
    assert result.ok
    assert "not checked: the rules name a seat, at ours.rules:2" in str(result)


@pytest.mark.long
def test_scoring_that_the_questions_cannot_feed_is_only_a_warning():
    result = verified("""
        ruleset ours extends tarneeb
        adjust red of bidders_points when the leader == bidder: points + 1
    """)
    assert result.ok, str(result)
    assert "answers to the questions" in result.warnings[0].message
    assert not exhaustive(result, "scoring")

"""Each file under `faults/` says in a comment what `verify` must report: `# fault: PATTERN` or
`# warning: PATTERN`."""

import re
from pathlib import Path

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.words.translator import Translator

FOLDER = Path(__file__).parent / "faults"
QUICK = {
    "bidder_before_any_bid",
    "clashing_duties",
    "counts_the_aces_aloud",
    "discard_in_the_open",
    "equal_bids_for_ever",
    "hard_trump_lead",
    "one_packet_too_many",
    "two_of_clubs_unshown",
}
FILES = [
    pytest.param(path, id=path.stem, marks=() if path.stem in QUICK else pytest.mark.long)
    for path in sorted(FOLDER.rglob("*.rules"))
]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 10))]


def only_fault(ruleset, seed):
    (fault,) = verify(ruleset, seed, examples=False).faults
    return fault


def suit_lengths(cards):
    return sorted((sum(card[1] == suit for card in cards) for suit in "CDHS"), reverse=True)


def assert_replays_to_its_fault(path, fault):
    """From the first deal. `replay` does not test invariants, so the audited rules are asked."""
    assert set(fault.record["scores"]) == {0}
    if fault.claim in ("winner", "hidden", "seats") or fault.kind == "endless_deal":
        assert not (game := load(path).replay(fault.record)).is_over or fault.claim == "seats"
        if fault.kind == "dead_end":
            assert ", ".join(map(str, game.scores[:2])) in fault.diagnostic.message
        return
    with pytest.raises(RulesError) as replayed:
        Rules(load_ruleset(path).audited).replay(fault.record)
    assert replayed.value.diagnostics[0].span == fault.diagnostic.span


def totals_are_never_negative(fault, record):
    assert min(load(FOLDER / "capped.rules").replay(record).scores) >= 0


def is_in_the_fourth_kingdom(fault, record):
    assert 16 <= len(record["deals"]) <= 20


def is_a_tie_after_the_last_deal(fault, record):
    game = load(FOLDER / "tie_plays_on.rules").replay(record)
    assert game.deal_number == 21
    assert game.scores.count(max(game.scores)) > 1


def is_won_by_the_seven_of_diamonds(fault, record):
    assert "play 7D" in record["deals"][-1]["moves"][-4:]


FURTHER_CHECKS = {
    "capped": totals_are_never_negative,
    "last_kingdom": is_in_the_fourth_kingdom,
    "tie_plays_on": is_a_tie_after_the_last_deal,
    "beer_card": is_won_by_the_seven_of_diamonds,
}


@pytest.mark.parametrize("path", FILES)
def test_a_faulty_ruleset_is_caught_with_the_right_message(path):
    kind, pattern = re.search("# (fault|warning): (.*)", path.read_text("utf-8")).groups()
    result = verify(load_ruleset(path))
    found = [it.diagnostic for it in result.faults] if kind == "fault" else result.warnings
    assert any(re.search(pattern, it.message) for it in found), str(result)
    assert result.ok == (kind == "warning")
    for fault in result.faults:
        if fault.claim != "examples":
            assert_replays_to_its_fault(path, fault)
    if check := FURTHER_CHECKS.get(path.stem):
        check(result.faults[0], fault.record)


@pytest.mark.parametrize("seed", SEEDS)
def test_without_the_ruling_a_forced_dealer_with_a_long_suit_has_no_move(seed):
    shipped = source_named("long_suit").text
    unruled = re.sub(r",\s*dealer_forced_bid\.\w+ if present", "", shipped)
    assert unruled != shipped
    sources = [Source("unruled.rules", unruled), source_named("dealer_forced_bid")]
    fault = only_fault(ruleset_of(sources), seed)
    ((seat, hand),) = fault.hands
    assert seat == fault.record["dealer"]
    assert suit_lengths(hand)[0] >= 10
    assert [move for _, move in fault.moves] == ["pass"] * 3
    refused = {it.rule: it.moves for it in fault.refused(Translator(fault.play.run.ruleset.model))}
    assert "pass" in refused["dealer_must_bid"]
    assert "bid 7" in refused["long_suit_choices"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["four_queens", "four_queens_at_the_deal"])
def test_it_builds_a_4441_hand_with_all_the_queens(name, seed):
    fault = only_fault(load_ruleset(FOLDER / f"{name}.rules"), seed)
    ((_, hand),) = fault.hands
    assert suit_lengths(hand) == [4, 4, 4, 1]
    assert {"QC", "QD", "QH", "QS"} <= set(hand)
    assert fault.moves == ()


@pytest.mark.parametrize("seed", SEEDS)
def test_it_plays_its_way_to_29_to_30(seed):
    fault = only_fault(load_ruleset(FOLDER / "twenty_nine_thirty.rules"), seed)
    run = fault.play.run
    assert (run.start.scores, sorted(run.by_team(run.state, "score"))) == ((0, 0), [29, 30])
    # If the team on 30 speaks first, one call comes before the fault.
    assert fault.hands == () and len(fault.moves) <= 1

"""Each file under `faults/` says in a comment what `verify` must report: `# fault: PATTERN` or
`# warning: PATTERN`."""

import re
from pathlib import Path

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.analysis.verify.search import verify
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.loading import load_ruleset, ruleset_of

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


@pytest.mark.parametrize("path", FILES)
def test_a_faulty_ruleset_is_caught_with_the_right_message(path):
    kind, pattern = re.search("# (fault|warning): (.*)", path.read_text("utf-8")).groups()
    result = verify(load_ruleset(path))
    found = [it.diagnostic for it in result.faults] if kind == "fault" else result.warnings
    assert any(re.search(pattern, it.message) for it in found), str(result)
    assert result.ok == (kind == "warning")
    for fault in result.faults:
        if fault.record and fault.claim in ("legal", "runs", "scoring", "cards"):
            with pytest.raises(RulesError) as replayed:
                load(path).replay(fault.record)
            assert replayed.value.diagnostics[0].span == fault.diagnostic.span
        elif fault.record:
            load(path).replay(fault.record)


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
    refused = {it.rule: it.moves for it in fault.refused}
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
def test_it_starts_from_29_to_30(seed):
    fault = only_fault(load_ruleset(FOLDER / "twenty_nine_thirty.rules"), seed)
    assert sorted(fault.record["scores"]) == [29, 29, 30, 30]
    assert (fault.hands, fault.moves) == ((), ())

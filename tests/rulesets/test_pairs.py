"""Every pair of rules for one game is refused as a contradiction, or does what both say."""

from itertools import combinations

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.analysis.steps import run_to_end
from tarneeb_dsl.analysis.verify.combinations import try_together
from tarneeb_dsl.games.outcome_search import OutcomeSearch
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.loading import load_ruleset
from tests.support import ROOT, TARNEEB_VARIANTS
from tools.generate import pairs

CONTRADICTIONS = {
    frozenset(pair.split())
    for pair in (
        "lebanese open_auction",
        "egyptian turned_up_trump",
        "dealer_forced_bid dealer_may_not_pass",
        "score_the_bid exact_bid_doubles",
        "defenders_always_score defenders_score_nothing",
        "defenders_always_score defenders_score_the_bid",
        "defenders_score_nothing defenders_score_the_bid",
        "bam kot_takes_all",
    )
}


def house_rules(game):
    return {path.stem for path in (ROOT / "rulesets" / "house" / game).glob("*.rules")}


WITHOUT_PARTNERS = house_rules("hokm") - {"fixed_partners", "middle_card_trump", "partner_calls"}
FITTING = {
    "tarneeb": house_rules("tarneeb") | set(TARNEEB_VARIANTS),
    "hokm": house_rules("hokm") - {"first_to_seven"},
    "hokm_3p": WITHOUT_PARTNERS - {"bam", "kot_takes_all"},
    "hokm_2p": WITHOUT_PARTNERS - {"first_to_seven"},
    "baloot": house_rules("baloot") | {"saudi_baloot"},
    "trix": house_rules("trix") | {"trix_complex", "trix_partners"},
    **{game: house_rules(game) for game in ("shelem", "spades", "hearts")},
}
PAIRS = [(table, *it) for table, names in FITTING.items() for it in combinations(sorted(names), 2)]


@pytest.mark.long
def test_the_table_of_pairs_is_fresh_and_refuses_only_contradictions():
    for name, text in pairs.pages().items():
        assert (ROOT / "generated" / name).read_text(encoding="utf-8") == text
    for table, names in FITTING.items():
        assert set(pairs.choices(table)) == names
        assert set(map(frozenset, pairs.conflicts(table))) == {
            it for it in CONTRADICTIONS if it <= names
        }


@pytest.mark.parametrize("pair", sorted(map(sorted, CONTRADICTIONS)), ids=" ".join)
def test_a_contradiction_is_refused_in_the_words_of_both_rules(pair):
    with pytest.raises(RulesError) as refused:
        load(*pair)
    assert len(refused.value.diagnostics) == 1
    for name in pair:
        (header,) = (it for it in load_ruleset(name).model.files if it.name == name)
        assert f"`{name}` says: {header.words_in('en', 'summary').texts[0][0]}" in str(
            refused.value
        )


@pytest.mark.long
@pytest.mark.parametrize(("table", "one", "other"), PAIRS)
def test_a_pair_is_verified_or_refused(table, one, other):
    found = run_to_end(try_together(load_ruleset, table, [one, other], effort=0.03))
    assert found.status == ("conflict" if {one, other} in CONTRADICTIONS else "works"), found.reason


def points_by_the_rules(names, bid, taken, stake):
    """The score table of Tarneeb with any house rules, written out from what each says."""
    lost = 13 - taken
    if taken < bid:
        if bid == 13:
            return -16 * stake, lost if "failed_13_single" in names else 2 * lost
        if "defenders_score_nothing" in names:
            return -bid * stake, 0
        return -bid * stake, bid if "defenders_score_the_bid" in names else lost
    made = bid if "score_the_bid" in names else taken
    if taken == bid and "exact_bid_doubles" in names:
        made = 2 * bid
    if taken == 13 and "no_kaboot_bonus" not in names:
        made = 16
    return (26 if bid == 13 else made) * stake, lost if "defenders_always_score" in names else 0


SCORING = (
    *("score_the_bid", "exact_bid_doubles", "no_kaboot_bonus", "failed_13_single", "egyptian"),
    *("defenders_always_score", "defenders_score_nothing", "defenders_score_the_bid"),
)


@pytest.mark.long
@pytest.mark.parametrize(
    "names", [it for it in combinations(SCORING, 2) if set(it) not in CONTRADICTIONS], ids=" ".join
)
def test_two_scoring_rules_give_what_both_say_for_every_outcome(names):
    start = Outcome.first(load_ruleset(*names), 3)
    outcomes = list(OutcomeSearch(start.answer(start.prompt(), 0)).completions())
    assert len(outcomes) == 7 * 14 * (3 if "egyptian" in names else 1)
    for outcome in outcomes:
        given = {prompt.question.name: answer for prompt, answer in outcome.answered}
        facts = given["bid_made"], given["tricks_taken"], given.get("doubled", 1)
        assert outcome.scored().events[-1].gained == points_by_the_rules(names, *facts), facts


@pytest.mark.parametrize(
    ("names", "scores", "answers", "totals", "winners"),
    [
        ("no_kot_bonus beating_hakem_pays_2", (0, 0), (0, 7), (0, 2), ()),
        ("no_kot_bonus kot_restarts", (6, 3), (0, 7), (0, 0), ()),
        ("kot_takes_all kot_restarts", (6, 3), (1, 9), (6, 4), ()),
        ("kot_takes_all kot_restarts", (6, 3), (0, 13), (0, 0), ()),
        ("bam kot_restarts", (6, 3), (1, 9), (0, 0), ()),
        ("bam kot_restarts", (6, 3), (0, 13), (0, 0), (1, 3)),
        ("bam no_kot_bonus", (0, 0), (9, 1), (1, 0), ()),
        ("bam beating_hakem_pays_2", (0, 0), (1, 7, False), (0, 2), ()),
        ("bam beating_hakem_pays_2", (0, 0), (1, 7, True), (0, 3), ()),
    ],
)
def test_two_hokm_rules_give_what_both_say(names, scores, answers, totals, winners):
    outcome = Outcome.first(load_ruleset(*names.split()), 3, scores)
    for answer in answers:
        outcome = outcome.answer(outcome.prompt(), int(answer))
    ended = outcome.scored().events[-1]
    assert (outcome.prompt(), ended.totals, ended.winners) == (None, totals, winners)

"""Handbooks that once said what was not so."""

import pytest

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.words.reliance import Reliance
from tarneeb_dsl.words.warnings import word_warnings
from tests.handbook.reading import markdown, rules_text, ruleset_from, score_table, shipped
from tests.support import command

BLIND_NIL = "phase blind_nil before dealing\n  bids[dealer] = 0"
BAGS = ("bags_are_free", "text")


def box(document):
    return " ".join(document.differences.blocks[0].items)


def cell(document, bid, tricks):
    table = score_table(document)
    return table.rows[tricks][table.head.index(f"Bid {bid}")]


def variant(base, rules, layout="handbook"):
    return write(ruleset_from(f"ruleset ours extends {base}\n{rules}\n"), layout=layout)


def test_nothing_is_said_of_everyone_passing_when_the_dealer_may_not():
    text = rules_text(shipped("dealer_forced_bid"))
    assert "the dealer may not pass" in text and "The last bid is the contract" in text
    assert "If everyone passes" not in text and "void deal" not in text


def test_a_bid_that_cannot_be_made_has_no_rules():
    text = markdown(write(load_ruleset("tarneeb", options={"highest_bid": 12})))
    assert "who bid 13" not in text and "failed bid of 13" not in text and "(kaboot)" in text


def test_a_rule_whose_exception_always_applies_is_left_out():
    text = rules_text(shipped("deal_moves_on"))
    assert "the next seat deals" in text and "same player deals again" not in text


def test_it_is_kept_once_a_deal_can_be_void_in_another_way():
    assert "same player deals again" in rules_text(shipped("deal_moves_on hopeless_hand"))


def test_a_case_that_no_sample_meets_is_kept():
    rule = "adjust rare of bidders_points when count(won[the bidder] of D) == 13: points + 77"
    assert "77 points" in rules_text(variant("tarneeb", rule, "card"))


def test_the_box_has_only_the_way_to_win_that_stands():
    said = box(shipped("first_to_seven"))
    assert "first to seven" in said and "no longer catch" not in said


def test_the_box_of_a_variant_without_words_tells_a_new_deal():
    said = box(variant("tarneeb", "replace hands of 7\nreplace phase dealing: deal 4, 3 each"))
    assert "dealt 7 cards" in said and "4 cards, then 3 cards" in said


def test_a_summary_goes_when_its_setting_is_changed():
    document = write(load_ruleset("tarneeb", "bids_from_six", options={"lowest_bid": 8}))
    assert "Lowest bid: 8" in box(document) and "six" not in markdown(document).lower()


def test_a_table_assumes_that_nothing_unusual_happened():
    document = variant(
        "tarneeb",
        'state revoker: team?\nquestion revoke: revoker\n  en "Which side revoked?"\n'
        "score fine to each t in teams\n  when revoker == t\n  case revoked: -5",
        "card",
    )
    assert cell(document, 7, 7) == "+7 / 0"
    assert "assumes an ordinary deal, in which revoke: none" in markdown(document)


def test_a_cell_with_an_exception_is_marked():
    document = variant(
        "lebanese, dealer_forced_bid",
        "case forced of bidders_points overrides failed "
        "when bidder == dealer and contract == 7 and not is_made: -4\n"
        '  en "A forced dealer who fails loses only {-value: point}."',
        "card",
    )
    assert [cell(document, *it) for it in ((7, 6), (7, 7), (8, 6))] == [
        *("-7 / +7 †", "+7 / 0", "-8 / +7")
    ]
    assert "† Subject to rule 6.4" in markdown(document)
    assert "loses only 4 points" in rules_text(document)


def test_a_cell_is_marked_for_what_no_question_asks():
    rule = "adjust a of bidders_points when trump == NT and is_made: points * 2"
    document = variant("tarneeb", rule, "card")
    assert (cell(document, 7, 7), cell(document, 7, 6)) == ("+7 / 0 †", "-7 / +7")


def test_a_new_way_to_void_a_deal_rewrites_who_deals_next():
    text = rules_text(variant("hokm", "move give-up is a declaration\n  void deal"))
    assert "Otherwise the hakem becomes the dealer" not in text
    assert "If the deal is void or the hakem's team wins the deal, the same" in text


def test_a_changed_kot_is_described_afresh():
    rule = "replace define shut_out = all(tricks_of(t) <= 1 for t in teams where t != deal_winner)"
    text = rules_text(variant("hokm", rule))
    assert "take no trick is a kot" not in text
    assert "is a kot if every team other than the winner of the deal has taken at most 1" in text


def test_the_leader_after_the_play_is_the_winner_of_the_last_trick():
    document = variant("tarneeb", "score bonus to the leader\n  case last: 1")
    assert "The team that wins the last trick scores an extra point" in rules_text(document)
    assert cell(document, 7, 7) == "+7 / 0"
    assert "The figures leave out rule 6.7" in markdown(document)


def test_an_order_of_rank_is_said_as_one():
    text = markdown(
        variant("hokm", "replace define rank_of(c) = if c.rank == A then 1 else c.rank")
    )
    assert "The ace ranks lowest, below the 2" in text and "ace is highest" not in text
    assert "| King, queen, jack, 10, 9, 8, 7, 6, 5, 4, 3, 2, ace |" in text


def test_abnat_are_the_card_points_and_become_points():
    text = markdown(shipped("baloot", "ar"))
    assert "تُحوَّل أبناط الخصوم إلى نقاط" in text and "إلى أبناط" not in text
    assert all(suit in text for suit in ("السبيت", "الهاص", "الديمن", "الشرية"))


def test_tables_differ_on_the_next_dealer():
    text = markdown(shipped("tarneeb"))
    assert "Tables differ on who deals next" in text and "name no next dealer" not in text


def test_words_that_cannot_be_made_afresh_are_marked_and_check_says_so():
    rules = ruleset_from("ruleset ours extends baloot\nreplace define eldest = dealer\n")
    assert "⚠ A round of bidding starts with the seat after the dealer" in rules_text(write(rules))
    warnings = {it.message: it.span.line for it in word_warnings(rules.model)}
    assert warnings[
        "this change may make the words of phase `bidding` untrue, so handbooks mark them"
    ] == 2  # fmt: skip


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["dealer_forced_bid", "--with", "dealer_may_not_pass"], "لا يمكن الجمع بين «"),
        (["hokm_2p", "--with", "fixed_partners"], "لا شركاء إلا في لعبة الأربعة."),
    ],
)
def test_rules_that_do_not_go_together_are_refused_in_the_players_language(names, said):
    done = command("handbook", *names, "--lang", "ar")
    assert done.exit_code == 1 and said in done.stderr


def beside_no_limits(rules):
    """Spades with a note that denies two things, and with a house rule that it knows nothing of."""
    note = '  en note "There is no blind nil, and no lowest contract."'
    texts = {"plain": f"words for rule partners_bid_within_the_hand\n{note}", "ours": rules}
    return ruleset_of(
        [Source(f"{it}.rules", f"ruleset {it} extends spades\n{texts[it]}\n") for it in texts]
    )


def test_a_claim_that_there_is_no_such_step_is_outdated_by_one():
    model = beside_no_limits(BLIND_NIL).model
    rule = model.part("partners_bid_within_the_hand", "rule")
    assert [it.name for it in Reliance(model).changes(rule, rule.words_in("en", "note"))] == [
        "blind_nil"
    ]


def test_a_claim_that_there_is_no_limit_is_marked_when_a_rule_adds_one():
    text = rules_text(write(beside_no_limits("rule board on bid\n  must number >= 1"), "en"))
    assert "⚠ There is no blind nil, and no lowest contract" in text
    assert "\nTwo partners may not bid more than 13 tricks between them." in text


def outdated(base, rules):
    model = ruleset_from(f"ruleset ours extends {base}\n{rules}\n").model
    reliance, facets = Reliance(model), ("text", "note", "summary", "aside")
    return {
        (part.name, facet)
        for part in (*model.files, *model.parts)
        for facet in facets
        if reliance.changes(part, part.words_in("en", facet))
    }


@pytest.mark.parametrize(
    ("base", "rules", "words"),
    [
        ("baloot", "rule r on play\n  must card.rank != A if able", ("beat_an_opponent", "aside")),
        ("spades", "effect e after bidding\n  trump = H", ("dealing", "text")),
        ("no_bags", "case c of contract_points overrides made when contract(t) > 9: 200", BAGS),
        ("no_bags", "score bonus to the leader\n  case last: 1", BAGS),
        ("leekha", "replace option target = 51 in 1..", ("leekha", "summary")),
    ],
)
def test_words_are_outdated_by_an_addition_that_may_contradict_them(base, rules, words):
    assert words in outdated(base, rules)


def test_a_rule_on_leads_does_not_outdate_what_is_said_of_following():
    rule = "rule r on play\n  when leading\n  must card.rank != A if able"
    assert outdated("baloot", rule) == outdated("baloot", "")
    assert outdated("tarneeb", rule) == {("trick", "aside")}


@pytest.mark.long
def test_a_new_rule_names_the_like_move_that_it_does_not_cover():
    rule = "rule needs_an_ace on sun{}\n  must hand[player] of A is not empty"
    said = "This rule does not restrict “Ashkal”."
    assert said in rules_text(variant("baloot", rule.format(""), "card"))
    assert said not in rules_text(variant("baloot", rule.format(", ashkal"), "card"))


def test_an_example_is_marked_if_a_card_that_no_question_asks_about_counts():
    text = markdown(variant("leekha", "case king of penalty when c == KC: 5"))
    assert "All these scores are subject to rule" in text and "†" not in text


@pytest.mark.long
@pytest.mark.parametrize("name", ["leekha", "hearts", "trix", "oh_hell", "syrian_41"])
def test_questions_that_tell_all_that_counts_leave_no_figure_in_doubt(name):
    assert "†" not in markdown(shipped(name))


def test_a_cell_is_marked_if_it_depends_on_a_hand_size_that_varies():
    rule = "case zero of deal_points overrides exact when bid_of(s) + tricks[s] == 0: 5 + hand_size"
    document = variant("oh_hell", rule, "card")
    assert (cell(document, 0, 0), cell(document, 1, 1)) == ("+15 †", "+11")


@pytest.mark.long
def test_one_seats_table_states_the_dealer_and_marks_what_depends_on_the_others():
    rules = (
        "adjust a of deal_points when bid_of(s) == 1 and bid_of(next(s)) == 1: points + 3\n"
        "adjust b of deal_points when bid_of(s) == 2 and s == dealer: points + 3"
    )
    document = variant("oh_hell", rules, "card")
    assert cell(document, 1, 1).endswith("†") and cell(document, 2, 2) == "+12"
    assert "East deals. Each cell gives the points of South." in markdown(document)


def test_a_penalty_that_stops_the_play_says_that_added_scores_do_not_apply():
    rules = ruleset_from("ruleset ours extends hokm\nadjust twice of deal_points: 2 * points\n")
    assert "is never a kot. These points are not changed by rule 5." in markdown(write(rules))


def test_a_row_in_a_table_of_cases_names_the_case_that_a_variant_puts_in_its_place():
    rules = ruleset_from(
        """
        ruleset ours extends spades
        case big_bid of contract_points overrides made
          when contract(t) >= 10 and overtricks(t) >= 0: 200
        """
    )
    book = markdown(write(rules))
    assert "and +1 for each bag (except for “Big bid”)" in book
    assert book.count("(except for") == 1


def test_what_a_phase_allows_is_subject_to_an_added_rule():
    rules = ruleset_from(
        """
        ruleset ours extends euchre
        rule needs_a_trump on trump must hand[player] of choice is not empty
        """
    )
    (bidding,) = (it for it in rules_text(write(rules)).splitlines() if "suit trumps" in it)
    assert bidding.endswith("This is subject to rule 3.5.")

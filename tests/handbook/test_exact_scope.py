"""A sentence or an example claims no more, and no less, than the rule that it tells of."""

import re

from tarneeb_dsl.handbook.assembly import write
from tests.handbook.reading import markdown, outline_of, ruleset_from


def with_rule(game, rule):
    return ruleset_from(f"ruleset ours extends {game}\n{rule}\n")


def rules_of(game, rule):
    chapters = outline_of(with_rule(game, rule)).chapters
    return " ".join(it.text for chapter in chapters for it in chapter.clauses)


def test_a_rule_on_the_opening_discards_leaves_the_draw_alone():
    text = rules_of("hokm_2p", "rule keep_trumps on discard\n  must card.suit != trump if able")
    assert "may not discard a trump before the draw" in text


def test_no_example_pays_for_no_tricks_to_a_player_who_took_hearts():
    rule = "score clean to each s in seats\n  when tricks[s] == 0\n  case no_tricks: -5"
    book = markdown(write(with_rule("hearts", rule)))
    examples = book[book.index("### Worked examples") : book.index("## 6.")]
    assert "(penalty cards)" in examples
    assert "(no tricks)" not in examples
    assert "subject to rule 5.2" in examples.lower()


def test_an_option_that_is_off_is_not_described_as_in_force():
    book = markdown(write(with_rule("euchre", "")))
    assert "| no | If yes: A defender too may play without their partner" in book
    assert "| yes | If the others all pass twice" in book


def test_an_adjustment_is_shown_where_it_changes_the_score():
    rule = "adjust limit of bidders_points when is_made and lost > 0: min(points, the contract + 2)"
    lines = markdown(write(with_rule("tarneeb", rule))).splitlines()
    (example,) = [it for it in lines if "(made, limit)" in it and "the bid is" in it]
    bid, tricks = map(int, re.findall(r"\d+", example)[:2])
    assert tricks > bid + 2
    assert f"+{bid + 2} (made, limit)" in example


def test_a_rule_whose_words_give_no_changed_figure_is_not_marked():
    ruleset = with_rule("trix", "replace define price(c) = if c == QS then 50 else 25")
    clauses = outline_of(ruleset).clause_of.values()
    assert [it.is_variant for it in clauses if "loses its price" in it.text] == [False]


def test_no_example_names_a_dealer_whom_the_scores_do_not_concern():
    def examples(game):
        book = markdown(write(with_rule(game, "")))
        return book[book.index("### Worked examples") :].splitlines()[2]

    assert "deals" not in examples("trix")
    assert examples("hokm").startswith("West deals.")


def test_a_sample_deal_leaves_out_a_move_that_only_declines():
    rules = """state doubled: bool
move double: doubled = true
move no_double
phase doubling before playing
  turns once from next(hakem): ask player to double or no_double
rule too_weak on double
  must count(hand[player] of A) == 4
"""
    book = markdown(write(with_rule("hokm", rules)))
    assert "may double" in book and "A sample deal" in book
    assert not re.search("no.double", book)


def test_a_parameter_is_called_by_the_term_of_its_kind():
    text = rules_of("baloot", "replace define value_of(p, low) = 3 * usual_value(p)")
    assert "3 times the usual value of the project" in text

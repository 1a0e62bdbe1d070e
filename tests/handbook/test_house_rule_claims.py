"""What the standard book claims, and a house rule without words makes false, is not printed."""

from functools import cache

import pytest

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset
from tests.handbook.reading import markdown, outline_of, ruleset_from, shipped

FINE = "score fine to bidders\n  when not is_made\n  case lost_bid: -the contract"
ACES = "score aces to each t in teams\n  case held: sum(count(won[s] of A) for s in t)"
RISING = "rule rising on bid\n  must all(number >= bid_of(s) for s in seats)"
MUST_TRUMP = "rule ruff on play\n  after follow_suit\n  must suit_of(card) == trump if able"
OVERTRICKS = "adjust over of bid_points when tricks[s] > bid_of(s): points + 1"
EIGHT_DEALS = "replace define winners = best(t in teams where deal_number >= 8 by score[t])"


def with_rule(game, rule):
    return ruleset_from(f"ruleset ours extends {game}\n{rule}\n")


def clauses_of(ruleset):
    return [f"{it.text} {it.ruling}" for it in outline_of(ruleset).clause_of.values()]


@cache
def standard(game):
    return " ".join(clauses_of(load_ruleset(game)))


@pytest.mark.parametrize(
    ("game", "rule", "claim"),
    [
        ("tarneeb", "rule once on bid\n  must not spoken[player]", "may bid again"),
        ("tarneeb", MUST_TRUMP, "Any card will then do"),
        ("tarneeb", ACES, "Only tricks count"),
        ("tarneeb", "replace case failed of bidders_points when not is_made: 0", "below zero"),
        ("tarneeb", "at start: pick\nphase pick\n  dealer = seat(0)", "drawn at random"),
        ("syrian_41", RISING, "need not beat"),
        ("syrian_41", OVERTRICKS, "count for nothing"),
        *(
            pytest.param(*it, marks=pytest.mark.long)
            for it in [
                ("egyptian", "adjust d of defenders_points: points * stake", "score is not"),
                ("kout", FINE, "lose nothing"),
                ("baloot", "rule late on double\n  must score[player] > 50", "at any score"),
                ("baloot", "case ace of points_for when c.rank == A: 15", "holds 130"),
                ("shelem", "case king of points_for when c.rank == K: 5", "all that a deal holds"),
                ("hearts", "effect spades after dealing\n  trump = S", "There are no trumps"),
                ("euchre", "replace define taken = tricks_of(makers) - 1", "three tricks or more"),
            ]
        ),
    ],
)
def test_the_claim_goes_and_leaves_no_mark(game, rule, claim):
    text = " ".join(clauses_of(with_rule(game, rule)))
    assert claim in standard(game) and claim not in text and "⚠" not in text


def test_a_phase_is_marked_when_an_effect_undoes_what_it_tells():
    rules = with_rule("tarneeb", "effect pass_on after trick\n  leader = next(the leader)")
    (marked,) = [it for it in clauses_of(rules) if "⚠" in it]
    assert "Whoever wins the trick leads to the next" in marked


def test_a_note_on_what_other_tables_do_is_never_marked():
    text = " ".join(clauses_of(with_rule("four_hundred", "replace define least_bid(s) = 2")))
    assert "Some tables keep raising" in text and "⚠" not in text


@pytest.mark.long
def test_words_that_quote_every_value_of_a_define_follow_it():
    rule = "replace define kaboot_pot(g) = if g == sun then 50 else 30"
    text = " ".join(clauses_of(with_rule("baloot", rule)))
    assert "takes every trick scores 30 in Hokm or 50 in Sun" in text and "⚠" not in text


@pytest.mark.long
def test_a_removed_move_leaves_the_book_of_a_phase_that_asked_for_it():
    rules = with_rule("baloot", "remove move ashkal\nremove rule who_may_ashkal")
    assert "Ashkal is a Sun" not in " ".join(clauses_of(rules))


def test_the_later_note_gives_the_direction():
    assert with_rule("hearts", "note counterclockwise").model.direction == "counterclockwise"


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "rule", "claim"),
    [
        ("hokm", "remove case hakem_kot", "Points for a kot against the hakem"),
        ("hokm", EIGHT_DEALS, "Points to win"),
        ("oh_hell", "replace hands of 7", "Cards in the first and last deals"),
        ("leekha", "remove case ten", "Avoid hearts, the queen of spades and the ten"),
        ("baloot", "case ace of points_for when c.rank == A: 15", "Worked examples"),
    ],
)
def test_the_claim_goes_from_the_rest_of_the_book(game, rule, claim):
    assert claim in markdown(shipped(game)) and claim not in markdown(write(with_rule(game, rule)))


def test_an_added_score_is_pointed_to_from_the_top_of_the_scoring():
    text = markdown(write(with_rule("hokm", ACES)))
    number = text.split("** Each team also scores")[0].rsplit("**", 1)[1]
    assert f"The usual scores are subject to rule {number}." in text


def test_words_that_quote_a_value_are_made_afresh_once_a_variant_makes_it_vary():
    book = markdown(write(with_rule("trix", "case dear of price when c == QS: 50"), "en"))
    assert "each queen 25" not in book
    assert all(f"{price} points" in book for price in (75, 25, 50))

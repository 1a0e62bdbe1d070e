"""A made sentence says a rule as a player would, and says nothing twice."""

import re
from functools import cache

import pytest

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, markdown, ruleset_from

BONUS = "adjust it of bidders_points when {}: points + 1"
LEAD = "rule it on play\n  when {}\n  must card.suit != H"
WINNERS = "replace define winners = {{t in teams where score[t] {} score[other(t)]}}"

SENTENCES = [
    (BONUS.format("taken - the contract >= 0"), "If the bid is made,"),
    (BONUS.format("lost - the contract >= 0"), "take at least as many tricks as the contract,"),
    (BONUS.format("abs(taken - the contract) == 0"), "exactly as many tricks as the contract,"),
    (BONUS.format("taken - the contract > 2"), "take at least 3 tricks more than the contract,"),
    (BONUS.format("abs(taken - the contract) >= 2"), "at least 2 tricks more or fewer than the"),
    (BONUS.format("the contract + deal_number < 9"), "(void deals count) add up to less than 9,"),
    (BONUS.format("taken < 3 and taken == 0"), "If the bidders take no trick, the"),
    (BONUS.format("is_made and taken > the contract"), "If the bidders take more tricks than"),
    (BONUS.format("taken > 3 and taken != 5"), "more than 3 tricks and more or fewer than 5"),
    (BONUS.format("taken >= 7 and is_made"), "at least 7 tricks and the bid is made,"),
    (BONUS.format("deal_number == 1"), "In the first deal,"),
    (BONUS.format("deal_number >= 4"), "From deal 4 on"),
    ("adjust it of bidders_points when is_made: points * 2", "for the deal is doubled."),
    (
        "adjust it of bidders_points when is_made: points + 2 * (taken - the contract)",
        "2 points for each trick that they take beyond the contract.",
    ),
    ("adjust it of bidders_points: points + (taken - the contract)", "minus the contract."),
    (LEAD.format("leading and tricks_played < 3"), "In the first 3 tricks, a player may not lead"),
    (LEAD.format("first_trick"), "In the first trick, a player may not play a heart."),
    (LEAD.format("tricks_played > 9"), "After the first 10 tricks, a player"),
    (LEAD.format("deck of A - won[player] is empty"), "A player who has taken every ace may"),
    (
        LEAD.format("sum(rank_of(c) for c in hand[player]) > 90"),
        "When the total rank of the cards in a player's hand is more than 90,",
    ),
    (
        "rule it on trump\n  must choice == NT or count(hand[player] of choice) >= 4",
        "The bidder may name a suit only if they hold at least 4 cards of that suit.",
    ),
]


@cache
def model_of(rules, base):
    return ruleset_from(f"ruleset ours extends {base}\n{rules}\n").model


def told(rules, language="en", base="tarneeb", name="it"):
    model = model_of(rules, base)
    part = next(it for it in model.parts if it.name == name)
    return account(part, Translator(model, language))


@pytest.mark.long
@pytest.mark.parametrize(("rules", "expected"), SENTENCES)
def test_a_common_shape_reads_plainly_in_every_language(rules, expected):
    assert expected in told(rules).text
    for language in LANGUAGES[1:]:
        made = told(rules, language)
        assert made.how == "made" and not re.search("[a-z]", made.text)


@pytest.mark.parametrize(("sign", "can_tie"), [(">", False), (">=", True)])
def test_a_tie_is_mentioned_only_if_there_can_be_one(sign, can_tie):
    assert ("several" in told(WINNERS.format(sign), name="winners").text) == can_tie


def test_choices_that_a_phase_lists_are_not_said_again():
    rules = "move yes\nmove it\nphase asking after naming_trump\n  ask dealer to yes or it"
    assert told(rules).text == ""
    assert told(rules, name="asking").text.endswith("the dealer must say “yes” or “it”.")


def test_a_side_is_not_explained_by_its_own_name():
    rules = BONUS.format("taken >= 150")
    assert told(rules, base="shelem").named == ()
    assert told(rules, base="shelem", name="bidders").text == ""


def test_that_a_value_exists_goes_without_saying_beside_a_use_of_it():
    rules = "adjust it of deal_points when tricks_of(other(the deal_winner)) == 1: points + 1"
    assert told(rules, base="hokm").text.startswith("If the loser of the deal takes exactly 1")


@pytest.mark.parametrize(("language", "first"), [("en", "first"), ("ar", "الأول"), ("fa", "اول")])
def test_a_table_of_places_has_ordinals(language, first):
    rules = "score extra to each s in seats\n  case it: lookup finish[s] in {1: 30, else: 0}"
    assert first in told(rules, language, "trix").text


def test_a_hand_size_that_varies_is_counted_in_cards():
    said = told("adjust it of deal_points: points + hand_size", base="oh_hell").text
    assert said.endswith("1 point for each card dealt to a player.")


@pytest.mark.long
def test_a_removed_rule_is_quoted_rather_than_called_by_its_name_in_the_source():
    rules = "ruleset ours extends hearts\nremove rule two_of_clubs_first\n"
    text = markdown(write(ruleset_from(rules)))
    assert "No longer in force: the old rule “The first card played is the two of clubs.”" in text
    assert "two of clubs first" not in text

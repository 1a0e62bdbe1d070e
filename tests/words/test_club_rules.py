"""Wordless rules of longer shapes. Each expected sentence is written from the rule's meaning."""

import re

import pytest

from tarneeb_dsl.handbook.removals import removals
from tarneeb_dsl.words.sentences import account, account_of_statement, despite_exception
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, ruleset_from

RULES = {
    "egyptian": (
        """
        rule overtrump on play
          when not leading and led != trump and is_trump(best_card)
          must not is_trump(card) or strength(card) > strength(best_card) if able
        state conceded: bool
        move concede: conceded = true
        move continue
        phase giving_up before playing
          when the contract <= 9
          ask the bidder to concede or continue
          if conceded
            tricks[the bidder] = the contract - 1
            tricks[next(the bidder)] = hand_size - the contract + 1
            end deal
        case loser of next_dealer when deal is not void and not is_made: the bidder
        match state failed_before[team]: bool
        effect remember after scoring: failed_before[bidders] = not is_made
        adjust again of bidders_points when not is_made and failed_before[bidders]: points - 5
          after doubling
        rule high on double
          must bidder exists and team(player) != team(bidder) and stake == 1 and the contract >= 9
        """,
        {
            "overtrump": "a trump is winning the trick, a player may not play a lower trump",
            "giving_up": "If they do, the deal ends, and is scored as if the bidder took 1 trick "
            "fewer than the contract and the next player took the rest of the 13 tricks.",
            "loser": "If the bid fails, the next dealer is the bidder.",
            "again": "If the bid fails, as it did the last time that the same team were",
            "high": "Only an opponent of the highest bidder may double, and only if the highest "
            "bid so far is 9 or more and has not been doubled or redoubled.",
        },
    ),
    "hokm": (
        """
        rule ruff on play
          after follow_suit
          when not leading and winning != partner(player)
          must card.suit == trump if able
        replace define winners = {t in teams where score[t] >= 7 or t == deal_winner and kot}
        case handed_on of next_dealer when deal is not void and kot: partner(dealer)
        replace phase first_cards
          deal 5 to hakem
          if score[dealer] > 3: deal 4 to hakem
        replace phase other_cards
          deal 5 to seats - hakem from hakem
          deal 4 to {s in seats where count(hand[s]) == 5} from hakem
          deal 4 each from hakem
        """,
        {
            "ruff": "When a player cannot follow suit and their partner is not winning the trick",
            "handed_on": "the dealer's partner, and the hakem's partner becomes the new hakem.",
        },
    ),
    "hearts": (
        "\n        rule keep on give when count((hand[player] + given[player]) of S) > 2"
        " must card != QS",
        {"keep": "more than 2 spades, counting the cards that they are passing, they may not pass"},
    ),
    "euchre": (
        "\n        rule held on trump must any(c.suit == choice for c in hand[player])",
        {"held": "A card counts here by the suit printed on it."},
    ),
    "trix": (
        "\n        replace define price(c) = if c == KH then 75 else if c == QS then 50 else 25",
        {"price": "Q♠ costs 50 points. Any other queen costs 25 points."},
    ),
    "syrian_41": (
        "\n        replace define finishers = "
        "{s in seats where higher_score(s) >= 41 and lower_score(s) >= 10}",
        {
            "winners": "A partnership wins the match if the higher of its two scores is "
            "41 or more and the lower is 10 or more. If both partnerships qualify, the winner "
            "is the one whose two scores add up to more."
        },
    ),
}


def varied(base):
    return ruleset_from(f"        ruleset ours extends {base}{RULES[base][0]}").model


def part_named(model, name):
    return next(it for it in reversed(model.parts) if it.name == name)


@pytest.mark.parametrize("base", RULES)
def test_longer_shapes_read_as_rules_in_every_language(base):
    model = varied(base)
    english, *others = (Translator(model, it) for it in LANGUAGES)
    for name, expected in RULES[base][1].items():
        assert expected in account(part_named(model, name), english).text
        for translator in others:
            made = account(part_named(model, name), translator)
            assert made.how == "made" and not re.search("[a-z]", made.text)


def test_a_win_that_needs_the_one_score_of_a_deal_is_never_shared():
    model = varied("hokm")
    assert account(model.defines["winners"], Translator(model)).text == (
        "A team wins the match if it has at least 7 points, or if it wins the deal with a kot."
    )


def test_a_second_packet_is_on_top_of_the_first():
    model = varied("hokm")
    first, later = model.phases["first_cards"], model.phases["other_cards"]
    said = [account_of_statement(it.body[1], Translator(model), it).text for it in (first, later)]
    assert said[0].endswith("the hakem is dealt another 4 cards.")
    assert said[1].endswith("each player who holds exactly 5 cards is dealt another 4 cards.")


def test_a_rule_names_the_player_whom_an_exception_does_not_free():
    model = ruleset_from("ruleset ours extends lebanese").model
    exception = next(it for it in model.rules if it.overrides)
    assert despite_exception(exception, Translator(model)) == "This applies to the dealer too."


def test_a_removed_exception_leaves_the_general_rule():
    ruleset = ruleset_from("ruleset ours extends tarneeb\nremove case failed_slam")
    (said,) = removals(ruleset, Translator(ruleset.model))
    assert said.endswith("stands: “Bidders who fail lose as many points as they bid.”")

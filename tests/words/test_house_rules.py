"""House rules without words. Each expected sentence is written from the rule's meaning."""

import re

import pytest

from tarneeb_dsl.handbook.removals import removals
from tarneeb_dsl.handbook.value_tables import value_table
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.sentences import account, account_of_statement
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, ruleset_from

HOUSE_RULES = {
    "tarneeb": (
        """
        state conceded: bool
        move concede: conceded = true, end deal
        move play_on
        phase giving_up before playing: ask the bidder to concede or play_on
        adjust gave_up of bidders_points when conceded: points + 1
        state aces[seat]: int
        effect count_aces after dealing
          for s in seats: aces[s] = count(hand[s] of A)
        score honours to each s in seats
          case dealt_aces when aces[s] == 4: 5
          case still_held when aces[s] < 4 and AS in hand[s]: 1
        match state asked[team]: bool
        move ask_redeal is a call: asked[player] = true, void deal
        rule once_a_match on ask_redeal must not asked[player]
        adjust behind of defenders_points when score[defenders] < 0: points + 2
        replace case failed of bidders_points when not is_made: -2 * (the contract - taken)
        case late of winners when deal_number >= 12: bidders
        case two_high of rank_of when c.rank == 2 and c.suit == trump: 15
        effect opening after trick
          when not first_trick
          score[the leader] += 1
        state broken: bool
        effect breaking after play
          when card.suit == trump
          broken = true
        rule unbroken on play when leading and not broken must card.suit != trump
        rule trying on play when leading and not is_made must card.rank != 2
        match state after_void: bool
        effect remember after voiding: after_void = true
        effect forget after scoring: after_void = false
        adjust second_try of bidders_points when after_void: points + 2
        match state last_failed: bool
        effect note_failure after scoring: last_failed = not is_made
        rule careful on bid when last_failed must number != 7
        rule jump on bid when bidder == partner(player) must number >= the contract + 2
        rule no_spades on trump must choice != S
        rule dealer_only on ask_redeal must player == dealer and contract is none
        phase forcing before passing_out
          when bidder is none
          bidder = dealer, contract = 7
        rule points_to_bid on bid
          when number >= 10
          must 4 * count(hand[player] of A) + 3 * count(hand[player] of K) >= 12
        """,
        {
            "concede": "If the bidder concedes, the deal ends and is scored.",
            "gave_up": "If the bidder concedes,",
            "count_aces": "",
            "dealt_aces": "If a player holds all 4 aces just after the cards are dealt,",
            "still_held": "still holds A♠ when play ends",
            "once_a_match": "Each team may call for a redeal only once in a match.",
            "behind": "If the defenders had a negative score before this deal,",
            "failed": "the bidders lose 2 points for each trick short of the contract.",
            "late": "If at least 12 deals have been played (void deals count), the bidders win",
            "two_high": "In trumps, the 2 ranks highest, above the ace.",
            "opening": "if at least one trick has been played, the team that wins the trick",
            "unbroken": "When nobody has yet played a trump in this deal, a player may not lead",
            "trying": "When the bid is not yet made, a player may not lead a two.",
            "second_try": "In the deal after a void deal, the bidders score an extra 2 points.",
            "remember": "",
            "careful": "If the bid failed in the last deal that was scored, a player may not",
            "jump": "A player who outbids their partner must raise the bid by at least 2.",
            "no_spades": "The bidder may not name spades",
            "dealer_only": "Only the dealer may call for a redeal, and only if nobody has bid.",
            "forcing": "if nobody has bid, the dealer becomes the bidder,",
            "points_to_bid": "4 for each ace in their hand and 3 for each king in their hand",
        },
    ),
    "court_piece": (
        """
        case time_up of winners when deal_number == 10: only(best(t in teams by score[t]))
        adjust against of courts when deal_winner == team(dealer): points + 1
        rule unbroken on play
          when leading and won of trump is empty
          must card.suit != trump
        case seven of rank_of when c == 7D: 300
        """,
        {
            "time_up": "If exactly 10 deals have been played, the match is won by",
            "against": "If the dealer's team wins the deal, the winner of the deal"
            " scores an extra court.",
            "unbroken": "Until a trump has been taken, a player may not lead a trump.",
            "seven": "7♦ beats every other card.",
        },
    ),
    "hearts": (
        """
        score clean to each s in seats
          when tricks[s] == 0
          case no_tricks: -5
        replace case moon of penalties overrides taken when shooter exists:
          if s == shooter then -26 else 0
        case jack of penalty when c == JD: -10
        replace define points_in(pile) = sum(penalty(c) for c in pile & penalty_cards)
        replace define pass_distance = if deal_number mod 2 == 0 then 0 else 1
        """,
        {
            "no_tricks": "A player who takes no trick takes 5 points off their score.",
            "moon": "takes 26 points off their score, and every other player scores nothing.",
            "jack": "only those are counted, so it does not change anyone's score.",
            "pass_distance": "In deals 2, 4, 6 and so on, no cards are passed.",
        },
    ),
    "spades": (
        """
        match state played: int
        effect counting after scoring: played += 1
        case ten_deals of winners when played >= 10: best(t in teams by score[t])
        state ruffed[seat]: bool
        effect ruffing after play
          when card.suit == S and led != S
          ruffed[player] = true
        adjust no_ruff of nil_bonus when not ruffed[s]: points + 5
        adjust far_short of contract_points when overtricks(t) < -2: points - 50
        rule no_ones on bid must number >= 2 or number == 0
        rule hook on bid when player == dealer must total_bid + number != 13
        replace define contract(t) = max(4, sum(bid_of(s) for s in t))
        replace define first_leader = the first(best(s in seats by count(hand[s] of C)))
        score boston to each t in teams
          when tricks_of(t) == 13
          case swept: 100
        """,
        {
            "ten_deals": "If at least 10 deals have been scored, the match is won by",
            "no_ruff": "does not play a spade when the suit led is not spades",
            "far_short": "A team that takes at least 3 tricks fewer than its contract",
            "no_ones": "A player may not bid 1.",
            "hook": "The dealer may not bid a number that brings the total of the bids to 13.",
            "contract": "contract is the total of its players' bids, or 4 if that is more.",
            "first_leader": "The player who holds the most clubs",
        },
    ),
    "trix": (
        """
        rule not_first on choose when count(used) == 0 must choice != trix
        replace define price(c) = if c == KH then 100 else 25
        """,
        {
            "not_first": "In the first contract of a kingdom, the owner of the kingdom may not",
            "price": "K♥ costs 100 points. Every queen costs 25 points.",
        },
    ),
    "four_hundred": (
        "\n        case eleven of bid_value overrides ten_or_more when bid_of(s) >= 11: 44",
        {"eleven": "If a player has bid at least 11, their bid is worth 44 points."},
    ),
}


def varied(base):
    return ruleset_from(f"        ruleset ours extends {base}{HOUSE_RULES[base][0]}").model


def own_part(model, name):
    return next(it for it in model.parts if it.name == name and it.origin == "ours")


@pytest.mark.parametrize("base", HOUSE_RULES)
def test_house_rules_read_as_rules_in_every_language(base):
    model = varied(base)
    english, *others = (Translator(model, it) for it in LANGUAGES)
    for name, expected in HOUSE_RULES[base][1].items():
        text = account(own_part(model, name), english).text
        assert expected in text if expected else not text, text
        for translator in others:
            made = account(own_part(model, name), translator)
            assert made.how == "made" and not re.search("[a-z]", made.text)


def test_a_move_that_does_nothing_makes_the_other_a_choice():
    model = varied("tarneeb")
    phase = own_part(model, "giving_up")
    told = account_of_statement(phase.body[0], Translator(model), phase)
    assert told.text == "Before the play, the bidder may concede."


def test_the_rule_of_bags_keeps_its_words_beside_a_new_score():
    model = varied("spades")
    told = account(model.part("ten_bags", "case"), Translator(model))
    assert told.how == "own" and not told.is_marked


def test_what_is_removed_is_told_as_it_stood():
    ruleset = ruleset_from("ruleset ours extends tarneeb\nremove case slam\nremove value NT")
    said = list(removals(ruleset, Translator(ruleset.model)))
    assert sorted(said) == [
        "No longer in force: the old rule “Bidders who bid 13 and make it score 26 points.” "
        "The general rule stands: “Bidders who make their bid score a point for each trick that "
        "they took.”",
        "Nobody may choose “no trump”: that choice is dropped.",
    ]


def test_jokers_stand_among_the_trumps_in_the_table_of_ranks():
    model = load_ruleset("kout").model
    _, table = value_table(model.defines["rank_of"], Translator(model))
    trumps, others = (ranks for _, ranks in table.rows)
    assert trumps.startswith("Red joker, ace, black joker, king")
    assert others.startswith("Ace, king") and "joker" not in others

"""Counted odds against arithmetic, published values and every deal of a small deck."""

import json
import random
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import comb, prod

import pytest

from tarneeb_dsl.analysis.odds.fresh_deal import FreshDeal
from tarneeb_dsl.analysis.odds.probabilities import odds_of, odds_table
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.engines.c.library import available
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.types import BOOL, SEAT
from tests.support import GAMES, command, rules_from

SMALL = """
    ruleset small extends hand_odds
    table {seats} seats, each alone
    deck {deck}
    hands of {size}
    move wait
    each deal
      deal hand_size each
      ask dealer to wait
    define winners: seats = seats
"""


def checked(ruleset, text):
    return ruleset.expression(Source("condition", text), {"player": SEAT}, BOOL)


def odds(ruleset, condition, given=None, **limits):
    givens = [given and checked(ruleset, given)]
    return odds_of(ruleset, checked(ruleset, condition), givens, **limits)


@pytest.fixture(scope="module")
def tarneeb():
    return load_ruleset("tarneeb", "hand_odds")


def by_shapes(event):
    """`event` gives a probability from the length of the longest suit."""
    shapes = (shape for shape in product(range(14), repeat=4) if sum(shape) == 13)
    hands = sum(prod(comb(13, n) for n in shape) * event(max(shape)) for shape in shapes)
    return Fraction(hands) / comb(52, 13)


@cache
def partner_brings_eight(length):
    ways = (comb(13 - length, n) * comb(26 + length, 13 - n) for n in range(max(0, 8 - length), 14))
    return Fraction(sum(ways), comb(39, 13))


def aces(*counts):
    return Fraction(sum(comb(4, n) * comb(48, 13 - n) for n in counts), comb(52, 13))


def test_the_tarneeb_table_is_exact(tarneeb):
    table = [found for _, found in odds_table(tarneeb)]
    assert all(found.is_exact for found in table)
    assert [found.fraction for found in table] == [
        *(by_shapes(lambda longest, n=n: longest == n) for n in range(4, 9)),
        by_shapes(lambda longest: longest <= 5),
        partner_brings_eight(4),
        by_shapes(partner_brings_eight),
        by_shapes(lambda longest: Fraction(longest, 13)),
        aces(0),
        aces(3, 4),
        by_shapes(lambda longest: longest >= 10),
    ]


def test_the_tarneeb_table_shows_the_published_figures():
    shown = command("odds", "tarneeb").stdout
    published = "35.08 44.34 16.55 3.53 0.467 79.42 33.66 52.32 37.70 30.38 4.38 0.00168"
    assert [word for word in shown.split() if "%" in word] == [f"{n}%" for n in published.split()]
    assert "1 in 59,412" in shown


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("all(count(hand[s] of A) == 1 for s in seats)", Fraction(13**4, comb(52, 4))),
        ("all(c.rank <= 9 for c in hand[player])", Fraction(comb(32, 13), comb(52, 13))),
        ("AS in hand[0] and KS in hand[2]", Fraction(13 * 13, 52 * 51)),
    ],
)
def test_several_hands_and_named_cards(tarneeb, condition, expected):
    found = odds(tarneeb, condition)
    assert (found.fraction, found.is_exact) == (expected, True)


def test_a_fit_in_any_suit_is_counted_over_both_hands(tarneeb):
    shapes = (shape for shape in product(range(8), repeat=4) if sum(shape) == 26)
    without = Fraction(sum(prod(comb(13, n) for n in shape) for shape in shapes), comb(52, 26))
    found = odds(tarneeb, "any(team_length(player, s) >= 8 for s in suits)")
    assert (found.fraction, found.is_exact) == (1 - without, True)


def test_suit_lengths_of_all_four_hands(tarneeb):
    """Each of the 4! ways to give out the four-card suits, as no two hands can share one."""
    one_suit = comb(13, 4) * comb(9, 3) * comb(6, 3)
    deals = comb(52, 13) * comb(39, 13) * comb(26, 13)
    found = odds(tarneeb, "all(all(count(hand[p] of s) >= 3 for s in suits) for p in seats)")
    assert (found.fraction, found.is_exact) == (Fraction(24 * one_suit**4, deals), True)


class Conditions:
    """Writes random conditions that use every way of looking at cards."""

    def __init__(self, seed):
        self._random = random.Random(seed)

    def __call__(self, kind="truth", depth=3):
        leaves, branches = self.FORMS[kind]
        form = self._random.choice(branches if depth and self._random.random() < 0.85 else leaves)
        pieces = form.split("~")
        pieces[1::2] = [self(inner, max(0, depth - 1)) for inner in pieces[1::2]]
        return "".join(pieces)

    FORMS = {  # noqa: RUF012
        "truth": (
            ["AS in ~cards~", "~cards~ is empty", "count(~cards~) >= ~number~"],
            [
                *("(~truth~ and ~truth~)", "(~truth~ or ~truth~)", "(not ~truth~)"),
                *("~number~ < ~number~", "~number~ == ~number~", "~cards~ == ~cards~"),
                *("~suit~ == ~suit~", "card(A, ~suit~) in ~cards~", "top of stock in ~cards~"),
                *("any(c.suit == ~suit~ for c in ~cards~)", "only(~cards~) exists"),
                *("all(count(hand[p] of ~suit~) < 2 for p in seats)", "~number~ in 1..2"),
            ],
        ),
        "number": (
            ["1", "2", "count(hand[0] of S)", "count(hand[1] of A)"],
            [
                *("count(~cards~)", "(~number~ + ~number~)", "(~number~ - ~number~)"),
                *("(~number~ * ~number~)", "(~number~ mod 2)", "(~number~ / 2)"),
                *("abs(~number~)", "min(~number~, ~number~)", "longest_length(~seat~)"),
                *("sum(c.rank - Q for c in ~cards~)", "(if ~truth~ then ~number~ else ~number~)"),
                *(
                    "(max(c.rank - Q for c in ~cards~) otherwise 0)",
                    "count({c.suit for c in ~cards~})",
                ),
                *(
                    "(min(c.rank - Q for c in ~cards~) otherwise 3)",
                    "sum(n for n in 1..count(~cards~))",
                ),
                *("(lookup ~number~ in {0: 2, 1..2: 1, else: 0})", "(6 / count(~cards~))"),
                "count(c in ~cards~ where c.suit == ~suit~)",
            ],
        ),
        "cards": (
            ["hand[0]", "hand[1]", "stock", "(hand[0] + hand[1])", "{AS, KH, AH}"],
            [
                *("(~cards~ + ~cards~)", "(~cards~ - ~cards~)", "(~cards~ & ~cards~)"),
                *("(~cards~ of ~suit~)", "(~cards~ of K)", "hand[~seat~]", "(deck - ~cards~)"),
                *("best(c in ~cards~ by c.rank)", "{c in ~cards~ where ~truth~}"),
                "(if ~truth~ then ~cards~ else ~cards~)",
            ],
        ),
        "suit": (["S", "H"], ["longest_suit(~seat~)", "(the last(hand[~seat~])).suit"]),
        "seat": (
            ["player", "dealer"],
            ["next(~seat~)", "(the last(best(p in seats by count(hand[p] of ~suit~))))"],
        ),
    }


@cache
def small_table(seats, deck, size):
    """The ruleset, and a state for each different deal, all equally likely."""
    ruleset = rules_from(SMALL.format(seats=seats, deck=deck, size=size))._ruleset
    deal, orders = FreshDeal(ruleset), {}
    for order in permutations(members(ruleset.table.deck)):
        hands = (frozenset(order[at : at + size]) for at in range(0, seats * size, size))
        orders.setdefault((*hands, order[seats * size :][:1]), order)
    return ruleset, [deal.lay_out(order).copy() for order in orders.values()]


def check_against_every_deal(table, seeds):
    ruleset, states = small_table(*table)
    counted = 0
    for seed in seeds:
        text = Conditions(seed)()
        holds = ruleset.evaluator(checked(ruleset, text), "the condition", "player")
        try:
            expected = Fraction(sum(holds(state, 0) for state in states), len(states))
        except Fault:
            continue
        found = odds(ruleset, text, samples=1)
        assert not found.is_exact or found.fraction == expected, text
        counted += found.is_exact
    assert counted > 0.8 * len(seeds)


TABLES = [(2, "Q..A in {H, S}", 2), (3, "Q..A in {H, S}", 2), (2, "K..A without KC", 2)]


@pytest.mark.parametrize("table", TABLES)
def test_counting_agrees_with_trying_every_deal(table):
    check_against_every_deal(table, range(60))


@pytest.mark.long
@pytest.mark.parametrize("first", [1000, 2000])
@pytest.mark.parametrize("table", TABLES)
def test_counting_agrees_on_many_more_conditions(table, first):
    check_against_every_deal(table, range(first, first + 250))


def test_what_is_too_much_to_count_is_sampled(tarneeb):
    found = odds(tarneeb, "hand[player] of A is empty", budget=0, samples=2000)
    assert found.samples == 2000
    assert found.estimate.low < aces(0) < found.estimate.high < found.estimate.low + 0.05


@pytest.mark.skipif(not available(), reason="needs a C compiler")
def test_samples_are_the_same_without_a_compiler(tarneeb, monkeypatch):
    asked = (tarneeb, "last_dealt[1] in hand[1] of S", "AS in hand[0] + hand[1]")
    compiled = odds(*asked, samples=2500, seed=-3)
    monkeypatch.setenv("CC", "no-such-compiler")
    assert odds(*asked, samples=2500, seed=-3) == compiled
    assert 1150 < compiled.samples < 1350


def test_a_condition_that_can_fail_is_a_fault_with_its_place(tarneeb):
    with pytest.raises(RulesError, match="does not find exactly one"):
        odds(tarneeb, "the best(s in suits by count(hand[0] of s)) == S", samples=100)


def test_a_guarded_division_is_no_fault(tarneeb):
    guarded = "count(hand[0] of A) > 0 and 4 / count(hand[0] of A) == 1"
    assert odds(tarneeb, guarded).fraction == aces(3, 4)


def test_the_command_takes_a_given_and_says_how_it_knows():
    said = command(
        "odds", "tarneeb", "KS in hand[player]", "--given", "AS in hand[player]", "--json"
    )
    found = json.loads(said.stdout)
    assert (found["exact"], found["fraction"], found["probability"]) == (True, "4/17", 12 / 51)
    said = command("odds", "tarneeb", "last_dealt[player] == AS", "--samples", 500)
    assert "sampled from 500 deals; 95% interval" in said.stdout


def test_the_stock_and_its_top_card_are_counted():
    found = odds(load_ruleset("hokm_2p"), "top of stock == AS", "AS not in hand[player]")
    assert (found.fraction, found.is_exact) == (Fraction(1, 47), True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["count(hnad[player]) > 1"], "Did you mean `hand`"),
        (["count(hand[player])"], "true or false"),
        (["AS in"], "CONDITION:1:"),
        ([" "], "is empty"),
        (["AS in hand[0]", "--given", "count(hand[0]) == 3"], "holds on no deal"),
        (["--given", "false"], "holds on no deal"),
        (["last_dealt[0] == AS", "--given", "hand[0] == deck of S", "--samples", 9], "too rare"),
    ],
)
def test_a_wrong_condition_is_explained(arguments, message):
    result = command("odds", "tarneeb", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_state_that_only_play_sets_gets_a_note():
    assert "`trump` has its starting value" in command("odds", "tarneeb", "trump == S").stderr


def test_the_table_speaks_persian():
    assert "۵۹" in command("odds", "tarneeb", "--lang", "fa").stdout


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_odds(game):
    ruleset = load_ruleset(game)
    deal = FreshDeal(ruleset)
    found = odds(ruleset, "the first(deck) in hand[player]")
    assert found.fraction == Fraction(deal.sizes[0], ruleset.table.deck.bit_count())
    assert command("odds", game).exit_code == 0

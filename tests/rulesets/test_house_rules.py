import random

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.games.bots.simple import advised
from tarneeb_dsl.games.deals import Deal, read_deal
from tarneeb_dsl.games.examples import run_examples_of
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.outcome_search import as_played
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.cards import NONE, members
from tests.handbook.reading import ruleset_from
from tests.support import HOUSE_RULES, ROOT
from tools.line_counts import rule_lines

TARNEEB, HOKM = (
    sorted(path.stem for path in (ROOT / "rulesets" / "house" / game).glob("*.rules"))
    for game in ("tarneeb", "hokm")
)
NEED_PARTNERS = {"fixed_partners", "middle_card_trump", "partner_calls"}
NEED_TWO_SIDES = {"bam", "kot_takes_all"}


def dealt(names, *hands, dealer=3):
    """A game in which the hands start with these cards."""
    table = load_ruleset(*names).table
    cards = [hand.split() for hand in hands] + [[]] * (table.seats - len(hands))
    deal = read_deal({"hands": cards}, table, 1, outline=True)
    return load(*names).new_game(seed=0, dealer=dealer, deals=[deal])


def after(game, moves):
    for move in moves.split(", "):
        game.apply(move)
    return game


def test_the_catalogue_is_as_large_as_promised():
    assert len(TARNEEB) >= 12
    assert len(HOKM) >= 8
    assert {"saras", "naras", "tak_naras"} <= set(HOKM)


@pytest.mark.long
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_short_and_speaks_three_languages(name):
    assert rule_lines(name) < 15
    book = load_ruleset(name).model
    for part in (*book.files, *book.parts):
        if name in (part.origin, part.name if part.kind == "ruleset" else ""):
            facets = {words.facet for words in part.words if any(words.texts[0])}
            for facet in facets - {"assumes"}:  # That one holds names, not words.
                assert all(part.words_in(it, facet) for it in ("en", "ar", "fa")), (part, facet)


@pytest.mark.long
@pytest.mark.parametrize("name", sorted(set(HOUSE_RULES) - {*TARNEEB, *HOKM}))
def test_a_rule_for_another_game_verifies_clean(name):
    result = verify(load_ruleset(name), effort=0.15)
    assert (result.faults, result.warnings) == ((), ()), str(result)


@pytest.mark.long
@pytest.mark.parametrize("name", sorted(set(TARNEEB) - {"open_auction", "turned_up_trump"}))
def test_a_tarneeb_rule_plays_on_the_lebanese_and_egyptian_games_at_once(name):
    game = load("lebanese", "egyptian", name).new_game(seed=1)
    bots = seat_bots("basic", 4, 1)
    while not game.is_over and game.deal_number < 200:
        play_deal(game, bots)
    assert game.winners in ([0, 2], [1, 3], (0, 2), (1, 3))


@pytest.mark.parametrize(
    ("table", "name"),
    [("hokm_3p", it) for it in sorted(NEED_PARTNERS | NEED_TWO_SIDES)]
    + [("hokm_2p", it) for it in sorted(NEED_PARTNERS)],
)
def test_a_rule_that_does_not_fit_the_table_says_why(table, name):
    with pytest.raises(RulesError, match=f"`{name}` does not fit.*(four|two sides)"):
        load(table, name)


@pytest.mark.parametrize("table", ["hokm", "hokm_3p", "hokm_2p"])
@pytest.mark.parametrize(
    ("name", "cards"),
    [("saras", "AS KS AH KD AC"), ("naras", "2S 3S 2H 2D 3C"), ("tak_naras", "AS 2S AH 2D AC")],
)
def test_a_bot_makes_the_call_that_suits_its_cards(table, name, cards):
    names = (table, "saras", "naras", "tak_naras")
    game = dealt(names, cards, dealer=load_ruleset(table).table.seats - 1)
    assert advised(game.view(0), game.legal_moves()) == [f"trump {name.upper()}"]


@pytest.mark.parametrize(
    ("call", "winning", "cheapest"),
    [("SARAS", "KS", "3D"), ("NARAS", "2S", "AD"), ("TAK_NARAS", "2S", "KD")],
)
def test_a_bot_knows_which_cards_win(call, winning, cheapest):
    names = ("hokm", "saras", "naras", "tak_naras")
    last = "KS 2S 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"
    game = after(dealt(names, "9S", "8S", "7S", last), f"trump {call}, play 9S, play 8S, play 7S")
    assert advised(game.view(3), game.legal_moves()) == [f"play {winning}"]
    void = "3D 4D 5D 6D 7D 8D 9D TD JD QD KD 7C " + ("AD" if call == "NARAS" else "8C")
    game = after(dealt(names, "8S", void), f"trump {call}, play 8S")
    assert advised(game.view(1), game.legal_moves()) == [f"play {cheapest}"]


@pytest.mark.long
@pytest.mark.parametrize(
    "names",
    [
        ("tarneeb", "deal_moves_on", "hopeless_hand", "long_suit"),
        ("egyptian", "open_auction", "outright_win", "exact_bid_doubles"),
        ("hokm_2p", "bam", "low_cards_redeal", "no_kot_without_trump"),
        ("hokm", "kot_takes_all", "kot_restarts", "beating_hakem_pays_2"),
        ("first_to_seven", "low_cards_redeal"),
    ],
    ids=" ".join,
)
def test_the_questions_give_what_play_gave(names):
    """Hands sorted by rank bring out kots, hopeless hands and redeals."""
    ruleset, chooser = load_ruleset(*names), random.Random(0)
    for seed in range(60):
        table = ruleset.table
        by_rank = sorted(members(table.deck), key=lambda c: c % 16 + chooser.gauss(0, seed % 6))
        size = ruleset.definitions.constant(ruleset.model.hand_size)
        deal = Deal.from_order(by_rank[:: 1 if seed % 4 < 2 else -1], table.seats, size)
        match = Match(ruleset, set_up(ruleset, seed, seed % table.seats, [deal]))
        while match.finished is None:
            legal = members(match.legal)
            match.act(legal[0] if seed % 5 == 0 else chooser.choice(legal))
        result = as_played(Outcome.first(ruleset, seed % table.seats), match.finished).scored()
        assert list(result.events[-1].totals) == match.scores[: table.teams]
        assert list(result.events[-1].winners) == match.winners
        if not match.winners:
            assert result.next_deal().state[ruleset.machine.layout["dealer"]] == match["dealer"]


def test_a_void_deal_is_asked_about_since_the_dealer_depends_on_why():
    ruleset = load_ruleset("tarneeb", "deal_moves_on", "long_suit")
    for everyone_passed, dealer in ((1, 0), (0, 3)):
        outcome = Outcome.first(ruleset, 3)
        outcome = outcome.answer(outcome.prompt(), NONE)
        outcome = outcome.answer(outcome.prompt(), everyone_passed)
        assert outcome.scored().next_deal().state[ruleset.machine.layout["dealer"]] == dealer


HOPELESS = "KS QH 2H JD 3D 2D 2C 3C 4C 5C 6C 7C 8C"
TEN_SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4H 4D AC"


@pytest.mark.parametrize(
    ("names", "hand", "moves"),
    [
        (("dealer_forced_bid", "hopeless_hand"), HOPELESS, {"bid 7", "throw-in"}),
        (("dealer_forced_bid", "bids_from_six"), HOPELESS, {"bid 6"}),
        (("dealer_may_not_pass", "long_suit"), TEN_SPADES, {"bid 13", "throw-in"}),
        (("hopeless_hand", "long_suit"), TEN_SPADES, {"pass", "bid 13", "throw-in"}),
    ],
)
def test_what_two_rules_leave_the_dealer_after_three_passes(names, hand, moves):
    game = after(dealt(names, "", "", "", hand), "pass, pass, pass")
    assert set(game.legal_moves()) == moves


@pytest.mark.parametrize(("hand", "dealer"), [(HOPELESS, 0), (TEN_SPADES, 3)])
def test_each_reason_to_throw_in_keeps_its_own_dealer(hand, dealer):
    game = dealt(("hopeless_hand", "long_suit", "deal_moves_on"), hand)
    assert after(game, "throw-in").dealer == dealer


def test_the_trump_lead_falls_to_whoever_leads():
    game = dealt(("eldest_leads", "forced_trump_lead"), "AH 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS")
    assert list(after(game, "pass, bid 7, pass, pass, trump H").legal_moves()) == ["play AH"]


def test_in_an_open_auction_a_player_who_passed_may_double():
    game = after(dealt(("egyptian", "open_auction")), "pass, bid 7 H, pass, pass, double")
    assert after(game, "pass, pass, redouble, pass, pass, pass").turn == 1
    assert all(move.startswith("play") for move in game.legal_moves())


def test_a_card_with_a_negative_penalty_counts_in_favour_of_its_taker():
    """A heart and the jack are 1 - 10. Twelve hearts and the queen are 12 + 13."""
    ruleset = ruleset_from(
        """
        ruleset ours extends hearts
        case jack of penalty when c == JD: -10
        example "The jack is worth taking"
          with passing = false
          given put {JD, 2H} on won[0], put deck of H + QS - won on won[1], end deal
          expect points -9, 25, 0, 0
        """
    )
    (trial,) = run_examples_of(ruleset.family.roots[0], ruleset)
    assert trial.failures == ()

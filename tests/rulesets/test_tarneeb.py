import random
from functools import cache
from itertools import combinations

import pytest

from tarneeb_dsl import IllegalMove, load
from tests.rulesets.fixed_deals import DECK, RANKS, apply_all, best_of, deal_with, playable, suit
from tests.support import TARNEEB_VARIANTS

COMBINATIONS = [chosen for size in range(6) for chosen in combinations(TARNEEB_VARIANTS, size)]
STRAINS = ["C", "D", "H", "S", "NT"]
TEN_SPADES = [*suit("S")[3:], "2C", "2D", "2H"]


def table_score(bid, taken):
    if bid == 13:
        return (26, 0) if taken == 13 else (-16, 2 * (13 - taken))
    if taken < bid:
        return (-bid, 13 - taken)
    return (16 if taken == 13 else taken, 0)


def deal_giving(taken):
    """With spades as trump, seat 0 takes exactly this many tricks, whatever anyone plays."""
    if taken == 0:
        return {"hands": [suit("H"), suit("S"), suit("D"), suit("C")]}
    lost = 13 - taken
    spades, hearts = suit("S"), suit("H")
    hands = [spades[lost:] + hearts[:lost], spades[:lost] + hearts[lost:], suit("D"), suit("C")]
    return {"hands": hands}


def play_out(game):
    deal = game.deal_number
    while game.deal_number == deal and not game.is_over:
        game.apply(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("bid", range(7, 14))
@pytest.mark.parametrize("taken", range(14))
def test_the_score_table(bid, taken):
    game = load("tarneeb").new_game(dealer=3, deals=[deal_giving(taken)])
    play_out(apply_all(game, f"bid {bid}, pass, pass, pass, trump S"))
    assert game.scores == [*table_score(bid, taken)] * 2
    assert game.dealer == 0


@pytest.mark.parametrize(
    ("calls", "taken", "scores"),
    [
        ("bid 8 S, double, pass, pass, pass", 9, [18, 0]),
        ("bid 8 S, double, pass, pass, pass", 6, [-16, 7]),
        ("bid 8 S, double, redouble, pass, pass, pass", 6, [-32, 7]),
        ("bid 7 S, double, pass, pass, bid 8 S, pass", 6, [-8, 7]),
        ("bid 13 S, double, pass, pass, pass", 13, [52, 0]),
    ],
)
def test_doubling(calls, taken, scores):
    game = apply_all(load("egyptian").new_game(dealer=3, deals=[deal_giving(taken)]), calls)
    if game.turn != 0:
        game.apply("pass")
    assert play_out(game).scores[:2] == scores


class Referee:
    """The auction of any combination, written straight from the published rules."""

    def __init__(self, variants, dealer, hands):
        self.has, self.dealer, self.hands = variants.__contains__, dealer, hands
        self.turn, self.calls, self.passed = (dealer + 1) % 4, 0, set()
        self.bid, self.bidder, self.stake, self.thrown_in = None, None, 1, False
        strains = [f" {strain}" for strain in STRAINS] if self.has("egyptian") else [""]
        self.bids = [f"bid {number}{strain}" for number in range(7, 14) for strain in strains]

    def legal(self):
        may_equal = self.has("lebanese") and self.turn == self.dealer
        bids = self.bids[self.bids.index(self.bid) + (not may_equal) :] if self.bid else self.bids
        longest = max(sum(card[1] == s for card in self.hands[self.turn]) for s in "CDHS")
        if self.has("long_suit") and longest >= 10:
            return {"pass", "throw-in", *(bid for bid in bids if bid.startswith("bid 13"))}
        if self.has("dealer_forced_bid") and self.turn == self.dealer and not self.bid:
            return {bid for bid in bids if bid.startswith("bid 7")}
        calls = {"pass", *bids}
        if self.has("egyptian") and self.bid:
            own = (self.turn - self.bidder) % 2 == 0
            calls |= {(1, False): {"double"}, (2, True): {"redouble"}}.get((self.stake, own), set())
        return calls

    def call(self, call):
        """Returns whether the auction is over."""
        self.calls += 1
        self.thrown_in = call == "throw-in"
        if call == "pass":
            self.passed.add(self.turn)
        elif call.startswith("bid"):
            self.bid, self.bidder, self.stake = call, self.turn, 1
        else:
            self.stake *= 2
        if self.thrown_in or len(self.passed) >= (3 if self.bid else 4):
            return True
        self.turn = next(s % 4 for s in range(self.turn + 1, 9) if s % 4 not in self.passed)
        return self.has("lebanese") and self.calls == 4


def referee_a_deal(rules, variants, chooser):
    dealer, long = chooser.randrange(4), chooser.random() < 0.4
    deck = chooser.sample(DECK, 52)
    deal = deal_with(chooser.randrange(4), TEN_SPADES if long else [], deck)
    game = rules.new_game(dealer=dealer, deals=[deal])
    hands = [set(hand) for hand in deal["hands"]]
    referee, over = Referee(variants, dealer, hands), False
    while not over:
        legal = referee.legal()
        assert (game.turn, set(game.legal_moves())) == (referee.turn, legal)
        likely = [call for call in ("pass", "pass", "double", "redouble") if call in legal]
        call = chooser.choice([*likely, *chooser.choices(game.legal_moves()[:8], k=2)])
        game.apply(call)
        over = referee.call(call)
    if referee.thrown_in or not referee.bid:
        assert (game.deal_number, game.dealer, game.scores) == (2, dealer, [0] * 4)
        return
    _, bid, *named = referee.bid.split()
    trump = named[0] if named else chooser.choice(STRAINS)
    if not named:
        assert (game.turn, game.legal_moves()) == (referee.bidder, [f"trump {s}" for s in STRAINS])
        game.apply(f"trump {trump}")
    leader, taken = referee.bidder, 0
    for number in range(13):
        trick = []
        for seat in ((leader + step) % 4 for step in range(4)):
            cards = playable(hands[seat], trick)
            if "forced_trump_lead" in variants and not number and not trick:
                cards = [card for card in cards if card[1] == trump] or cards
            assert (game.turn, set(game.legal_moves())) == (seat, {f"play {c}" for c in cards})
            trick.append(chooser.choice(sorted(cards)))
            hands[seat].remove(trick[-1])
            game.apply(f"play {trick[-1]}")
        leader = (leader + best_of(trick, trump)) % 4
        taken += (leader - referee.bidder) % 2 == 0
    ours, theirs = table_score(int(bid), taken)
    assert game.scores[referee.bidder] == ours * referee.stake
    assert game.scores[(referee.bidder + 1) % 4] == theirs
    assert game.is_over or game.dealer == (dealer + 1) % 4


@pytest.mark.long
@pytest.mark.parametrize("deals", [8, 150])
@pytest.mark.parametrize("variants", COMBINATIONS, ids="+".join)
def test_every_combination_plays_by_the_published_rules(variants, deals):
    rules, chooser = load("tarneeb", *variants), random.Random(deals)
    for _ in range(deals):
        referee_a_deal(rules, variants, chooser)


def test_the_order_of_variants_changes_nothing():
    forwards = load(*TARNEEB_VARIANTS).new_game(seed=5)
    backwards = load(*reversed(TARNEEB_VARIANTS), "tarneeb").new_game(seed=5)
    chooser = random.Random(5)
    for _ in range(300):
        assert forwards.legal_moves() == backwards.legal_moves()
        move = chooser.choice(forwards.legal_moves() or ["pass"])
        if not forwards.is_over:
            forwards.apply(move), backwards.apply(move)
    assert forwards.scores == backwards.scores


def test_the_lebanese_auctions_are_counted():
    @cache
    def by_the_rules(calls, higher):
        """`higher` is how many bids are above the standing one; 7 if there is none."""
        if calls == 3:
            return 1 + min(higher + 1, 7)
        return sum(by_the_rules(calls + 1, left) for left in range(higher + 1))

    def by_the_engine(game, calls):
        if calls == 3:
            return len(game.legal_moves())
        return sum(by_the_engine(apply_all(game.copy(), m), calls + 1) for m in game.legal_moves())

    assert by_the_engine(load("lebanese").new_game(seed=1), 0) == by_the_rules(0, 7)


def test_a_long_suit_prevails_over_the_forced_bid():
    rules = load("dealer_forced_bid", "long_suit")
    game = apply_all(rules.new_game(dealer=3, deals=[deal_with(3, TEN_SPADES)]), "pass, pass, pass")
    assert set(game.legal_moves()) == {"pass", "bid 13", "throw-in"}


def test_a_bidder_without_a_trump_leads_any_card():
    game = load("forced_trump_lead").new_game(dealer=3, deals=[deal_with(0, suit("H"))])
    apply_all(game, "bid 7, pass, pass, pass, trump S")
    assert game.legal_moves() == [f"play {rank}H" for rank in RANKS]


def test_a_bid_of_13_does_not_cut_the_auction_short():
    game = apply_all(load("tarneeb").new_game(seed=1, dealer=3), "bid 13")
    assert (game.turn, game.legal_moves()) == (1, ["pass"])


@pytest.mark.parametrize(
    ("start", "winners"),
    [([22, 0], [0, 2]), ([21, 0], []), ([22, 35], [1, 3]), ([26, 35], []), ([27, 35], [0, 2])],
)
def test_the_end_of_the_match(start, winners):
    game = load("tarneeb").new_game(dealer=3, deals=[deal_giving(9)], scores=start * 2)
    play_out(apply_all(game, "bid 7, pass, pass, pass, trump S"))
    assert game.winners == winners
    if winners:
        assert (game.is_over, game.turn, game.dealer, game.deal_number) == (True, None, 3, 1)
        assert game.legal_moves() == []
        with pytest.raises(IllegalMove, match="over"):
            game.apply("pass")

"""Random matches of Kout, judged by the rules written out again in plain Python."""

import random
from collections import Counter

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.loading import load_ruleset
from tests.rulesets.fixed_deals import DECK, RANKS
from tests.rulesets.trix_and_baloot import hand_of, offered
from tests.support import command

RED, BLACK = JOKERS = ("XH", "XS")
DECKS = {
    6: {*DECK, *JOKERS},
    4: {*(card for card in DECK if card[0] not in "23456"), "6C", "6S", *JOKERS},
}
MADE = {"malzoum": 5, 5: 5, 6: 6, 7: 7, 8: 8, 9: 36}
FAILED = {"malzoum": 5, 5: 10, 6: 12, 7: 14, 8: 16, 9: 18}


class Referee:
    """One deal. `met` counts the rarer rules as they come up."""

    def __init__(self, game, players, chooser, met):
        self.game, self.players, self.chooser, self.met = game, players, chooser, met
        self.hands = [hand_of(game, seat) for seat in range(players)]
        assert {card for hand in self.hands for card in hand} == DECKS[players]
        self.gone = set()

    def seats_from(self, first):
        return [(first + step) % self.players for step in range(self.players)]

    def auction(self):
        game, dealer = self.game, self.game.dealer
        self.bid, self.bidder = 4, None
        for seat in self.seats_from(dealer + 1):
            is_forced = seat == dealer and self.bidder is None
            bids = [f"bid {number}" for number in range(self.bid + 1, 10)]
            assert (game.turn, {*game.legal_moves()}) == (
                seat,
                {*bids} if is_forced else {*bids, "pass"},
            )
            if is_forced or (bids and self.chooser.random() < 0.2):
                move = self.chooser.choice([bids[0], *bids])
                self.bid, self.bidder = int(move[-1]), seat
            else:
                move = "pass"
            game.apply(move)
        self.row = "malzoum" if is_forced and self.bid == 5 else self.bid
        assert (game.turn, offered(game, "trump")) == (self.bidder, set("CDHS"))
        self.trump = self.chooser.choice("CDHS")
        game.apply(f"trump {self.trump}")

    def may_lead(self, seat, card):
        if card not in JOKERS or {rank + self.trump for rank in "AKQJ"} <= self.gone:
            return True
        return seat % 2 == self.bidder % 2 and (self.bid == 9 or (self.bid, card) == (8, RED))

    def power(self, card, led):
        top = [BLACK, f"A{self.trump}", RED]
        if card in top:
            return (3, top.index(card))
        return (2 if card[1] == self.trump else card[1] == led, RANKS.index(card[0]))

    def trick(self, leader):
        led, live, played = None, {}, []
        for seat in self.seats_from(leader):
            hand = self.hands[seat]
            if seat == leader:
                legal = [card for card in hand if self.may_lead(seat, card)] or hand
            elif any(card[1] == led and card not in JOKERS for card in hand):
                legal = [card for card in hand if card[1] == led or card in JOKERS]
            else:
                legal = hand
            assert (self.game.turn, offered(self.game, "play")) == (seat, set(legal))
            # Jokers are mostly kept, so that some are left to be led at the end.
            card = self.chooser.choices(legal, [1 if it in JOKERS else 20 for it in legal])[0]
            if led is None and card not in JOKERS:
                led = card[1]
            elif seat == leader and self.may_lead(seat, card):
                led = self.trump
                self.met["joker led"] += 1
            if led is None:
                self.met["dead joker"] += 1
            else:
                live[seat] = card
            hand.remove(card)
            played.append(card)
            self.game.apply(f"play {card}")
        self.gone.update(played)
        return max(live, key=lambda seat: self.power(live[seat], led))

    def play(self):
        """The team that scores, and its points."""
        self.auction()
        leader, bidders, tricks = self.bidder, self.bidder % 2, [0, 0]
        while tricks[bidders] < self.bid and tricks[1 - bidders] < 10 - self.bid:
            leader = self.trick(leader)
            tricks[leader % 2] += 1
        self.met[self.row] += 1
        if tricks[bidders] == self.bid:
            return bidders, MADE[self.row]
        return 1 - bidders, FAILED[self.row]


def refereed(players, seeds):
    rules, met = load("kout", options={"players": players}), Counter()
    for seed in seeds:
        game, chooser, totals = rules.new_game(seed=seed), random.Random(seed), [0, 0]
        while not game.is_over:
            dealer, is_first = game.dealer, game.deal_number == 1
            team, points = Referee(game, players, chooser, met).play()
            totals[team] += points
            assert game.scores == totals * (players // 2)
            is_shutout = totals[team] >= 51 and totals[1 - team] == 0
            wins = totals[team] >= 101 or is_shutout or (is_first and points == 36)
            assert game.winners == (list(range(team, players, 2)) if wins else [])
            assert wins or game.dealer == (dealer + 1) % players
    return met


@pytest.mark.parametrize("players", [6, 4])
def test_a_match_agrees_with_a_referee(players):
    assert refereed(players, [0]).total() > 1


@pytest.mark.long
@pytest.mark.parametrize("players", [6, 4])
def test_many_matches_agree_with_a_referee(players):
    assert set(refereed(players, range(1, 80))) == {*MADE, "joker led", "dead joker"}


def test_a_second_joker_is_dead_too_if_no_suit_is_set(tmp_path):
    path = tmp_path / "ours.rules"
    path.write_text(
        """ruleset ours extends kout
example "Two dead jokers lose to a two"
  hand 0: XH
  hand 1: XS
  hand 2: 2D
  after bid 5, pass, pass, pass, pass, pass, trump S
  given put hand[0] - red_joker on hand[3]
  after play XH, play XS, play 2D
  expect winning == 2 and led == D and trump == S
""",
        encoding="utf-8",
    )
    assert not any(trial.failures for trial in run_examples(load_ruleset(path)))


@pytest.mark.parametrize(
    ("language", "name"), [("en", "red joker"), ("ar", "الجوكر الأحمر"), ("fa", "جوکر قرمز")]
)
def test_a_joker_is_told_by_its_name(language, name):
    told = command("run", "kout", "--seed", 1, "--max-deals", 1, "--verbose", "--lang", language)
    assert name in told.stdout
    assert "X♥" not in told.stdout

"""Random matches of Estimation, judged by the rules written out again in plain Python."""

import random
from collections import Counter

import pytest

from tarneeb_dsl import load
from tests.rulesets.fixed_deals import best_of, playable
from tests.rulesets.trix_and_baloot import gains, hand_of, offered

STRAINS = ["C", "D", "H", "S", "NT"]
BIDS = [(number, strain) for number in range(4, 14) for strain in STRAINS]
FAST_TRUMPS = {14: "NT", 15: "S", 16: "H", 17: "D", 18: "C"}


def seats_from(first):
    return [(first + step) % 4 for step in range(4)]


class Referee:
    """One round. `met` counts the rarer rules as they come up."""

    def __init__(self, game, chooser, met):
        self.game, self.chooser, self.met = game, chooser, met
        self.eldest = (game.dealer + 1) % 4
        self.hands = [hand_of(game, seat) for seat in range(4)]
        self.estimates, self.dash_callers = {}, []
        avoids = [len({card[1] for card in hand}) < 4 for hand in self.hands]
        assert game.view(0).to_json()["state"]["avoid"] == avoids

    def expect(self, seat, moves):
        assert (self.game.turn, set(self.game.legal_moves())) == (seat, set(moves))

    def dash_calls(self):
        for seat in seats_from(self.eldest):
            if len(self.dash_callers) < 2:
                self.expect(seat, ["dash-call", "stay-in"])
                if calls := self.chooser.random() < 0.2:
                    self.dash_callers.append(seat)
                    self.estimates[seat] = 0
                self.game.apply("dash-call" if calls else "stay-in")

    def auction(self):
        """The Caller, the number and the trump, or None if all pass."""
        waiting = [seat for seat in seats_from(self.eldest) if seat not in self.dash_callers]
        best, higher = None, BIDS
        while waiting and not (best and waiting == [best[0]]):
            seat = waiting.pop(0)
            self.expect(seat, ["pass", *(f"bid {number} {strain}" for number, strain in higher)])
            if higher and self.chooser.random() < 0.45:
                bid = self.chooser.choice(higher[:8])
                best, higher = (seat, *bid), BIDS[BIDS.index(bid) + 1 :]
                waiting.append(seat)
                self.game.apply("bid {} {}".format(*bid))
            else:
                self.game.apply("pass")
        return best

    def estimating(self, first, most):
        order = [seat for seat in seats_from(first) if seat not in self.estimates]
        for seat in order:
            made = list(self.estimates.values())
            numbers = [
                number
                for number in range(1 if made.count(0) == 2 else 0, most + 1)
                if seat != order[-1] or sum(made) + number != 13
            ]
            self.expect(seat, [f"estimate {number}" for number in numbers])
            self.estimates[seat] = self.chooser.choice(numbers + numbers[:4] * 2)
            self.game.apply(f"estimate {self.estimates[seat]}")
        self.last = order[-1]

    def play(self, trump):
        leader, tricks = self.caller, [0] * 4
        for _ in range(13):
            trick = []
            for seat in seats_from(leader):
                cards = playable(self.hands[seat], trick)
                assert (self.game.turn, offered(self.game, "play")) == (seat, set(cards))
                trick.append(self.chooser.choice(cards))
                self.hands[seat].remove(trick[-1])
                self.game.apply(f"play {trick[-1]}")
            leader = (leader + best_of(trick, trump)) % 4
            tricks[leader] += 1
        return tricks

    def points(self, seat, tricks, exact):
        estimate, total = self.estimates[seat], sum(self.estimates.values())
        sign = 1 if exact[seat] else -1
        if seat in self.dash_callers:
            row, points = "dash call", sign * (25 if total >= 14 else 33)
        elif estimate >= 8:
            row, points = "super call", estimate**2 if exact[seat] else -(estimate**2 // 2)
        else:
            row = "with" if estimate == self.estimates[self.caller] else "plain"
            points = 10 + tricks[seat] if exact[seat] else -abs(tricks[seat] - estimate)
            points += sign * 10 if row == "with" else 0
            points += sign * 10 * (abs(total - 13) // 2) if seat == self.last else 0
        self.met[row, exact[seat]] += 1
        return points + (sign * 10 if exact.count(exact[seat]) == 1 else 0)

    def round(self, number):
        """Each seat's points before they are multiplied, or None if nobody scores."""
        if trump := FAST_TRUMPS.get(number):
            self.estimating(self.eldest, 13)
            self.caller = max(seats_from(self.eldest), key=self.estimates.get)
        else:
            self.dash_calls()
            if not (best := self.auction()):
                self.met["all pass"] += 1
                return None
            self.caller, self.estimates[best[0]], trump = best
            self.estimating(self.caller + 1, best[1])
        tricks = self.play(trump)
        exact = [tricks[seat] == self.estimates[seat] for seat in range(4)]
        if not any(exact):
            self.met["sa'aydeh"] += 1
            return None
        return [self.points(seat, tricks, exact) for seat in range(4)]


def refereed(seeds):
    rules, met = load("estimation"), Counter()
    for seed in seeds:
        game, chooser, multiplier = rules.new_game(seed=seed), random.Random(seed), 1
        for number in range(1, 19):
            assert not game.is_over
            before, dealer = game.scores, game.dealer
            points = Referee(game, chooser, met).round(number)
            assert gains(game, before) == [multiplier * it for it in points or [0] * 4]
            assert game.is_over or game.dealer == (dealer + 1) % 4
            multiplier = 1 if points else 2 * multiplier
        assert game.winners == [s for s in range(4) if game.scores[s] == max(game.scores)]
    return met


def test_a_match_agrees_with_a_referee():
    assert refereed([0])["sa'aydeh"]


@pytest.mark.long
def test_many_matches_agree_with_a_referee():
    rows = {
        (row, exact)
        for row in ("plain", "with", "super call", "dash call")
        for exact in (True, False)
    }
    assert set(refereed(range(1, 70))) == {*rows, "all pass", "sa'aydeh"}


THREE_VOIDS = [
    "AS KS QS AH KH QH AD KD QD AC KC QC JC",
    "2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C 5C 6C",
    "2S 3S 4S 5S 6S 6D 7D 8D 9D TD JD 7C 8C",
    "7S 8S 9S TS JS 6H 7H 8H 9H TH JH 9C TC",
]


def with_three_voids(order=(0, 1, 2, 3)):
    hands = [THREE_VOIDS[seat].split() for seat in order]
    return load("estimation").new_game(seed=1, dealer=3, deals=[{"hands": hands}])


def test_avoid_is_heard_by_all_and_does_not_give_the_suit_away():
    view = with_three_voids().view(0)
    heard = [it for it in view.history if it["event"] == "announced"]
    assert [(it["owner"], it["value"]) for it in heard] == [(s, s != 0) for s in range(4)]
    assert view == with_three_voids((0, 3, 1, 2)).view(0)


def test_samples_agree_with_three_avoids_all_through_the_round():
    """Fewer than one deal in a thousand has three voids, so chance alone would not find one."""
    game, chooser, voids = with_three_voids(), random.Random(0), set()
    for move in ["stay-in"] * 4 + ["bid 4 S", "pass", "pass", "pass"] + ["estimate 2"] * 3:
        game.apply(move)
    for number in range(40):
        if number % 5 == 0:
            world = game.view(0).sample(number)
            assert world.view(0) == game.view(0)
            dealt = world.record()["deals"][0]["hands"]
            lacking = [set("CDHS") - {card[1] for card in hand} for hand in dealt[1:]]
            assert all(lacking)
            voids.add(str(lacking))
        game.apply(chooser.choice(game.legal_moves()))
    assert len(voids) > 1

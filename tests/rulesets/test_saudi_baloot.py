"""Random deals of Saudi tournament Baloot, judged by Baloot's referee with the Saudi scores."""

import random
from collections import Counter

import pytest

from tarneeb_dsl import load
from tests.rulesets.test_baloot import LEVELS, Referee, rich_deal
from tests.rulesets.trix_and_baloot import gains, hand_of


class SaudiReferee(Referee):
    def extras(self):
        """A run beats four alike of its value, and only four alike can spoil a Baloot."""
        projects, baloot, spoilt = [0, 0], [0, 0], set()
        ranked = [((v, not alike, top, age), *it) for (v, alike, top, age), *it in self.projects]
        for (value, is_run, _, _), seat, _, cards in ranked:
            if seat % 2 == max(ranked)[1] % 2:
                projects[seat % 2] += value
                spoilt |= set() if is_run else set(cards)
        for seat, hand in enumerate(self.dealt):
            if {f"K{self.trump}", f"Q{self.trump}"} <= set(hand) - spoilt:
                baloot[seat % 2] = 2
        return projects, baloot

    def score(self):
        buyers, (whole, unit) = self.buyer % 2, (16, 10) if self.trump else (26, 5)
        (projects, baloot), twice = self.extras(), 2 if self.level == 2 else 1
        raw = [self.points[t] + unit * (projects[t] + baloot[t]) for t in (0, 1)]
        winner = max((0, 1), key=lambda t: (self.tricks[t] == 8, raw[t], t == buyers))
        if self.level == 5:
            case, points = "gahwa", 152
        elif 8 in self.tricks:
            has_ace = any(card[0] == "A" for card in self.dealt[0])
            is_reverse = not self.trump and self.buyer == 0 and winner == 1 and has_ace
            case, sweep = ("reverse", 88) if is_reverse else ("kaboot", 25 if self.trump else 44)
            points = sweep + twice * projects[winner] + baloot[winner]
        elif winner == buyers and self.level == 1:
            tens, ones = divmod(self.points[1 - buyers], 10)
            rounded = 10 * tens + (10 if ones > 5 else 5 if ones == 5 and not self.trump else 0)
            shares = {1 - buyers: rounded // unit, buyers: whole - rounded // unit}
            return [shares[t] + projects[t] + baloot[t] for t in (0, 1)], "shared"
        else:
            case, points = "all", whole * self.level + twice * sum(projects) + sum(baloot)
        return [points if team == winner else 0 for team in (0, 1)], case


def refereed(seed):
    chooser = random.Random(seed)
    before = chooser.choice([[0, 0], [101, 100], [100, 101]]) * 2
    deal = rich_deal(chooser)
    game = load("saudi_baloot").new_game(seed, dealer=3, deals=[deal], scores=before)
    buyer = taker = trump = None
    while len(hand_of(game, 0)) == 5:
        if game.deal_number > 1:
            return "void"
        moves = game.legal_moves()
        move = chooser.choices(moves, [2 if it.name in ("sun", "ashkal") else 8 for it in moves])[0]
        if move.name in ("sun", "hokm", "ashkal"):
            buyer, trump = game.turn, "".join(move.arguments)
            taker = (buyer + 2) % 4 if move == "ashkal" else buyer
        game.apply(move)
    assert deal["stock"][0] in hand_of(game, taker)
    referee = SaudiReferee(game, buyer, trump)
    assert ("pass" in game.legal_moves()) == bool(trump or before[buyer] > 100)
    while "pass" in (moves := game.legal_moves()):
        move = chooser.choice(moves) if chooser.random() < 0.6 else moves[0]
        if move.name in LEVELS:
            referee.level, referee.is_locked = LEVELS[move.name], "locked" in move
        game.apply(move)
    referee.play(chooser)
    points, case = referee.score()
    assert gains(game, before)[:2] == points
    return case


def test_play_and_score_agree_with_a_referee():
    assert {refereed(seed) for seed in range(20)} >= {"shared", "all"}


@pytest.mark.long
def test_many_deals_agree_with_a_referee():
    cases = Counter(refereed(seed) for seed in range(1000, 1700))
    assert set(cases) >= {"shared", "all", "kaboot", "reverse", "gahwa"}


@pytest.mark.parametrize("name", ["baloot", "saudi_baloot"])
def test_a_beaten_project_stays_hidden(name):
    hands = ["7S 8S 9S 7C 7H", "QD KD AD 8C 8H", "9C 9H TS JS 7D", "TC TH QS KS 8D"]
    stock = "AH AC JH QC 9D AS KC QH TD JC KH JD"
    deal = {"hands": [hand.split() for hand in hands], "stock": stock.split()}
    game = load(name).new_game(seed=0, dealer=3, deals=[deal])
    for move in ("sun", "declare sira 7S", "play 7C", "declare sira QD", "play 8C"):
        game.apply(move)
    game.apply("play 9C")
    game.apply("play TC")
    for seat in (1, 2, 3):
        view = game.view(seat)
        shown = [it["cards"] for it in view.history if it["event"] == "shown"]
        assert shown == [["QD", "KD", "AD"]]
        assert not any(f"'{card}'" in str(view.to_json()) for card in ("7S", "8S", "9S"))
        assert view.sample(seat).view(seat) == view

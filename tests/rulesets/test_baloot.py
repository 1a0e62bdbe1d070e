"""Random deals of Baloot, judged by the rules written out again in plain Python."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tarneeb_dsl import load
from tests.rulesets.trix_and_baloot import gains, hand_of, offered

RUN_ORDER, PLAIN_ORDER, TRUMP_ORDER = "789TJQKA", "789JQKTA", "78QKTA9J"
PLAIN_POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
TRUMP_POINTS = PLAIN_POINTS | {"J": 20, "9": 14}
DECK = [rank + suit for suit in "CDHS" for rank in RUN_ORDER]
LEVELS = {"double": 2, "triple": 3, "four": 4, "gahwa": 5}


def melds_in(cards):
    """Each project that the cards hold, as its name, its cards and whether it is four alike."""
    for name, length in (("sira", 3), ("fifty", 4), ("hundred", 5)):
        for suit in "CDHS":
            for start in range(9 - length):
                run = [rank + suit for rank in RUN_ORDER[start : start + length]]
                if set(run) <= set(cards):
                    yield name, run, False
    for rank in "TJQKA":
        if all(rank + suit in cards for suit in "CDHS"):
            yield "hundred", [rank + suit for suit in "CDHS"], True


class Referee:
    """One deal, from the end of the bidding. Seat 0 is the eldest."""

    def __init__(self, game, buyer, trump):
        self.game, self.buyer, self.trump = game, buyer, trump
        self.level, self.is_locked = 1, False
        self.points, self.tricks, self.projects = [0, 0], [0, 0], []
        self.dealt = [hand_of(game, seat) for seat in range(4)]
        self.gone = []

    def rank(self, card):
        return (TRUMP_ORDER if card[1] == self.trump else PLAIN_ORDER).index(card[0])

    def best(self, trick):
        return max(trick, key=lambda c: (c[1] == self.trump, c[1] == trick[0][1], self.rank(c)))

    def is_ekka(self, card):
        left = [it for it in DECK if it[1] == card[1] and it not in self.gone]
        return card[1] != self.trump and card == max(left, key=self.rank)

    def playable(self, hand, trick, ekka):
        trumps = [card for card in hand if card[1] == self.trump]
        if not trick:
            if ekka:
                return list(filter(self.is_ekka, hand))
            return [card for card in hand if self.is_locked and card not in trumps] or hand
        best = self.best(trick)
        partner_wins = trick.index(best) == len(trick) - 2
        higher = [card for card in trumps if self.best([*trick, card]) == card]
        if following := [card for card in hand if card[1] == trick[0][1]]:
            return (trick[0][1] == self.trump and not partner_wins and higher) or following
        if not partner_wins:
            return higher or hand
        is_free = len(trick) == 3 or trick[0][0] == "A" or ekka
        return hand if is_free else trumps or hand

    def declare(self, seat, chooser):
        left = list(self.dealt[seat])
        while True:
            melds = list(melds_in(left))
            assert offered(self.game, "declare") == {name for name, _, _ in melds}
            if not melds or chooser.random() < 0.1:
                return
            name, cards, alike = chooser.choice(melds)
            starts = {run[0] for it, run, is_set in melds if it == name and not is_set}
            low = next(card for card in cards if not alike or card not in starts)
            self.game.apply(f"declare {name} {low}")
            left = [card for card in left if card not in cards]
            value = {"sira": 2, "fifty": 5, "hundred": 10}[name] * (1 if self.trump else 2)
            value *= 2 if alike and cards[0][0] == "A" and not self.trump else 1
            strength = (value, alike, RUN_ORDER.index(cards[-1][0]), -seat)
            self.projects.append((strength, seat, name, cards))

    def play(self, chooser):
        game, leader = self.game, 0
        for number in range(8):
            trick, ekka = [], False
            for seat in [(leader + step) % 4 for step in range(4)]:
                assert game.turn == seat
                hand = hand_of(game, seat)
                if number == 0:
                    self.declare(seat, chooser)
                assert number == 0 or not offered(game, "declare")
                may_ekka = bool(self.trump) and not trick and any(map(self.is_ekka, hand))
                assert ("ekka" in game.legal_moves()) == may_ekka
                if may_ekka and chooser.random() < 0.5:
                    ekka = True
                    game.apply("ekka")
                cards = self.playable(hand, trick, ekka)
                assert offered(game, "play") == set(cards)
                trick.append(chooser.choice(cards))
                game.apply(f"play {trick[-1]}")
            leader = (leader + trick.index(self.best(trick))) % 4
            self.gone += trick
            self.tricks[leader % 2] += 1
            self.points[leader % 2] += 10 * (number == 7) + sum(
                (TRUMP_POINTS if card[1] == self.trump else PLAIN_POINTS).get(card[0], 0)
                for card in trick
            )

    def extras(self):
        projects, baloot = [0, 0], [0, 0]
        team = max(self.projects)[1] % 2 if self.projects else None
        scoring = [it for it in self.projects if it[1] % 2 == team]
        for strength, *_ in scoring:
            projects[team] += strength[0]
        pair = {f"K{self.trump}", f"Q{self.trump}"}
        if not any(name == "hundred" and pair & set(cards) for _, _, name, cards in scoring):
            for seat, hand in enumerate(self.dealt):
                baloot[seat % 2] += 2 * (pair <= set(hand))
        return projects, baloot

    def score(self):
        """What each team scores, and the name of the case."""
        buyers, (whole, unit) = self.buyer % 2, (16, 10) if self.trump else (26, 5)
        (projects, baloot), twice = self.extras(), min(self.level, 2)
        counted = buyers if self.level in (2, 4) else 1 - buyers
        tens, ones = divmod(self.points[counted], 10)
        rounded = 10 * tens + (10 if ones > 5 else 5 if ones == 5 and not self.trump else 0)
        shares = [whole - rounded // unit] * 2
        shares[counted] = rounded // unit
        totals = [shares[team] + projects[team] + baloot[team] for team in (0, 1)]
        lost = [self.points[team] - unit * shares[team] for team in (0, 1)]
        winner = max((0, 1), key=lambda t: (self.tricks[t] == 8, totals[t], lost[t], t == buyers))
        if self.level == 5:
            case, points = "gahwa", 152
        elif 8 in self.tricks:
            sweep = (25 if self.trump else 44) * self.level
            case, points = "kaboot", sweep + twice * projects[winner] + baloot[winner]
        elif winner == buyers and self.level == 1:
            return totals, "shared"
        else:
            case = "tie" if totals[0] == totals[1] else "all"
            points = whole * self.level + twice * sum(projects) + sum(baloot)
        return [points * (team == winner) for team in (0, 1)], case


def rich_deal(chooser):
    """A poor shuffle, by suits or by ranks, so that projects are common."""
    deck = chooser.choice([DECK, sorted(DECK)]).copy()
    for _ in range(chooser.choice([6, 12, 60])):
        one, other = chooser.sample(range(32), 2)
        deck[one], deck[other] = deck[other], deck[one]
    eights = chooser.sample([deck[start : start + 8] for start in range(0, 32, 8)], 4)
    *stock, turned = (card for cards in eights for card in cards[5:])
    return {"hands": [cards[:5] for cards in eights], "stock": [turned, *stock]}


def refereed(seed):
    chooser = random.Random(seed)
    before = chooser.choice([[0, 0], [101, 0], [0, 101]]) * 2
    game = load("baloot").new_game(seed, dealer=3, deals=[rich_deal(chooser)], scores=before)
    buyer = trump = None
    while len(hand_of(game, 0)) == 5:
        if game.deal_number > 1:
            return "void"
        moves = game.legal_moves()
        move = chooser.choices(moves, [1 if it.name in ("sun", "ashkal") else 8 for it in moves])[0]
        if move.name in ("sun", "hokm", "ashkal"):
            buyer, trump = (game.turn + 2 * (move == "ashkal")) % 4, "".join(move.arguments)
        game.apply(move)
    referee = Referee(game, buyer, trump)
    assert ("pass" in game.legal_moves()) == bool(trump or before[buyer] > 100)
    while "pass" in (moves := game.legal_moves()):
        move = chooser.choice(moves) if chooser.random() < 0.6 else moves[0]
        if move.name in LEVELS:
            assert (game.turn == buyer) == (move.name in ("triple", "gahwa"))
            assert trump or move == "double open"
            referee.level, referee.is_locked = LEVELS[move.name], "locked" in move
        game.apply(move)
    referee.play(chooser)
    points, case = referee.score()
    assert gains(game, before)[:2] == points
    return case


def test_play_and_score_agree_with_a_referee():
    assert {refereed(seed) for seed in range(60)} >= {"shared", "all", "kaboot"}


@pytest.mark.long
@pytest.mark.parametrize("start", [1000, 2000])
def test_many_deals_agree_with_a_referee(start):
    cases = Counter(refereed(seed) for seed in range(start, start + 500))
    assert set(cases) >= {"shared", "all", "tie", "kaboot", "gahwa"}


def test_the_questions_accept_just_the_project_totals_that_a_hand_can_hold():
    """Two projects fit in eight cards if their lengths do: a Hundred may be four cards."""
    kinds = [(2, 3), (5, 4), (10, 4)] * 2
    totals = {
        sum(value for value, _ in chosen)
        for count in range(4)
        for chosen in combinations(kinds, count)
        if sum(length for _, length in chosen) <= 8
    }
    ruleset = load("baloot")._ruleset
    fits = ruleset.model.defines["fits_a_hand"]
    holds = ruleset.evaluator(fits.value, fits, "n")
    assert {n for n in range(50) if holds(ruleset.machine.layout.initial(), n)} == totals


def test_a_project_is_named_without_its_cards_until_the_first_trick_is_over():
    hands = [DECK[start : start + 5] for start in (0, 8, 16, 24)]
    deal = {"hands": hands, "stock": [rank + suit for suit in "CDHS" for rank in "QKA"]}
    game = load("baloot").new_game(dealer=3, deals=[deal])
    for move in ("sun", "declare sira 9C", "play 7C"):
        game.apply(move)
    assert "declare sira ?" in str(game.view(1).to_json())
    assert "9C" not in str(game.view(1).to_json())
    for move in ("play 7D", "play 7H", "play 7S"):
        game.apply(move)
    assert "9C" in str(game.view(1).to_json())

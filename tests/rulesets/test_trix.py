"""Whole matches of Trix, judged by the rules written out again in plain Python."""

import random

import pytest

from tarneeb_dsl import load
from tests.rulesets.fixed_deals import RANKS, best_of, playable, suit
from tests.rulesets.trix_and_baloot import TABLES, gains, hand_of, offered

QUEENS = {"QC", "QD", "QH", "QS"}
PENALTIES = ["king", "queens", "diamonds", "ltoosh"]


def laid_out(game, owner, chooser):
    laid, order, seat = set(), [], owner
    while len(order) < 3:
        if seat not in order:
            assert game.turn == seat
            hand = hand_of(game, seat)
            ends = {
                RANKS[RANKS.index(card[0]) + step] + card[1]
                for card in laid
                for step in (-1, 1)
                if 0 <= RANKS.index(card[0]) + step < 13
            }
            cards = [card for card in hand if card[0] == "J" or card in ends]
            assert set(game.legal_moves()) == ({f"lay {card}" for card in cards} or {"pass"})
            card = chooser.choice(cards) if cards else None
            game.apply(f"lay {card}" if card else "pass")
            laid |= {card} - {None}
            order += [seat] * (hand == [card])
        seat = (seat + 1) % 4
    return [(200, 150, 100)[order.index(seat)] if seat in order else 50 for seat in range(4)]


def doubled(game, owner, prices, chooser):
    doublers = {}
    for seat in [(owner + step) % 4 for step in range(4)] if prices else []:
        assert game.turn == seat
        held = sorted(prices.keys() & set(hand_of(game, seat)))
        assert offered(game, "double") == set(held)
        for card in chooser.sample(held, chooser.randint(0, len(held))):
            doublers[card] = seat
            game.apply(f"double {card}")
        game.apply("ready")
    return doublers


def played_out(game, owner, penalties, partners, chooser):
    prices = {"KH": 75} if "king" in penalties else {}
    prices |= dict.fromkeys(QUEENS, 25) if "queens" in penalties else {}
    diamonds = set(suit("D")) if "diamonds" in penalties else set()
    doublers = doubled(game, owner, prices, chooser)
    points, leader, left = [0] * 4, owner, {*prices, *diamonds}
    for _ in range(13):
        trick = []
        for seat in [(leader + step) % 4 for step in range(4)]:
            assert game.turn == seat
            cards = playable(hand_of(game, seat), trick)
            if not trick and "king" in penalties:
                cards = [card for card in cards if card[1] != "H"] or cards
            assert offered(game, "play") == set(cards)
            trick.append(chooser.choice(cards))
            game.apply(f"play {trick[-1]}")
        taker = (leader + best_of(trick, None)) % 4
        points[taker] -= 15 * ("ltoosh" in penalties) + 10 * len(diamonds & set(trick))
        for card in prices.keys() & set(trick):
            price, doubler = prices[card], doublers.get(card)
            if doubler is None or (not partners and doubler == taker == leader):
                points[taker] -= price
                continue
            points[taker] -= 2 * price
            if not partners or (doubler - taker) % 2:
                points[leader if doubler == taker else doubler] += price
        leader, left = taker, left - set(trick)
        if not left and "ltoosh" not in penalties:
            break
    return points


def referee_a_match(table, seed):
    game, chooser = load(*TABLES[table]).new_game(seed=seed), random.Random(seed)
    partners = "partners" in table
    first = next(seat for seat in range(4) if "7H" in hand_of(game, seat))
    for owner in [(first + step) % 4 for step in range(4)]:
        menu = ["trix", *(["complex"] if "complex" in table else PENALTIES)]
        chooser.shuffle(menu)
        while menu:
            assert (game.turn, offered(game, "choose")) == (owner, set(menu))
            assert game.dealer == owner or game.deal_number == 1
            before, contract = game.scores, menu.pop()
            game.apply(f"choose {contract}")
            if contract == "trix":
                points = laid_out(game, owner, chooser)
            else:
                penalties = PENALTIES if contract == "complex" else [contract]
                points = played_out(game, owner, penalties, partners, chooser)
            if partners:
                points = [points[seat] + points[seat - 2] for seat in range(4)]
            assert gains(game, before) == points
        assert partners or sum(game.scores) == 0
    assert game.winners == [seat for seat in range(4) if game.scores[seat] == max(game.scores)]


every_form = pytest.mark.parametrize("table", [name for name in TABLES if "trix" in name])


@every_form
def test_a_match_agrees_with_a_referee(table):
    referee_a_match(table, 0)


@pytest.mark.long
@every_form
def test_many_matches_agree_with_a_referee(table):
    for seed in range(1, 11):
        referee_a_match(table, seed)

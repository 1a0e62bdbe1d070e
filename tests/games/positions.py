"""Positions to test with, and small games with unusual secrets."""

import random

from tarneeb_dsl import RecordError
from tarneeb_dsl.games.bots.registry import play_move, seat_bots


def positions(rules, seed, deals=1, every=1):
    """One game as it goes on. Advice and chance take turns, so that rare moves are made too."""
    game, chooser = rules.new_game(seed=seed), random.Random(seed)
    bots, made = seat_bots("basic", rules.seats, seed), 0
    while not game.is_over and game.deal_number <= deals:
        if made % every == seed % every:
            yield game
        made += 1
        if chooser.random() < 0.3:
            game.apply(chooser.choice(game.legal_moves()))
        else:
            play_move(game, bots[game.turn])


def with_cards_exchanged(rules, game, seat, chooser):
    """The game with two cards exchanged that the seat cannot tell apart, if some are found."""
    view = game.view(seat)
    for _ in range(40):
        record = game.record()
        deal = record["deals"][-1]
        piles = [*deal["hands"], deal["stock"]]
        unseen = [
            (pile, at) for pile in piles for at, card in enumerate(pile) if card not in view.hand
        ]
        (one, i), (other, j) = chooser.sample(unseen, 2)
        if one is other or any(f" {it}" in str(deal["moves"]) for it in (one[i], other[j])):
            continue
        one[i], other[j] = other[j], one[i]
        try:
            twin = rules.replay(record)
        except RecordError:
            continue
        if twin.view(seat) == view:
            return twin
    return None


SEALED = """
    ruleset sealed
    table 3 seats, each alone
    deck 9..A
    hands of 5
    state wager[seat]: int seen by owner
    state pot: int
    state aces: int
    place pile: cards
    each deal: dealing, claiming, wagering, opening, shedding
    phase dealing
      deal 5 each
      aces = count(hand[dealer] of A)
    move claim
    move pass
    rule claims_are_true on claim
      must count(hand[player] of S) >= 3
    phase claiming
      turns once from dealer: ask player to claim or pass
    move stake(secret amount in 0..4)
      wager[player] = amount
    phase wagering
      turns once from dealer: ask player to stake
    phase opening
      pot = sum(wager[s] for s in seats)
    move shed(card in hand[player])
      put card on pile
    rule highest_first on shed
      must all(card.rank >= other.rank for other in hand[player])
    phase shedding
      repeat 2 times
        turns once from dealer: ask player to shed
    score wagers to each s in seats
      case staked: wager[s]
    define next_dealer: seat = next(dealer)
    define winners: seats = if deal_number >= 3 then best(s in seats by score[s]) else {}
"""
"""It has a claim on a count, a secret number, a figure made of hidden cards, and no display."""

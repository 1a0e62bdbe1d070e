"""A Tarneeb specialist that solves sampled deals double dummy, and a contest with it in tricks."""

import random
from collections import Counter

from benchmarks.strength.measures import Stopwatch
from benchmarks.strength.positions import Position, hands_in, rank, suit
from tarneeb_dsl.games.bots.registry import play_move, seat_bots

SAMPLES = 20


class Specialist:
    """Plays the card that takes most tricks over its samples, and the lowest of equals."""

    def __init__(self, seed):
        self._random = random.Random(seed)

    def choose(self, view, moves):
        position, tricks = Position.seen_in(view), Counter()
        for _ in range(SAMPLES):
            tricks.update(position.solve(self.sampled_hands(position)))
        best = max(tricks, key=lambda it: (tricks[it], suit(it) != position.trump, -rank(it)))
        return f"play {best}"

    def sampled_hands(self, position):
        """Deals the unseen cards, and none to a seat that has shown out of its suit."""
        voids, played = position.voids(), Counter(seat for seat, _ in position.plays)
        takers = {it: [seat for seat in range(4) if (seat, it) not in voids] for it in "CDHS"}
        cards = position.unseen
        self._random.shuffle(cards)
        cards.sort(key=lambda card: len(takers[suit(card)]))
        while True:
            hands = [position.hand if seat == position.seat else [] for seat in range(4)]
            for card in cards:
                rooms = [13 - played[seat] - len(hands[seat]) for seat in takers[suit(card)]]
                if not any(rooms):
                    break
                [seat] = self._random.choices(takers[suit(card)], rooms)
                hands[seat].append(card)
            else:
                return hands


def after_the_auction(rules, seed):
    """The first deal at its first card, as `basic` bids it, or None if it is passed out."""
    game, bots = rules.new_game(seed=seed), seat_bots("basic", 4, seed)
    while game.deal_number == 1 and not game.legal_moves()[0].startswith("play"):
        play_move(game, bots[game.turn])
    return game if game.deal_number == 1 else None


class Account:
    """A player's times, and the tricks that it has lost double dummy by its place in the trick."""

    def __init__(self):
        self.stopwatch, self.losses = Stopwatch(), [0, 0, 0, 0]

    def play(self, game, bot):
        """Makes the bot's move."""
        view, moves = game.view(game.turn), game.legal_moves()
        move = self.stopwatch.choose(bot, view, moves)
        if len(moves) > 1:
            position = Position.seen_in(view)
            self.losses[len(position.trick)] += position.loss(game, move.split()[1])
        game.apply(move)


def trick_lead(start, bot, seed, ours, theirs):
    """How many more tricks than the specialist `bot` takes in a deal, as a mean of both tables."""
    lead = 0
    for side in (0, 1):
        game, bots, specialist = start.copy(), seat_bots(bot, 4, seed), Specialist(seed)
        for _ in range(48):
            if game.turn % 2 == side:
                ours.play(game, bots[game.turn])
            else:
                theirs.play(game, specialist)
        taken = tricks_with_the_last(game)[side]
        lead += taken - (13 - taken)
    return lead / 2


def tricks_with_the_last(game):
    """Each side's tricks, found before the last trick since the next deal would follow it."""
    view = game.view(game.turn)
    [last] = Position.seen_in(view).solve(hands_in(game)).values()
    tricks = [sum(view.state["tricks"][side::2]) for side in (0, 1)]
    tricks[(view.seat + 1 - last) % 2] += 1
    return tricks

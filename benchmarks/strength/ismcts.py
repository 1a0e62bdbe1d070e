"""Deals of Oh Hell against OpenSpiel's `ISMCTSBot`, which is given as much time as we take.

The rival's samples keep the true undealt cards: 3 of them with 12 cards each, and 11 with 10.
"""

import statistics

from tarneeb_dsl.games.bots.registry import seat_bots
from tarneeb_dsl.model.chance import Chance

EXPLORATION = 7.0
OPENSPIEL_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]


class Ismcts:
    """OpenSpiel's bot, deciding on OpenSpiel's own state of the same deal."""

    def __init__(self, state, seed, simulations):
        import pyspiel

        self._state = state
        self._bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            EXPLORATION,
            simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )

    def choose(self, view, moves):
        action = self._bot.step(self._state)
        return f"play {OPENSPIEL_CARDS[action]}" if action < 52 else f"bid {action - 52}"


def oh_hell_deal(rules, bot, seed, side, simulations, watches):
    """Our lead in points in one deal, with two seats each."""
    import pyspiel

    size, dealer = rules.options["largest_hand"], seed % 4
    order = Chance(seed).shuffled(range(52))
    state = pyspiel.load_game("oh_hell", {"players": 4}).new_initial_state()
    for action in (size, dealer, *order[: 4 * size + 1]):
        state.apply_action(action)
    cards = [OPENSPIEL_CARDS[card] for card in order]
    deal = {"hands": [cards[seat : 4 * size : 4] for seat in range(4)], "stock": cards[4 * size :]}
    game = rules.new_game(seed=seed, dealer=dealer, deals=[deal])
    ours, rival = seat_bots(bot, 4, seed), Ismcts(state, seed, simulations)
    while not state.is_terminal():
        seat = game.turn
        watch, player = (watches[0], ours[seat]) if seat % 2 == side else (watches[1], rival)
        move = watch.choose(player, game.view(seat), game.legal_moves())
        game.apply(move)
        name, argument = move.split()
        action = OPENSPIEL_CARDS.index(argument) if name == "play" else 52 + int(argument)
        state.apply_action_with_legality_check(action)
    assert game.scores == state.returns()
    return statistics.fmean(game.scores[side::2]) - statistics.fmean(game.scores[1 - side :: 2])


def point_leads(rules, bot, seeds, watches):
    """Our lead on each seed over both tables, and the rival's mean number of simulations.

    After each seed the rival's simulations are set so that its mean time matches ours.
    """
    ours, theirs = (watch.times for watch in watches)
    found, simulations, spent = [], 100, 0
    for seed in seeds:
        before = len(theirs)
        both = [oh_hell_deal(rules, bot, seed, side, simulations, watches) for side in (0, 1)]
        found.append(statistics.fmean(both))
        spent += simulations * (len(theirs) - before)
        simulations = max(round(statistics.fmean(ours) * spent / sum(theirs)), 2)
    return found, spent / len(theirs)

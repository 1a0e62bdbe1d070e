"""How well the search bot plays. Every deal is played from both sides.

    python -m benchmarks.strength matches tarneeb --pairs 100
    python -m benchmarks.strength ismcts --pairs 200        (needs open_spiel)

Times are CPU time, for moves that offer a choice. Intervals are 95%, over the pairs.
"""

import statistics
import time

import click

from tarneeb_dsl import load
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.model.chance import Chance

MOST_DEALS = 200
OPENSPIEL_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]


class Timed:
    """A bot that writes down the time of each choice."""

    def __init__(self, bot, times):
        self._bot, self._times = bot, times

    def choose(self, view, moves):
        if len(moves) == 1:
            return moves[0]
        start = time.process_time()
        move = self._bot.choose(view, moves)
        self._times.append(time.process_time() - start)
        return move


def warm_up(rules, bot):
    """Compiles the rules, which happens once and is no part of a move."""
    play_deal(rules.new_game(seed=0), seat_bots(bot, rules.seats, 0))


def interval(values):
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5


def timing(times):
    ordered = sorted(times)
    mean, most = statistics.fmean(ordered), ordered[-1]
    return f"{mean * 1000:.1f} ms a move, at most {most * 1000:.0f} ms"


def match_shares(rules, bot, seeds, times):
    """For each seed, the share of its two matches that `bot` wins against basic."""
    shares = []
    for seed in seeds:
        won = 0
        for side in (0, 1):
            names = [bot if seat % 2 == side else "basic" for seat in range(rules.seats)]
            bots = seat_bots(",".join(names), rules.seats, seed)
            bots[side::2] = [Timed(it, times) for it in bots[side::2]]
            game = rules.new_game(seed=seed)
            while not game.is_over and game.deal_number <= MOST_DEALS:
                play_deal(game, bots)
            won += side in game.winners
        shares.append(won / 2)
    return shares


class Ismcts:
    """OpenSpiel's bot, deciding on OpenSpiel's own state of the same deal."""

    def __init__(self, state, seed, simulations, exploration):
        import pyspiel

        self._state = state
        self._bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            exploration,
            simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )

    def choose(self, view, moves):
        action = self._bot.step(self._state)
        return f"play {OPENSPIEL_CARDS[action]}" if action < 52 else f"bid {action - 52}"


def oh_hell_deal(rules, bot, seed, side, simulations, exploration, times):
    """Our mean points and the rival's in one deal, with two seats each."""
    import pyspiel

    size, dealer = rules.options["largest_hand"], seed % 4
    order = Chance(seed).shuffled(range(52))
    state = pyspiel.load_game("oh_hell", {"players": 4}).new_initial_state()
    for action in (size, dealer, *order[: 4 * size + 1]):
        state.apply_action(action)
    cards = [OPENSPIEL_CARDS[card] for card in order]
    deal = {"hands": [cards[seat : 4 * size : 4] for seat in range(4)], "stock": cards[4 * size :]}
    game = rules.new_game(seed=seed, dealer=dealer, deals=[deal])
    ours, rival = seat_bots(bot, 4, seed), Ismcts(state, seed, simulations, exploration)
    while not state.is_terminal():
        seat = game.turn
        player = Timed(ours[seat], times[0]) if seat % 2 == side else Timed(rival, times[1])
        move = player.choose(game.view(seat), game.legal_moves())
        game.apply(move)
        name, argument = move.split()
        action = OPENSPIEL_CARDS.index(argument) if name == "play" else 52 + int(argument)
        state.apply_action_with_legality_check(action)
    assert game.scores == state.returns()
    return statistics.fmean(game.scores[side::2]), statistics.fmean(game.scores[1 - side :: 2])


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("name")
@click.option("--bot", default="search", show_default=True)
@click.option("--pairs", type=click.IntRange(min=2), default=100, show_default=True)
@click.option("--seed", default=1000, show_default=True)
def matches(name, bot, pairs, seed):
    """Whole matches against basic, for a game of two sides."""
    rules, times = load(name), []
    warm_up(rules, bot)
    share, reach = interval(match_shares(rules, bot, range(seed, seed + pairs), times))
    click.echo(
        f"{name}: {bot} wins {share:.1%} ({share - reach:.1%} to {share + reach:.1%}) "
        f"of {2 * pairs} matches, {timing(times)}"
    )


@main.command()
@click.option("--bot", default="search", show_default=True)
@click.option("--pairs", type=click.IntRange(min=2), default=200, show_default=True)
@click.option("--seed", default=1000, show_default=True)
@click.option("--exploration", default=7.0, show_default=True, help="The rival's UCT constant.")
@click.option("--cards", type=click.IntRange(1, 12), default=12, show_default=True)
def ismcts(bot, pairs, seed, exploration, cards):
    """Deals of Oh Hell. After each pair the rival's simulations are set to match our time.

    The rival's samples keep the true undealt cards: 3 of them with 12 cards each, 11 with 10.
    """
    rules = load("oh_hell", options={"largest_hand": cards})
    times, simulations, points, spent = ([], []), 100, [], 0
    warm_up(rules, bot)
    for number in range(seed, seed + pairs):
        before = len(times[1])
        both = [
            oh_hell_deal(rules, bot, number, side, simulations, exploration, times)
            for side in (0, 1)
        ]
        points.append([statistics.fmean(column) for column in zip(*both, strict=True)])
        spent += simulations * (len(times[1]) - before)
        simulations = max(round(statistics.fmean(times[0]) * spent / sum(times[1])), 2)
    ours, theirs = map(statistics.fmean, zip(*points, strict=True))
    lead, reach = interval([one - other for one, other in points])
    click.echo(f"{bot}: {ours:.2f} points a deal, {timing(times[0])}")
    click.echo(f"ISMCTSBot: {theirs:.2f} points a deal, {timing(times[1])}")
    click.echo(
        f"Lead {lead:+.2f} ({lead - reach:+.2f} to {lead + reach:+.2f}) over {2 * pairs} deals; "
        f"the rival made {spent / len(times[1]):.0f} simulations a move"
    )


if __name__ == "__main__":
    main()

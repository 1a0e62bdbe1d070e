"""What a move costs at deals 2, 20 and 200 of one match. Run `python -m benchmarks.long_match`.

The target is for the first row: at deal 200 it is within 1.5 times what it is at deal 2.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import tarneeb_dsl
from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.disk.saves import SaveFile
from tarneeb_dsl.frontends.terminal.saves import SavedMatchText
from tarneeb_dsl.games.internals import match_of

DEALS = (2, 20, 200)
REPEATS = 5
TARGET = 1.5
PLAYERS = [Person("", "en"), *[BotPlayer(bot="random")] * 3]


def with_events(game, folder):
    """Every seat is given its new events."""
    known = [len(game.view(seat).history) for seat in range(4)]

    def after_move():
        for seat in range(4):
            known[seat] += len(game.view(seat).events(known[seat]))

    return after_move


def with_update(game, folder):
    """The play session words the table for one person."""
    return PlaySession(match_of(game), PLAYERS).updates


def with_sample(game, folder):
    """One seat samples a match from its view."""
    return lambda: game.view(0).sample(1)


def with_save(game, folder):
    """The match is saved, as in `play`."""
    session, text = PlaySession(match_of(game), PLAYERS), SavedMatchText()
    file = SaveFile(str(Path(tempfile.mkdtemp(dir=folder), "match.json")))
    return lambda: file.write(text.of(session, 0))


def with_history(game, folder):
    """One seat asks for its whole history."""
    return lambda: game.view(0).history


def games_at_deals():
    """One match of Hokm between random players, as it stands at the start of each deal."""
    game = tarneeb_dsl.load("hokm", options={"target": 100_000}).new_game(seed=1)
    chooser = random.Random(1)
    for deal in DEALS:
        while game.deal_number < deal:
            game.apply(chooser.choice(game.legal_moves()))
        yield game.copy()


def microseconds_a_move(start, prepare, folder):
    """The median processor time of the first 24 moves of a deal, which every deal has."""
    game, chooser, times = start.copy(), random.Random(2), []
    after_move = prepare(game, folder)
    after_move()
    for _ in range(24):
        began = time.process_time()
        game.apply(chooser.choice(game.legal_moves()))
        after_move()
        times.append(time.process_time() - began)
    return statistics.median(times) * 1e6


def main():
    """Prints the table, and fails if the target is missed."""
    games, ratios = list(games_at_deals()), []
    print("| A move, and then |", *(f"Deal {deal} |" for deal in DEALS), "Last to first |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for prepare in (with_events, with_update, with_sample, with_save, with_history):
            rounds = [
                [microseconds_a_move(game, prepare, folder) for game in games]
                for _ in range(REPEATS)
            ]
            costs = [min(column) for column in zip(*rounds, strict=True)]
            ratios.append(costs[-1] / costs[0])
            cells = (f"{cost:,.0f} µs |" for cost in costs)
            print(f"| {prepare.__doc__.rstrip('.')} |", *cells, f"{ratios[-1]:.2f}× |")
    sys.exit(ratios[0] > TARGET)


if __name__ == "__main__":
    main()

"""`python -m benchmarks.search_in_pyodide`: how long `search:3000` takes in the web app's Python.

It prints the table of docs/performance.md, and exits with 1 if the target is missed. It needs Node.
"""

import statistics
import sys

from tools.in_pyodide import call_in_pyodide

GAMES, BOT, DEALS = ("tarneeb", "hokm", "baloot", "trix"), "search:3000", 2
TARGET_SECONDS = 0.5


def seconds_a_move(games, bot, deals):
    """By game, for each move that offers a choice. The first includes getting the engine ready."""
    import js

    from tarneeb_dsl.games.bots.registry import play_move, seat_bots
    from tarneeb_dsl.games.rules import Rules
    from tarneeb_dsl.pipeline import compile_named
    from tarneeb_dsl.store import MemoryStore

    def processor_seconds():
        """Of all of Node's threads. Python's own clocks here only tell the time of day."""
        used = js.process.cpuUsage()
        return (used.user + used.system) / 1e6

    found = {}
    for name in games:
        rules, found[name] = Rules(compile_named([name], MemoryStore())), []
        game, bots = rules.new_game(seed=1), seat_bots(bot, rules.seats, 1)
        while not game.is_over and game.deal_number <= deals:
            has_choice, start = len(game.legal_moves()) > 1, processor_seconds()
            play_move(game, bots[game.turn])
            if has_choice:
                found[name].append(processor_seconds() - start)
    return found


def main():
    print("| Game | Moves | First | Mean of the rest | Longest of the rest |")
    print("|---|--:|--:|--:|--:|")
    missed = False
    for name, (first, *rest) in call_in_pyodide(seconds_a_move, GAMES, BOT, DEALS).items():
        times = (f"{1000 * it:,.0f} ms" for it in (first, statistics.mean(rest), max(rest)))
        print(f"| `{name}` | {1 + len(rest)} | {' | '.join(times)} |")
        missed |= max(rest) > TARGET_SECONDS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

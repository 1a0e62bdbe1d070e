"""Means with their intervals, and the CPU time of a bot's choices."""

import statistics
import time


def interval(values, digits=2):
    """The mean and its 95% interval, as text."""
    mean = statistics.fmean(values)
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:+.{digits}f} ({mean - reach:+.{digits}f} to {mean + reach:+.{digits}f})"


class Stopwatch:
    """The CPU times of the moves that offered a choice."""

    def __init__(self):
        self.times = []

    def choose(self, bot, view, moves):
        if len(moves) == 1:
            return moves[0]
        start = time.process_time()
        move = bot.choose(view, moves)
        self.times.append(time.process_time() - start)
        return move

    def __str__(self):
        mean, most = statistics.fmean(self.times), max(self.times)
        return f"{mean * 1000:.1f} ms a move, at most {most * 1000:.0f} ms"

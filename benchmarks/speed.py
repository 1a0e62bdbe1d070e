"""`python -m benchmarks.speed`: deals a second beside other engines, and how soon wasm starts.

It prints the table of docs/performance.md, and exits with 1 if a target is missed.
"""

import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyspiel

from tarneeb_dsl import agents, load
from tarneeb_dsl.analysis.simulation.process_pool import local_workers
from tarneeb_dsl.analysis.simulation.running import run_study
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import work
from tarneeb_dsl.engines.c.library import compiler
from tarneeb_dsl.loading import load_ruleset

ROUNDS, SECONDS = 9, 0.12
JOB_ROUNDS, JOB_DEALS = 5, 2_000_000
BATCH = 256
SHARED_GAMES = {
    "spades": ({"breaking": False}, {}),
    "hearts": ({}, {}),
    "oh_hell": ({"players": 4, "largest_hand": 12}, {"players": 4, "num_tricks_fixed": 12}),
    "euchre": ({}, {}),
}
"""Our options and OpenSpiel's parameters, which make the two play by the same rules."""

READY_ROUNDS, READY_SECONDS = 5, 0.3
GETTING_READY = """
import time
from tarneeb_dsl.loading import load_ruleset
ruleset, start = load_ruleset("tarneeb"), time.process_time()
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.analysis.simulation.tasks import work
work(Study((ruleset,), "basic", 1, 1, engine="wasm"), range(1))
print(time.process_time() - start)
"""
"""In a new process: from when the rules are loaded to the end of a first deal, imports included."""


def timed(play):
    """The rate, in CPU time, of a function that plays a few deals and says how many."""
    play()

    def rate():
        deals, start = 0, time.process_time()
        while (spent := time.process_time() - start) < SECONDS:
            deals += play()
        return deals / spent

    return rate


def simulated(name, options=None, bots="random", engine="native"):
    """What one job of `simulate` does, with all its counting."""
    study = Study((load_ruleset(name, options=options),), bots, 1, 10**9, engine=engine)
    starts = itertools.count(0, size := 8 * study.stride)

    def play():
        work(study, range(first := next(starts), first + size))
        return size

    return timed(play)


def handwritten(folder):
    program = str(Path(folder) / "tarneeb")
    source = str(Path(__file__).with_name("tarneeb.c"))
    subprocess.run([*compiler(), "-O3", "-march=native", source, "-o", program], check=True)
    return lambda: json.loads(subprocess.check_output([program, "300000"]))["deals_per_second"]


def openspiel_in_cpp(name, parameters):
    game, seeds = pyspiel.load_game(name, parameters), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play():
        for seed in itertools.islice(seeds, 100):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return 100

    return timed(play)


def openspiel_from_python():
    game, choose = pyspiel.load_game("spades"), random.Random(1).choice

    def play():
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
        return 1

    return timed(play)


def move_by_move(engine):
    rules, choose = load("spades", options=SHARED_GAMES["spades"][0]), random.Random(1).choice
    seeds = itertools.count()

    def play():
        game = rules.new_game(seed=next(seeds), engine=engine)
        while not game.is_over:
            game.apply(choose(game.legal_moves()))
        return game.deal_number

    return timed(play)


def openspiel_steps():
    """Here and below, a step is a decision with its observation and mask, and a random choice."""
    game, choose = pyspiel.load_game("spades"), random.Random(1).choice

    def play():
        state, steps = game.new_initial_state(), 0
        while state.is_chance_node():
            state.apply_action(choose(state.legal_actions()))
        while not state.is_terminal():
            state.observation_tensor(), state.legal_actions_mask()
            state.apply_action(choose(state.legal_actions()))
            steps += 1
        return steps

    return timed(play)


def environment_steps():
    table, choose = agents.env("spades", options=SHARED_GAMES["spades"][0]), random.Random(1).choice
    table.reset(seed=1)

    def play():
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            seen, _, terminated, _, _ = table.last()
            table.step(None if terminated else choose(seen["action_mask"].nonzero()[0]))
            steps += not terminated
        return steps

    return timed(play)


def batch_steps():
    games = agents.batch("spades", size=BATCH, options=SHARED_GAMES["spades"][0])
    generator, step = np.random.default_rng(1), games.reset(1)
    row_starts = np.arange(BATCH + 1) * len(games.moves)

    def play():
        nonlocal step
        for _ in range(4 + 52):
            legal = np.flatnonzero(step.action_mask.view(bool))
            firsts = legal.searchsorted(row_starts)
            picks = firsts[:-1] + (generator.random(BATCH) * np.diff(firsts)).astype(int)
            step = games.step(legal[picks] - row_starts[:-1])
        return (4 + 52) * BATCH

    return timed(play)


def with_jobs(jobs):
    """By the clock, from when the jobs are ready."""
    study = Study((load_ruleset("tarneeb"),), "random", 1, JOB_DEALS, engine="native")
    return lambda: JOB_DEALS / run_study(study, local_workers(study, jobs)).seconds


def contests(folder):
    """What is ours, its rate, what it stands beside, that rate, the target, and the rounds."""
    yield (
        "native `tarneeb`",
        simulated("tarneeb"),
        "hand-written C",
        handwritten(folder),
        0.5,
        ROUNDS,
    )
    for bots, target in (("random", 0.4), ("basic", 0.6)):
        ours, theirs = (simulated("tarneeb", None, bots, it) for it in ("wasm", "native"))
        yield f"wasm `tarneeb`, `{bots}` bots", ours, "native", theirs, target, ROUNDS
    for name, (options, parameters) in SHARED_GAMES.items():
        theirs = openspiel_in_cpp(name, parameters)
        yield f"native `{name}`", simulated(name, options), "OpenSpiel in C++", theirs, 10, ROUNDS
    theirs = openspiel_from_python()
    for engine, target in (("native", 1.5), ("reference", 0.1)):
        ours = move_by_move(engine)
        yield (
            f"`spades` from Python, {engine}",
            ours,
            "OpenSpiel from Python",
            theirs,
            target,
            ROUNDS,
        )
    theirs = openspiel_steps()
    for name, ours, target in (
        ("steps of the `spades` environment", environment_steps(), 1.5),
        (f"steps of a `spades` batch of {BATCH}", batch_steps(), 30),
    ):
        yield name, ours, "OpenSpiel's steps from Python", theirs, target, ROUNDS
    yield "native `tarneeb`, two jobs", with_jobs(2), "one job", with_jobs(1), 1.8, JOB_ROUNDS


def seconds_to_be_ready():
    return float(subprocess.check_output([sys.executable, "-c", GETTING_READY]))


def rounded(rate):
    return f"{float(f'{rate:.3g}'):,.0f}"


def main():
    print("| Ours | Deals a second | Beside | Deals a second | Ratio | Target |")
    print("|---|--:|---|--:|--:|--:|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, ours, rival, theirs, target, rounds in contests(folder):
            pairs = [(ours(), theirs()) for _ in range(rounds)]
            own, other = (rounded(statistics.median(rates)) for rates in zip(*pairs, strict=True))
            ratio = statistics.median(one / other for one, other in pairs)
            missed |= ratio < target
            verdict = f"{target}×" + ", missed" * (ratio < target)
            print(f"| {name} | {own} | {rival} | {other} | {ratio:.3g}× | {verdict} |", flush=True)
    ready = statistics.median(seconds_to_be_ready() for _ in range(READY_ROUNDS))
    verdict = f"{READY_SECONDS} s" + ", missed" * (ready > READY_SECONDS)
    print(f"\nwasm is ready {ready:.2f} s after the rules are loaded (target: {verdict}).")
    return int(missed or ready > READY_SECONDS)


if __name__ == "__main__":
    sys.exit(main())

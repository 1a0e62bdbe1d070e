"""The search bot of release 0.1.0, with that release's own advice, run in a process of its own."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "3755a7d"
ROOT = Path(__file__).resolve().parents[2]

# It keeps its own copy of the game, and is told the moves so far. A seed deals the same cards.
_PLAYER = """
import json, sys
from tarneeb_dsl import load
from tarneeb_dsl.bots.roster import seat_bots

rules = load(sys.argv[1])
for line in sys.stdin:
    request = json.loads(line)
    if "seed" in request:
        game, made = rules.new_game(seed=request["seed"]), 0
        bots = seat_bots("search", rules.seats, request["seed"])
        continue
    for move in request["moves"][made:]:
        game.apply(move)
    made, view = len(request["moves"]), game.view(game.turn)
    assert view.hand == request["hand"]
    print(bots[game.turn].choose(view, game.legal_moves()), flush=True)
"""


class ReleasedBot:
    """Asks the other process for the move of whichever seat is to play."""

    def __init__(self, process):
        self._process = process

    def seat(self, rules, seed):
        """Starts a game, as a contestant does."""
        self._send(seed=seed)
        return [self] * rules.seats

    def choose(self, view, moves):
        made = [event["move"] for event in view.history if event["event"] == "moved"]
        self._send(moves=made, hand=view.hand)
        return self._process.stdout.readline().strip()

    def _send(self, **request):
        print(json.dumps(request), file=self._process.stdin, flush=True)


@contextmanager
def released_search(game):
    """A contestant for a game whose moves are all open. It needs the repository's history."""
    paths = ("tarneeb_dsl", "rulesets", "grammar")
    archive = subprocess.check_output(["git", "archive", COMMIT, *paths], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        with subprocess.Popen(
            [sys.executable, "-c", _PLAYER, game],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            yield ReleasedBot(process).seat

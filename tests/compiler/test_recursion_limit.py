"""Rules nested up to the limit work, and Python's recursion limit is left as it was."""

import subprocess
import sys

from tests.support import ROOT

PROGRAM = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tarneeb_dsl import load

def play(path):
    game = load(path).new_game(seed=1)
    game.apply("bid 7")
    return game.legal_moves()

sys.setrecursionlimit(200)
with ThreadPoolExecutor() as threads:
    for moves in threads.map(play, sys.argv[1:]):
        print(sorted(moves))
print(sys.getrecursionlimit())
"""


def test_deep_rules_load_and_play_in_threads_under_a_low_limit(tmp_path):
    paths = []
    for cap in (8, 9):
        paths.append(tmp_path / f"deep{cap}.rules")
        total = " + ".join(["deal_number"] * 190)
        rule = f"rule cap on bid must ({total}) - 190 + number <= {cap}"
        paths[-1].write_text(f"ruleset deep extends tarneeb\n{rule}\n")
    run = [sys.executable, "-c", PROGRAM, *paths]
    result = subprocess.run(run, capture_output=True, text=True, cwd=ROOT, check=False)
    assert result.stdout.splitlines() == [
        "['bid 8', 'pass']",
        "['bid 8', 'bid 9', 'pass']",
        "200",
    ], result.stderr

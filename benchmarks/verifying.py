"""`python benchmarks/verifying.py [GAME…]`: how long `verify` takes, and how much it plays.

With no names it takes the largest games, and Tarneeb and Hokm. Times are CPU time, without loading.
"""

import gc
import sys
import time

from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.loading import load_ruleset

GAMES = ["tarneeb", "hokm", "hearts", "kout", "estimation", "trix_complex", "saudi_baloot"]

if __name__ == "__main__":
    gc.set_threshold(50_000)  # As on the command line.
    print("| Game | Seconds | Deals | Matches won | Faults and warnings |\n|---|--:|--:|--:|--:|")
    for name in sys.argv[1:] or GAMES:
        ruleset = load_ruleset(name)
        started = time.process_time()
        result = verify(ruleset)
        seconds = time.process_time() - started
        deals, won = (result.evidence[claim][-1].count for claim in ("ends", "winner"))
        found = len(result.faults) + len(result.warnings)
        print(f"| {name} | {seconds:.1f} | {deals:,} | {won:,} | {found} |", flush=True)

"""`python -m benchmarks.checking`: how long commands take to start, and how checking scales."""

import gc
import re
import subprocess
import sys
import time

from tarneeb_dsl import loading, pipeline
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.model.types import NAMED_TYPES
from tarneeb_dsl.resources import shipped_files

COPIED = ("define", "rule", "advice", "score", "invariant", "tell", "display", "question", "note")


def command_seconds(*arguments, runs=5):
    """The median, start-up included."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        program = [sys.executable, "-m", "tarneeb_dsl", *arguments]
        subprocess.run(program, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return sorted(times)[runs // 2]


def enlarged(name, times):
    """A game's file, with its rules, defines, scores and words repeated under new names."""
    source = source_named(name)
    file = pipeline.parse(source)[0]
    parts = [it for it in file.declarations if it.kind in COPIED and it.mode == "declare"]
    keywords = pipeline.parser().tokenizer.fixed
    others = {it.name.text for it in file.declarations if it not in parts} | {
        *keywords,
        *NAMED_TYPES,
    }
    ancestors = loading.load_ruleset(name).family.ancestors[file]
    others |= {it.name.text for ancestor in ancestors for it in ancestor.declarations}
    parts = [it for it in parts if it.name.text not in others]
    own = re.compile(rf"\b({'|'.join(it.name.text for it in parts)})\b")
    text, copy = source.text, 0
    while len(text) < times * len(source.text):
        copy += 1
        text += "\n" + own.sub(rf"\1_{copy}", "\n".join(it.span.text for it in parts))
    return text


def load_seconds(text):
    times = []
    for run in range(3):
        gc.collect()
        start = time.process_time()
        loading.ruleset_of([Source(f"{run}.rules", text)])
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    games = [name for name, path in shipped_files().items() if path.parent.name == "rulesets"]
    slowest = max((command_seconds("check", name, runs=3), name) for name in games)
    print(f"check, slowest shipped game ({slowest[1]}): {slowest[0]:.2f} s")
    print(f"run lebanese: {command_seconds('run', 'lebanese', '--seed', '1'):.2f} s")
    once, tenfold = (load_seconds(enlarged("baloot", times)) for times in (1, 10))
    print(f"baloot: {once:.2f} s; ten times its size: {tenfold:.2f} s ({tenfold / once:.1f}×)")

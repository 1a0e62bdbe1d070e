"""Under Pyodide, the wasm engine runs on the browser's own WebAssembly, with CPython's results."""

import shutil

import pytest

from tools.in_pyodide import call_in_pyodide

pytestmark = [pytest.mark.long, pytest.mark.skipif(not shutil.which("npm"), reason="it needs Node")]

FRESH_RULE = """ruleset ours extends tarneeb
rule no_ace_first on play
  when tricks_played == 0
  must rank_of(card) != A if able
measure faulty: 1 / count(hand[0])
"""


def results(fresh_rule):
    """The moves of searched deals, the counts of a study, and a fault's words."""
    from tarneeb_dsl import RulesError
    from tarneeb_dsl.analysis.simulation.study import Study
    from tarneeb_dsl.analysis.simulation.tasks import work
    from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
    from tarneeb_dsl.games.rules import Rules
    from tarneeb_dsl.pipeline import compile_named
    from tarneeb_dsl.store import MemoryStore

    store, found = MemoryStore({"ours.rules": fresh_rule}), {}
    for name in ("ours.rules", "hokm", "baloot", "trix"):
        rules = Rules(compile_named([name], store))
        game = rules.new_game(seed=3)
        play_deal(game, seat_bots("search", rules.seats, 3))
        found[name] = game.record()["deals"][0]["moves"]
    study = Study((compile_named(["hokm"], store),), "basic", 1, 300, whole_matches=True)
    done = work(study, range(300))
    found["counts"] = [counts.fixed for [counts] in done.batches.values()]
    try:
        work(Study((compile_named(["ours.rules"], store),), "basic", 1, 9), range(9))
    except RulesError as error:
        found["fault"] = error.diagnostics[0].message
    return [done.engine, found]


def test_the_search_bot_and_a_study_give_what_they_give_on_cpython():
    engine, found = call_in_pyodide(results, FRESH_RULE)
    assert (engine, found) == ("wasm", results(FRESH_RULE)[1])
    assert len(found["ours.rules"]) > 52 and "divides by zero" in found["fault"]

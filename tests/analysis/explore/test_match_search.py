"""The kernel's matches and distances, against the interpreter's."""

import re
from importlib.resources import files

import pytest

from tarneeb_dsl.analysis.explore.distance_meter import DistanceMeter
from tarneeb_dsl.analysis.explore.distance_table import KINDS
from tarneeb_dsl.analysis.explore.goals import RulesGoals
from tarneeb_dsl.analysis.explore.match_search import MatchSearch
from tarneeb_dsl.analysis.explore.runs import Run, exactly, replayed
from tarneeb_dsl.analysis.explore.step_costs import Meter
from tarneeb_dsl.analysis.explore.tracing import TracingInterpreter
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.loading import load_ruleset


def test_the_table_and_the_kernel_number_their_nodes_alike():
    header = files("tarneeb_dsl").joinpath("analysis/explore/distance.h").read_text("utf-8")
    in_c = re.findall(r"N_(\w+)", header[: header.index("};")])
    assert [name.lower() for name in in_c] == list(KINDS)
    assert {*TOTAL, *PARTIAL} <= set(KINDS)


@pytest.mark.long
@pytest.mark.parametrize("name", ["hokm_3p", "trix", "baloot"])
def test_the_interpreter_comes_to_the_same_positions_and_meets_the_same_goals(name):
    ruleset = load_ruleset(name).audited
    goals = RulesGoals(ruleset)
    search = MatchSearch(goals, seed=1)
    list(search.play_matches(5e6))
    list(search.pursue_goals(5e6))
    positions = search.memory.listed("positions")[::20]
    assert max(map(search.memory.number_of, positions)) > 3
    for deal in positions:
        run = replayed(ruleset, search.script(deal, moves=0))
        assert run.value(run.state, "deal_number") == search.memory.number_of(deal)
        assert run.by_team(run.state, "score") == search.memory.totals_at(deal)

    engine, meter = TracingInterpreter(goals.machine), DistanceMeter(goals.machine.layout, Meter())
    early = [it for it in search.met_goals() if search.memory.number_of(it.approach.deal) < 3]
    assert len(early) > 30
    for met in early[:30]:
        script, measure = search.script(met.approach.deal), meter.measure(met.goal.distance)
        engine.trace([met.goal.at])
        Run(ruleset, script, engine=engine).play(exactly(script.actions), len(script.deals))
        assert 0 in (measure(meter.padded(state)) for state in engine.taken[met.goal.at])

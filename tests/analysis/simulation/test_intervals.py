"""Intervals against textbook values, and how often they hold the truth."""

import random
from statistics import mean, stdev

import pytest

from tarneeb_dsl.analysis.intervals import proportion, student
from tarneeb_dsl.analysis.simulation.process_pool import local_workers
from tarneeb_dsl.analysis.simulation.ratios import Ratio
from tarneeb_dsl.analysis.simulation.report import SimulationReport
from tarneeb_dsl.analysis.simulation.running import run_study
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.engines.c.library import available
from tests.analysis.simulation.studies import HIGH_CARD
from tests.support import rules_from


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (120, 1.980)]
)
def test_students_t_is_as_in_the_tables(freedom, tabled):
    assert student(freedom) == pytest.approx(tabled, abs=1e-3)


def test_wilsons_interval_for_what_was_never_seen():
    found = proportion(0.0, 100)
    assert (found.low, found.high) == (0, pytest.approx(1.96**2 / (100 + 1.96**2), abs=1e-5))


def test_batches_of_one_give_the_usual_interval_and_the_paired_one():
    draw = random.Random(1)
    before = [draw.randrange(100) for _ in range(11)]
    changes = [draw.randrange(3) for _ in before]
    one = Ratio(before, [1] * 11, "mean")
    other = Ratio([x + change for x, change in zip(before, changes, strict=True)], [1] * 11, "mean")
    for found, sample in ((one.estimate(), before), (other.less(one), changes)):
        assert found.high == pytest.approx(mean(sample) + 2.228 * stdev(sample) / 11**0.5, rel=1e-3)


@pytest.mark.long
@pytest.mark.skipif(not available(), reason="needs a C compiler")
@pytest.mark.parametrize("whole_matches", [False, True])
def test_about_95_intervals_in_100_hold_the_truth(whole_matches):
    """The dealer dares half of the time, and then has the higher rank 24 times in 51."""
    rulesets = tuple(rules_from(HIGH_CARD, prize=prize)._ruleset for prize in (1, 2))
    truths = {
        ("roles", "dealer"): 12 / 51,
        ("deals", "void"): 1 / 2,
        ("measures", "pairs"): 3 / 51,
        ("cases", "stake won"): 24 / 51,
    }
    held = dict.fromkeys([*truths, "difference"], 0)
    for seed in range(200):
        study = Study(rulesets, "random", seed, 100 if whole_matches else 600, whole_matches)
        report = SimulationReport(run_study(study, local_workers(study, 1)), ["one", "two"])
        rows = {(name, it.line.key): it for name, rows in report.sections.items() for it in rows}
        for key, truth in truths.items():
            held[key] += rows[key].estimates[0].low <= truth <= rows[key].estimates[0].high
        gain = rows["roles", "dealer"].differences[1]
        held["difference"] += gain.low <= 12 / 51 <= gain.high
    assert all(180 <= count <= 198 for count in held.values()), held

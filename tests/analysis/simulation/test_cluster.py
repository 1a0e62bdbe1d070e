"""Studies on a real Dask cluster, which each test starts on the loopback interface."""

import os
import signal
import socket
import sys

import pytest
from attrs import evolve

from tarneeb_dsl.analysis.simulation.cluster import cluster_workers
from tarneeb_dsl.analysis.simulation.process_pool import local_workers
from tarneeb_dsl.analysis.simulation.report import SimulationReport
from tarneeb_dsl.analysis.simulation.running import run_study
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.loading import load_ruleset
from tests.analysis.simulation.studies import HIGH_CARD, figures_only, simulate
from tests.support import command

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path),
        silence_logs=50,
    ) as started:
        yield started


@pytest.fixture
def study(tmp_path):
    """Its rules file is gone before any worker hears of it."""
    path = tmp_path / "high_card.rules"
    path.write_text(HIGH_CARD)
    ruleset = load_ruleset(path)
    path.unlink()
    return Study((ruleset,), "random", 3, 10_000, engine="reference")


@pytest.mark.long
def test_a_worker_lost_midway_changes_no_figure(cluster, study):
    lost = []

    def lose_a_worker(sums):
        if not lost and sums.trials > 100:
            workers = list(cluster.scheduler.workers.values())
            address = next((it.address for it in workers if it.processing or it.has_what), None)
            for nanny in cluster.workers.values():
                if nanny.worker_address == address:
                    os.kill(nanny.pid, signal.SIGKILL)
                    lost.append(sums.trials)

    sums = run_study(study, cluster_workers(study, cluster.scheduler_address, print), lose_a_worker)
    alone = run_study(study, local_workers(study, 1))
    assert 100 < lost[0] < study.trials
    assert figures_only(SimulationReport(sums, [""]).to_json()) == figures_only(
        SimulationReport(alone, [""]).to_json()
    )


@pytest.mark.long
def test_the_commands_give_the_same_on_a_cluster(cluster, tmp_path):
    there = ("--scheduler", cluster.scheduler_address)
    flags = ("tarneeb", "lebanese", "--matches", 40)
    found = simulate(*flags, *there, name="compare")
    assert figures_only(found) == figures_only(simulate(*flags, name="compare"))
    (tmp_path / "faulty.rules").write_text(HIGH_CARD + "measure odd: 1 / count(hand[0] - {AS})\n")
    result = command("simulate", tmp_path / "faulty.rules", "--engine", "reference", *there)
    assert (result.exit_code, "divides by zero" in result.stderr) == (1, True)


@pytest.mark.long
def test_a_lost_scheduler_leaves_the_figures_so_far(cluster, study):
    study = evolve(study, trials=10**9)

    def close(sums):
        if sums.trials > 100:
            cluster.close()

    with dask.config.set({"distributed.comm.timeouts.connect": "3s"}):
        sums = run_study(study, cluster_workers(study, cluster.scheduler_address, print), close)
    assert 100 < sums.trials < study.trials
    assert "scheduler" in sums.lost


def test_an_address_where_nothing_listens_is_a_wrong_call():
    with socket.socket() as ours, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = command("simulate", "tarneeb", "--scheduler", address)
    assert (result.exit_code, "cannot reach a scheduler" in result.stderr) == (2, True)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = command("simulate", "tarneeb", "--scheduler", "unused")
    assert (result.exit_code, '".[cluster]"' in result.stderr) == (2, True)


BOT = """
import os, pathlib
from choice import INDEX

class Bot:
    def choose(self, view, moves):
        deaths = pathlib.Path(__file__).with_name("deaths")
        if deaths.exists() and (left := int(deaths.read_text())):
            deaths.write_text(str(left - 1))
            os._exit(1)
        return moves[INDEX]
"""


@pytest.mark.long
def test_an_edited_bot_is_used_on_the_same_cluster(cluster, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    flags, found = ("hokm", "--deals", 8, "--engine", "reference", "--bots"), []
    for index in ("+0", "-1"):
        (tmp_path / "choice.py").write_text(f"INDEX = {index}")
        there = simulate(*flags, tmp_path / "bot.py", "--scheduler", cluster.scheduler_address)
        found.append(figures_only(there))
    assert found[0] != found[1] == figures_only(simulate(*flags, tmp_path / "bot.py"))


@pytest.mark.long
def test_a_task_that_loses_four_workers_is_sent_again(cluster, tmp_path):
    for name, text in {"bot.py": BOT, "choice.py": "INDEX = 0", "deaths": "4"}.items():
        (tmp_path / name).write_text(text)
    flags = ("hokm", "--deals", 1, "--engine", "reference", "--bots", tmp_path / "bot.py")
    assert simulate(*flags, "--scheduler", cluster.scheduler_address)["deals"] == 1
    assert (tmp_path / "deaths").read_text() == "0"

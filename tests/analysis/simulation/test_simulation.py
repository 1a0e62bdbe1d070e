"""What is counted, and that neither the engine nor the jobs change it."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.analysis.simulation.process_pool import local_workers
from tarneeb_dsl.analysis.simulation.report import SimulationReport
from tarneeb_dsl.analysis.simulation.running import run_study
from tarneeb_dsl.analysis.simulation.study import BATCHES, Study
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.loading import load_ruleset
from tests.analysis.simulation.studies import HIGH_CARD, figures_only, simulate
from tests.engines.side_by_side import RUNNABLE
from tests.marks import needs_compiler
from tests.support import GAMES, command, rules_from

ENGINES = ["reference", pytest.param("native", marks=needs_compiler), "wasm"]


def played(rules, seed, number, bots, dealer=None, deals=200):
    """A trial through the public interface."""
    own = Study((), bots, seed, 1).seed_of(number)
    game = rules.new_game(own, dealer)
    players = seat_bots(bots, rules.seats, own)
    while not game.is_over and game.deal_number <= deals:
        play_deal(game, players)
    return game


def test_deals_are_counted_as_their_records_show():
    rules, count = load("tarneeb", "lebanese"), 40
    games = [played(rules, 5, n, "random", dealer=n % 4, deals=1) for n in range(count)]
    moves = [game.record()["deals"][0]["moves"] for game in games]
    found = simulate("lebanese", "--deals", count, "--bots", "random", "--engine", "reference")
    assert (found["deals"], found["moves"]) == (count, sum(map(len, moves)))
    assert found["mean_score"] == [sum(it.scores[s] for it in games) / count for s in range(4)]
    figures, made = found["figures"], Counter(move for deal in moves for move in deal)
    assert figures["roles"]["dealer"]["sum"] == sum(it.scores[n % 4] for n, it in enumerate(games))
    leads = [it.scores[n % 4] - it.scores[(n + 1) % 4] for n, it in enumerate(games)]
    assert figures["roles"]["dealer's lead"]["value"] == sum(leads) / count
    assert all(figures["moves"][move]["sum"] == made[move] for move in ("pass", "bid 9", "trump S"))
    last_bids = [max(at for at, it in enumerate(deal) if it.startswith("bid")) for deal in moves]
    gains = [
        it.scores[(n + 1 + at) % 4] for n, (it, at) in enumerate(zip(games, last_bids, strict=True))
    ]
    assert figures["roles"]["bidder"]["sum"] == sum(gains)
    assert figures["measures"]["contracts_made"]["sum"] == sum(gain > 0 for gain in gains)
    slams = [gain for gain, deal in zip(gains, moves, strict=True) if "bid 13" in deal]
    assert figures["measures"]["contracts_made 13"]["of"] == len(slams)
    assert figures["cases"]["bidders_points failed_slam"]["sum"] == slams.count(-16)


def test_matches_are_counted_as_their_records_show():
    rules, bots = load("hokm", options={"target": 2}), "basic,random,basic,random"
    games = [played(rules, 5, number, bots) for number in range(6)]
    flags = ("--set", "target=2", "--matches", 6, "--bots", bots, "--engine", "reference")
    found = simulate("hokm", *flags)
    matches = found["figures"]["matches"]
    assert found["deals"] == matches["length"]["sum"] == sum(it.deal_number for it in games)
    assert matches["wins 0+2"]["sum"] == sum(0 in it.winners for it in games)
    assert matches["final score 1+3"]["sum"] == sum(it.scores[1] for it in games)
    first = sum(it.record()["dealer"] in it.winners for it in games)
    assert matches["first dealer's edge"]["value"] == pytest.approx(first / 6 - 1 / 2)
    assert found["figures"]["lengths"]["2"]["sum"] == sum(it.deal_number == 2 for it in games)


@needs_compiler
def test_random_tarneeb_matches_what_arithmetic_says():
    """All four pass one time in 8 ** 4, and random bidders mostly end at 13 and fail."""
    found = simulate("tarneeb", "--deals", 400_000, "--bots", "random")
    void, no_trump = found["figures"]["deals"]["void"], found["figures"]["moves"]["trump NT"]
    assert found["engine"] == "native"
    assert void["low"] < 1 / 8**4 < void["high"]
    assert no_trump["low"] < (1 - 1 / 8**4) / 5 < no_trump["high"]


def every_engine(*arguments):
    results = [simulate(*arguments, "--engine", engine) for engine in ("reference", *RUNNABLE)]
    assert [it["engine"] for it in results] == ["reference", *RUNNABLE]
    assert all(figures_only(it) == figures_only(results[0]) for it in results)
    assert results[0]["moves"] > 0


@needs_compiler
@pytest.mark.parametrize("size", [("--deals", 60), ("--matches", 3, "--max-deals", 8)])
def test_the_engines_give_the_same_figures(size):
    every_engine("egyptian", "--with", "long_suit", "--bots", "random,basic,basic,basic", *size)


@pytest.mark.long
@needs_compiler
@pytest.mark.parametrize("game", GAMES)
def test_the_engines_give_the_same_figures_for_every_game(game):
    seats = load_ruleset(game).table.seats
    bots = ",".join(["random", *["basic"] * (seats - 1)])
    every_engine(game, "--bots", bots, "--deals", 40)
    every_engine(game, "--bots", bots, "--matches", 2, "--max-deals", 21)


@pytest.fixture
def high_card(tmp_path):
    def write(*lines):
        (tmp_path / "high_card.rules").write_text("\n".join([HIGH_CARD, *lines, ""]))
        return tmp_path / "high_card.rules"

    return write


@pytest.mark.parametrize("size", [("--deals", 1301), ("--matches", 60)])
def test_the_jobs_do_not_change_the_figures(high_card, size):
    one, three = (simulate(high_card(), *size, "--engine", "reference", jobs=n) for n in (1, 3))
    assert figures_only(one) == figures_only(three)
    assert figures_only(one) != figures_only(simulate(high_card(), *size, "--seed", 6))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_users_bot_is_counted_like_any_other(high_card, tmp_path, engine):
    (tmp_path / "timid.py").write_text(
        "class Timid:\n    def choose(self, view, moves):\n        return 'fold'\n"
    )
    bots = f"{tmp_path / 'timid.py'},random"
    found = simulate(high_card(), "--deals", 50, "--bots", bots, "--engine", engine, jobs=2)
    assert (found["engine"], found["bots"], found["moves"]) == (engine, bots, 50)
    assert 25 < found["figures"]["moves"]["fold"]["sum"] < 50
    assert found["figures"]["deals"]["void"]["sum"] == found["figures"]["moves"]["fold"]["sum"]


@pytest.mark.long
@needs_compiler
def test_the_search_bot_gives_the_same_figures_with_any_jobs():
    flags = ("tarneeb", "--deals", 4, "--bots", "search:8,basic,search:8,basic")
    assert figures_only(simulate(*flags, jobs=2)) == figures_only(simulate(*flags, jobs=1))


def test_without_a_compiler_auto_takes_wasm(high_card, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    path = high_card("# A text of its own, for which no kernel is ready.")
    result = command("simulate", path, "--deals", 50, "--jobs", 2, "--json")
    assert (json.loads(result.stdout)["engine"], result.stderr) == ("wasm", "")
    refused = command("simulate", path, "--deals", 50, "--engine", "native")
    assert (refused.exit_code, "C compiler" in refused.stderr) == (2, True)


FAULTS = {
    "measure odd: 1 / count(hand[0] - {AS})": "divides by zero",
    "rule stuck on dare, fold\n  must AS not in hand[player]": "has no legal move",
}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("line", FAULTS)
def test_a_fault_comes_with_the_record_of_the_first_trial_that_has_it(high_card, line, engine):
    flags = ("--deals", 900, "--seed", 1, "--json")
    alone = command("simulate", high_card(line), *flags, "--engine", "reference", "--jobs", 1)
    result = command("simulate", high_card(line), *flags, "--engine", engine, "--jobs", 2)
    assert (result.exit_code, result.stdout) == (1, alone.stdout)
    assert FAULTS[line] in result.stderr
    assert ["AS"] in json.loads(result.stdout)["record"]["deals"][0]["hands"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_measure_by_too_many_values_is_refused(high_card, engine):
    line = "measure wide: 1\n  by 512 * (face(0) + 60 * face(1) + 4000 * count(hand[0] of S))"
    result = command("simulate", high_card(line), "--deals", 9000, "--engine", engine, "--jobs", 1)
    assert result.exit_code == 1
    assert "more than 200 different values" in result.stderr


def test_a_match_that_never_ends_is_given_up(high_card):
    path = high_card().with_name("endless.rules")
    path.write_text("ruleset endless extends high_card\nreplace define winners = {}\n")
    found = simulate(path, "--matches", 5, "--max-deals", 7, "--engine", "reference")
    assert found["deals"] == 35
    assert found["figures"]["matches"].keys() == {"finished"}
    assert found["figures"]["matches"]["finished"]["value"] == 0


def study_of(trials, seed=0, engine="reference"):
    return Study((rules_from(HIGH_CARD)._ruleset,), "random", seed, trials, engine=engine)


def test_an_interruption_leaves_the_figures_of_the_first_trials():
    def interrupt(sums):
        if sums.trials > 100:
            raise KeyboardInterrupt

    study = study_of(10**9)
    sums = run_study(study, local_workers(study, 2), interrupt)
    cut = SimulationReport(sums, ["cut"]).to_json()
    shorter = study_of(sums.trials)
    whole = SimulationReport(run_study(shorter, local_workers(shorter, 1)), ["whole"]).to_json()
    assert (cut["complete"], whole["complete"]) == (False, True)
    assert all(cut[key] == whole[key] for key in ("deals", "moves", "mean_score"))


@contextmanager
def running(tmp_path, path, action):
    """The command in a process group of its own. Its bot acts once many deals are done."""
    (tmp_path / "bot.py").write_text(
        "import os, signal\ncalls = 0\n"
        "class Bot:\n    def choose(self, view, moves):\n        global calls\n        calls += 1\n"
        "        if calls == 50:\n            try:\n                os.mkdir('done')\n"
        f"                {action}\n            except FileExistsError:\n                pass\n"
        "        return moves[0]\n"
    )
    flags = ["--deals", "1000000000", "--bots", "bot.py", "--engine", "reference", "--json"]
    call = [sys.executable, "-m", "tarneeb_dsl", "simulate", str(path), *flags, "--jobs", "2"]
    with subprocess.Popen(
        call,
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("action", "status", "said"),
    [
        ("os.killpg(0, signal.SIGINT)", 130, ""),
        (
            "os.kill(os.getpid(), signal.SIGKILL)",
            2,
            "error: a job's process was ended from outside\n",
        ),
    ],
)
def test_ctrl_c_or_a_lost_job_prints_what_there_is(high_card, tmp_path, action, status, said):
    with running(tmp_path, high_card(), action) as process:
        out, errors = process.communicate(timeout=120)
    found = json.loads(out)
    assert (process.returncode, errors, found["complete"]) == (status, said, False)
    assert found["deals"] == found["moves"] > 0


@needs_compiler
def test_what_is_kept_does_not_grow_with_the_deals():
    study = study_of(5_000_000, engine="native")
    sums = run_study(study, local_workers(study, 1))
    assert (sums.trials, len(sums.batches)) == (5_000_000, BATCHES)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--deals", 5, "--matches", 5), "not both"),
        (("--deals", 0), "--deals"),
        (("--deals", 10**20), "at most"),
        (("--jobs", 0), "--jobs"),
        (("--bots", "basci"), "Did you mean `basic`"),
        (("--bots", "basic,random"), "2 bots are named for 4 seats"),
    ],
)
def test_a_wrong_call_is_explained(flags, message):
    result = command("simulate", "tarneeb", *flags)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("language", ["en", "ar", "fa"])
def test_one_deal_is_reported_without_an_interval(language):
    flags = ("--deals", 1, "--engine", "reference", "--lang", language)
    result = command("simulate", "hokm_3p", *flags)
    assert result.exit_code == 0
    assert ("too few to tell" in result.stdout) == (language == "en")


def test_a_role_that_fails_is_named():
    study = Study(
        (rules_from(HIGH_CARD + "role r: the none_yet\nstate none_yet: seat?")._ruleset,),
        "basic",
        0,
        9,
    )
    with pytest.raises(RulesError, match="in role `r`"):
        run_study(study, local_workers(study, 1))

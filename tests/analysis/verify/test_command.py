import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.loading import load_ruleset
from tests.support import ROOT, command

STUCK = Path(__file__).parent / "faults" / "twenty_nine_thirty.rules"


def test_a_fault_gives_status_1_and_a_record_that_replays_to_it(tmp_path):
    record = tmp_path / "fault.json"
    result = command("verify", STUCK, "--record", record)
    assert result.exit_code == 1
    assert "by rule `no_calls_at_the_brink`" in result.stdout
    replayed = command("replay", record, "--rules", STUCK)
    assert replayed.exit_code == 1
    assert "has no legal move" in replayed.output


def test_json_is_alone_on_standard_output(tmp_path):
    record = tmp_path / "fault.json"
    result = command("verify", "hokm", "--effort", 0.05, "--json", "--record", record)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["faults"]) == (0, True, [])
    assert {claim["status"] for claim in report["claims"]} == {"holds", "little evidence"}
    assert not record.exists()


@pytest.mark.long
def test_one_seed_gives_one_report_in_any_process_and_leaves_no_files(tmp_path):
    arguments = ["verify", "long_suit", "--seed", "5", "--effort", "0.1"]
    elsewhere = subprocess.run(
        [sys.executable, "-m", "tarneeb_dsl", *arguments],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert elsewhere.stdout == command(*arguments).stdout
    assert elsewhere.stderr == ""
    assert not list(tmp_path.iterdir())


def test_a_time_limit_is_owned_up_to():
    result = command("verify", "tarneeb", "--seconds", 1e-6)
    assert result.exit_code == 0
    assert "cut short" in result.stdout
    assert "not checked: the time ran out" in result.stdout
    assert "never" not in result.stdout


def test_progress_goes_from_nothing_to_everything():
    shares = []
    verify(load_ruleset("hokm"), effort=0.05, progress=lambda _, share: shares.append(share))
    assert shares[0] < 0.05 < 0.95 < shares[-1] <= 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["--seconds", "0"],
        ["--effort", "nan"],
        ["no_such_variant"],
        ["lebanese", "--set", "no_such_option=1"],
    ],
)
def test_a_wrong_call_gives_status_2(arguments):
    assert command("verify", "tarneeb", *arguments).exit_code == 2


@pytest.mark.long
def test_a_family_is_sorted_into_works_conflict_and_breaks(tmp_path):
    texts = {
        "to_41": "replace option target = 41",
        "to_51": "replace option target = 51",
        "mute": "rule silence on call\n  when target == 41\n  never",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.rules").write_text(f"ruleset {name} extends tarneeb\n{text}\n")
    paths = [tmp_path / f"{name}.rules" for name in texts]
    result = command("verify", "tarneeb", *paths, "--effort", 0.01, "--json")
    found = {
        " ".join(Path(path).stem for path in it["variants"]): it["status"]
        for it in json.loads(result.stdout)["combinations"]
    }
    assert result.exit_code == 1
    assert found == {
        **dict.fromkeys(["", "to_41", "to_51", "mute", "to_51 mute"], "works"),
        **dict.fromkeys(["to_41 to_51", "to_41 to_51 mute"], "conflict"),
        "to_41 mute": "breaks",
    }

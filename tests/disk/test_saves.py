import ctypes
import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.disk.saves import SaveFile
from tarneeb_dsl.errors import UsageError
from tests.support import ROOT, command

ONE_DEAL, ANOTHER_DEAL = "3\n0\n8\n9\n", "1\n7\n7\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits on a process")


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_home(tmp_path, monkeypatch):
    for name in ("work", "home"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv(
        "XDG_CACHE_HOME", os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
    )
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    monkeypatch.setattr("tarneeb_dsl.frontends.terminal.start._OPPONENT", "basic")


def files(folder="."):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


def meanwhile(monkeypatch, *arguments, typed):
    """Runs another command from start to end, once the next one has opened its file."""
    chosen = SaveFile.chosen

    def choose_after_the_other(*given):
        monkeypatch.setattr(SaveFile, "chosen", staticmethod(chosen))
        file = chosen(*given)
        assert command(*arguments, input=typed).exit_code == 0
        return file

    monkeypatch.setattr(SaveFile, "chosen", staticmethod(choose_after_the_other))


def test_two_plays_on_one_file_are_both_kept(monkeypatch):
    command("play", "hokm", "--seed", 1, "--save", "m.json", input="quit\n")
    before = json.loads(files()["m.json"])["deals"][0]["moves"]
    move = load("hokm").replay(json.loads(files()["m.json"])).legal_moves()[0]
    meanwhile(monkeypatch, "play", "--resume", "m.json", typed=f"{move}\nquit\n")
    told = command("play", "--resume", "m.json", input="quit\n").stdout
    moves = {name: json.loads(text)["deals"][0]["moves"] for name, text in files().items()}
    assert moves["m.json"][: len(before) + 1] == [*before, move]
    assert moves["m-2.json"] == before
    assert "Another program has changed m.json" in told and "--resume m-2.json" in told


@pytest.mark.parametrize("flag", ["--resume", "--save"])
def test_two_score_keepers_on_one_file_are_both_kept(monkeypatch, flag):
    first = ONE_DEAL
    if flag == "--resume":
        command("score", "tarneeb", "--save", "s.json", input=first)
        first = ""
    arguments = ("score", "tarneeb", flag, "s.json")
    meanwhile(monkeypatch, *arguments, typed=first + ANOTHER_DEAL * 2)
    result = command(*arguments, input=first + ANOTHER_DEAL)
    deals = {name: len(json.loads(text)["deals"]) for name, text in files().items()}
    assert deals == {"s.json": 3, "s-2.json": 2}
    assert "now saved in s-2.json" in result.stderr


def test_saves_at_the_same_moment_are_all_kept():
    Path("m.json").write_text("start")
    opened = [SaveFile.chosen(None, "m.json", "") for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(SaveFile.write, opened, "abcd"))
    assert sorted(files().values()) == list("abcd")


def test_a_read_only_save_goes_on_in_a_new_file():
    Path("m.json").write_text("start")
    Path("m.json").chmod(0o444)
    assert SaveFile.chosen(None, "m.json", "").write("more").reason == "unwritable"
    assert files() == {"m.json": "start", "m-2.json": "more"}


def fill_the_disk(monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_space)


@pytest.mark.parametrize("arguments", [("score", "tarneeb"), ("play", "hokm")])
def test_a_full_disk_is_a_failure_and_leaves_no_empty_file(monkeypatch, arguments):
    fill_the_disk(monkeypatch)
    assert command(*arguments, input=ONE_DEAL).exit_code == 2
    assert files() == files("../home") == {}


def test_play_that_cannot_save_its_moves_fails_and_keeps_the_old_save(monkeypatch):
    command("run", "hokm", "--seed", 1, "--max-deals", 1, "--record", "m.json")
    before = files()
    fill_the_disk(monkeypatch)
    result = command("play", "--resume", "m.json", input="quit\n")
    assert result.exit_code == 2 and "Saved" not in result.stdout
    assert files() == before


def test_a_later_save_makes_up_for_one_that_failed(monkeypatch):
    file = SaveFile.chosen("m.json", None, "")
    with monkeypatch.context() as patch, pytest.raises(UsageError, match="no space"):
        fill_the_disk(patch)
        file.write("one")
    file.write("two")
    file.require_saved()
    assert files() == {"m.json": "two"}


def test_a_key_is_in_no_files_name_and_on_no_screen():
    told = command("play", "hokm", input="quit\n").output
    [(name, text)] = files().items()
    key = json.loads(text)["seed"]
    assert (name, len(key)) == ("hokm.json", 64) and key[:12] not in told


def obey_permissions():
    """Takes from root its right to write where the permissions forbid it."""
    drop_capability, override_permissions = 24, 1
    if os.getuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


def score_in_a_process(restrict):
    return subprocess.run(
        [sys.executable, "-m", "tarneeb_dsl", "score", "tarneeb"],
        input=ONE_DEAL,
        text=True,
        capture_output=True,
        preexec_fn=restrict,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )


@pytest.mark.long
@on_linux
def test_a_read_only_folder_saves_at_home_and_says_so_or_fails():
    Path().chmod(0o555)
    result = score_in_a_process(obey_permissions)
    assert result.returncode == 0 and str(Path.home() / "tarneeb-score.json") in result.stdout
    assert (files(), list(files(Path.home()))) == ({}, ["tarneeb-score.json"])
    Path.home().chmod(0o555)
    assert score_in_a_process(obey_permissions).returncode == 2


@pytest.mark.long
@on_linux
def test_a_disk_that_takes_only_part_of_a_file():
    import resource

    result = score_in_a_process(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert files() == files(Path.home()) == {}

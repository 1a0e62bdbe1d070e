import errno
import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tarneeb_dsl import load, resources
from tarneeb_dsl.analysis.simulation import process_pool
from tarneeb_dsl.frontends.terminal import streams
from tests.analysis.simulation.studies import simulate
from tests.support import ROOT, command


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def process(*arguments, typed="", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tarneeb_dsl", *arguments],
        input=typed.encode(),
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
    )


def test_control_characters_are_spelt_out():
    output = streams.TextOutput(io.StringIO())
    output.write("a\x1b[2J\x9b\x07\rb\tعربي\r\n")
    assert output.getvalue() == "a\\u001b[2J\\u009b\\u0007\\u000db\tعربي\r\n"


@pytest.mark.long
@pytest.mark.parametrize(
    "line",
    [
        "run x.rules --max-deals 1",
        "play x.rules --bots basic",
        "simulate x.rules --deals 1 --engine reference",
        "handbook x.rules",
        "diff hokm x.rules --deals 1",
        "replay m.json",
        "score x.rules --names a\x1b]0;b,c\x9bd,e,f",
    ],
)
def test_no_command_prints_a_users_control_character(line):
    words = '  en "Mind \x1b]0;this\x07 \x9b2J."\n'
    title = '  en title "Odd \x1b]0;title\x07 \x9b2J"\n'
    rules = f"ruleset x extends hokm\n{title}\nrule r on play\n  must true\n{words}"
    Path("x.rules").write_text(rules, encoding="utf-8")
    record = load("x.rules").new_game(1).record()
    record["deals"][0]["moves"] = ["\x1b]0;move\x9b"]
    Path("m.json").write_text(json.dumps(record))
    result = process(*line.split(" "), typed="rules\nquit\n")
    printed = (result.stdout + result.stderr).decode()
    assert "]0;" in printed or "2J" in printed
    assert not {*printed} & {*"\x1b\x9b\x07"}


@pytest.mark.long
@pytest.mark.parametrize("code_page", ["cp1252", "cp1256"])
def test_pipes_are_utf8_both_ways(code_page):
    book = process("handbook", "hokm", "--lang", "fa", PYTHONIOENCODING=code_page).stdout
    assert book.decode() == command("handbook", "hokm", "--lang", "fa").stdout
    process("score", "tarneeb", typed="\ufeff٣\n٠\n٨\n٩\n", PYTHONIOENCODING=code_page)
    sheet = command("score", "tarneeb", "--resume", "tarneeb-score.json", "--json")
    assert json.loads(sheet.stdout)["scores"] == [9, 0, 9, 0]


@pytest.mark.long
def test_output_to_a_full_disk_is_a_failure():
    with open("/dev/full", "w") as full:
        result = process("show", "hokm", stdout=full)
    assert result.returncode == 2
    assert b"cannot write the output" in result.stderr and b"Traceback" not in result.stderr


def test_a_closed_pipe_on_windows():
    class ClosedPipe:
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with pytest.raises(BrokenPipeError):
        streams.TextOutput(ClosedPipe()).write("text")


@pytest.mark.parametrize("is_recent", [True, False])
def test_the_classic_windows_console_has_colour_or_no_codes(monkeypatch, capsys, is_recent):
    modes = []

    class Kernel:
        GetStdHandle = staticmethod(lambda number: 7)
        GetConsoleMode = staticmethod(lambda handle, mode: 1)
        SetConsoleMode = staticmethod(lambda handle, mode: modes.append(mode) or is_recent)

    with monkeypatch.context() as patch:
        patch.setattr("ctypes.WinDLL", lambda name: Kernel, raising=False)
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr(sys, "platform", "win32")
        patch.delenv("TERM", raising=False)
        streams._turn_on_windows_escape_codes.cache_clear()
        streams.print_heading("Hokm")
    assert modes == [4]
    assert ("\x1b[1m" in capsys.readouterr().out) == is_recent


def test_too_many_jobs_for_windows_and_no_semaphores(monkeypatch):
    asked = []

    def no_semaphores(jobs, *rest):
        asked.append(jobs)
        raise NotImplementedError("This platform lacks a functioning sem_open")

    monkeypatch.setattr(process_pool, "ProcessPoolExecutor", no_semaphores)
    monkeypatch.setattr(process_pool, "sys", type("Windows", (), {"platform": "win32"}))
    found = simulate("hokm", "--deals", 62, "--bots", "random", "--engine", "reference", jobs=62)
    assert (asked, found["deals"]) == ([61], 62)


def test_new_across_drives(monkeypatch):
    def other_drive(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    Path("x.rules").write_text("ruleset x extends hokm\n")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", other_drive)
        assert command("new", "y", "--from", "x.rules").exit_code == 0
    assert Path("x.rules").resolve().as_posix() in Path("y.rules").read_text()


def test_a_relative_cache_folder_is_ignored(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert resources.cache() == tmp_path / ".cache" / "tarneeb-dsl"
    assert not Path("relative").exists()


@pytest.mark.parametrize("line", ["run", "run hokm --seed x", "run hokm --nothing", "nothing"])
def test_a_usage_error_under_json_is_json(line):
    result = command(*line.split(), "--json")
    assert result.exit_code == 2 and json.loads(result.stdout)["diagnostics"][0]["message"]


def test_a_macro_and_a_list_in_a_markdown_template_are_escaped_once():
    Path("t.md").write_text(
        '{% macro bold(it) %}**{{ it }}**{% endmacro %}{{ bold("a|<b>") }} {{ ["<i>"] }} <br>'
    )
    shown = command("handbook", "hokm", "--sheet", "--template", "t.md").stdout
    assert shown == r"**a\|&lt;b&gt;** \['&lt;i&gt;'\] <br>"


def test_versions_with_known_faults_are_not_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["pdf"]]
    lowest = dict(it.split(",")[0].split(";")[0].split(">=") for it in declared if ">=" in it)
    assert [*map(int, lowest["jinja2"].split("."))] >= [3, 1, 6]
    assert [*map(int, lowest["typst"].split("."))] >= [0, 15]

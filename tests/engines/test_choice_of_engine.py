"""Which engine `auto` takes, and what happens where a compiler is missing, broken or forbidden."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tarneeb_dsl import RulesError
from tarneeb_dsl.engines.c import library
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.engines.kernels import loading
from tarneeb_dsl.engines.kernels.native_kernel import native_text
from tarneeb_dsl.engines.wasm import hosts
from tarneeb_dsl.games.fast_ruleset import on_engine
from tests.marks import needs_compiler
from tests.support import command, rules_from

on_posix = pytest.mark.skipif(os.name != "posix", reason="its compiler is a shell script")


def doubling(levels):
    """A small game whose machine has over 2 ** levels instructions."""
    phases = "".join(f"phase p{n + 1}\n  p{n}\n  p{n}\n" for n in range(levels))
    return f"""ruleset doubling
table 4 seats, each alone
deck 2..A
hands of 1
state x: int
each deal: main
phase main
  deal 1 each
  p{levels}
  ask dealer to go
move go
  x += 1
score pts to dealer
  case c: x
define winners = {{t in teams where score[t] >= 1000000}}
phase p0
  x += 1
{phases}"""


@pytest.fixture
def rules_file(tmp_path):
    """Its text is each test's own, so that no kernel is ready for it."""

    def saved(levels):
        path = tmp_path / "doubling.rules"
        path.write_text(f"{doubling(levels)}# {tmp_path}\n")
        return path

    return saved


@pytest.fixture
def broken_compiler(tmp_path, monkeypatch):
    """`CC` names a program that fails. Gives the file that it makes when it is run."""
    program = tmp_path / "cc"
    program.write_text('#!/bin/sh\n: > "$0.ran"\necho "no developer tools" >&2\nexit 1\n')
    program.chmod(0o700)
    monkeypatch.setenv("CC", str(program))
    return tmp_path / "cc.ran"


@pytest.fixture
def no_wasmtime(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    hosts._wasmtime_engine.cache_clear()


def simulated(path):
    result = command("simulate", path, "--deals", 10, "--jobs", 1, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["engine"], result.stderr


@on_posix
def test_a_compiler_that_fails_gives_way_to_wasm(broken_compiler, rules_file):
    assert simulated(rules_file(1)) == ("wasm", "")
    assert broken_compiler.exists()
    refused = command("simulate", rules_file(1), "--deals", 10, "--engine", "native")
    assert (refused.exit_code, "no developer tools" in refused.stderr) == (2, True)


@on_posix
def test_the_search_bot_plays_where_the_compiler_fails(broken_compiler, tmp_path):
    flags = ("--bots", "search:20", "--seed", 1, "--set", "target=8", "--save", tmp_path / "a.json")
    result = command("play", "hokm", "--seat", 0, *flags, input="trump H\nplay 3S\nquit\n")
    assert (result.exit_code, broken_compiler.exists()) == (0, True), result.output


@on_posix
def test_with_neither_it_says_once_why_it_takes_the_interpreter(
    broken_compiler, no_wasmtime, rules_file
):
    engine, said = simulated(rules_file(1))
    assert (engine, len(said.splitlines())) == ("reference", 1)
    assert "C compiler" in said and "wasmtime" in said
    assert not loading.has_fast_engine()
    rules = rules_from(doubling(1))
    assert rules.new_game(engine="auto").legal_moves() == ["go"]
    with pytest.raises(RulesError, match="pip install wasmtime"):
        rules.new_game(engine="wasm")


@on_posix
def test_a_forbidden_compiler_is_never_run(broken_compiler, rules_file, monkeypatch):
    monkeypatch.setenv(library.NO_COMPILER, "")
    library.forbid_c_compiler()
    assert simulated(rules_file(1)) == ("wasm", "")
    with pytest.raises(RulesError, match="forbidden"):
        rules_from(doubling(1)).new_game(engine="native")
    assert not broken_compiler.exists()


@on_posix
@pytest.mark.parametrize("levels", [11, pytest.param(14, marks=pytest.mark.long)])
def test_large_rules_never_reach_the_compiler(levels, broken_compiler):
    game = rules_from(doubling(levels)).new_game(dealer=0, engine="auto")
    game.apply("go")
    assert game.scores == [2**levels + 1, 0, 0, 0]
    assert (game._match.ruleset.engine, broken_compiler.exists()) == ("wasm", False)


def test_rules_too_large_for_both_are_left_to_the_interpreter(monkeypatch):
    for limit in ("_MOST_INSTRUCTIONS_FOR_C", "_MOST_INSTRUCTIONS_FOR_WASM"):
        monkeypatch.setattr(loading, limit, 10)
    with pytest.raises(NoFastEngine, match="rules this large"):
        on_engine(rules_from(doubling(4))._ruleset, "auto")


@on_posix
@needs_compiler
@pytest.mark.parametrize("form", ["{}", '"{}"', "{} -w", '"{}" -w'])
def test_the_path_in_cc_may_hold_a_space(form, tmp_path, monkeypatch):
    program = tmp_path / "Program Files" / "our cc"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.join(library.compiler())} "$@"\n')
    program.chmod(0o700)
    monkeypatch.setenv("CC", form.format(program))
    assert library.compiler() == [str(program), *(["-w"] if form.endswith("-w") else [])]
    assert library.build("int f(void) { return 7; }", "int f(void);").lib.f() == 7


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("lld-link"), reason="it needs clang and lld")
def test_clang_builds_a_library_for_windows_that_exports_the_kernel(tmp_path):
    """Windows' own C library is not here, so what it would supply is left unresolved."""
    machine = rules_from("ruleset ours extends hokm")._ruleset.machine
    (tmp_path / "a.c").write_text(native_text("engines/c/live.c", Program(machine), {}))
    target = ["--target=x86_64-pc-windows-msvc", "-fuse-ld=lld", "-Wall", "-Werror"]
    alone = ["-ffreestanding", "-nostdlib", "-Wl,/noentry,/force:unresolved"]
    call = ["clang", *target, *library.flags_for("win32"), *alone, "a.c", "-o", "a.dll"]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert set(re.findall(r"undefined symbol: (\w+)", done.stderr)) <= {
        "memcpy",
        "memset",
        "__chkstk",
    }
    for name in (b"live_start", b"step_legal", b"describe_builtin"):
        assert name in (tmp_path / "a.dll").read_bytes()

import os
import shlex
import subprocess
import sys

import pytest

from tarneeb_dsl import RulesError
from tarneeb_dsl.engines.c import library
from tests.marks import needs_compiler
from tests.support import ROOT, rules_from

ANSWER = """
from tarneeb_dsl.engines.c.library import build
print(build("int answer(void) { return 42; }", "int answer(void);").lib.answer())
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    library._built.cache_clear()
    return tmp_path / "tarneeb-dsl" / "native"


def start():
    return subprocess.Popen([sys.executable, "-c", ANSWER], stdout=subprocess.PIPE, cwd=ROOT)


def answer(number):
    return library.build(f"int f(void) {{ return {number}; }}", "int f(void);").lib.f()


@needs_compiler
@pytest.mark.skipif(os.name != "posix", reason="it wraps the compiler in a shell script")
def test_processes_that_start_together_compile_once(cache, tmp_path, monkeypatch):
    calls, wrapper = tmp_path / "calls", tmp_path / "counting-cc"
    wrapper.write_text(
        f'#!/bin/sh\necho "$*" >> "{calls}"\nexec {shlex.join(library.compiler())} "$@"\n'
    )
    wrapper.chmod(0o700)
    monkeypatch.setenv("CC", str(wrapper))
    processes = [start() for _ in range(4)]
    assert [it.communicate()[0] for it in processes] == [b"42\n"] * 4
    assert calls.read_text().count("-march=native") == 1
    assert sorted(path.suffix for path in cache.iterdir()) == [".lock", ".so"]


@needs_compiler
def test_a_damaged_library_is_built_again(cache):
    assert start().communicate()[0].strip() == b"42"
    (path,) = (it for it in cache.iterdir() if it.suffix != ".lock")
    path.write_bytes(path.read_bytes()[:3000])
    assert start().communicate()[0].strip() == b"42"


@needs_compiler
def test_libraries_are_kept_by_content_and_the_oldest_go(cache, monkeypatch):
    monkeypatch.setattr(library, "_MOST_KEPT", 2)
    assert [answer(number) for number in (1, 2, 3)] == [1, 2, 3]
    assert len([it for it in cache.iterdir() if it.suffix != ".lock"]) == 2


@needs_compiler
def test_a_cache_that_cannot_be_used_is_done_without(cache):
    cache.parent.mkdir(mode=0o700)
    cache.write_text("a file where the folder should be")
    assert answer(4) == 4


@pytest.mark.parametrize(
    ("variable", "value", "said"),
    [
        ("PATH", "", "none is found"),
        ("CC", "no-such-compiler", "`no-such-compiler`, which is not found"),
        (
            "CC",
            f"{shlex.quote(sys.executable)} -c 'exit(\"out of order\")'",
            "fails:\nout of order",
        ),
    ],
)
def test_without_a_compiler_the_error_says_what_to_do(cache, monkeypatch, variable, value, said):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv(variable, value)
    rules = rules_from("ruleset never_built extends tarneeb")
    with pytest.raises(RulesError, match=said) as caught:
        rules.new_game(engine="native")
    assert "Install gcc or clang" in str(caught.value)
    assert rules.new_game().legal_moves()

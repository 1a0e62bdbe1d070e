"""`compile`: the standalone library, as a C programmer and a web page would use it."""

import functools
import json
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import cffi
import pytest

from tarneeb_dsl import load
from tarneeb_dsl.engines.c.library import compiler
from tarneeb_dsl.engines.c.symbols import identifier
from tarneeb_dsl.games.bots.simple import advised
from tests.engines.generated_rules import Inventor
from tests.engines.side_by_side import agree, needs_compiler, outcome
from tests.engines.test_native_game import FAULTY
from tests.support import GAMES, ROOT, command, rules_from

STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
WASM = ["clang", "--target=wasm32-wasi"]

AWKWARD = r"""
ruleset int extends tarneeb
  en title "*/ #error \\ %s ??/ {{{{ 1 }}}}"
add طرنيب to strain
add NULL to strain
add null to strain
state while: int
state errno[strain]: bool seen by nobody
state نقاط[seat]: int seen by owner
state امتیاز[team]: int? seen by team
state s: cards
state a-b[card]: suit?
state a_b: set of strain
place static[suit]: cards seen by nobody
move بطاقة(choice in strain) is a call
  while += 1, نقاط[player] = -while, امتیاز[player] = 3, a_b = a_b + choice, a-b[AS] = H
rule return on بطاقة
  must while < 2
effect goto after trick
  s = won[0], put won[1] of H on static[H]
  while = lookup tricks_played in {  # */ "); abort(); /* ??/ \
    0..12: 0}
"""


def run(*call, cwd):
    done = subprocess.run(call, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:3000]
    return done.stdout


@functools.cache
def can_run(*call):
    """Whether this compiler and these flags build a program here."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "a.c").write_text("int main(void) { return 0; }")
        found = shutil.which(call[0])
        return (
            found and not subprocess.run([*call, "a.c"], cwd=folder, capture_output=True).returncode
        )


def written(folder, rules):
    """The library's name."""
    result = command("compile", rules, "-o", folder)
    assert result.exit_code == 0, result.output
    return next(folder.glob("*.h")).stem


def saved(folder, text, name="ours.rules"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def expected_of_the_example(rules, seed):
    game, lines = load(rules).new_game(seed), []
    while not game.is_over:
        moves = game.legal_moves()
        moves = advised(game.view(game.turn), moves) if len(moves) > 1 else moves
        lines.append(f"seat {game.turn}: {(move := moves[len(lines) % len(moves)])}")
        game.apply(move)
    results = (("scores:", *game.scores), ("winners:", *game.winners))
    return [*lines, *(" ".join(map(str, line)) for line in results)]


class Library:
    """The library, loaded by the declarations in its own header."""

    def __init__(self, folder, rules):
        self.name = name = written(folder, rules)
        run(*compiler(), *STRICT, "-O1", "-shared", "-fPIC", f"{name}.c", "-o", "a.so", cwd=folder)
        header = (folder / f"{name}.h").read_text(encoding="ascii")
        header = re.sub(r"#ifdef __cplusplus.*?#endif", "", header, flags=re.S)
        self.ffi = cffi.FFI()
        self.ffi.cdef(re.sub(r"#(?!define \w+ -?\d).*", "", header))
        self._lib = self.ffi.dlopen(str(folder / "a.so"))
        self.game = self.ffi.new(f"{name}_game *")

    def __getattr__(self, name):
        return getattr(self._lib, f"{self.name.upper() if name.isupper() else self.name}_{name}")

    def text(self, pointer):
        return self.ffi.string(pointer).decode()

    def moves(self):
        moves = self.ffi.new("int[]", self.MAX_MOVES)
        return [
            self.text(self.move_text(it)) for it in moves[0 : self.legal_moves(self.game, moves)]
        ]

    def seen_by(self, seat):
        text = self.ffi.new("char[]", self.view(self.game, seat, self.ffi.NULL, 0) + 1)
        self.view(self.game, seat, text, len(text))
        return json.loads(self.text(text))

    def follows(self, rules, seed, moves):
        """Plays beside the interpreter. Gives the fault that ends it, if one does."""
        game, chooser = load(rules).new_game(seed), random.Random(seed)
        assert self.new_game(self.game, seed, -1, self.ffi.NULL) == self.OK
        for made in range(moves):
            assert self.moves() == game.legal_moves()
            if made % 5 == 0 or game.is_over:
                view = game.view(seat := made % self.SEATS)
                keys = (
                    "seat",
                    "turn",
                    "dealer",
                    "deal_number",
                    "scores",
                    "winners",
                    "hand",
                    "state",
                )
                assert self.seen_by(seat) == {key: getattr(view, key) for key in keys}
            if game.is_over:
                break
            move = chooser.choice(game.legal_moves())
            fault = outcome(game.apply, move)[1]
            result = self.apply(self.game, self.read_move(move.encode()))
            assert result == (self.FAULTY if fault else self.OK)
            if fault:
                assert self.moves() == game.legal_moves()
                return self.text(self.fault(self.game))
        return None


@pytest.fixture(scope="module")
def tarneeb(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("library"), "tarneeb")


@needs_compiler
def test_the_library_plays_as_the_interpreter_does(tarneeb):
    assert tarneeb.follows("tarneeb", 7, 300) is None


@needs_compiler
def test_the_library_refuses_what_is_not_allowed(tarneeb):
    it, game, null = tarneeb, tarneeb.game, tarneeb.ffi.NULL
    for dealer, scores in ((4, null), (-2, null), (0, [1, 2, 3, 4]), (0, [2**30 + 1, 0] * 2)):
        assert it.new_game(game, 1, dealer, scores) == it.ILLEGAL
        assert (it.turn(game), it.moves()) == (-1, [])
    assert it.new_game(game, 1, 2, [5, -6, 5, -6]) == it.OK
    before = it.seen_by(0)
    assert (before["turn"], before["scores"]) == (3, [5, -6, 5, -6])
    for move in (-1, 2**31 - 1, it.read_move(b"play AS"), it.read_move(b"bid")):
        assert it.apply(game, move) == it.ILLEGAL
    assert it.seen_by(0) == before
    assert it.move_text(-1) == it.move_text(10**6) == it.fault(game) == null
    short = it.ffi.new("char[]", b"#" * 8)
    assert it.view(game, 0, short, 5) > 100
    assert it.ffi.unpack(short, 8) == b'{"se\0###'
    assert it.view(game, 4, short, 5) == 0


@needs_compiler
def test_a_seat_sees_its_own_hand_and_the_size_of_the_others(tarneeb):
    it, value = tarneeb, tarneeb.ffi.new("int64_t *")
    it.new_game(it.game, 1, 0, it.ffi.NULL)
    assert (it.see(it.game, 1, it.STATE_HAND, 1, value), value[0].bit_count()) == (1, 13)
    assert (it.see(it.game, 1, it.STATE_HAND, 2, value), value[0]) == (0, 13)
    assert (it.see(it.game, 1, it.STATE_CONTRACT, 0, value), value[0]) == (1, -(2**31))
    assert (it.see(it.game, 1, it.STATE_HAND, 4, value), value[0]) == (0, 0)


@needs_compiler
def test_no_name_or_text_disturbs_the_c(tmp_path):
    path = saved(tmp_path, AWKWARD, 'a"b*\\??%s.rules')
    library = Library(tmp_path / "out", path)
    faults = {library.follows(path, seed, 120) for seed in range(4)}
    assert any(it.startswith(f"{path.name}:") and "has no entry" in it for it in faults if it)
    assert all(file.read_bytes().isascii() for file in (tmp_path / "out").glob("*.[ch]"))
    assert "has no entry" in agree(load(path), 0, 200)


@pytest.mark.parametrize("name", ["*/", "a\nb", "9lives", "حكم", "", "__FILE__", "x" * 999, "İ-ß"])
def test_any_name_gives_an_identifier(name):
    assert re.fullmatch("[a-z][a-z0-9_]{0,39}", identifier(name, "unnamed"))


@pytest.mark.long
@needs_compiler
@pytest.mark.parametrize("name", ["example", "stdio", "op", "fold", "deal", "run", "size", "حكم"])
def test_a_ruleset_may_have_any_name(name, tmp_path):
    library = written(tmp_path / "out", saved(tmp_path, f"ruleset {name} extends tarneeb\n"))
    run(
        *compiler(),
        *STRICT,
        "-I.",
        "-fsyntax-only",
        f"{library}.c",
        "example.c",
        cwd=tmp_path / "out",
    )


@pytest.mark.long
@needs_compiler
def test_the_library_names_each_fault(tmp_path):
    path = saved(tmp_path, rules_from(FAULTY)._ruleset.origin.roots[0].text)
    library = Library(tmp_path / "out", path)
    faults = " ".join(library.follows(path, seed, 9) or "" for seed in range(60))
    for problem in ("never ends", "deals go by", "no legal move", "more than one case"):
        assert problem in faults


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_the_example_is_clean_under_warnings_and_sanitizers(name, tmp_path):
    if not can_run("gcc", *SANITIZED):
        pytest.skip("there is no gcc with sanitizers")
    library = written(tmp_path, name)
    run("gcc", *STRICT, *SANITIZED, f"{library}.c", "example.c", cwd=tmp_path)
    assert run("./a.out", "7", cwd=tmp_path).splitlines()[1:] == expected_of_the_example(name, 7)


@pytest.mark.long
@needs_compiler
@pytest.mark.parametrize("name", ["hokm_2p", "hokm_3p", "euchre", "trix", "baloot"])
def test_views_match_the_interpreters(name, tmp_path):
    assert Library(tmp_path, name).follows(name, 3, 500) is None


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_invented_rules_are_clean_under_sanitizers(seed, tmp_path):
    """Both sides of a choice may be evaluated, and the side not taken must do no harm."""
    if not can_run("gcc", *SANITIZED):
        pytest.skip("there is no gcc with sanitizers")
    written(tmp_path / "out", saved(tmp_path, Inventor(seed).variant()))
    run("gcc", *STRICT, *SANITIZED, "invented.c", "example.c", cwd=tmp_path / "out")
    for match in range(5):
        done = subprocess.run([tmp_path / "out/a.out", str(match)], capture_output=True, text=True)
        assert re.fullmatch(r"(\w+\.rules:\d+: in .*\n)?", done.stderr)


@pytest.mark.parametrize(
    "name",
    ["hokm", *(pytest.param(it, marks=pytest.mark.long) for it in ("tarneeb", "trix", "baloot"))],
)
def test_webassembly_plays_a_match_under_node(name, tmp_path):
    if not (shutil.which("node") and shutil.which("make") and can_run(*WASM)):
        pytest.skip("it needs node, make, and clang with wasm32-wasi")
    written(tmp_path, name)
    run("make", "-s", "wasm", f"CFLAGS=-O1 {' '.join(STRICT)}", cwd=tmp_path)
    lines = run("node", "example.mjs", "7", cwd=tmp_path).splitlines()
    assert lines[1:] == expected_of_the_example(name, 7)


@pytest.mark.long
@needs_compiler
def test_make_builds_a_library_that_cpp_can_use(tmp_path):
    if not (shutil.which("make") and shutil.which("c++")):
        pytest.skip("it needs make and a C++ compiler")
    written(tmp_path, "tarneeb")
    run("make", "-s", cwd=tmp_path)
    run("c++", "-x", "c++", "example.c", "-x", "none", "libtarneeb.a", cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path) == run("./example", cwd=tmp_path)


@pytest.mark.long
@needs_compiler
def test_the_program_in_the_docs(tmp_path):
    written(tmp_path, "tarneeb")
    page = (ROOT / "docs/reference/native.md").read_text(encoding="utf-8")
    saved(tmp_path, re.search(r"```c\n(.*?)```", page, re.S)[1], "main.c")
    run(*compiler(), *STRICT, "main.c", "tarneeb.c", cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path).splitlines() == ["pass", "bid 12", "bid 13"]


def test_compiling_again_replaces_only_its_own_files(tmp_path):
    written(tmp_path, "tarneeb")
    first = (tmp_path / "tarneeb.c").read_text()
    assert command("compile", "tarneeb", "--set", "target=41", "-o", tmp_path).exit_code == 0
    assert (tmp_path / "tarneeb.c").read_text() != first
    written(tmp_path, "tarneeb")
    assert (tmp_path / "tarneeb.c").read_text() == first
    (tmp_path / "Makefile").write_text("mine")
    result = command("compile", "hokm", "-o", tmp_path)
    assert (result.exit_code, (tmp_path / "Makefile").read_text()) == (2, "mine")
    assert "Makefile is not one that `compile` wrote" in result.output
    assert not (tmp_path / "hokm.c").exists()


def test_a_folder_that_cannot_be_made(tmp_path):
    result = command("compile", "tarneeb", "-o", saved(tmp_path, "") / "inside")
    assert result.exit_code == 2
    assert "cannot write in" in result.output

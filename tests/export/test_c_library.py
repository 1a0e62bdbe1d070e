"""`compile`: the standalone library, as a C programmer and a web page would use it."""

import functools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.engines.c.library import compiler
from tarneeb_dsl.engines.c.symbols import identifier
from tarneeb_dsl.games.bots.simple import advised
from tests.engines.generated_rules import Inventor
from tests.engines.side_by_side import agree
from tests.export.libraries import STRICT, CLibrary
from tests.export.support import AWKWARD, run, saved, written
from tests.export.transcripts import follows
from tests.marks import needs_compiler
from tests.support import GAMES, ROOT, command

SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
WASM = ["clang", "--target=wasm32-wasi"]


@functools.cache
def can_run(*call):
    """Whether this compiler and these flags build a program here."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "a.c").write_text("int main(void) { return 0; }")
        found = shutil.which(call[0])
        return (
            found and not subprocess.run([*call, "a.c"], cwd=folder, capture_output=True).returncode
        )


def expected_of_the_example(rules, seed):
    game, lines = load(rules).new_game(seed), []
    while not game.is_over:
        moves = game.legal_moves()
        moves = advised(game.view(game.turn), moves) if len(moves) > 1 else moves
        lines.append(f"seat {game.turn}: {(move := moves[len(lines) % len(moves)])}")
        game.apply(move)
    results = (("scores:", *game.scores), ("winners:", *game.winners))
    return [*lines, *(" ".join(map(str, line)) for line in results)]


@pytest.fixture(scope="module")
def tarneeb(tmp_path_factory):
    return CLibrary(tmp_path_factory.mktemp("library"), "tarneeb")


@needs_compiler
def test_the_library_plays_as_the_interpreter_does(tarneeb):
    assert follows(tarneeb, "tarneeb", 7, 300) is None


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
def test_a_spectator_sees_no_hand(tarneeb):
    it, value = tarneeb, tarneeb.ffi.new("int64_t *")
    it.new_game(it.game, 1, 0, it.ffi.NULL)
    view = it.seen_by(it.SPECTATOR)
    assert (view["seat"], view["hand"], view["state"]["hand"]) == (None, [], [13] * 4)
    assert (it.see(it.game, it.SPECTATOR, it.STATE_HAND, 0, value), value[0]) == (0, 13)
    assert {event.get("cards") for event in it.json_of(it.events, it.SPECTATOR)} == {None}
    assert it.view(it.game, -1, it.ffi.NULL, 0) == it.events(it.game, -1, it.ffi.NULL, 0) == 0


@needs_compiler
def test_a_fixed_deal_must_be_the_whole_deck_in_hands_of_the_right_size(tarneeb):
    it, null = tarneeb, tarneeb.ffi.NULL
    deck = [16 * suit + rank for suit in range(4) for rank in range(2, 15)]

    def start(*deals):
        it.deals = it.ffi.new("tarneeb_fixed_deal[]", deals)
        return it.new_game_with(it.game, 1, null, 3, null, it.deals, len(deals))

    for wrong in ((12, deck), (13, [3, *deck[1:]]), (13, [255, *deck[1:]])):
        assert (start(wrong), it.moves(), it.fault(it.game)) == (it.BAD_DEAL, [], null)
    assert it.new_game_with(it.game, 1, null, 3, null, null, 1) == it.ILLEGAL
    assert start((13, deck), (5, deck)) == it.OK
    assert it.seen_by(0)["hand"] == [f"{rank}C" for rank in "23456789TJQKA"]
    results = [it.apply(it.game, it.read_move(b"pass")) for _ in range(4)]
    assert (results, it.turn(it.game)) == ([it.OK, it.OK, it.OK, it.BAD_DEAL], 3)


@needs_compiler
def test_a_record_needs_the_moves_that_were_made(tarneeb):
    it, bid, other = tarneeb, tarneeb.read_move(b"bid 8"), tarneeb.read_move(b"bid 9")
    it.new_game(it.game, 2**64 - 1, 0, it.ffi.NULL)
    it.apply(it.game, bid)
    for moves in ([], [other], [bid, bid], [-1]):
        assert it.record(it.game, moves, len(moves), it.ffi.NULL, 0) == 0
    assert it.json_of(it.record, [bid], 1)["seed"] == 2**64 - 1


def test_no_name_of_a_ruleset_makes_a_public_name_one_of_the_kernels(tmp_path):
    written(tmp_path, "tarneeb")
    header, text = ((tmp_path / f"tarneeb.{it}").read_text() for it in "hc")
    endings = "|".join(set(re.findall(r"\btarneeb(_\w+)", header)))
    assert re.findall(rf"\b(?!tarneeb_)[a-z]\w*(?:{endings})\b", text) == []


@pytest.mark.long
@needs_compiler
def test_no_name_or_text_disturbs_the_c(tmp_path):
    path = saved(tmp_path, AWKWARD, 'a"b*\\??%s.rules')
    library = CLibrary(tmp_path / "out", path)
    faults = {follows(library, path, seed, 120) for seed in range(4)}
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
@pytest.mark.parametrize("name", GAMES)
def test_the_example_is_clean_under_warnings_and_sanitizers(name, tmp_path):
    if not can_run("gcc", *SANITIZED):
        pytest.skip("there is no gcc with sanitizers")
    library = written(tmp_path, name)
    run("gcc", *STRICT, *SANITIZED, f"{library}.c", "example.c", cwd=tmp_path)
    assert run("./a.out", "7", cwd=tmp_path).splitlines()[1:] == expected_of_the_example(name, 7)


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
    page = (ROOT / "docs/reference/libraries.md").read_text(encoding="utf-8")
    saved(tmp_path, re.search(r"```c\n(.*?)```", page, re.S)[1], "main.c")
    run(*compiler(), *STRICT, "main.c", "tarneeb.c", cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path).splitlines() == ["pass", "bid 12", "bid 13", "bids_rise"]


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

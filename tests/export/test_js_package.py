"""`compile --target js`: the npm package, as the maker of an app would use it."""

import json
import re
import shutil

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.engines.c.library import NO_COMPILER
from tests.export.libraries import JsPackage, needs_node
from tests.export.support import compile_into, run, saved
from tests.support import ROOT, command, play_randomly

PAGE = ROOT / "docs/reference/libraries.md"
TSC = shutil.which("tsc", path=ROOT / "web/node_modules/.bin") or shutil.which("tsc")


def with_node(test):
    return pytest.mark.long(needs_node(test))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return JsPackage(tmp_path_factory.mktemp("package"), "tarneeb")


def test_it_is_written_without_a_compiler_and_replaces_only_its_own_files(tmp_path, monkeypatch):
    monkeypatch.setenv(NO_COMPILER, "1")
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        assert command("compile", "hokm_2p", "--target", "js").exit_code == 0
    manifest = tmp_path / "hokm-2p-rules/package.json"
    assert json.loads(manifest.read_text())["name"] == "hokm-2p-rules"
    manifest.write_text('{"name": "mine"}')
    result = command("compile", "hokm_2p", "--target", "js")
    assert (result.exit_code, manifest.read_text()) == (2, '{"name": "mine"}')


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A project that has installed the package from its tarball, with the manual's example."""
    folder = tmp_path_factory.mktemp("app")
    compile_into(folder / "made", "tarneeb", "--target", "js")
    saved(folder, "{}", "package.json")
    npm = [shutil.which("npm"), "--silent", "--offline", f"--cache={folder / 'cache'}"]
    tarball = run(*npm, "pack", "./made", cwd=folder).strip()
    run(*npm, "install", "--no-audit", f"./{tarball}", cwd=folder)
    shutil.rmtree(folder / "made")
    saved(folder, re.search(r"```js\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], "narrate.mjs")
    return folder


@with_node
def test_the_manuals_example_narrates_the_match_that_run_plays(app):
    assert len((app / "narrate.mjs").read_text("utf-8").splitlines()) < 60
    told = run("node", "narrate.mjs", cwd=app)
    assert command("run", "tarneeb", "--seed", 7, "--record", app / "match.json").exit_code == 0
    deals = json.loads((app / "match.json").read_text())["deals"]
    moves = re.findall(r"^  Seat \d: (.*)", told, re.M)
    assert moves == [move for deal in deals for move in deal["moves"]]
    shown = re.search(r"```text\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), told, re.S)


@with_node
@pytest.mark.skipif(not TSC, reason="it needs TypeScript: run `npm ci` in web/")
def test_the_types_fit_the_example_and_catch_mistakes(app):
    mistakes = """
        import { newGame, SPECTATOR } from "tarneeb-rules";
        const game = newGame();
        const tricks: number[] = game.view(SPECTATOR).state.tricks;
        // @ts-expect-error
        game.view(0).state.trump === "Z";
        // @ts-expect-error
        game.refusedBy("pass").includes("no_such_rule");
        // @ts-expect-error
        game.view(game.turn);
    """
    saved(app, mistakes, "mistakes.mts")
    flags = ["--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext"]
    assert run(TSC, *flags, "narrate.mjs", "mistakes.mts", cwd=app) == ""


@with_node
def test_a_record_from_python_replays_with_its_whole_history(package):
    game = play_randomly(load("tarneeb").new_game(), 150)
    expression = "(game => [game.record(), game.history(2)])(rules.replay(given).copy())"
    assert package.evaluate(expression, game.record()) == [game.record(), game.view(2).history]


@with_node
def test_with_no_seed_each_game_has_a_new_secret_key(package):
    records = package.evaluate("[rules.newGame().record(), rules.newGame().record()]")
    assert records[0]["seed"] != records[1]["seed"]
    assert load("tarneeb").new_game(records[0]["seed"]).record() == records[0]


@with_node
def test_a_copy_goes_its_own_way(package):
    expression = """(game => {
        const twin = game.copy();
        twin.apply("bid 9");
        return [game, twin].map(it => [it.turn, it.record().deals[0].moves]);
    })(rules.newGame({ dealer: 0 }))"""
    assert package.evaluate(expression) == [[1, []], [2, ["bid 9"]]]


HANDS = [[rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"]
MISTAKES = {
    "rules.newGame(7)": "TypeError: a game starts from an object",
    "rules.newGame({ sead: 7 })": "not sead",
    "rules.newGame({ seed: 1.5 })": "RangeError: the seed is a whole number",
    "rules.newGame({ dealer: 4 })": "the dealer is a seat from 0 to 3, not 4",
    "rules.newGame({ scores: [1, 2, 3, 4] })": "partners score together",
    "rules.newGame({ scores: [1] })": "the scores are 4 whole numbers",
    "rules.newGame({ deals: [{}] })": 'deal 1: a deal has "hands"',
    "rules.newGame({ deals: [{ hands: given, stock: ['2C'] }] })": "2C is dealt twice",
    "rules.newGame({ deals: [{ hands: given, stock: ['1C'] }] })": "1C is not a card",
    "rules.newGame({ deals: [{ hands: given.map(it => it.slice(1)) }] })": "it lacks 2C 2D 2H 2S",
    "rules.newGame({ deals: [{ hands: [[], [], [], []], stock: given.flat() }] })": "another size",
    "rules.newGame().view()": "there is no seat undefined",
    "rules.newGame().events(null)": "there is no seat null",
    "rules.newGame().apply(7)": 'IllegalMove: "7" is not a move of this game',
    "rules.newGame().apply('play as')": '"play AS" cannot be made now',
    "rules.replay({})": 'a record is an object with "format"',
    "rules.replay({ format: 1, dealer: 0, deals: [{hands: given, moves: ['bid 8', 'bid 7']}] })": (
        'IllegalMove: deal 1, move 2: "bid 7" is refused by bids_rise'
    ),
}


@with_node
def test_bad_input_is_told_what_is_wrong(package):
    attempts = ", ".join(f"() => {it}" for it in MISTAKES)
    catching = "attempt => { try { attempt() } catch (error) { return String(error) } }"
    errors = package.evaluate(f"[{attempts}].map({catching})", HANDS)
    for error, expected in zip(errors, MISTAKES.values(), strict=True):
        assert expected in error

import json
import os
import re
import subprocess
import sys

import pytest

from tarneeb_dsl import __version__, load
from tests.support import GAMES, ROOT, command

PROGRAM = [sys.executable, "-m", "tarneeb_dsl"]


def process(*arguments, **environment):
    return subprocess.run(
        [*PROGRAM, *arguments], cwd=ROOT, capture_output=True, env=os.environ | environment
    )


@pytest.mark.long
def test_two_processes_with_one_seed_print_the_same_match():
    first = process("run", "rulesets/lebanese.rules", PYTHONHASHSEED="1")
    seed = re.search(rb"[Ss]eed (\d+)", first.stdout)[1].decode()
    second = process("run", "rulesets/lebanese.rules", "--seed", seed, PYTHONHASHSEED="2")
    assert (second.returncode, second.stdout, second.stderr) == (0, first.stdout, b"")


def test_the_json_and_the_record_agree(tmp_path):
    path = tmp_path / "سجل المباراة.json"
    result = json.loads(command("run", "hokm", "--seed", 3, "--json", "--record", path).stdout)
    game = load("hokm").replay(json.loads(path.read_text()))
    expected = {"scores": game.scores, "winners": game.winners, "deals": game.deal_number}
    assert result == {**expected, "seed": 3}
    assert max(game.scores) >= 7


def test_stopping_at_max_deals_is_a_success():
    flags = (
        "run",
        "tarneeb",
        "--bots",
        "random",
        "--seed",
        1,
        "--max-deals",
        2,
        "--set",
        "target=99",
    )
    result = json.loads(command(*flags, "--json").stdout)
    assert (result["winners"], result["deals"]) == ([], 2)
    told = command(*flags)
    assert told.exit_code == 0
    assert "--max-deals" in told.stdout


def test_verbose_tells_every_card():
    told = command("run", "dealer_forced_bid", "--seed", 1, "--max-deals", 1, "--verbose").stdout
    assert len(set(re.findall(r"(?:10|[2-9TJQKA])[♣♦♥♠]", told))) == 52


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run lebanes", "Did you mean `lebanese`?"),
        ("run tarneeb --with egyptain", "Did you mean `egyptian`?"),
        ("run tarneeb --set goal=3", "no option `goal`"),
        ("run tarneeb --set target=0", "1 or more"),
        ("run tarneeb --set target", "OPTION=VALUE"),
        ("run tarneeb --bots basic,random", "4 seats"),
        ("run tarneeb --bots clever", "clever"),
        ("run tarneeb --record no/such/folder/match.json", "cannot write"),
        ("run .", "cannot read"),
        ("check missing.rules", "missing.rules"),
        ("rnu", "rnu"),
    ],
)
def test_a_wrong_call(arguments, message):
    result = command(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_faulty_rules(tmp_path):
    path = tmp_path / "ours.rules"
    path.write_text("ruleset ours extends tarneeb\n\nrule high on bid\n  must numbr > 8\n")
    assert [command(name, path).exit_code for name in ("check", "run", "show")] == [1, 1, 1]
    (found,) = json.loads(command("check", path, "tarneeb", "--json").stdout)["diagnostics"]
    assert (found["file"], found["line"], found["column"]) == (str(path), 4, 8)
    assert json.loads(command("run", path, "--json").stdout)["diagnostics"] == [found]


def test_a_fault_in_play_saves_the_record_that_leads_to_it(tmp_path):
    path, saved = tmp_path / "ours.rules", tmp_path / "fault.json"
    path.write_text("ruleset ours extends tarneeb\nrule no on trump never\n")
    result = command("run", path, "--seed", 1, "--record", saved)
    assert result.exit_code == 1
    assert "rule `no` refuses trump C" in result.stderr
    assert "trump C" in load("tarneeb").replay(json.loads(saved.read_text())).legal_moves()


def test_games_of_different_families_conflict():
    result = command("run", "tarneeb", "--with", "hokm")
    assert result.exit_code == 1
    assert result.stderr.count("error:") == 1


def test_a_module_checks_and_does_not_run():
    modules = sorted((ROOT / "rulesets" / "library").glob("*.rules"))
    assert command("check", *modules).exit_code == 0
    assert "is a module" in command("run", "tricks").stderr


def test_show_names_the_file_of_each_part_and_leaves_out_what_is_gone():
    shown = command("show", "lebanese", "--with", "egyptian", "--set", "target=51").stdout
    assert re.search(r"define may_speak.*# lebanese.rules, in place of .* auction.rules", shown)
    assert re.search(r"option target.*# egyptian.rules.*set to 51", shown)
    assert "not passed[s]\n" not in shown
    assert "move trump" not in shown


@pytest.mark.parametrize("name", ["tarneeb", "hokm_3p"])
def test_show_leaves_out_even_the_words_that_another_file_has_replaced(name):
    assert '"' not in command("show", name).stdout


def test_list_version_and_help():
    assert set(GAMES) <= set(re.findall(r"\w+", command("list").stdout))
    assert __version__ in command("--version").stdout
    for name in re.findall(r"^  (\w+) ", command("--help").stdout.split("Commands:")[1], re.M):
        assert command(name, "--help").exit_code == 0


@pytest.mark.parametrize("encoding", ["cp1252", "cp1256"])
def test_a_pipe_is_utf8_under_any_code_page(encoding):
    result = process("run", "hokm", "--seed", "1", "--verbose", PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (0, b"")
    assert "A♠" in result.stdout.decode()


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*PROGRAM, "show", "hokm"], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert result.stderr == b""

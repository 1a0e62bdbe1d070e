import json

import pytest

from tests.support import command

FIRST = """
class First:
    def choose(self, view, moves):
        return moves[0]
"""
SEEDED = """
import random

class Dice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, view, moves):
        return self.random.choice(moves).lower()
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def run(tmp_path, text, name="mine.py", *flags):
    (tmp_path / "mine.py").write_text(text)
    return command("run", "tarneeb", "--bots", name, "--seed", 1, "--max-deals", 2, *flags)


@pytest.mark.parametrize(
    "name", ["mine.py", "mine.py:First", "mine:First", "mine.py, mine.py,mine.py,mine.py"]
)
def test_a_bot_is_named_by_its_file_or_its_module(tmp_path, name):
    assert run(tmp_path, FIRST, name, "--record", "r.json").exit_code == 0
    assert json.loads((tmp_path / "r.json").read_text())["deals"][0]["moves"] == ["pass"] * 4


def test_a_bot_that_asks_for_a_seed_repeats(tmp_path):
    first = run(tmp_path, SEEDED, "mine.py", "--verbose")
    assert first.exit_code == 0
    assert first.output == run(tmp_path, SEEDED, "mine.py", "--verbose").output


@pytest.mark.long
@pytest.mark.parametrize(
    "amount", [("--deals", 12), pytest.param(("--matches", 4), marks=pytest.mark.long)]
)
def test_workers_give_what_one_process_gives(tmp_path, amount):
    (tmp_path / "mine.py").write_text(SEEDED)

    def scores(jobs):
        flags = (
            "--bots",
            "mine.py,basic",
            "--seed",
            1,
            "--jobs",
            jobs,
            "--json",
            "--set",
            "target=2",
        )
        return json.loads(command("simulate", "hokm_2p", *amount, *flags).stdout)["mean_score"]

    assert scores(2) == scores(1)


def test_a_person_plays_against_it_and_a_saved_match_does_not_run_it_unasked(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST)
    played = command("play", "tarneeb", "--bots", "mine.py", "--seed", 7, "--save", "m.json")
    assert "seat 3: pass" in played.output
    refused = command("play", "--resume", "m.json")
    assert refused.exit_code == 2 and "Name it again with --bots" in refused.stderr
    assert command("play", "--resume", "m.json", "--bots", "mine.py").exit_code == 0


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        (FIRST, "absent.py", "there is no file absent.py"),
        (FIRST, "absent:Bot", "there is no module `absent`"),
        (FIRST, "mine.py:Frist", "Did you mean `First`?"),
        (FIRST, "serch", "Did you mean `search`?"),
        ("x = 1", "mine.py", "mine.py has no bot"),
        (FIRST + SEEDED, "mine.py", "has the bots First, Dice"),
        ("class (:", "mine.py", "SyntaxError: invalid syntax (mine.py, line 1)"),
        (FIRST.replace("moves[0]", "1 / 0"), "mine.py", "mine.py:4: return 1 / 0"),
        (FIRST.replace("moves[0]", "None"), "mine.py", "chose None for seat 3 in deal 1"),
        (FIRST.replace("moves[0]", "'play AS'"), "mine.py", "It was offered pass, bid 7"),
        (FIRST.replace("view, ", ""), "mine.py", "choose(self, view, moves)"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_cause(tmp_path, text, name, said):
    result = run(tmp_path, text, name)
    assert result.exit_code == 2 and said in result.stderr

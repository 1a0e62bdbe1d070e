"""Matches that release 0.1.0 pickled or saved from `play` open whole, and play on."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from tests.marks import needs_compiler
from tests.support import command

SAVED = Path(__file__).parent / "0.1.0-saved"
EXPECTED = json.loads((SAVED / "pickles.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "engine", ["reference", pytest.param("native", marks=[needs_compiler, pytest.mark.long])]
)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_pickled_game_opens_and_plays_on(name, engine):
    with zipfile.ZipFile(SAVED / "pickles.zip") as archive:
        game = pickle.loads(archive.read(f"{name}-{engine}.pickle"))
    expected = EXPECTED[name]
    assert (game.turn, game.scores) == (expected["turn"], expected["scores"])
    assert game.legal_moves() == expected["legal"]
    assert game.view(game.turn).hand == expected["hand"]
    assert game.record()["deals"] == expected["record"]["deals"]
    for _ in range(120):
        if not game.is_over:
            game.apply(game.legal_moves()[0])
    assert game.scores == expected["scores_after_120_first_moves"]


def test_a_saved_match_resumes(tmp_path):
    path = tmp_path / "match.json"
    path.write_bytes((SAVED / "play-lebanese.json").read_bytes())
    before = json.loads(path.read_text(encoding="utf-8"))["deals"][0]["moves"]
    result = command("play", "--resume", path, "--bots", "basic", input="TD\nquit\n")
    assert result.exit_code == 0, result.output
    after = json.loads(path.read_text(encoding="utf-8"))["deals"][0]["moves"]
    assert after[: len(before) + 1] == [*before, "play TD"]

import json
import os
from pathlib import Path

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.pipeline import compile_named
from tarneeb_dsl.store import MemoryStore
from tests.support import command

RULES = "ruleset x extends hokm\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def record_naming(path):
    record = load("hokm").new_game(1).record()
    record["rules"] = {"names": ["x"], "paths": {"x": path}}
    Path("m.json").write_text(json.dumps(record))
    return record


@pytest.mark.parametrize("notes", [b"pin hunter2\nmodule hunter2 !\n", b"caf\xe9 hunter2\n"])
@pytest.mark.parametrize(
    "line",
    [
        "replay m.json",
        "replay m.json --json",
        "play --resume m.json",
        "score hokm --resume s.json --json",
        "check ../notes.txt --json",
    ],
)
def test_a_file_with_no_header_is_never_echoed(line, notes):
    Path("../notes.txt").write_bytes(notes)
    record_naming("../notes.txt")
    rules = {"names": ["hokm"], "with": ["../notes.txt"], "options": {}}
    sheet = {"score_sheet": 1, "rules": rules, "players": [], "dealer": 0, "deals": []}
    Path("s.json").write_text(json.dumps(sheet))
    result = command(*line.split())
    assert result.exit_code and "notes.txt" in result.output
    assert "hunter2" not in result.output


def test_what_comes_as_text_reaches_no_file():
    Path("x.rules").write_text(RULES)
    path = Path("x.rules").resolve().as_posix()
    with pytest.raises(RulesError, match="there is no file"):
        SavedRules(MemoryStore(), "record").of(record_naming(path))
    with pytest.raises(RulesError, match="there is no ruleset"):
        compile_named(["y.rules"], MemoryStore({"y.rules": f'ruleset y extends "{path}"\n'}))


def test_a_path_to_another_machine_is_not_looked_at(monkeypatch):
    looked_at = []
    monkeypatch.setattr(os.path, "isfile", looked_at.append)
    assert DiskStore().recorded_source(r"\\host.invalid\share\x.rules", "m.json") is None
    assert looked_at and not any("host.invalid" in it for it in looked_at)


def test_a_record_made_on_windows_replays_anywhere():
    Path("sub").mkdir()
    Path("sub/x.rules").write_text(RULES)
    record_naming("sub\\x.rules")
    assert command("replay", "m.json").exit_code == 0
    assert load(Path("sub/x.rules")).new_game(1).record()["rules"]["paths"] == {"x": "sub/x.rules"}

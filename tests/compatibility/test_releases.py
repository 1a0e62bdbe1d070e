"""What each release shipped and wrote must go on working. `tools/freeze.py` makes the folders."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tests.marks import needs_compiler, quick_for
from tests.support import command
from tools import freeze

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/rules.zip"))
MATCHES = {
    f"{release.name}-{match['record']['rules']['names'][0]}": (release, match)
    for release in RELEASES
    for match in map(json.loads, (release / "matches.jsonl").read_text().splitlines())
}
QUICK_MATCHES = [it for it in MATCHES if it.endswith(("-egyptian", "-hokm"))]
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases")
    for release in RELEASES:
        with zipfile.ZipFile(release / "rules.zip") as archive:
            archive.extractall(folder / release.name)
    return folder


@pytest.fixture(scope="module", params=[*(it.name for it in RELEASES[1:]), "the next"])
def release_with_keys(request, tmp_path_factory):
    """Each release after the first, and the files that the next one would pin."""
    if request.param != "the next":
        return Path(__file__).parent / request.param
    folder = tmp_path_factory.mktemp("next")
    freeze.save_sheet_with_incidents(folder / "incidents-score.json")
    freeze.save_keyed_games(folder)
    return folder


def test_there_is_a_release():
    assert RELEASES


@pytest.mark.parametrize("files", ["today's", pytest.param("its own", marks=pytest.mark.long)])
@pytest.mark.parametrize("name", quick_for(*QUICK_MATCHES, among=MATCHES))
def test_a_record_replays_and_its_seed_deals_the_same_cards(name, files, unpacked):
    release, match = MATCHES[name]
    record = match["record"]
    (game,) = record["rules"]["names"]
    path = game if files == "today's" else unpacked / release.name / "shipped" / f"{game}.rules"
    rules = load(path, options=record["rules"]["options"])
    replayed = rules.replay(record)
    assert (replayed.scores, replayed.legal_moves()) == (match["scores"], match["legal"])
    fresh = rules.new_game(seed=record["seed"])
    assert (fresh.dealer, fresh.seating) == (record["dealer"], record["seating"])
    assert fresh.record()["deals"][0]["hands"] == record["deals"][0]["hands"]


@pytest.mark.long
@every_release
def test_users_files_load_on_todays_games(release, unpacked):
    result = command("check", *(unpacked / release.name / "users").iterdir())
    assert result.exit_code == 0, result.output


@every_release
def test_a_saved_score_sheet_resumes(release, tmp_path):
    sheet = tmp_path / "sheet.json"
    sheet.write_bytes((release / "egyptian-score.json").read_bytes())
    result = command("score", "egyptian", "--resume", sheet, "--json", input="")
    assert json.loads(result.stdout)["scores"] == [18 + 5, -9, 18 + 5, -9]


@pytest.mark.long
@needs_compiler
def test_a_sheet_with_incidents_resumes(release_with_keys, tmp_path):
    sheet = tmp_path / "sheet.json"
    sheet.write_bytes((release_with_keys / "incidents-score.json").read_bytes())
    result = command("score", "tarneeb", "--resume", sheet, "--json", input="")
    assert json.loads(result.stdout)["scores"] == [9, -3, 9, -3]


@pytest.mark.long
@needs_compiler
@pytest.mark.parametrize("engine", ["reference", "wasm", "native"])
def test_a_pickled_game_opens_and_its_key_deals_the_same_cards(release_with_keys, engine):
    with zipfile.ZipFile(release_with_keys / "pickles.zip") as archive:
        game = pickle.loads(archive.read(f"{engine}.pickle"))
        record = json.loads(archive.read("record.json"))
    assert game.record()["deals"] == record["deals"]
    fresh = load("hokm").new_game(seed=record["seed"])
    assert fresh.record()["deals"][0]["hands"] == record["deals"][0]["hands"]


@pytest.mark.long
@needs_compiler
def test_a_match_that_play_saved_resumes(release_with_keys, tmp_path):
    path = tmp_path / "match.json"
    path.write_bytes((release_with_keys / "play-hokm.json").read_bytes())
    before = json.loads(path.read_text(encoding="utf-8"))
    assert command("play", "--resume", path, input="quit\n").exit_code == 0
    after = json.loads(path.read_text(encoding="utf-8"))
    assert (after["seed"], after["deals"]) == (before["seed"], before["deals"])


@pytest.mark.long
@every_release
def test_no_flag_json_field_or_part_is_gone(release):
    today = freeze.surface(inherited=True)
    for kind, names in json.loads((release / "surface.json").read_text()).items():
        assert sorted(set(names) - set(today[kind])) == []

"""`python -m tools.freeze`: pins this release in `tests/compatibility/`, for later ones to read.

A release is frozen once. What has been frozen is never changed.
"""

import json
import pickle
import random
import tempfile
import zipfile
from pathlib import Path

import click
from click.testing import CliRunner

from tarneeb_dsl import __version__, load
from tarneeb_dsl.frontends.cli.main import cli
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.resources import shipped_files

ROOT = Path(__file__).resolve().parent.parent
RELEASES = ROOT / "tests" / "compatibility"
JSON_CALLS = (
    "check tarneeb",
    "list",
    "run tarneeb --seed 1 --max-deals 1",
    "diff tarneeb lebanese --deals 5",
    "odds tarneeb",
    "verify hokm --seed 1 --effort 0.02",
    "simulate tarneeb --deals 8 --seed 1 --engine reference --jobs 1",
    "compare tarneeb lebanese --deals 8 --seed 1 --engine reference --jobs 1",
)


def flags():
    context = click.Context(cli)
    commands = {name: cli.get_command(context, name) for name in cli.list_commands(context)}
    options = ((name, it) for name, command in commands.items() for it in command.params)
    return sorted(f"{name} {flag}" for name, it in options for flag in it.opts if flag[0] == "-")


def json_fields():
    """Two levels deep. Further down, keys are data, such as the moves that bots chose."""

    def fields(value, path):
        if isinstance(value, list):
            for item in value:
                yield from fields(item, f"{path}[]")
        elif isinstance(value, dict) and path.count(".") < 2:
            for key, item in value.items():
                yield f"{path}.{key}"
                yield from fields(item, f"{path}.{key}")

    found = set(fields(load("tarneeb").new_game(seed=1).view(0).to_json(), "view"))
    for call in JSON_CALLS:
        printed = CliRunner().invoke(cli, [*call.split(), "--json"], catch_exceptions=False).stdout
        found.update(fields(json.loads(printed), call.split()[0]))
    return sorted(found)


def part_names(inherited=False):
    """What a user's file can name in each shipped one. Advice is free to change.

    A part may move to a file that its own extends, so later releases are asked for `inherited`.
    """
    names = set()
    for name in shipped_files():
        family = load_ruleset(name).family
        files = family.files if inherited else family.roots[:1]
        for part in (it for file in files for it in file.declarations):
            if part.mode == "declare" and part.kind not in ("advice", "requires"):
                names |= {f"{name}: {it.kind} {it.name.text}" for it in (part, *part.cases)}
    return sorted(names)


def surface(inherited=False):
    return {"flags": flags(), "json": json_fields(), "parts": part_names(inherited)}


def sample_match(name):
    game, chooser = load(name).new_game(seed=1), random.Random(1)
    while game.deal_number < 3 and not game.is_over:
        game.apply(chooser.choice(game.legal_moves()))
    return {"record": game.record(), "scores": game.scores, "legal": game.legal_moves()}


def save_score_sheet(path):
    arguments = ["score", "egyptian", "--dealer", "3", "--save", str(path)]
    with tempfile.TemporaryDirectory() as folder:
        deals = Path(folder) / "deals.csv"
        deals.write_text("who_bid,bid_made,tricks_taken,doubled\n0,8,9,2\n1,9,8,1\n")
        CliRunner().invoke(cli, [*arguments, "--from", str(deals)], catch_exceptions=False)


def save_sheet_with_incidents(path):
    """Seat 0 makes 9 tricks, a deal is misdealt, and seat 1's team is fined 3 points."""
    rows = (
        "who_bid,bid_made,tricks_taken,incident,incident_side,incident_points,incident_reason",
        "0,8,9,,,,",
        ",,,misdeal,,,a card fell",
        ",,,penalty,1,3,talking",
    )
    with tempfile.TemporaryDirectory() as folder:
        deals = Path(folder) / "deals.csv"
        deals.write_text("\n".join(rows) + "\n")
        arguments = ["score", "tarneeb", "--dealer", "3", "--save", str(path), "--from", str(deals)]
        assert CliRunner().invoke(cli, arguments, catch_exceptions=False).exit_code == 0


def save_keyed_games(release):
    """A match that a secret key shuffles: as `play` saves it, and pickled on each engine."""
    arguments = ["play", "hokm", "--bots", "basic", "--save", str(release / "play-hokm.json")]
    CliRunner().invoke(cli, arguments, input="save\nquit\n", catch_exceptions=False)
    with zipfile.ZipFile(release / "pickles.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for engine in ("reference", "native", "wasm"):
            game = load("hokm").new_game(seed="0123456789abcdef" * 4, engine=engine)
            for _ in range(60):
                game.apply(game.legal_moves()[0])
            archive.writestr(f"{engine}.pickle", pickle.dumps(game))
        archive.writestr("record.json", json.dumps(game.record()))


if __name__ == "__main__":
    release = RELEASES / __version__
    release.mkdir()
    with zipfile.ZipFile(release / "rules.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in shipped_files().values():
            archive.write(path, f"shipped/{path.name}")
        for path in sorted((ROOT / "tests/compiler/mistakes").glob("*.fixed.rules")):
            archive.write(path, f"users/{path.name}")
    games = [name for name in shipped_files() if not load_ruleset(name).family.is_module]
    lines = (json.dumps(sample_match(name), separators=(",", ":")) + "\n" for name in games)
    (release / "matches.jsonl").write_text("".join(lines))
    (release / "surface.json").write_text(json.dumps(surface(), indent=0) + "\n")
    save_score_sheet(release / "egyptian-score.json")
    save_sheet_with_incidents(release / "incidents-score.json")
    save_keyed_games(release)

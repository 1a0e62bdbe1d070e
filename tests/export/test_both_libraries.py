"""The C library and the npm package, each against the interpreter and the records of `cases`."""

import json

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.analysis.verify.cases import cases
from tarneeb_dsl.loading import load_ruleset
from tests.engines.generated_rules import Inventor
from tests.engines.test_faults import FAULTY
from tests.export.libraries import CLibrary, JsPackage, needs_node
from tests.export.support import AWKWARD, saved
from tests.export.transcripts import (
    check_transcript,
    expected_transcript,
    random_script,
    script_of_case,
)
from tests.games.positions import SEALED
from tests.marks import needs_compiler
from tests.support import GAMES, command, rules_from

pytestmark = [pytest.mark.long, needs_compiler, needs_node]

FULLY_COVERED = ["egyptian", "hokm", "hokm_3p", "hokm_2p", "spades", "hearts", "euchre", "baloot"]
KEY = bytes(range(32)).hex()


def both(folder, rules):
    return CLibrary(folder / "c", rules), JsPackage(folder / "js", rules)


def check_scripts(libraries, rules, scripts):
    """Gives the transcripts, which all agree."""
    expected = [expected_transcript(rules, script) for script in scripts]
    for library in libraries:
        transcripts = library.transcripts(scripts)
        for transcript, right in zip(transcripts, expected, strict=True):
            check_transcript(transcript, right)
    return transcripts


def check_case(transcript, case):
    """What `cases` itself says of each step, and of the end."""
    *entries, record = transcript
    for step, before, after in zip(case["steps"], entries[:-1], entries[1:], strict=True):
        assert (before["view"]["deal_number"], before["turn"]) == (step["deal"], step["turn"])
        assert (before["legal"], after["scores"]) == (step["legal"], step["scores"])
        refusals = {(rule, move) for move, rules in after["refused"].items() for rule in rules}
        assert refusals == {(rule, it) for rule, moves in step["refused"].items() for it in moves}
    assert {key: entries[-1]["view"][key] for key in case["end"]} == case["end"]
    assert record["deals"] == case["deals"]


@pytest.mark.parametrize("name", GAMES)
def test_every_case_of_a_game_and_a_match_from_a_secret_key(name, tmp_path):
    rules, found = load(name), cases(load_ruleset(name))
    assert found.missing == [] or name not in FULLY_COVERED
    scripts = [*map(script_of_case, found.records), random_script(rules, KEY, 120)]
    transcripts = check_scripts(both(tmp_path, name), rules, scripts)
    for transcript, case in zip(transcripts, found.records, strict=False):
        assert rules.replay(case).scores == case["end"]["scores"]
        check_case(transcript, case)


@pytest.mark.parametrize(
    "text",
    [AWKWARD, SEALED, *(Inventor(seed).variant() for seed in range(2))],
    ids=["awkward", "sealed", "invented 0", "invented 1"],
)
def test_unusual_rules(text, tmp_path):
    path = saved(tmp_path, rules_from(text)._ruleset.origin.roots[0].text)
    rules = load(path)
    scripts = [random_script(rules, seed, 100) for seed in range(4)]
    check_scripts(both(tmp_path, path), rules, scripts)


def test_each_fault_is_named(tmp_path):
    path = saved(tmp_path, rules_from(FAULTY)._ruleset.origin.roots[0].text)
    rules = load(path)
    scripts = [random_script(rules, seed, 9) for seed in range(60)]
    transcripts = check_scripts(both(tmp_path, path), rules, scripts)
    faults = " ".join(transcript[-2].get("fault", "") for transcript in transcripts)
    for problem in ("never ends", "deals go by", "no legal move", "more than one case"):
        assert problem in faults


def test_replay_reads_a_record_under_rules_of_ones_own(tmp_path):
    path = saved(tmp_path, "ruleset ours extends hokm\nreplace option target = 1 in 1..\n")
    script = random_script(load(path), 5, 500)
    for library in both(tmp_path, path):
        *_, last, record = library.transcripts([script])[0]
        result = command("replay", saved(tmp_path, json.dumps(record), "match.json"), "--json")
        replayed = json.loads(result.stdout)
        assert last["winners"] and replayed["legal"] and replayed["scores"] == last["scores"]


TYPED = {
    "kout": {"play XS": "play XS", "play xh": "play XH", "play XC": None},
    "tarneeb": {
        **dict.fromkeys(["PLAY ts", " play  10s ", "play 10♠", "play ♠️10", "playTS"], "play TS"),
        **dict.fromkeys(["Bid 10", "bid ١٠", "bid\u00a0۱۰", "\u200fbid 10"], "bid 10"),
        "trump ♥": "trump H",
        "trump nt": "trump NT",
        "Pass\n": "pass",
        **dict.fromkeys(["", " ", "bid", "bid 14", "play 1S", "pass 1", "p", "x" * 5000], None),
    },
    "long_suit": dict.fromkeys(["throw_in", "THROW‑IN"], "throw-in"),
}


@pytest.mark.parametrize("name", TYPED)
def test_moves_are_read_as_people_type_them(name, tmp_path):
    ruleset, typed = load_ruleset(name), dict(TYPED[name])
    for joker in ruleset.table.jokers:
        typed[f"play {joker.name.upper()}"] = ruleset.moves.spellings[
            ruleset.moves.read(f"play {joker.name}")
        ]
    in_python = [ruleset.moves.spellings.get(ruleset.moves.read(text)) for text in typed]
    assert in_python == list(typed.values())
    for library in both(tmp_path, name):
        assert library.spellings_of(list(typed)) == in_python

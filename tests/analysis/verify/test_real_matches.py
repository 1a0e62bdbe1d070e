"""`verify` accuses only with a real match, says how sure it is, and keeps to its time."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tarneeb_dsl import limits
from tarneeb_dsl.analysis import steps
from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.compiler.machine.faults import FaultKind
from tarneeb_dsl.engines.c.library import works
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import language_named
from tests.support import ROOT, command, rules_from


def ruleset_from(text):
    return compiled_ruleset(rules_from(text))


HERE = Path(__file__).parent
LONG_LOOPS = ROOT / "tests" / "compiler" / "costly" / "long_loops.rules"


@pytest.mark.long
@pytest.mark.parametrize("path", sorted((HERE / "sound").glob("*.rules")), ids=lambda it: it.stem)
def test_sound_rules_that_lean_on_their_past_are_not_accused(path):
    result = verify(load_ruleset(path), effort=0.3, examples=False)
    assert result.ok, str(result)
    assert all("a suspect, for which no match was found" in it.message for it in result.warnings)


@pytest.mark.long
def test_it_meets_a_condition_at_the_eighth_trick_of_the_nineteenth_deal():
    result = verify(
        ruleset_from(
            "ruleset ours extends tarneeb\n"
            "rule odd on play\n"
            "  when deal_number == 19 and tricks_played == 7 and count(hand[player] of S) == 6\n"
            "  must card.suit != S"
        )
    )
    deals = result.record["deals"]
    assert len(deals) == 19
    assert sum(move.startswith("play") for move in deals[-1]["moves"]) // 4 == 7


@pytest.mark.long
@pytest.mark.skipif(not works(), reason="needs a C compiler")
def test_one_seed_gives_one_report_on_both_fast_engines():
    ruleset = load_ruleset("hokm")
    native, wasm = (verify(ruleset, 3, 0.2, engine=it).to_json() for it in ("native", "wasm"))
    assert native == wasm
    (ends,) = (it for it in wasm["claims"] if it["claim"] == "ends")
    assert ends["checked"][-1]["count"] > 10_000


def test_on_the_interpreter_alone_it_says_so_and_one_match_is_not_ok():
    result = command("verify", "hokm", "--engine", "reference", "--effort", 0.01)
    assert result.exit_code == 0
    assert "Only the interpreter ran" in result.stdout
    assert "   ?  A match can be won" in result.stdout
    assert "too little evidence for" in result.stdout.splitlines()[-1]


@pytest.mark.long
def test_without_a_fast_engine_a_fault_after_a_jump_is_only_a_suspect():
    ruleset = load_ruleset(HERE / "faults" / "twenty_nine_thirty.rules")
    result = verify(ruleset, effort=0.3, engine="reference")
    assert result.ok
    assert re.search("a suspect.*no legal move.* (29, 30|30, 29)", result.warnings[0].message)


@pytest.mark.long
@pytest.mark.parametrize(
    "names", [("dealer_forced_bid", "long_suit"), ("egyptian", "lebanese")], ids=" ".join
)
def test_the_order_of_names_changes_nothing_but_the_names(names):
    one, other = (verify(load_ruleset(*it), effort=0.05).to_json() for it in (names, names[::-1]))
    assert one["ok"]
    assert {**one, "rules": []} == {**other, "rules": []}


def test_loops_too_long_to_search_are_refused_at_their_place():
    result = command("verify", LONG_LOOPS)
    assert result.exit_code == 1
    assert "long_loops.rules:9:3: error: this makes the rules too costly" in result.stderr


@pytest.mark.parametrize("arguments", [["verify", "tarneeb"], ["diff", "tarneeb", "long_suit"]])
def test_the_clock_is_read_at_every_move_and_the_report_says_that_time_ran_out(
    arguments, monkeypatch
):
    """On a clock that gains a second at each reading, so that no real time is waited for."""

    class Clock:
        readings = 0

        def monotonic(self):
            self.readings += 1
            return self.readings

    monkeypatch.setattr(steps, "time", clock := Clock())
    result = command(*arguments, "--seconds", 40)
    assert result.exit_code == 0
    assert "The time ran out" in result.stdout
    assert 40 < clock.readings < 1_000


@pytest.mark.long
def test_the_deepest_nesting_is_searched():
    depth = limits.NESTING - 10
    total = " + ".join(["tricks_played"] * depth)
    text = f"ruleset ours extends hokm\nrule deep on play\n  when {total} > {11 * depth}\n  never"
    assert [it.kind for it in verify(ruleset_from(text), examples=False).faults] == ["stuck"]


@pytest.mark.parametrize("language", ["ar", pytest.param("fa", marks=pytest.mark.long)])
def test_a_fault_is_told_in_the_players_language(language):
    path = HERE / "faults" / "hard_trump_lead.rules"
    arguments = ("--lang", language, "--json", "--effort", 0.1)
    (fault,) = json.loads(command("verify", path, *arguments).stdout)["faults"]
    assert fault["message"] == language_named(language).say("verify.fault.stuck")
    assert "seat" not in fault["story"]
    assert fault["kind"] == "stuck"


def test_each_language_has_every_phrase_and_one_for_each_kind_of_fault():
    def fields_by_key(path):
        own = tomllib.loads(path.read_text(encoding="utf-8"))["phrases"]["verify"]
        groups = [(name, it if isinstance(it, dict) else {"": it}) for name, it in own.items()]
        return {
            f"{name}.{key}": set(re.findall(r"\{(\w+)", text))
            for name, group in groups
            for key, text in group.items()
        }

    paths = (ROOT / "tarneeb_dsl" / "words" / "languages").glob("*/verify.toml")
    first, *others = map(fields_by_key, paths)
    assert others == [first, first]
    assert {f"fault.{kind}{end}" for kind in FaultKind.__args__ for end in ("", "_hint")} <= {
        *first
    }

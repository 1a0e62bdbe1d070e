"""Long jobs by JSON, a step at a time, as a browser worker runs them."""

import json

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.app.api import Application

TARNEEB = {"names": ["tarneeb"]}
STUCK = "ruleset stuck extends tarneeb\n\nrule never on bid, pass\n  must false\n"
STARTS = [
    {"kind": "job.verify", "rules": TARNEEB},
    {"kind": "job.verify", "rules": TARNEEB, "family": ["long_suit"]},
    {"kind": "job.diff", "a": TARNEEB, "b": {"names": ["lebanese"]}},
    {"kind": "job.simulate", "rules": [TARNEEB], "trials": 100_000},
]


def send(app, **request):
    return json.loads(app.handle_json(json.dumps({"job": "j", **request})))


def findings(**start):
    app = Application()
    reply = send(app, **start)
    while reply["kind"] == "job.state" and not reply["findings"]:
        reply = send(app, kind="job.step")
    assert reply["kind"] == "job.state", reply
    return reply["findings"]


@pytest.mark.parametrize("start", STARTS)
def test_a_stopped_job_gives_what_it_has_and_is_forgotten(start):
    app = Application()
    assert send(app, **start)["findings"] is None
    assert send(app, kind="job.stop")["findings"]["cut_short"]
    assert send(app, kind="job.step")["cause"] == "usage"


def test_a_counterexample_is_data_whose_record_replays(tmp_path):
    rules = {"names": ["stuck"], "texts": {"stuck.rules": STUCK}}
    fault = findings(kind="job.verify", rules=rules)["faults"][-1]
    assert fault["claim"] == "legal"
    assert "pass" in next(it["moves"] for it in fault["refused"] if it["rule"] == "never")
    (tmp_path / "stuck.rules").write_text(STUCK)
    with pytest.raises(RulesError, match="no legal move"):
        load(tmp_path / "stuck.rules").replay(json.loads(fault["record"]))


def test_the_same_rules_on_the_same_cards_do_not_differ():
    found = findings(kind="job.simulate", rules=[TARNEEB, TARNEEB], trials=4)
    assert (found["trials"], found["cut_short"]) == (4, False)
    assert {it["differences"][1]["value"] for it in found["figures"]} == {0}


def test_a_changed_option_comes_with_a_position():
    other = {**TARNEEB, "options": {"target": 61}}
    (difference,) = findings(kind="job.diff", a=TARNEEB, b=other)["differences"]
    assert [part["name"] for part in difference["parts"]] == ["target"]
    assert difference["position"]


def test_no_trials_is_refused():
    reply = send(Application(), kind="job.simulate", rules=[TARNEEB], trials=0)
    assert "`trials` is a number above 0" in reply["message"]


def test_figures_call_the_seats_by_name():
    found = findings(kind="job.simulate", rules=[TARNEEB], trials=2)
    labels = [it["label"] for it in found["figures"] if it["section"] == "seats"]
    assert labels == ["Nour and Karim", "Sami and Omar"]
    assert found["section_titles"]["seats"] == "Points a deal, by seat"

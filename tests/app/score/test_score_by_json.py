"""Keeps a score through the application layer alone, by JSON, with the disk out of reach."""

import json

import pytest

from tarneeb_dsl.app.api import Application


@pytest.fixture
def send(monkeypatch):
    app = Application()

    def send(kind, session="s", **fields):
        request = {"kind": f"score.{kind}", "session": session, **fields}
        with monkeypatch.context() as patch:
            # The first session reads what is installed: grammar, rules, words and plurals.
            for name in ("builtins.open", "io.open", "os.open") if session != "first" else ():
                patch.setattr(name, refuse)
            return json.loads(app.handle_json(json.dumps(request)))

    for session in ("first", "s"):
        send("start", session, rules={"names": ["tarneeb"]}, names=["Ali", "Mona", "Sami", "Rana"])
        send("answer", session, text="Rana")
    for value in (0, 7, 8):
        send("choose", "first", value=value)
    for text in ("Ali", "seven tricks"):
        saved = send("answer", "first", text=text)["saved"]
    send("close", "first")
    send("resume", "first", saved=saved)
    return send


def refuse(*arguments, **keywords):
    raise AssertionError(f"the disk is out of reach: {arguments}")


def enter(send, bidder, bid, tricks):
    send("choose", value=bidder)
    send("answer", text=str(bid))
    return send("choose", value=tricks)


def test_a_sheet_is_kept_corrected_undone_and_resumed(send):
    assert enter(send, 0, 7, 8)["sheet"]["scores"] == [8, 0, 8, 0]
    state = enter(send, 1, 7, 9)
    assert state["sheet"]["scores"] == [8, 9, 8, 9]
    assert all(state["sheet"]["sheet"][0]["reasons"][0]["words"])
    assert send("correct", deal=1)["sheet"] == state["sheet"]
    state = enter(send, 0, 7, 10)
    assert (state["sheet"]["scores"], state["deal"]) == ([10, 9, 10, 9], 3)
    resumed = send("resume", "again", saved=state["saved"])
    assert (resumed["sheet"], resumed["names"]) == (state["sheet"], state["names"])
    assert send("undo")["sheet"]["scores"] == [8, 9, 8, 9]
    assert send("undo")["sheet"]["scores"] == [8, 0, 8, 0]


def test_incidents_are_offered_as_data_and_reach_the_printout_and_the_standings(send):
    actions = {it["name"]: it for it in send("choose", value=1)["actions"]}
    [field] = actions["rules.revoke"]["fields"]
    assert [it["words"] for it in field["choices"]] == [
        "Ali and Sami",
        "Mona and Rana",
        "Ali",
        "Mona",
        "Sami",
        "Rana",
    ]
    send("act", action="rules.revoke", values={"offender": 1})
    assert send("choose", value=3)["can_keep"]
    assert send("keep")["sheet"]["scores"] == [3, -3, 3, -3]
    assert send("act", action="penalty", values={"offender": 0, "fine": 2})["refused"]
    saved = send("act", action="time")["saved"]
    assert "| 1 | Rana |" in exported(saved)
    request = {"kind": "standings.rank", "sheets": {"one": saved}, "language": "fa"}
    first, _ = json.loads(Application().handle_json(json.dumps(request)))["standings"]
    assert (first["names"], first["won"], first["difference"]) == (["Ali", "Sami"], 1, 6)


def exported(saved):
    app = Application()
    app.handle_json(json.dumps({"kind": "score.resume", "session": "s", "saved": saved}))
    request = {"kind": "score.export", "session": "s", "format": "md"}
    return json.loads(app.handle_json(json.dumps(request)))["content"]


def test_what_is_refused_changes_nothing(send):
    asked = send("choose", value=0)["question"]
    assert [it["value"] for it in asked["choices"]] == list(range(7, 14))
    for state in (send("choose", value=3), send("answer", text="x"), send("correct", deal=1)):
        assert state["refused"]
        assert state["notice"]
        assert state["question"] == asked
    assert send("undo")["change"]["kind"] == "answer_undone"

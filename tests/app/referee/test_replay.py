import json
import random
import unicodedata

import pytest

from tarneeb_dsl import load
from tests.marks import quick_for
from tests.support import command, play_randomly

SUITS = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
OURS = """ruleset ours extends tarneeb
rule nothing_high on bid
  must number <= 9
  en "Nobody bids more than nine."
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(*moves, names=("tarneeb",), **deal):
    deals = [{"hands": SUITS, "moves": list(moves), **deal}]
    return {"format": 1, "rules": {"names": list(names)}, "dealer": 3, "deals": deals}


def kaboot(**deal):
    """Seat 0 bids 7 and takes every trick, which scores 16."""
    cards = (f"play {hand[at]}" for at in range(13) for hand in SUITS)
    return record("bid 7", "pass", "pass", "pass", "trump S", *cards, **deal)


def replay(content, *flags, name="r.json"):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    with open(name, "wb") as file:
        file.write(text if isinstance(text, bytes) else text.encode())
    return command("replay", name, *flags)


def verdict(content, *flags, **named):
    return json.loads(replay(content, "--json", *flags, **named).stdout)


def test_it_tells_the_match_and_gives_the_score():
    result = replay(kaboot())
    assert result.exit_code == 0 and "+16 (kaboot)" in result.stdout
    assert "Deal 2" not in result.stdout
    found = verdict(kaboot())
    assert (found["legal"], found["scores"], found["deals"]) == (True, [16, 0, 16, 0], 1)


@pytest.mark.parametrize("name", quick_for("lebanese", "hokm_2p", "hearts"))
def test_every_game_replays_to_its_own_score(name):
    game = play_randomly(load(name).new_game(seed=1), 90)
    found = verdict(game.record())
    assert (found["legal"], found["scores"], found["turn"]) == (True, game.scores, game.turn)


def test_it_names_the_first_illegal_move_with_its_rule():
    wrong = record("bid 8", "pass", "bid 8", "bid 1")
    result = replay(wrong)
    assert result.exit_code == 1
    assert "r.json: deal 1, move 3, by seat 2: `bid 8` breaks the rule `bids_rise`" in result.stderr
    fault = verdict(wrong)["fault"]
    assert (fault["deal"], fault["position"], fault["seat"]) == (1, 3, 2)
    assert fault["rules"] == ["bids_rise"] and fault["legal_moves"][:2] == ["pass", "bid 9"]
    assert "الجولة 1، الحركة 3" in replay(wrong, "--lang", "ar").stderr


def test_other_rules_judge_the_same_record():
    equalled = record("bid 8", "pass", "pass", "bid 8", names=["lebanese"])
    assert replay(equalled).exit_code == 0
    assert verdict(equalled, "--rules", "tarneeb")["fault"]["rules"] == ["bids_rise"]
    assert verdict(kaboot(), "--set", "target=16")["winners"] == [0, 2]


def test_options_that_the_players_set_go_with_the_record_and_defaults_do_not(tmp_path):
    (tmp_path / "short.rules").write_text(
        "ruleset short extends tarneeb\nreplace option target = 9 in 1..\n"
    )
    for target, winners in ((31, [0, 2]), (41, []), (16, [0, 2])):
        played = kaboot()
        played["rules"]["options"] = {"target": target}
        assert verdict(played, "--rules", "short.rules")["winners"] == winners


def test_totals_that_a_record_claims_are_judged():
    assert replay(kaboot(totals=[16, 0, 16, 0])).exit_code == 0
    assert (
        "gives the totals [13, 0], and the rules give [16, 0]"
        in replay(kaboot(totals=[13, 0])).stderr
    )
    assert "stop before the end" in replay(record("pass", totals=[0, 0])).stderr


def test_a_change_to_a_users_rules_is_noticed_but_not_a_change_of_layout(tmp_path):
    rules = tmp_path / "ours.rules"
    rules.write_text(OURS)
    game = load("ours.rules").new_game(dealer=3)
    game.apply("bid 9")
    rules.write_text("# ours\n" + OURS.replace("  ", "\t").replace("\n", "  # why\r\n\n"))
    assert (replay(game.record()).stderr, verdict(game.record())["rules_changed"]) == ("", [])
    rules.write_text(OURS.replace("<= 9", "<= 10"))
    result = replay(game.record())
    assert result.exit_code == 0 and "ours.rules have changed since" in result.stderr
    rules.write_text(OURS.replace("<= 9", "<= 8"))
    found = verdict(game.record())
    assert (found["rules_changed"], found["fault"]["rules"]) == (["ours.rules"], ["nothing_high"])


def test_a_change_to_a_file_that_they_extend_is_noticed(tmp_path):
    (tmp_path / "ours.rules").write_text(OURS)
    (tmp_path / "mine.rules").write_text("ruleset mine extends ours\n")
    played = load("mine.rules").new_game().record()
    (tmp_path / "ours.rules").write_text(OURS.replace("<= 9", "<= 10"))
    assert verdict(played)["rules_changed"] == ["ours.rules"]


def test_rules_are_found_beside_a_record_that_has_moved_with_them(tmp_path):
    (tmp_path / "ours.rules").write_text(OURS)
    played = load(tmp_path / "ours.rules").new_game().record()
    (folder := tmp_path / "سهرة الخميس").mkdir()
    (tmp_path / "ours.rules").rename(folder / "ours.rules")
    assert replay(played, name=folder / "r.json").exit_code == 0
    lost = replay(played)
    assert lost.exit_code == 2 and "there is no file" in lost.stderr


def test_each_line_of_a_log_is_judged_by_itself():
    lines = [
        kaboot(),
        record("bid 8", "bid 7"),
        "",
        '{"format": 1, "dea',
        record(names=["hokum"]),
        kaboot(),
    ]
    text = "\n".join(it if isinstance(it, str) else json.dumps(it) for it in lines)
    result = replay(text, name="log.jsonl")
    places = [line.split(": ")[0] for line in result.stdout.splitlines() if line.startswith("log")]
    assert result.exit_code == 1 and places == ["log.jsonl:2", "log.jsonl:4:15", "log.jsonl:5"]
    found = verdict(text, name="log.txt")
    assert (found["records"], found["faulty"]) == (5, 3)
    assert [it["line"] for it in found["results"] if it["legal"]] == [1, 6]
    assert verdict([kaboot(), kaboot()])["records"] == 2
    piped = command("replay", "-", input=text)
    assert "Records: 5. Legal: 2. At fault: 3." in piped.stdout


def curly(text):
    pieces = text.split('"')
    return "".join(f"“{it}”" if at % 2 else it for at, it in enumerate(pieces))


SAVED_AS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf and tabs": lambda text: text.replace("\n", "\r\n").replace("  ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": curly,
    "direction marks": lambda text: "\u200f" + text.replace('"', '\u200e"\u200f'),
    "arabic digits": lambda text: text.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")),
    "persian digits": lambda text: text.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")),
    "arabic commas": lambda text: text.replace(",", "،"),
    "yeh and kaf": lambda text: text.replace("ي", "ی").replace("ك", "ک"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_record_means_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "كيفنا.rules").write_text(
        "ruleset كيفنا extends tarneeb\noption أكبر = 1 in 1..9\nmove أكيد is a call\n"
    )
    game = load("كيفنا.rules", options={"أكبر": 3, "target": 16}).new_game(7, 3, [{"hands": SUITS}])
    played = game.record()
    played["dealer"] = 2
    played["deals"][0]["moves"] = [
        "أكيد",
        "bid 7",
        "pass",
        "pass",
        "pass",
        *kaboot()["deals"][0]["moves"][4:],
    ]
    found = verdict(SAVED_AS[form](json.dumps(played, indent=2, ensure_ascii=False)))
    assert (found["error"], found["winners"], found["rules_changed"]) == (None, [0, 2], [])


def edited(**fields):
    return json.dumps(kaboot() | fields)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "r.json: the file is empty"),
        ("deal,bid\n1,7\n", "r.json:1:1: this is not a record"),
        ('{"format": 1,\n "deals": [{"hands": [["AS", "K', "r.json:2:30: the record is cut short"),
        ('{"format": 1\n "dealer": 0}', "r.json:2:2: this is not valid JSON: a comma"),
        ('{"format": 1, "format": 1}', '"format" is given twice'),
        ("[" * 100_000, "nest far deeper"),
        ('{"format": ' + "1" * 5000 + "}", "thousands of digits"),
        ("[1, 2]", "a record is an object"),
        ("{}", 'the record has no "format"'),
        ('{"format": 3}', "has format 3, and this version reads 1 and 2"),
        (edited(dealer=4), "the dealer is a seat from 0 to 3"),
        (edited(rules="tarneeb"), '"rules" is an object'),
        (edited(rules={"names": ["tarneeb"], "options": {"goal": 1}}), "`goal`"),
        (edited(rules={"names": ["tarneeb"], "options": {"target": []}}), '"options" is an object'),
        (edited().replace('"AS"', '"KS"', 1), "deal 1: KS is dealt twice"),
        (edited().replace('"play AC"', '"play AC", "pass"'), "move 58: `pass` comes after the end"),
        (edited().replace('"trump S"', "7"), "move 5, by seat 0: `7` is not a move"),
    ],
    ids=lambda it: it[:20],
)
def test_a_damaged_record_gets_its_cause_and_place(text, said):
    result = replay(text)
    assert result.exit_code == 1 and said in result.stderr
    assert said in verdict(text)["error"]


def test_what_the_caller_can_mend_is_a_wrong_call():
    assert command("replay", "absent.json").exit_code == 2
    assert replay(kaboot(), "--rules", "absent").exit_code == 2
    legacy = replay('{"note": "سهرة"}'.encode("cp1256"))
    assert legacy.exit_code == 2 and "code page" in legacy.stderr
    unnamed = edited(rules=None)
    assert "--rules" in replay(unnamed).stderr
    assert replay(unnamed, "--rules", "tarneeb").exit_code == 0


def mutated(value, chooser):
    if isinstance(value, dict | list) and value and chooser.random() < 0.8:
        key = chooser.choice([*value] if isinstance(value, dict) else range(len(value)))
        value[key] = mutated(value[key], chooser)
        return value
    return chooser.choice(
        [None, True, -1, 1e99, 10**30, "", "\ud800", "a\0", [], [[]], {}, {"x": []}, ["x"]]
    )


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 9))]
)
def test_no_mutation_of_a_record_escapes_as_an_exception(tmp_path, seed):
    (tmp_path / "ours.rules").write_text(OURS)
    chooser = random.Random(seed)
    played = play_randomly(load("ours.rules").new_game(seed=seed), 70).record()
    played["deals"][0]["totals"] = [0, 0]
    text, lines = json.dumps(played), []
    for _ in range(100):
        start = chooser.randrange(len(text))
        lines.append(
            text[:start] + chooser.choice('"[{,\\0“') + text[start + chooser.randrange(9) :]
        )
        lines.append(json.dumps(mutated(json.loads(text), chooser)))
    found = verdict("\n".join(lines), name="log.jsonl")
    assert found["records"] == 200
    assert all(it["legal"] or it["error"].startswith("log.jsonl:") for it in found["results"])


def test_it_can_go_on_past_a_forbidden_move_and_a_deal_that_cannot_be_followed():
    whole = kaboot()
    forbidden = {"hands": SUITS, "moves": ["bid 7", "bid 7", "pass", "play AS"]}
    whole["deals"].insert(0, {**forbidden, "totals": [1, 2, 1, 2]})
    assert verdict(whole)["scores"] == [0, 0, 0, 0]
    found = verdict(whole, "--keep-going")
    assert (found["legal"], found["fault"]["rules"]) == (False, ["bids_rise"])
    assert [(it["deal"], it["position"]) for it in found["later_faults"]] == [(1, 4)]
    assert found["scores"] == [17, 2, 17, 2]

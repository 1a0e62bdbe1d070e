from tests.app.test_api import client

HEADER = 'ruleset club extends tarneeb\n  en title "Club 🂡"\n\n'


def send(kind, text, **fields):
    return client()(kind, file={"name": "club.rules", "text": text}, **fields)


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def test_good_rules_have_a_title_and_a_base_game():
    checked = send("edit.check", HEADER)
    assert (checked["marks"], checked["is_playable"]) == ([], True)
    assert (checked["title"], checked["base_game"]) == ("Club 🂡", "tarneeb")


def test_a_mistake_is_marked_in_the_units_that_javascript_counts():
    before = HEADER + "replace option "
    checked = send("edit.check", before + "targte = 41\n")
    [mark] = checked["marks"]
    assert (mark["start"], mark["end"]) == (utf16_length(before), utf16_length(before) + 6)
    assert "target" in mark["problem"]["hint"] and not checked["is_playable"]


def test_names_are_completed_and_explained():
    text = HEADER + "replace option "
    assert "target" in send("edit.complete", text, offset=utf16_length(text))["words"]
    about = send("edit.explain", text + "target = 41\n", offset=utf16_length(text) + 2)
    assert "option target" in about["source"] and about["origin"].startswith("option, in ")
    assert send("edit.explain", text, offset=10**6)["origin"] == ""


def test_formatting_lays_out_a_text_and_refuses_one_that_does_not_parse():
    tidy = send("edit.format", HEADER + "replace   option target=41")["text"]
    assert tidy == HEADER + "replace option target = 41\n"
    assert send("edit.format", HEADER + "replace option = =")["cause"] == "rules"


def test_a_file_may_extend_another_and_must_be_named_as_rules():
    file = {"name": "b.rules", "text": "ruleset b extends club\n", "others": {"club.rules": HEADER}}
    assert client()("edit.check", file=file)["is_playable"]
    assert client()("edit.check", file={"name": "tarneeb", "text": ""})["cause"] == "usage"


def test_an_example_that_fails_is_a_mistake_that_leaves_the_rules_playable():
    start = HEADER + 'example "One short"\n  after bid 9, pass, pass, pass, trump S\n'
    start += "  given tricks[0] = 8, tricks[1] = 5, end deal\n  "
    assert send("edit.check", start + "expect points -9, 5\n")["marks"] == []
    checked = send("edit.check", start + "expect points -3, 5\n")
    [mark] = checked["marks"]
    assert mark["problem"]["message"] == 'example "One short" fails: the rules give points -9, 5'
    assert mark["problem"]["severity"] == "error" and checked["is_playable"]
    assert mark["start"] >= utf16_length(start)


def test_a_number_in_words_is_told_to_be_in_digits():
    [mark] = send("edit.check", HEADER + "define fine: int = -two\n")["marks"]
    assert mark["problem"]["hint"] == "Write numbers in digits: `2`."

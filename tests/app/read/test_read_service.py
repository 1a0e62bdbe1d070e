from tests.app.test_api import client

CHOICE = {"names": ["tarneeb", "must_trump"], "options": {"target": 41}}


def test_the_card_is_of_exactly_the_chosen_rules_and_marks_what_is_new():
    book = client()("read.open", rules=CHOICE, layout="card")
    blocks = [block for section in book["sections"] for block in section["blocks"]]
    clauses = [it for block in blocks if block["kind"] == "clauses" for it in block["clauses"]]
    new = " ".join(it["text"] for it in clauses if it["is_variant"])
    assert "must play a trump" in new and "41" in new


def test_the_exported_page_is_in_the_language_asked_for():
    page = client()("read.export", rules=CHOICE, layout="sheet", language="ar")
    assert page["file_name"] == "tarneeb-sheet.ar.html"
    assert '<html lang="ar" dir="rtl">' in page["html"]

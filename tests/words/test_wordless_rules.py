"""Model-written house rules of one shape each, with what their books must and must never say."""

import re
from pathlib import Path

import pytest

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset
from tests.handbook.reading import outline_of, rules_text

FILES = sorted((Path(__file__).parent / "wordless").glob("*.rules"))

pytestmark = [pytest.mark.long, pytest.mark.parametrize("path", FILES, ids=lambda it: it.stem)]


def test_the_english_book_says_what_the_rule_does(path):
    book = write(load_ruleset(str(path)))
    text = "\n".join([*book.differences.blocks[0].items, rules_text(book)])
    expectations = re.findall(r"^# (says|never): (.*)$", path.read_text("utf-8"), re.MULTILINE)
    assert expectations
    for kind, words in expectations:
        assert (words in text) == (kind == "says"), f"{kind}: {words}"


@pytest.mark.parametrize("language", ["ar", "fa"])
def test_the_other_languages_need_no_source_and_no_english(path, language):
    accounts = outline_of(load_ruleset(str(path)), language).accounts.values()
    assert [it.text for it in accounts if it.how == "source"] == []
    assert [it.text for it in accounts if re.search("[a-z‹›§⁂⁑\ue000-\uf8ff]", it.text)] == []

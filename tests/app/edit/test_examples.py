"""The examples from which a draft can start in the web app."""

import re

import pytest

from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.pipeline import format_source
from tarneeb_dsl.resources import shipped
from tarneeb_dsl.store import MemoryStore

EXAMPLES = sorted((shipped("web") / "src" / "write" / "examples").glob("*.rules"))

pytestmark = [pytest.mark.long, pytest.mark.parametrize("path", EXAMPLES, ids=lambda it: it.stem)]


def load(text):
    return RulesChoice(("draft.rules",), texts={"draft.rules": text}).load(MemoryStore())


@pytest.mark.parametrize("others", ["ar|fa", "en|fa", "en|ar"])
def test_an_example_is_clean_with_the_words_of_any_one_language(path, others):
    text = re.sub(rf"(?m)^ +({others}) .*\n", "", path.read_text(encoding="utf-8"))
    assert not load(text).warnings
    assert format_source(Source(path.name, text)) == text


def test_only_the_example_with_a_hole_has_a_fault(path):
    faults = verify(load(path.read_text(encoding="utf-8")), effort=0.2).faults
    assert {it.claim for it in faults} == ({"legal"} if "trump_first" in path.stem else set())

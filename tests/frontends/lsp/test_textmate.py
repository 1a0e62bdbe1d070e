"""Keeps the editors' grammar, and the reference, in step with the real one."""

import json
import re

from tarneeb_dsl.compiler.check.names import BUILT_IN_FUNCTIONS
from tarneeb_dsl.compiler.check.predefined import RESERVED
from tarneeb_dsl.pipeline import parser
from tests.support import ROOT

PATTERNS = json.loads((ROOT / "editors/vscode/rules.tmLanguage.json").read_text())["patterns"]
FIXED = set(parser().tokenizer.fixed)
KEYWORDS = set(filter(str.isalpha, FIXED))


def words_in(*scopes):
    matches = (it["match"] for it in PATTERNS if it.get("name", "").startswith(scopes))
    return {
        word
        for match in matches
        for found in re.findall(r"\(([a-z_|]+)\)", match)
        for word in found.split("|")
    }


def test_the_keywords_are_those_of_the_grammar():
    assert words_in("keyword", "storage") | {"none"} == KEYWORDS


def test_the_functions_are_those_built_in():
    assert words_in("support.function") == BUILT_IN_FUNCTIONS


def test_the_operators_are_those_of_the_grammar():
    (pattern,) = (it["match"] for it in PATTERNS if it.get("name") == "keyword.operator.rules")
    assert all(re.fullmatch(pattern, sign) for sign in FIXED - KEYWORDS - set("()[]{},:."))


def test_the_reference_mentions_every_keyword_and_built_in_name():
    code = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs/reference/language.md").read_text()))
    missing = (KEYWORDS | BUILT_IN_FUNCTIONS | RESERVED) - set(re.findall(r"\w+", code))
    assert missing == {"deal is void"}

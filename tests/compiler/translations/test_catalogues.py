"""Gettext catalogues: the shipped ones, and those that users extract."""

import io

import pytest
from babel.messages.pofile import read_po as read_with_babel
from babel.messages.pofile import write_po as write_with_babel

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.translations.catalogues import catalogue_of
from tarneeb_dsl.compiler.translations.extraction import updated
from tarneeb_dsl.compiler.translations.po_files import read_po
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.catalogues import merged_alone
from tarneeb_dsl.games.rule_digests import digests
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.store import shipped_source
from tarneeb_dsl.words.translator import Translator
from tests.support import command

RULES = """ruleset ours extends tarneeb
option most = 9
rule low on bid
  must number <= most
  en "Bid {most: trick} at most."
"""


@pytest.fixture
def files(tmp_path):
    rules, catalogue = tmp_path / "ours.rules", tmp_path / "translations" / "ar" / "ours.po"
    rules.write_text(RULES)
    assert (
        "0 translated, 0 stale, 1 untranslated"
        in command("translate", rules, "--lang", "ar").output
    )
    return rules, catalogue


def translate(catalogue, text):
    before, _, after = catalogue.read_text(encoding="utf-8").rpartition('msgstr ""')
    catalogue.write_text(f'{before}msgstr "{text}"{after}', encoding="utf-8")


def arabic(rules, name="low"):
    model = load_ruleset(rules).model
    return Translator(model, "ar").words(model.part(name, "rule"))


def test_a_translation_is_used_and_leaves_the_digest_alone(files):
    rules, catalogue = files
    before = digests(load_ruleset(rules))
    assert "#.   must number <= most" in catalogue.read_text(encoding="utf-8")
    translate(catalogue, "لا تطلب أكثر من {most: trick}.")
    assert arabic(rules) == "لا تطلب أكثر من 9 أكلات."
    assert digests(load_ruleset(rules)) == before


def test_words_in_the_rules_file_win(files):
    rules, catalogue = files
    translate(catalogue, "من الملف الآخر.")
    rules.write_text(RULES + '  ar "من ملف القواعد."\n', encoding="utf-8")
    assert arabic(rules) == "من ملف القواعد."


def test_changed_english_makes_a_translation_stale_and_loses_nothing(files):
    rules, catalogue = files
    translate(catalogue, "قديم.")
    rules.write_text(RULES.replace("Bid {", "Never bid over {"))
    assert arabic(rules) == "" and "is stale" in command("check", rules).stderr
    assert "0 translated, 1 stale" in command("translate", rules, "--lang", "ar").output
    entry = read_po(Source("", catalogue.read_text(encoding="utf-8")))[-1]
    assert (entry.translation, entry.is_fuzzy) == ("قديم.", True)
    assert entry.earlier_english == "Bid {most: trick} at most."


@pytest.mark.parametrize("text", ["{least}", "{most: goat}", "{most"])
def test_a_faulty_placeholder_is_reported_at_its_line(files, text):
    rules, catalogue = files
    translate(catalogue, text)
    lines = len(catalogue.read_text(encoding="utf-8").splitlines())
    assert arabic(rules) == "" and f"ours.po:{lines}:1: warning" in command("check", rules).stderr


def test_a_damaged_catalogue_is_an_error_with_its_place(files):
    rules, catalogue = files
    catalogue.write_text('msgid "a"\nmsgstr oops\n')
    done = command("handbook", rules, "--lang", "ar")
    assert done.exit_code == 2 and "ours.po:2:1" in done.stderr


def test_rewording_only_the_english_keeps_the_shipped_translation(tmp_path):
    rules = tmp_path / "ours.rules"
    rules.write_text('ruleset ours extends tarneeb\nwords for rule bids_rise\n  en "Go up."\n')
    assert arabic(rules, "bids_rise") == arabic("tarneeb", "bids_rise") != ""


def test_a_catalogue_survives_another_tool_that_wraps_its_lines():
    ours, written = catalogue_of(shipped_source("baloot"), "ar"), io.BytesIO()
    write_with_babel(written, read_with_babel(io.StringIO(ours.text), abort_invalid=True), width=40)

    def entries(source):
        return [(it.context, it.english, it.translation) for it in read_po(source) if it.english]

    assert entries(Source("", written.getvalue().decode())) == entries(ours)


@pytest.mark.long
@pytest.mark.parametrize("name", resources.shipped_files())
def test_every_shipped_line_has_a_current_translation_that_can_be_used(name):
    """`python -m tools.translations` lists what is lacking."""
    source, model = shipped_source(name), load_ruleset(name).model
    for language in ("ar", "fa"):
        catalogue = catalogue_of(source, language)
        messages = updated(merged_alone(source), language, read_po(catalogue) if catalogue else ())
        assert [it.context for it in messages if it.is_fuzzy or not it.translation] == []
        for part in (*model.files, *model.parts):
            english = (it for it in part.words if it.language == "en" and part.translations)
            assert [
                x for it in english for x in part.translations.problems(part, it, language)
            ] == []

import pytest

from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.store import MemoryStore

SHORT = "ruleset short extends hokm_2p\r\nreplace option target = 3\r\n"


@pytest.mark.parametrize("store", [MemoryStore, DiskStore])
def test_own_texts_extend_one_another_and_the_shipped_rules(store):
    texts = {"short.rules": SHORT.replace("\r", ""), "ours.rules": "ruleset ours extends short\n"}
    ruleset = RulesChoice(("ours.rules",), texts=texts).load(store())
    assert (ruleset.table.seats, ruleset.model.options["target"].value) == (2, 3)


def test_a_text_is_read_as_a_file_would_be():
    source = MemoryStore({"short.rules": "\ufeff" + SHORT}).source_named("short")
    assert source.text == SHORT.replace("\r", "")


def test_no_name_leads_the_memory_store_to_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "short.rules").write_text(SHORT)
    for name in ("short", "short.rules", str(path)):
        with pytest.raises(UsageError, match="there is no file or shipped ruleset"):
            MemoryStore().source_named(name)
    for parent in ("short", '"short.rules"', f'"{path.as_posix()}"'):
        choice = RulesChoice(("ours",), texts={"ours.rules": f"ruleset ours extends {parent}\n"})
        with pytest.raises(RulesError, match="there is no ruleset or module"):
            choice.load(MemoryStore())
    assert MemoryStore().recorded_source(str(path), "match.json") is None


@pytest.mark.parametrize("name", ["ours", "../ours.rules", "a\\ours.rules"])
def test_a_text_has_a_plain_file_name(name):
    with pytest.raises(UsageError, match="is not the name of a rules file"):
        MemoryStore({name: ""})

from pathlib import Path

import pytest

from tests.support import command

RULES = "ruleset x extends tarneeb\n"
SHEET = '{"score_sheet": 1,\n "deals": []}\n'
RECORD = '{"format": 1, "deals": []}\n'
OTHERS = {
    "a rules file": RULES,
    "a score sheet": SHEET,
    "a match that `play` saved": '{"format": 2, "deals": [], "play": {}}',
    "a file of many records": RECORD * 2,
}
WRITERS = {
    "run": ("run", "hokm", "--record"),
    "verify": ("verify", "hokm", "--record"),
    "cases": ("cases", "hokm", "-o"),
    "handbook": ("handbook", "hokm", "-o"),
    "compare": ("compare", "tarneeb", "lebanese", "-o"),
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_left_alone(path, text, arguments, reason):
    Path(path).write_text(text)
    result = command(*arguments)
    assert result.exit_code == 2 and reason in result.stderr
    assert Path(path).read_text() == text


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("kind", OTHERS)
def test_no_output_replaces_a_file_of_another_kind(writer, kind):
    assert_left_alone("x.html", OTHERS[kind], (*WRITERS[writer], "x.html"), f"x.html is {kind}")


def test_a_record_replaces_neither_its_rules_nor_a_letter():
    assert_left_alone("x.rules", RULES, ("run", "x.rules", "--record", "x.rules"), "left as it is")
    assert_left_alone("a.txt", "Dear Sami", (*WRITERS["run"], "a.txt"), "another kind")


def test_a_handbook_does_not_replace_its_template():
    arguments = ("handbook", "hokm", "--template", "t.md", "-o", "./t.md")
    assert_left_alone("t.md", "{{ book.title }}", arguments, "is an input")


def test_a_record_replaces_a_record():
    Path("m.json").write_text(RECORD)
    assert command(*WRITERS["run"], "m.json", "--max-deals", 1).exit_code == 0
    assert '"hands"' in Path("m.json").read_text()


def test_fmt_refuses_a_read_only_file():
    path, untidy = Path("x.rules"), "ruleset   x extends tarneeb\n"
    path.write_text(untidy)
    path.chmod(0o444)
    result = command("fmt", path)
    assert result.exit_code == 2 and "read-only" in result.stderr
    assert path.read_text() == untidy

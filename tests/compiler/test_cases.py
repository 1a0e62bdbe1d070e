"""Runs the language's case files, so that a new case needs no Python.

A file is cut into cases at `# === title`, and a case into files at `# --- name`. The last file is
loaded. `# error: text` or `# warning: text` ends the line on which that must be reported, while
checking or while running the examples. Nothing else may be reported.
"""

import re
from pathlib import Path

import pytest

from tarneeb_dsl import RulesError
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.loading import load_ruleset

FOLDER = Path(__file__).parent / "cases"
CASES = {
    f"{path.stem}: {title}": text
    for path in sorted(FOLDER.glob("*.cases"))
    for title, text in re.findall(r"^# === (.*)\n((?:(?!# === ).*\n)*)", path.read_text(), re.M)
}


def write_files(text, folder):
    """The case's files, the one to load being last. Each may extend `small`."""
    (folder / "small.rules").write_text((FOLDER / "small.rules").read_text())
    pieces = re.split(r"^# --- (.*)\n", text, flags=re.M)
    files = dict(zip(pieces[1::2], pieces[2::2], strict=True)) or {"ours": text}
    for name, content in files.items():
        if not re.match(r"ruleset|module|# bare", content):
            content = f"ruleset {name} extends small\n{content}"
        (folder / f"{name}.rules").write_text(content)
    return [folder / f"{name}.rules" for name in files]


def reported(path):
    try:
        ruleset = load_ruleset(path)
    except RulesError as error:
        return list(error.diagnostics)
    return [*ruleset.warnings, *(it for trial in run_examples(ruleset) for it in trial.failures)]


@pytest.mark.parametrize("title", CASES)
def test_case(title, tmp_path):
    paths = write_files(CASES[title], tmp_path)
    expected = {
        (path.name, number, found[1]): found[2]
        for path in paths
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if (found := re.search(r"# (error|warning): (.*)", line))
    }
    diagnostics = reported(paths[-1])
    said = "\n\n".join(map(str, diagnostics))
    places = [(Path(it.span.source.path).name, it.span.line, it.severity) for it in diagnostics]
    assert sorted(set(places)) == sorted(expected), said
    for place, diagnostic in zip(places, diagnostics, strict=True):
        notes = " ".join([diagnostic.message, *(it.message for it in diagnostic.labels)])
        assert expected[place] in f"{notes} {diagnostic.hint}", said
    assert expected or "expect" in CASES[title]

"""Runs every example in the README and the docs, page by page, in a folder of its own.

rules: saved and checked if it starts with a header, and otherwise lines of a shipped file.
console: each `$` line is run, and must print what follows it, where `...` is anything.
pycon, python: run.  After `<!-- file: NAME -->`, any block is only saved.
"""

import doctest
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.loading import load_ruleset
from tests.support import ROOT, command

README, INDEX = ROOT / "README.md", ROOT / "docs/README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
# The examples of these pages take two seconds or more, so they run in the long suite.
SLOW = (
    "README.md",
    "docs/guides/tutorial.md",
    "docs/guides/diff.md",
    "docs/guides/verify.md",
    "docs/guides/agents.md",
    "docs/guides/handbooks.md",
    "docs/guides/house-rules.md",
    "docs/guides/testing.md",
)
BLOCK = re.compile(r"^(?:<!-- file: ([^\n]+) -->\n+)?```(\w*)\n(.*?)^```$", re.M | re.S)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def in_its_suite(page):
    return pytest.param(page, marks=[pytest.mark.long] if name_of(page) in SLOW else [])


def links_of(page):
    """The file and the anchor of each link that stays in the repository."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text()))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_of(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_rules(text, folder):
    if header := re.match(r"(?:#.*\n)*(?:ruleset|module) ([\w-]+)", text):
        path = folder / f"{header[1]}.rules"
        path.write_text(text)
        trials = run_examples(load_ruleset(path))
        assert [str(failure) for trial in trials for failure in trial.failures] == []
    else:
        shipped = {
            line.strip() for path in ROOT.rglob("*.rules") for line in path.read_text().splitlines()
        }
        assert [line for line in text.splitlines() if line.strip() not in shipped] == []


def run_script(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    return SimpleNamespace(output=done.stdout + done.stderr, exit_code=done.returncode)


def check_console(text):
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        program, *arguments = shlex.split(line, comments=True)
        result = {"tarneeb-dsl": command, "python": run_script}[program](*arguments)
        if expected.strip():
            matches = doctest.OutputChecker().check_output(
                expected.strip(), result.output.strip(), LOOSELY
            )
            assert matches, f"$ {line}\n{result.output}"
        else:
            assert result.exit_code == 0, f"$ {line}\n{result.output}"


@pytest.mark.parametrize("page", [in_its_suite(page) for page in PAGES], ids=name_of)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    (tmp_path / "rulesets").symlink_to(ROOT / "rulesets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    namespace = {"__name__": "__docs__"}
    for name, language, text in BLOCK.findall(page.read_text()):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        elif language == "rules":
            check_rules(text, tmp_path)
        elif language == "console":
            check_console(text)
        elif language == "python":
            exec(text, namespace)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, namespace, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed
            )
            namespace = test.globs


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_leads_to_the_index_and_the_index_to_every_page():
    assert INDEX in dict(links_of(README))
    assert set(PAGES) - set(dict(links_of(INDEX))) == {README, INDEX}

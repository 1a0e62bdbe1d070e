"""Mistakes that a model made while writing house rules from the tutorial alone.

`NAME.rules` is a first attempt, `NAME.2.rules` a later one, and `NAME.fixed.rules` where the
messages led. Read a changed snapshot as you would read prose.
"""

import re
from pathlib import Path

import pytest

from tests.support import ROOT, command

FOLDER = Path(__file__).parent / "mistakes"
FIXED = sorted(path.name for path in FOLDER.glob("*.fixed.rules"))
ATTEMPTS = sorted({path.name for path in FOLDER.glob("*.rules")} - set(FIXED))


@pytest.mark.parametrize("name", ATTEMPTS)
def test_the_message(name, snapshot, monkeypatch):
    monkeypatch.chdir(FOLDER)
    said = command("check", name).stderr
    shipped = rf"{re.escape(str(ROOT))}/(\S+?):\d+:\d+(.*\n) *\d+"
    assert said
    assert re.sub(shipped, r"\1\2    ", said) == snapshot


@pytest.mark.long
def test_each_was_mended(monkeypatch):
    monkeypatch.chdir(FOLDER)
    assert command("check", *FIXED).exit_code == 0
    assert len(FIXED) >= 20

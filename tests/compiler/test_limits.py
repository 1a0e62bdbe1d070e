import os
import re
import resource
import subprocess
import sys

import pytest

from tarneeb_dsl import limits
from tests.compiler.oversized import HEAD, OVERSIZED, lines
from tests.support import ROOT, command, play_randomly, rules_from


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.long
@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit_the_refusal_is_clear_within_a_gibibyte(name, tmp_path):
    text, message = OVERSIZED[name]
    (tmp_path / "ours.rules").write_text(HEAD + text)
    result = subprocess.run(
        [sys.executable, "-m", "tarneeb_dsl", "check", tmp_path / "ours.rules"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=capped,
        env=os.environ,
    )
    assert "Traceback" not in result.stderr
    assert message in result.stderr
    assert result.returncode in (1, 2)


@pytest.mark.parametrize(("depth", "status"), [(40, 0), (400, 1)])
def test_the_depth_of_extends(depth, status, tmp_path):
    for number in range(depth):
        parent = f"f{number - 1}" if number else "tarneeb"
        (tmp_path / f"f{number}.rules").write_text(f"ruleset f{number} extends {parent}")
    result = command("check", tmp_path / f"f{depth - 1}.rules")
    assert result.exit_code == status
    assert ("50 files deep" in result.stderr) == bool(status)


def test_rules_just_inside_every_depth_at_once_still_play():
    deep = "abs(" * 4 + "d{m}" + ")" * 4
    defines = lines(f"define d{{n}} = {deep}\n", 38) + "define d38 = standing\n"
    ifs = "".join("  " * n + "if standing >= 0\n" for n in range(1, 5)) + "  " * 5
    phases = lines(f"phase p{{n}}\n{ifs}p{{m}}\n", 37) + "phase p37: standing = d0\n"
    rules = rules_from(
        f"{HEAD}{defines}{phases}phase p after bidding: p0\nrule r on bid must d0 >= 0"
    )
    assert play_randomly(rules.new_game(seed=1), 70).deal_number > 1


def test_the_reference_states_every_limit():
    table = (ROOT / "docs/reference/language.md").read_text().split("## Limits")[1].split("##")[0]
    stated = sorted(
        int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+)(?: bytes)? \|", table)
    )
    others = ("INTEGER",)
    assert stated == sorted(v for k, v in vars(limits).items() if k.isupper() and k not in others)

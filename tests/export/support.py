"""What the tests of both libraries share: awkward rules, and ways to write and run files."""

import subprocess

from tests.support import command

AWKWARD = r"""
ruleset int extends tarneeb
  en title "*/ #error \\ %s ??/ {{{{ 1 }}}}"
add طرنيب to strain
add NULL to strain
add null to strain
state while: int
state errno[strain]: bool seen by nobody
state نقاط[seat]: int seen by owner
state امتیاز[team]: int? seen by team
state s: cards
state a-b[card]: suit?
state a_b: set of strain
place static[suit]: cards seen by nobody
move بطاقة(choice in strain) is a call
  while += 1, نقاط[player] = -while, امتیاز[player] = 3, a_b = a_b + choice, a-b[AS] = H
rule return on بطاقة
  must while < 2
effect goto after trick
  s = won[0], put won[1] of H on static[H]
  while = lookup tricks_played in {  # */ "); abort(); /* ??/ \
    0..12: 0}
"""


def run(*call, cwd):
    done = subprocess.run(call, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:3000]
    return done.stdout


def written(folder, rules):
    """The C library's name."""
    compile_into(folder, rules)
    return next(folder.glob("*.h")).stem


def compile_into(folder, rules, *flags):
    result = command("compile", rules, "-o", folder, *flags)
    assert result.exit_code == 0, result.output


def saved(folder, text, name="ours.rules"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name

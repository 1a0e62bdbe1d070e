"""A game so small that its true figures are known, and ways to run a study of it."""

import json

from tests.support import command

HIGH_CARD = """\
ruleset high_card
table 2 seats, each alone
deck 2..A
hands of 1
option prize = 1 in 1..9
move dare
move fold
  void deal
each deal
  deal 1 each
  ask dealer to dare or fold
define face(s: seat): int = sum(c.rank for c in hand[s])
score stake to team(dealer)
  case won when face(dealer) > face(next(dealer)): prize
  case lost when face(dealer) <= face(next(dealer)): 0
define next_dealer: seat = next(dealer)
define winners: seats = {t in teams where score[t] >= 3}
measure pairs: face(0) == face(1)
  by dealer
"""


def simulate(*arguments, jobs=1, name="simulate"):
    result = command(name, "--seed", 5, "--jobs", jobs, *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def figures_only(found):
    return {key: value for key, value in found.items() if key not in ("engine", "deals_per_second")}

"""What is kept from one move, viewer or table for the next never changes what anyone is told."""

import random

import pytest

from tarneeb_dsl.app.play.protocol import Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.cards import members
from tests.support import rules_from

POINTING = """
ruleset pointing
table 2 seats, each alone
deck K..A in {H, S}
hands of 2
state points[seat]: int
move point(target in seats): points[target] = points[target] + 1
each deal: playing
phase playing
  deal 2 each
  repeat 3 times
    turns once from next(dealer): ask player to point
define doubled(s: seat) = 2 * points[s]
display through_a_define: doubled(player)
display in_the_domain for n in 0..points[dealer]: n
display in_the_condition: 1
  when points[dealer] > 1
display in_the_words: 1
  en "After {points[dealer]}"
score all to each t in teams
  case one: 1
define winners = {t in teams where score[t] > 0}
"""


@pytest.fixture(scope="module")
def pointing():
    return compiled_ruleset(rules_from(POINTING))


def new_session(match, names="ABCD"):
    people = [Person(name) for name in names[: match.ruleset.table.seats]]
    return PlaySession(match, people, spectator="en")


@pytest.mark.parametrize("game", ["baloot", "hearts"])
def test_each_viewer_is_told_what_a_session_of_their_own_would_tell_them(game):
    ruleset, chooser = load_ruleset(game), random.Random(1)
    match = Match(ruleset, set_up(ruleset, 1))
    shared = new_session(match)
    while len(match.deals) == 1 or len(match.actions) < match.deals[1][1] + 2:
        since = len(match.log)
        match.act(chooser.choice(members(match.legal)))
        updates = {viewer: shared.update(viewer, since) for viewer in (0, 1, 2, 3, SPECTATOR)}
        viewer = chooser.choice([*updates])
        assert updates[viewer] == new_session(match).update(viewer, since)


def test_a_display_follows_the_state_wherever_it_reads_it(pointing):
    session = new_session(Match(pointing, set_up(pointing, 1, dealer=1)))
    for points in range(4):
        displays = {it.name: it for it in session.scene(1).table.displays}
        assert displays["through_a_define"].cells[0].value.items == (2 * points,)
        assert len(displays["in_the_domain"].cells) == points + 1
        assert ("in_the_condition" in displays) == (points > 1)
        assert displays["in_the_words"].label == f"After {points}"
        assert session.move(session.match.turn, "point 1") is None


def test_the_moves_on_offer_name_the_players_of_their_own_table(pointing):
    for names in (["Ann", "Bo"], ["Cy", "Di"]):
        session = new_session(Match(pointing, set_up(pointing, 1, dealer=1)), names)
        labels = [it.label for it in session.update(0, 0).legal_moves]
        assert labels == [f"point {name}" for name in names]

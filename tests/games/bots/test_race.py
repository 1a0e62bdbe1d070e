"""How much evidence the search asks for, on playouts whose results are made up."""

from itertools import cycle, islice

from tarneeb_dsl.games.bots.candidates import Candidate
from tarneeb_dsl.games.bots.playouts import Outcomes
from tarneeb_dsl.games.bots.race import Race

ADVISED, RIVAL = 0, 1


def winner(rival, worlds, usual_stake=10):
    """`worlds` repeat for ever. Each has the points of the advised move and of its rival."""
    endless = cycle(worlds)

    def play_out(actions, count):
        points = [float(world[it]) for world in islice(endless, count) for it in actions]
        return Outcomes(points, later=[0] * len(points), wins=[0] * len(points))

    race = Race([Candidate(ADVISED, 0), rival], usual_stake)
    race.run(play_out, 600)
    return race.ranking()[0].action


def test_it_leaves_the_advice_for_a_real_gain_and_not_for_noise():
    assert winner(Candidate(RIVAL, 1), [(0, 1), (0, 1), (1, 0)]) == RIVAL
    assert winner(Candidate(RIVAL, 1), [(0, 10.1), (10, 0)]) == ADVISED


def test_a_blunder_must_gain_often_and_almost_never_lose():
    blunder = Candidate(RIVAL, 1, is_blunder=True)
    assert winner(blunder, [(0, 1), (0, 1), (0, 1), (1, 0)]) == ADVISED
    assert winner(blunder, [(0, 1), (0, 0)]) == RIVAL


def test_the_higher_the_stake_the_surer_it_must_be_to_double_it():
    def doubles(stake):
        four_wins_in_five = [(stake, 2 * stake)] * 4 + [(-stake, -2 * stake)]
        return winner(Candidate(RIVAL, 1, is_call=True), four_wins_in_five) == RIVAL

    assert doubles(10) and not doubles(40)

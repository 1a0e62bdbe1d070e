"""The bot that looks ahead: it tries its moves in deals that agree with its view.

Each move is played out to the end of the deal, with every seat following the rules' advice.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.games.bots.candidates import candidates
from tarneeb_dsl.games.bots.playouts import Outcomes, Walk, kernel
from tarneeb_dsl.games.bots.race import Race, root_mean_square
from tarneeb_dsl.games.bots.rating import RatedMove
from tarneeb_dsl.games.bots.simple import BasicBot
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.sampler import Sampler
from tarneeb_dsl.games.sampling.view_sampling import present_deal
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.games.snapshot import Snapshot
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.chance import Chance

PLAYOUTS = 400
_TRIES = 150
_GUESSES = 3
"""How many samples to start from, when one alone would fix something that is not known."""
_FIRST_WORLDS = 24
"""These bring a walk to likely deals, and serve only to find equivalent cards."""
_MOST_WORLDS_AT_ONCE = 250
_PLAYOUTS_FOR_A_LONG_WALK = 4 * PLAYOUTS


@lru_cache(maxsize=64)
def _usual_stake(ruleset: CompiledRuleset) -> float:
    """The root mean square of the points in a first deal played by the advice, and at least 1."""
    chance, engine = Chance(0), ruleset.interpreter
    try:
        match = Match(ruleset, set_up(ruleset, 0, 0))
        if match.turn is None:
            return 1.0
        view = match.snapshot(match.turn)
        advised = best_advised(engine, engine.padded(view.state), members(match.legal))
    except (RulesError, Fault):
        return 1.0
    if not (sample := present_deal(view).draw(chance, _TRIES)):
        return 1.0
    outcomes = Walk(view, sample).worlds(100, chance).play_out(advised[:1], chance)
    return max(root_mean_square(outcomes.points), 1.0)


class SearchBot:
    """Chooses by playing its moves out in sampled deals."""

    def __init__(self, chance: Chance, playouts: int = PLAYOUTS) -> None:
        self._chance, self._playouts = chance, playouts
        self._last: Sampler | None = None

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        kernel(snapshot_of(view).ruleset)
        return moves[0] if len(moves) == 1 else self._search(view, moves, finalists=0)[0].move

    def best_moves(self, view: View, moves: Sequence[Move], count: int) -> list[RatedMove]:
        """Its choice and the next best, up to `count`. Equivalent cards are named once."""
        return self._search(view, moves, finalists=count)[:count]

    def _search(self, view: View, moves: Sequence[Move], finalists: int) -> list[RatedMove]:
        snapshot, chance = snapshot_of(view), self._chance
        if not (walks := self._walks(snapshot)):
            return [RatedMove(BasicBot(chance).choose(view, moves))]
        first_worlds = [walk.worlds(_FIRST_WORLDS, chance) for walk in walks]
        spelling = snapshot.ruleset.moves
        actions = [spelling.actions[move] for move in moves]
        are_equivalent = partial(first_worlds[0].are_equivalent, chance=chance)
        running = candidates(snapshot, actions, are_equivalent, chance)
        race = Race(running, _usual_stake(snapshot.ruleset), finalists)
        race.run(partial(self._play_out, walks), self._playouts)
        return [
            RatedMove(spelling.spellings[it.action], race.mean_points(it)) for it in race.ranking()
        ]

    def _walks(self, view: Snapshot) -> list[Walk]:
        sampler = present_deal(view)
        if self._last:
            sampler.recall(self._last)
        self._last = sampler
        walks: list[Walk] = []
        while len(walks) < _GUESSES and (sample := sampler.draw(self._chance, _TRIES)):
            walks.append(Walk(view, sample, is_long=self._playouts >= _PLAYOUTS_FOR_A_LONG_WALK))
            if not sample.is_guess:
                break
        return walks

    def _play_out(self, walks: list[Walk], actions: Sequence[int], worlds: int) -> Outcomes:
        outcomes, each = Outcomes([], [], []), max(worlds // len(walks), 1)
        for walk in walks:
            for done in range(0, each, _MOST_WORLDS_AT_ONCE):
                batch = walk.worlds(min(each - done, _MOST_WORLDS_AT_ONCE), self._chance)
                points, later, wins = batch.play_out(actions, self._chance)
                outcomes.points.extend(points)
                outcomes.later.extend(later)
                outcomes.wins.extend(wins)
        return outcomes

"""The bot that looks ahead: it tries its moves in deals that agree with its view.

Each move is played out to the end of the deal, with every seat following the rules' advice. The
weaker half of the moves is dropped, round by round, so that the playouts go to the close ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt

from tarneeb_dsl.games.bots.playouts import Worlds, kernel
from tarneeb_dsl.games.bots.simple import BasicBot
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.sampling.sampler import Sampler
from tarneeb_dsl.games.sampling.view_sampling import present_deal
from tarneeb_dsl.model.chance import Chance

PLAYOUTS = 400
_TRIES = 150
_GUESSES = 3
"""How many samples to start from, when one alone would fix something that is not known."""
_MARGIN = 0.5
"""By how many standard errors a move must beat the advice."""
_BATCH = 10_000


class SearchBot:
    """Chooses by playing its moves out in sampled deals."""

    def __init__(self, chance: Chance, playouts: int = PLAYOUTS) -> None:
        self._chance, self._playouts = chance, playouts
        self._basic = BasicBot(chance)
        self._last: Sampler | None = None

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        kernel(snapshot_of(view).ruleset)
        advised = self._basic.choose(view, moves)
        if len(moves) == 1 or not (walks := self._walks(view)):
            return advised
        spelling = snapshot_of(view).ruleset.moves
        actions = [spelling.actions[move] for move in moves]
        return spelling.spellings[self._best(walks, actions, spelling.actions[advised])]

    def _walks(self, view: View) -> list[Worlds]:
        sampler = present_deal(snapshot_of(view))
        if self._last:
            sampler.recall(self._last)
        self._last = sampler
        walks: list[Worlds] = []
        while len(walks) < _GUESSES and (sample := sampler.draw(self._chance, _TRIES)):
            walks.append(Worlds(view, sample))
            if not sample.is_guess:
                break
        return walks

    def _best(self, walks: list[Worlds], actions: list[int], advised: int) -> int:
        gains: dict[int, list[float]] = {action: [] for action in actions if action != advised}
        """What each rival of the advised move has gained over it, world by world."""
        rounds, stake = len(gains).bit_length(), 0.0
        for _ in range(rounds):
            tried = [advised, *gains]
            worlds = max(self._playouts // (rounds * len(tried) * len(walks)), 1)
            for walk in walks:
                for done in range(0, worlds, _BATCH):
                    points, wins = walk.play_out(tried, min(worlds - done, _BATCH), self._chance)
                    if any(wins):
                        stake = stake or fsum(map(abs, points)) / len(points) or 1.0
                        points = [it + stake * won for it, won in zip(points, wins, strict=True)]
                    base = points[:: len(tried)]
                    for at, gained in enumerate(gains.values(), 1):
                        gained += map(float.__sub__, points[at :: len(tried)], base)
            ranked = sorted(gains, key=lambda action: -fsum(gains[action]))
            gains = {action: gains[action] for action in ranked[: max(len(ranked) // 2, 1)]}
        [(rival, gained)] = gains.items()
        return rival if fsum(gained) > _MARGIN * sqrt(fsum(it * it for it in gained)) else advised

"""What a worker does: it plays some of a study's trials, on the engine that it can."""

from __future__ import annotations

import time
from functools import lru_cache

from attrs import frozen

from tarneeb_dsl.analysis.simulation.compiled import CompiledKernel
from tarneeb_dsl.analysis.simulation.counters import Counts, counters_of
from tarneeb_dsl.analysis.simulation.reference import ReferenceKernel
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.bots.registry import bot_names, play_deal, seat_bots
from tarneeb_dsl.games.fast_ruleset import on_engine
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.games.ruleset import CompiledRuleset


@frozen
class TaskResult:
    """The result of one task.

    `batches` has the counts of each ruleset. `fallback` says why `auto` took the interpreter.
    """

    batches: dict[int, list[Counts]]
    seconds: float
    engine: str
    fallback: str


def work(study: Study, trials: range) -> TaskResult:
    """With no trials it only gets ready, so that compiling is not timed."""
    players = [
        _player(it, study.bots, study.engine, study.has_simple_bots) for it in study.rulesets
    ]
    began = time.perf_counter()
    batches: dict[int, list[Counts]] = {}
    for batch, run in study.runs(trials) if trials else ():
        counts = [player.count(study, run) for player in players]
        if batch in batches:
            counts = [old + new for old, new in zip(batches[batch], counts, strict=True)]
        batches[batch] = counts
    return TaskResult(batches, time.perf_counter() - began, players[0].engine, players[0].fallback)


class _Player:
    """The player of one ruleset's trials.

    Simple bots play inside a kernel. Others play a `Game`, whose moves are then counted.
    """

    def __init__(
        self, ruleset: CompiledRuleset, bots: str, engine: str, has_simple_bots: bool
    ) -> None:
        self._ruleset, self._bots = ruleset, bot_names(bots, ruleset.table.seats)
        self._reference = ReferenceKernel(ruleset)
        self._compiled: CompiledKernel | None = None
        self.engine, self.fallback = "reference", ""
        try:
            if engine != "reference" and has_simple_bots:
                self._compiled = CompiledKernel(ruleset, self._bots, engine)
                self.engine = self._compiled.engine
            elif engine != "reference":
                self.engine = on_engine(ruleset, engine).engine
        except NoFastEngine as error:
            if engine != "auto":
                raise
            reasons = (it.message.splitlines()[0].rstrip(":") for it in error.diagnostics)
            self.fallback = "; ".join(reasons)

    def count(self, study: Study, trials: range) -> Counts:
        if self._compiled is None:
            counts = counters_of(self._ruleset).zero()
            for trial in trials:
                self._count_trial(study, trial, counts)
            return counts
        if found := self._compiled.count(study, trials):
            return found
        first = next(it for it in trials if not self._compiled.count(study, range(it, it + 1)))
        self._count_trial(study, first, counters_of(self._ruleset).zero())
        raise AssertionError(f"the engines disagree on trial {first} of seed {study.seed}")

    def _count_trial(self, study: Study, trial: int, counts: Counts) -> None:
        """A fault is played again as a `Game`, which explains it and has its record."""
        if study.has_simple_bots:
            choose = self._reference.simple_bots(self._bots, study.seed_of(trial))
        else:
            deals = self._played(study, trial).record()["deals"]
            script = (self._ruleset.moves.actions[move] for deal in deals for move in deal["moves"])

            def choose(state: list[int], legal: int, /) -> int:
                return next(script)

        try:
            self._reference.count_trial(study, trial, choose, counts)
        except Fault as fault:
            raise RulesError([fault.diagnostic], self._played(study, trial).record()) from None

    def _played(self, study: Study, trial: int) -> Game:
        seats, seed = self._ruleset.table.seats, study.seed_of(trial)
        dealer, deals = (None, study.max_deals) if study.whole_matches else (trial % seats, 1)
        engine = "reference" if study.has_simple_bots else self.engine
        game = Rules(self._ruleset).new_game(seed, dealer, engine=engine)
        bots = seat_bots(study.bots, seats, seed, study.load_bot)
        while not game.is_over and game.deal_number <= deals:
            play_deal(game, bots)
        return game


_player = lru_cache(maxsize=64)(_Player)

"""Typical first deals, played by the rules' advice with the last seat dealing.

They come from the interpreter, so they are the same on every machine.
"""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from tarneeb_dsl.analysis.explore.runs import Chooser, Run
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.chance import BOT, Chance

_SEEDS = range(1, 7)
_MOST_MOVES_COMPARED = 12


@frozen
class PlayedDeal:
    """A deal that bots have played. `state` is as the deal left it."""

    events: list[ev.Event]
    state: list[int]


def played_deals(ruleset: CompiledRuleset) -> Iterator[PlayedDeal]:
    """Those whose opening moves vary the most come first, and void ones last.

    Raises `RulesError` if the rules fail in one.
    """
    table, begun = ruleset.table, list[tuple[Run, Chooser]]()
    for seed in _SEEDS:
        run = Run(ruleset, Script(table.seats - 1, (0,) * table.teams, seed=seed))
        choose = _as_basic_bots(table.seats, seed)
        begun.append((_played(run, _only_the_opening(choose)), choose))
    begun.sort(key=lambda it: (bool(it[0].finished), -len(set(it[0].actions))))
    for run, choose in begun:
        events = list(map(ruleset.visibility(None).event, _played(run, choose).log))
        end = next(at for at, event in enumerate(events, 1) if isinstance(event, ev.Ended))
        yield PlayedDeal(events[:end], run.finished[0])


def _played(run: Run, choose: Chooser) -> Run:
    if fault := run.play(choose).fault:
        raise RulesError([fault], run.record())
    return run


def _as_basic_bots(seats: int, seed: int) -> Chooser:
    chances = [Chance(seed, BOT, seat) for seat in range(seats)]

    def choose(run: Run) -> int:
        best = members(run.legal)
        if len(best) > 1:
            best = best_advised(run.engine, run.state, best)
        return best[chances[run.state[PLAYER]].below(len(best))] if len(best) > 1 else best[0]

    return choose


def _only_the_opening(choose: Chooser) -> Chooser:
    """Stops after the first routine move, such as the play of a card."""

    def opening(run: Run) -> int | None:
        machine = run.ruleset.machine
        is_routine = run.actions and machine.moves[machine.actions[run.actions[-1]].move].verbose
        return None if is_routine or len(run.actions) >= _MOST_MOVES_COMPARED else choose(run)

    return opening

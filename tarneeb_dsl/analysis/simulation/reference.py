"""Plays and counts trials on the interpreter. trials.c does the same in C."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tarneeb_dsl.analysis.simulation.counters import LONGEST_MATCH, Counts, Probe, counters_of
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.engines.interpreter.expressions import State
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.driving import run_to_decision
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import members

Chooser = Callable[[State, int], int]
"""Takes the state and the legal actions, and gives one of them."""


class ReferenceKernel:
    """The player and counter of trials on the interpreter.

    Its methods raise `Fault` if the rules fail.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, self._engine = ruleset, ruleset.interpreter
        self._table, self._layout = ruleset.table, ruleset.machine.layout
        self._counter = counters_of(ruleset)
        self._roles = list(map(self._compiled, self._counter.roles))
        self._measures = list(map(self._compiled, self._counter.measures))

    def _compiled(self, probe: Probe) -> list[Callable[[State], int] | None]:
        functions = (probe.when, probe.value, probe.by)
        return [self._engine.function(it) if it else None for it in functions]

    def simple_bots(self, names: Sequence[str], seed: int) -> Chooser:
        """They choose as `RandomBot` and `BasicBot` do, without the cost of a view."""
        draws = [chance.Chance(seed, chance.BOT, seat) for seat in range(len(names))]

        def choose(state: State, legal: int) -> int:
            seat, actions = state[PLAYER], members(legal)
            if len(actions) > 1 and names[seat] == "basic":
                actions = best_advised(self._engine, state, actions)
            return actions[draws[seat].below(len(actions))] if len(actions) > 1 else actions[0]

        return choose

    def count_trial(self, study: Study, trial: int, choose: Chooser, counts: Counts) -> None:
        """Plays one deal or match, and adds it to the counts."""
        table, layout, counter, fixed = self._table, self._layout, self._counter, counts.fixed
        seed = study.seed_of(trial)
        fixed[counter("trials")] += 1
        if not study.whole_matches:
            self._deal(self._engine.start(trial % table.seats), seed, choose, counts, is_first=True)
            return
        first_dealer = set_up(self._ruleset, seed).dealer
        state = self._engine.start(first_dealer)
        for deals in range(1, study.max_deals + 1):
            self._deal(state, seed, choose, counts, is_first=deals == 1)
            if winners := state[layout["winning seats"]]:
                break
        else:
            return
        fixed[counter("finished")] += 1
        fixed[counter("length")] += deals
        fixed[counter("lasting", min(deals, LONGEST_MATCH))] += 1
        for team in range(table.teams):
            has_won = any(winners >> seat & 1 for seat in table.seats_of(team))
            fixed[counter("wins", team)] += has_won
            fixed[counter("position wins", (team - first_dealer) % table.teams)] += has_won
            fixed[counter("final score", team)] += state[layout["score"] + team]

    def _deal(
        self, state: State, seed: int, choose: Chooser, counts: Counts, *, is_first: bool
    ) -> None:
        engine, layout, counter, fixed = self._engine, self._layout, self._counter, counts.fixed
        scores = layout.named["score"].slots
        log: list[tuple[int, ...]] = []
        stop = engine.run(state, log, 0) if is_first else engine.resume(state, log)
        dealer, before = state[layout["dealer"]], [state[slot] for slot in scores]

        def shuffled() -> Deal:
            size, number = state[layout["hand_size"]], state[layout["deal_number"]]
            return Deal.shuffled(self._table, size, seed, number)

        stop = run_to_decision(self._ruleset.model, engine, state, log, stop, shuffled)
        while isinstance(stop, Ask):
            if not (legal := engine.legal(state)):
                raise Fault(stop.stuck)
            action = choose(state, legal)
            fixed[counter.of_action[action]] += 1
            stop = engine.act(state, log, action)
        for entry in log:
            if entry[0] in counter.of_scoring:
                cases, adjustments = counter.of_scoring[entry[0]]
                _, _, case, _, _, adjusted = entry
                fixed[cases + case] += 1
                for adjustment in members(adjusted):
                    fixed[adjustments + adjustment] += 1
        points = [state[slot] - old for slot, old in zip(scores, before, strict=True)]
        for team, gain in enumerate(points):
            fixed[counter("points", team)] += gain
            fixed[counter("position points", (team - dealer) % len(points))] += gain
        fixed[counter("deals")] += 1
        if state[layout["deal is void"]]:
            fixed[counter("void")] += 1
        else:
            self._count_roles(state, points, fixed)
        self._count_measures(state, counts)

    def _count_roles(self, state: State, points: list[int], fixed: list[int]) -> None:
        """Side 0 is the teams with a seat in the role, and side 1 the others."""
        for number, (when, value, _) in enumerate(self._roles):
            if value and (not when or when(state)) and (seats := value(state)):
                teams = set(map(self._table.team_of, members(seats)))
                for team, gain in enumerate(points):
                    at = self._counter("role", number, int(team not in teams), 0)
                    fixed[at] += 1
                    fixed[at + 1] += gain

    def _count_measures(self, state: State, counts: Counts) -> None:
        for number, (when, value, by) in enumerate(self._measures):
            if value and (not when or when(state)):
                amounts, key = (1, value(state)), by(state) if by else None
                for part, amount in enumerate(amounts):
                    counts.fixed[self._counter("measure", number, part)] += amount
                    if key is not None:
                        cell = (number, key, part)
                        counts.keyed[cell] = counts.keyed.get(cell, 0) + amount

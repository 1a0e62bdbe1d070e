"""Plays a script, and keeps every state on the way, even the one in which the rules fail."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from attrs import evolve

from tarneeb_dsl import limits
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.steps import check_time
from tarneeb_dsl.compiler.machine.faults import Fault, FaultKind
from tarneeb_dsl.compiler.machine.layout import PLAYER, Layout
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.engines.interpreter.engine import Interpreter, Stopped
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.driving import run_to_decision
from tarneeb_dsl.games.records import Played, write_record
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.games.visibility import Entry

State = list[int]
Chooser = Callable[["Run"], int | None]
"""Picks one of the run's legal actions, or None to stop."""
Dealing = Callable[[int, int], Deal]
"""Makes a deal, from the size of a hand and the dealer."""

LONG_DEAL = 300
"""After this many moves in one deal, a run looks out for a position that comes round again."""
_ENDLESS_DEAL = 10_000
_ENDLESS_MATCH = f"a match can go on for ever: {limits.LOOP_ROUNDS:,} deals go by without a move"


def position_of(layout: Layout) -> Callable[[State], object]:
    """What tells two states of one deal apart: not the loop counters, nor the scratch."""
    kept = [region for region in layout.regions if region.role in ("state", "place", "control")]
    slots = [slot for region in (*kept, layout.named["dealt count"]) for slot in region.slots]
    return itemgetter(*slots)


class Run:
    """A stretch of a match, with every state that it went through.

    `states`, `legals` and `logged` (the length of the log) have an entry for each stop: the first
    decision, and then one after each action. `starts` holds the number of actions before each deal,
    and `finished` the state that each whole deal left.
    """

    def __init__(
        self,
        ruleset: CompiledRuleset,
        start: Script,
        dealing: Dealing | None = None,
        engine: Interpreter | None = None,
    ) -> None:
        self.ruleset, self.start, self._dealing = ruleset, start, dealing
        self.engine = engine or ruleset.interpreter
        self.state = self.engine.start(start.dealer, start.scores)
        self.legal = 0
        self.log: list[Entry] = []
        self.actions: list[int] = []
        self.deals: list[Deal] = []
        self.starts: list[int] = []
        self.states: list[State] = []
        self.legals: list[int] = []
        self.logged: list[int] = []
        self.finished: list[State] = []
        self.fault: Diagnostic | None = None
        self.fault_kind: FaultKind = "other"
        self.advice_steps = 0.0

    @property
    def script(self) -> Script:
        """What would play this run again."""
        return evolve(self.start, deals=tuple(self.deals), actions=tuple(self.actions))

    @property
    def is_won(self) -> bool:
        """Whether the match has ended without a fault."""
        return not self.legal and not self.fault

    def value(self, state: Sequence[int], name: str) -> int:
        """The value of a named slot in a state."""
        return state[self.ruleset.machine.layout[name]]

    def by_team(self, state: Sequence[int], name: str) -> tuple[int, ...]:
        """Each team's value of a name in a state."""
        base = self.ruleset.machine.layout[name]
        return tuple(state[base : base + self.ruleset.table.teams])

    def record(self) -> dict[str, Any]:
        """The run as a record that `replay` reads."""
        start, seats = self.start, tuple(range(self.ruleset.table.seats))
        setup = Setup(start.seed, start.dealer, seats, start.scores)
        deals = list(zip(self.deals, self.starts, strict=True))
        return write_record(Played(self.ruleset, setup, deals, self.actions))

    def play(self, choose: Chooser, deals: int = 1, long_deal: int = LONG_DEAL) -> Run:
        """Goes on until the chooser stops, or so many deals are over, or the match is."""
        engine, state, log, actions = self.engine, self.state, self.log, self.actions
        position = None
        seen: set[object] = set()
        try:
            if not self.states:
                self._arrive(engine.run(state, log, 0))
            while self.legal and len(self.finished) < deals:
                if (made := len(actions) - self.starts[-1]) >= long_deal:
                    position = position or position_of(self.ruleset.machine.layout)
                    self._require_progress(position(state), seen, made)
                if (action := choose(self)) is None:
                    break
                actions.append(action)
                self._arrive(engine.act(state, log, action))
        except Fault as fault:
            self.fault, self.fault_kind, self.legal = fault.diagnostic, fault.site.kind, 0
        return self

    def _require_progress(self, position: object, seen: set[object], made: int) -> None:
        if position in seen or made > _ENDLESS_DEAL:
            ask = self.engine.stopped_at(self.state)
            assert isinstance(ask, Ask)
            problem = (
                "a deal can go on for ever: these moves lead back to an earlier position"
                if position in seen
                else f"a deal can go on for ever: it is not over after {_ENDLESS_DEAL:,} moves"
            )
            site = ask.stuck.saying(problem, "Make every move use something up.")
            raise Fault(site.of_kind("endless_deal"))
        seen.add(position)

    def _arrive(self, stop: Stopped) -> None:
        check_time()
        if not isinstance(stop, Ask):
            stop = self._between_deals(stop)
        self.legal = self.engine.legal(self.state) if isinstance(stop, Ask) else 0
        if isinstance(stop, Ask) and not self.legal:
            raise self._stuck(stop)
        self.states.append(self.state.copy())
        self.legals.append(self.legal)
        self.logged.append(len(self.log))

    def _between_deals(self, stop: Stopped) -> Stopped:
        return run_to_decision(
            self.ruleset.model,
            self.engine,
            self.state,
            self.log,
            stop,
            self._begin_deal,
            self._finish_deal,
            _ENDLESS_MATCH,
        )

    def _begin_deal(self) -> Deal:
        check_time()
        self.deals.append(self._next_deal())
        self.starts.append(len(self.actions))
        return self.deals[-1]

    def _finish_deal(self) -> None:
        self.finished.append(self.state.copy())

    def _next_deal(self) -> Deal:
        table, number = self.ruleset.table, len(self.deals)
        size = self.value(self.state, "hand_size")
        if number < len(self.start.deals):
            deal = self.start.deals[number]
            fits = len(deal.hands[0]) == size
            return deal if fits else Deal.from_order(deal.order, table.seats, size)
        if self._dealing:
            return self._dealing(size, self.value(self.state, "dealer"))
        return Deal.shuffled(table, size, self.start.seed, number + 1)

    def _stuck(self, ask: Ask) -> Fault:
        rules = [it.rule for it in self.engine.verdict(self.state).rulings if it.refused]
        hint = (
            "Say which rule `overrides` the other, or add `if able` to one."
            if len(rules) > 1
            else "Add `if able` to the rule, or narrow its `when`."
            if rules
            else "No move is on offer. Skip this player, or end the phase sooner."
        )
        labels = (Label(rule.name_span, f"{rule} refuses some of the moves") for rule in rules)
        problem = f"seat {self.state[PLAYER]} has no legal move"
        return Fault(ask.stuck.saying(problem, hint, *labels), -1)


def exactly(actions: Sequence[int], then: Chooser | None = None) -> Chooser:
    """Makes these actions for as long as they are legal, and then stops or hands over."""
    left = len(actions)

    def choose(run: Run) -> int | None:
        nonlocal left
        made = len(run.actions)
        if made < left and run.legal >> actions[made] & 1:
            return actions[made]
        left = 0
        return then(run) if then else None

    return choose


def roughly(actions: Sequence[int], otherwise: Chooser) -> Chooser:
    """Makes the first of the actions still to come that is legal, so it survives small changes."""
    waiting = list(actions)

    def choose(run: Run) -> int | None:
        legal = run.legal
        for at, action in enumerate(waiting[:LONG_DEAL]):
            if legal >> action & 1:
                return waiting.pop(at)
        return otherwise(run)

    return choose


def replayed(ruleset: CompiledRuleset, script: Script, long_deal: int = LONG_DEAL) -> Run:
    """The run of a script's own actions."""
    return Run(ruleset, script).play(exactly(script.actions), len(script.deals) + 1, long_deal)

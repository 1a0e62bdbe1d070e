"""Drives the interpreter through a match, in the machine's own numbers."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from attrs import evolve

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.compiler.machine.program import Ask, Reason
from tarneeb_dsl.diagnostics import Label
from tarneeb_dsl.engines.interpreter.engine import Stopped
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.driving import run_to_decision
from tarneeb_dsl.games.events import Event
from tarneeb_dsl.games.history import History
from tarneeb_dsl.games.records import Played, write_record
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.games.snapshot import Beginning, Snapshot
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import members


class Match:
    """A match in the machine's own numbers.

    It always stands at a decision or at its end, and a fault leaves it as it was.

    `legal` has a bit for each legal action. `deals` holds each deal begun, with the number of
    actions made before it. `finished` is the state as the last whole deal left it.
    """

    def __init__(self, ruleset: CompiledRuleset, setup: Setup) -> None:
        self.ruleset, self.setup = ruleset, setup
        self.state = ruleset.interpreter.start(setup.dealer, setup.scores)
        self.log: list[Entry] = []
        self.actions: list[int] = []
        self.deals: list[tuple[Deal, int]] = []
        self.finished: list[int] | None = None
        self.legal = 0
        self._seen: dict[int, list[Entry]] = {}
        self._histories: dict[int, History] = {}
        self._begun = self.state
        self._beginnings: dict[int, Beginning] = {}
        self._go(ruleset.interpreter.run, 0)

    def __getitem__(self, name: str) -> int:
        return self.state[self.ruleset.machine.layout[name]]

    @property
    def turn(self) -> int | None:
        return self.state[PLAYER] if self.legal else None

    @property
    def scores(self) -> list[int]:
        table, base = self.ruleset.table, self.ruleset.machine.layout["score"]
        return [self.state[base + table.team_of(seat)] for seat in range(table.seats)]

    @property
    def winners(self) -> list[int]:
        return members(self["winning seats"])

    def act(self, action: int) -> None:
        """Makes an action that is known to be legal."""
        self._go(self.ruleset.interpreter.act, action, is_action=True)

    def amend(self, change: Callable[[list[int]], Reason]) -> None:
        """Changes the state from outside the rules, as an example does. No record shows it."""
        engine, machine = self.ruleset.interpreter, self.ruleset.machine

        def step(state: list[int], log: list[Entry], _: int) -> Stopped:
            if (reason := change(state)) == "done":
                return engine.stopped_at(state)
            return engine.run(state, log, machine.scoring if reason == "score" else machine.voiding)

        self._go(step, 0)

    def _go(
        self,
        step: Callable[[list[int], list[Entry], int], Stopped],
        operand: int,
        is_action: bool = False,
    ) -> None:
        state, log, actions = self.state, self.log, self.actions
        before = state.copy(), self.finished, self._begun, self._beginnings
        logged, made, begun = len(log), len(actions), len(self.deals)
        try:
            if is_action:
                actions.append(operand)
            stop = step(state, log, operand)
            legal = type(stop) is Ask and self.ruleset.interpreter.menus[state[PC]](state)
            self.legal = legal or self._settle(stop)
        except (Fault, RecordError, KeyboardInterrupt) as error:
            record = write_record(self.played())
            self.state, self.finished, self._begun, self._beginnings = before
            del log[logged:], actions[made:], self.deals[begun:]
            if isinstance(error, Fault):
                raise RulesError([error.diagnostic], record) from None
            raise

    def _settle(self, stop: Stopped) -> int:
        """Runs on through the ends of deals, to a decision or the end of the match."""
        model, engine = self.ruleset.model, self.ruleset.interpreter
        stop = run_to_decision(
            model, engine, self.state, self.log, stop, self._begin_deal, self._finish_deal
        )
        return self._legal(stop) if isinstance(stop, Ask) else 0

    def _begin_deal(self) -> Deal:
        deal = self.setup.deal(self.ruleset.table, self["hand_size"], self["deal_number"])
        self.deals.append((deal, len(self.actions)))
        self._begun, self._beginnings = self.state.copy(), {}
        return deal

    def _finish_deal(self) -> None:
        self.finished = self.state.copy()

    def _legal(self, ask: Ask) -> int:
        engine = self.ruleset.interpreter
        if legal := engine.legal(self.state):
            return legal
        listed, labels = self.ruleset.moves.listed, []
        for ruling in engine.verdict(self.state).rulings:
            if refused := listed(ruling.refused):
                shown = ", ".join([*refused[:3], "…"] if len(refused) > 3 else refused)
                labels.append(Label(ruling.rule.name_span, f"{ruling.rule} refuses {shown}"))
        site = evolve(ask.stuck, problem=f"seat {self.state[PLAYER]} has no legal move")
        hint = "Add `if able` to a rule, or say which `overrides` the other." if labels else ""
        raise Fault(site.saying(site.problem, hint, *labels), -1)

    def played(self) -> Played:
        return Played(self.ruleset, self.setup, self.deals, self.actions)

    def events(self, start: int = 0, seat: int | None = None) -> list[Event]:
        """The log from entry `start` on, as a seat sees it, or with nothing hidden."""
        return list(map(self.ruleset.visibility(seat).event, self.log[start:]))

    def snapshot(self, seat: int) -> Snapshot:
        """What a seat knows now."""
        visibility, seen = self.ruleset.visibility(seat), self._seen.setdefault(seat, [])
        seen += map(visibility.masked_entry, self.log[len(seen) :])
        if seat not in self._beginnings:
            begun = visibility.masked_state(self._begun)
            self._beginnings[seat] = Beginning(self.setup.scores, self.setup.seating, begun)
        if seat not in self._histories:
            self._histories[seat] = History()
        masked, beginning = visibility.masked_state(self.state), self._beginnings[seat]
        history = self._histories[seat]
        return Snapshot(self.ruleset, seat, masked, seen, len(seen), beginning, history)

    def copy(self) -> Match:
        twin = copy(self)
        twin.state, twin.log = self.state.copy(), self.log.copy()
        twin.actions, twin.deals = self.actions.copy(), self.deals.copy()
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        twin._histories = {}
        return twin

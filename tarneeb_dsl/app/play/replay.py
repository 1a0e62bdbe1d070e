"""Replays one deal of a record face up, a move at a time, as far as the record is sound."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from tarneeb_dsl.app.play import protocol
from tarneeb_dsl.app.play.presenter import Presenter, cards_were_gathered
from tarneeb_dsl.app.play.seen_deal import SeenDeal
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.errors import RecordError, RulesError, UsageError
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.driving import run_to_decision
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.records import read_record
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.words.refusals import plainly
from tarneeb_dsl.words.translator import Translator, capitalised


@frozen
class _Position:
    """A state of one deal, with the part of the log that leads to it from the last position."""

    deal: int
    state: Sequence[int]
    entries: Sequence[Entry]
    turn: int | None


class _Walk:
    """Goes through a record. Afterwards, `fault` says what stopped it early, if anything did."""

    def __init__(self, ruleset: CompiledRuleset, translator: Translator) -> None:
        self._ruleset, self._translator = ruleset, translator
        self._event_of = ruleset.visibility(None).event
        self.fault: str | None = None

    def positions(self, record: object) -> Iterator[_Position]:
        """The start of each deal, and the position after each move."""
        setup, deals = read_record(record, self._ruleset)
        try:
            match = Match(self._ruleset, setup)
        except RulesError as error:
            self.fault = self._in_words(error)
            yield self._opening_at_fault(setup)
            return
        yield from self._new_positions(match, 1, 0)
        for move in (move for moves in deals for move in moves):
            deal, logged = match["deal_number"], len(match.log)
            action = self._ruleset.moves.read(move) if isinstance(move, str) else None
            if action is None or not match.legal >> action & 1:
                self.fault = plainly(refusal(self._ruleset, match.state, move), self._translator)
                return
            try:
                match.act(action)
            except RulesError as error:
                self.fault = self._in_words(error)
                yield self._move_at_fault(match, action)
                return
            yield from self._new_positions(match, deal, logged)

    def _new_positions(self, match: Match, deal: int, logged: int) -> Iterator[_Position]:
        """The log from `logged` on, cut at the end of each deal, so that deals never mix."""
        entries: list[Entry] = []
        for entry in match.log[logged:]:
            entries.append(entry)
            if isinstance(self._event_of(entry), ev.Ended):
                assert match.finished
                yield _Position(deal, match.finished, entries, None)
                deal, entries = deal + 1, []
        if entries:
            yield _Position(deal, match.state.copy(), entries, match.turn)

    def _move_at_fault(self, match: Match, action: int) -> _Position:
        """A `Match` takes a faulty move back, so it is made again here, on a copy."""
        state = match.state.copy()
        log: list[Entry] = []
        with suppress(Fault):
            self._ruleset.interpreter.act(state, log, action)
        return _Position(match["deal_number"], state, log, None)

    def _opening_at_fault(self, setup: Setup) -> _Position:
        ruleset, engine = self._ruleset, self._ruleset.interpreter
        state, layout = engine.start(setup.dealer, setup.scores), ruleset.machine.layout
        log: list[Entry] = []

        def next_deal() -> Deal:
            del log[:]
            size, number = state[layout["hand_size"]], state[layout["deal_number"]]
            return setup.deal(ruleset.table, size, number)

        with suppress(Fault):
            stop = engine.run(state, log, 0)
            run_to_decision(ruleset.model, engine, state, log, stop, next_deal, lambda: None)
        return _Position(1, state, log, None)

    def _in_words(self, error: RulesError) -> str:
        """The fault's message, with players' names for the numbers of their seats."""
        names = dict(enumerate(self._translator.names))
        message = error.diagnostics[0].message
        named = re.sub(r"\bseat (\d+)\b", lambda it: names.get(int(it[1]), it[0]), message)
        return capitalised(named)


def replay_deal(
    ruleset: CompiledRuleset,
    record: object,
    deal: int | None,
    translator: Translator,
    seat: int | None,
) -> protocol.Replay:
    """One deal of a record, or with None its last. The rules' displays take `seat` as `player`.

    With None, that is whoever was last asked for a move. Raises `RecordError` for a record of the
    wrong shape.
    """
    if seat is not None and not 0 <= seat < ruleset.table.seats:
        raise UsageError.saying(f"the game has no seat {seat}")
    walk = _Walk(ruleset, translator)
    positions = list(walk.positions(record))
    if seat is None:
        seat = max(positions[-1].state[PLAYER], 0)
    deals = positions[-1].deal
    deal = deals if deal is None else deal
    if not 1 <= deal <= deals:
        raise RecordError(f"the record has no deal {deal}")
    presenter, seen = Presenter(ruleset, translator, is_face_up=True), SeenDeal(ruleset.model)
    events = seen.events
    steps, fault = [], walk.fault if deal == deals else None
    for position in (it for it in positions if it.deal == deal):
        new = list(map(ruleset.visibility(None).event, position.entries))
        seen.extend(new)
        if not events or not isinstance(events[0], ev.Began):
            break
        try:
            table = presenter.table(seat, position.state, seen, position.turn)
        except Fault as error:
            fault = fault or capitalised(error.diagnostic.message)
            break
        told = tuple(it for it in presenter.events(seat, new) if it.words)
        steps.append(protocol.ReplayStep(table, told, cards_were_gathered(table, new)))
    score = presenter.score(events) if steps and isinstance(events[-1], ev.Ended) else None
    return protocol.Replay(presenter.info, seat, deal, deals, tuple(steps), score, fault)

"""Plays a run a second time, with the seats turned or from its record, and compares."""

from __future__ import annotations

import json
from collections.abc import Iterator

from attrs import evolve

from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.explore.scripts import rolled
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Finding, of_check
from tarneeb_dsl.analysis.verify.leaks import Leaks
from tarneeb_dsl.analysis.verify.mentions import in_play
from tarneeb_dsl.analysis.verify.phrases import Code, Phrase, Seat, phrase
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.model.cards import mask_of, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.through_defines import walk_through_defines


class SymmetryChecks:
    """The checks that play a run again: turned, with cards exchanged, or from its record."""

    def __init__(self, context: SearchContext) -> None:
        self._context, self._leaks = context, Leaks(context)

    def examine(self, run: Run) -> None:
        """Makes each check on a run. Raises `Found` for a fault."""
        context = self._context
        if run.fault:
            return
        self.turn(run)
        for _ in range(2):
            self._leaks.check(run)
        if 20 * context.counts["records"] <= context.counts["exchanges"]:
            context.counts["records"] += 1
            context.spend(2 * len(run.actions) + 30 * len(run.deals))
            if found := self._from_its_record(run):
                self._context.accuse(found)

    def examine_closely(self, run: Run) -> None:
        """For a run that meets a rare condition, which may be what gives a hand away."""
        self.examine(run)
        for seat in range(0 if run.fault else run.ruleset.table.seats):
            self._leaks.check(run, seat)

    def turn(self, run: Run) -> None:
        """Checks that moving everyone one seat on moves the result likewise."""
        if not (run.fault or self._context.named_seat):
            self._context.counts["turned"] += len(run.finished)
            self._context.spend(1.2 * len(run.actions))
            if found := self._turned(run):
                self._context.accuse(found)

    def _turned(self, run: Run) -> Finding | None:
        script = self._context.mapper.turned_script(run.script)
        rerun = Run(run.ruleset, script).play(exactly(script.actions), len(script.deals) + 1)
        if rerun.fault:
            return self._context.fault_in(rerun)
        for step, what, span in self._differences(run, rerun):
            model = run.ruleset.model
            ordering = (
                it.span
                for it in walk_through_defines(model.defines, in_play(model))
                if isinstance(it, e.Apply)
                and it.name in ("first", "last")
                and it.type.base in ("seat", "team")
            )
            deals = run.deals[: max(1, sum(start < step for start in run.starts))]
            return evolve(
                of_check("seats", "seats", next(ordering, span)),
                script=evolve(run.script, deals=tuple(deals), actions=tuple(run.actions[:step])),
                remarks=(phrase("remark.turned", what=what),),
                check=self._turned,
            )
        return None

    def _differences(self, run: Run, rerun: Run) -> Iterator[tuple[int, Phrase, Span | None]]:
        """After how many actions the rerun is not the run turned, how, and where to look."""
        model, turned = run.ruleset.model, self._context.mapper.turned
        seats = model.table.seats
        is_plain = all(action == other for action, other in turned.items())
        for step, (one, other) in enumerate(zip(run.states, rerun.states, strict=False)):
            legal = run.legals[step]
            if step in run.starts or not (legal and rerun.legals[step]):
                scores, got = rolled(run.by_team(one, "score")), rerun.by_team(other, "score")
                if scores != got:
                    place = model.scores[0].name_span if model.scores else None
                    yield step, phrase("turned.totals", got=got, wanted=scores), place
                winners = sorted(
                    (it + 1) % seats for it in members(run.value(one, "winning seats"))
                )
                if winners != (won := members(rerun.value(other, "winning seats"))):
                    what = phrase("turned.winners", got=_seats(won), wanted=_seats(winners))
                    yield step, what, model.winners.span
                dealer = (run.value(one, "dealer") + 1) % seats
                if dealer != (deals := rerun.value(other, "dealer")):
                    yield (
                        step,
                        phrase("turned.dealer", got=Seat(deals), wanted=Seat(dealer)),
                        model.next_dealer.span,
                    )
            ask = run.engine.stopped_at(one)
            if isinstance(ask, Ask):
                if (player := (one[PLAYER] + 1) % seats) != other[PLAYER]:
                    yield (
                        step,
                        phrase("turned.player", got=Seat(other[PLAYER]), wanted=Seat(player)),
                        ask.stuck.span,
                    )
                legal = legal if is_plain else mask_of(turned[it] for it in members(legal))
                if legal != rerun.legals[step]:
                    yield step, phrase("turned.moves"), ask.stuck.span

    def _from_its_record(self, run: Run) -> Finding | None:
        table = run.ruleset.table
        totals = run.by_team(run.state, "score")
        expected = (
            [totals[table.team_of(seat)] for seat in range(table.seats)],
            run.value(run.state, "deal_number"),
            list(run.ruleset.moves.listed(run.legal)),
        )
        try:
            game = Rules(run.ruleset).replay(json.loads(json.dumps(run.record())))
        except (RecordError, RulesError) as error:
            problem: object = Code(str(error))
        else:
            if (game.scores, game.deal_number, game.legal_moves()) == expected:
                return None
            problem = phrase("elsewhere")
        found = of_check("records", "record", None, problem=problem)
        return evolve(found, script=run.script, check=self._from_its_record)


def _seats(seats: list[int]) -> tuple[Seat, ...] | Phrase:
    return tuple(map(Seat, seats)) or phrase("nobody")

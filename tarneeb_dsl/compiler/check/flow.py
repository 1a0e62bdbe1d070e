"""Follows the order of play: which phases and moves are reached, and what stands beside them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import ordering
from tarneeb_dsl.diagnostics import DiagnosticLog, Label, Mistake
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING

Hooks = dict[tuple[p.Side, str], tuple[p.Routine, ...]]
_RANK = {"effect": 0, "tell": 1, "invariant": 2, "phase": 3}
_SIDES: tuple[p.Side, ...] = ("before", "after")


class Flow:
    """The order of play.

    `reached` holds the names of the phases and moves that play can come to.
    """

    def __init__(
        self,
        routines: Sequence[p.Routine],
        moves: Mapping[str, p.Move],
        state: Mapping[str, p.State],
        report: DiagnosticLog,
    ) -> None:
        self._moves, self.state = moves, state
        self.phases = {routine.name: routine for routine in routines if routine.kind == "phase"}
        self.hooks: Hooks = {}
        beside: dict[tuple[p.Side, str], list[p.Routine]] = defaultdict(list)
        for routine in routines:
            for step in routine.moves or (routine.beside,):
                if routine.side and routine.kind in _RANK:
                    beside[routine.side, step].append(routine)
        for place, standing in beside.items():
            with report.collecting():
                ranked = sorted(standing, key=lambda routine: _RANK[routine.kind])
                self.hooks[place] = tuple(ordering.as_stated(ranked))
        self.reached: set[str] = set()
        for root in (EACH_DEAL, AT_START, SCORING, VOIDING):
            with report.collecting():
                steps = self._steps_from(root, [], {})
                self.reached.update(steps)
                for statement in s.walk([x for step in steps for x in self.statements_of(step)]):
                    with report.collecting():
                        self._check_placing(statement, root)

    def around(self, step: str) -> list[p.Routine]:
        return [routine for side in _SIDES for routine in self.hooks.get((side, step), ())]

    def statements_of(self, step: str) -> Iterator[s.Statement]:
        """Those of a phase or move, and of the effects beside it."""
        if own := self.phases.get(step) or self._moves.get(step):
            yield from own.body
        for routine in self.around(step):
            yield from routine.body if routine.kind == "effect" else ()

    def next_steps(self, step: str) -> Iterator[str]:
        for statement in s.walk(self.phases[step].body if step in self.phases else ()):
            if isinstance(statement, s.RunPhase):
                yield statement.name
            elif isinstance(statement, s.Ask):
                yield from statement.moves
        yield from (routine.name for routine in self.around(step) if routine.kind == "phase")

    def _steps_from(self, step: str, path: list[str], found: dict[str, None]) -> dict[str, None]:
        if step in path:
            cycle = [self.phases[name] for name in path[path.index(step) :] if name in self.phases]
            raise Mistake(
                f"a phase runs itself: {' → '.join([*path[path.index(step) :], step])}",
                cycle[0].name_span,
                "Use `repeat until …` to go round again.",
                *(Label(phase.name_span, "part of the circle") for phase in cycle[1:]),
            )
        if len(path) > limits.NESTING and step in self.phases:
            place = self.phases[step].name_span
            raise Mistake(f"this phase is nested more than {limits.NESTING} deep", place)
        if step not in found:
            for following in self.next_steps(step):
                self._steps_from(following, [*path, step], found)
            found[step] = None
        return found

    def _check_placing(self, statement: s.Statement, root: str) -> None:
        target = statement.target.name if isinstance(statement, s.Assign) else ""
        if root == AT_START:
            lasts = target not in ("", "dealer") and self.state[target].lasting
            if lasts or isinstance(statement, s.Ask | s.Deal | s.EndDeal):
                raise Mistake(
                    "`at start` only draws from the stock to settle the places and the dealer",
                    statement.span,
                    "Do this in the first deal: `if deal_number == 1`.",
                )
        elif isinstance(statement, s.Swap):
            raise Mistake("players change places only `at start`", statement.span)
        elif target == "dealer":
            hint = "Say who deals next with `define next_dealer`."
            raise Mistake("the dealer is set only `at start`", statement.span, hint)
        elif root != EACH_DEAL and isinstance(statement, s.EndDeal):
            raise Mistake(f"the deal is already ending at `{root}`", statement.span)

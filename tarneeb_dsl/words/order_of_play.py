"""When in a deal each part is read, and when each piece of state is last changed."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.through_defines import walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of


class OrderOfPlay:
    """The steps of a deal in a row, with each loop taken once.

    `asked_with` holds, for each move, the moves that are on offer beside it.
    """

    @with_deep_recursion
    def __init__(self, model: RuleModel) -> None:
        self._model, self._clock = model, count()
        self._first_read: dict[p.Part, int] = {}
        self._last_change: dict[str, int] = {}
        self.asked_with: dict[str, dict[str, None]] = {name: {} for name in model.moves}
        for name in (EACH_DEAL, SCORING, VOIDING):
            self._step(name, model.phases.get(name))

    def is_settled(self, state: str, part: p.Part | None) -> bool:
        """Whether a part is read only after the last step that changes some state."""
        if isinstance(part, p.Case) and part.owner in self._model.defines:
            part = self._model.defines[part.owner]
        first_read = self._first_read.get(part) if part else -1
        return first_read is None or first_read > self._last_change.get(state, first_read)

    def _read(self, part: p.Part, expressions: Iterable[e.Expression]) -> None:
        now, defines = next(self._clock), self._model.defines
        self._first_read.setdefault(part, now)
        for it in walk_through_defines(defines, expressions):
            if isinstance(it, e.Call):
                self._first_read.setdefault(defines[it.name], now)

    def _step(self, name: str, part: p.Routine | p.Move | None) -> None:
        self._hooks("before", name)
        if part:
            self._body(part)
        self._hooks("after", name)

    def _hooks(self, side: p.Side, name: str) -> None:
        for hook in self._model.hooks.get((side, name), ()):
            if hook.kind == "phase":
                self._step(hook.name, hook)
            elif hook.kind == "effect":
                self._body(hook)

    def _body(self, part: p.Routine | p.Move) -> None:
        if part in self._first_read:
            return
        model = self._model
        self._read(part, filter(None, [getattr(part, "when", None)]))
        for statement in s.walk(part.body):
            self._read(part, statement.expressions)
            if (
                isinstance(statement, s.Assign)
                and part.origin == model.state[statement.target.name].origin
            ):
                self._last_change[statement.target.name] = next(self._clock)
            elif isinstance(statement, s.RunPhase):
                self._step(statement.name, model.phases.get(statement.name))
            elif isinstance(statement, s.Ask):
                for name in statement.moves:
                    self.asked_with[name] |= {it: None for it in statement.moves if it != name}
                    for rule in (it for it in model.rules if name in it.moves):
                        self._read(rule, expressions_of(rule))
                    self._step(name, model.moves[name])

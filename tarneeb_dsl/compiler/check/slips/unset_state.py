"""Warns of a rule that tests the state which its own move is about to set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import expressions_of


def unset_state(model: RuleModel, parts: Iterable[p.Part]) -> Iterator[Diagnostic]:
    """A warning for each of these rules that reads state which is sure to be still unset."""
    rules = [part for part in parts if isinstance(part, p.Rule) and part.kind == "rule"]
    if not rules:
        return
    setters = _setters(model)
    for rule in rules:
        for read in (it for top in expressions_of(rule) for it in top.walk()):
            if not isinstance(read, e.StateValue) or len(setters.get(read.name, ())) != 1:
                continue
            ((setter, assignment),) = setters[read.name]
            is_own = setter.kind == "move" and rule.moves == (setter.name,)
            if is_own and not model.state[read.name].lasting and _is_made_once(model, setter.name):
                yield _warning(read, assignment)
                break


def _warning(read: e.StateValue, assignment: s.Assign) -> Diagnostic:
    value = assignment.value
    hint = "A rule is tested before its move. Test the move's arguments."
    if isinstance(value, e.Variable):
        hint = f"A rule is tested before its move. Did you mean `{value.name}`?"
    label = Label(assignment.span, "the move sets it here")
    problem = f"`{read.name}` is not set until this move is made"
    return Diagnostic(problem, read.span, hint, (label,), "warning")


def _setters(model: RuleModel) -> dict[str, list[tuple[p.Part, s.Assign]]]:
    """For each piece of state, the statements that set it in play, with their parts."""
    found: dict[str, list[tuple[p.Part, s.Assign]]] = {}
    for part in model.parts:
        for statement in s.walk(part.body) if isinstance(part, p.Move | p.Routine) else ():
            if isinstance(statement, s.Assign):
                found.setdefault(statement.target.name, []).append((part, statement))
    return found


def _is_made_once(model: RuleModel, move: str) -> bool:
    """Whether a deal comes to this move at most once: from one place, and in no loop."""

    @cache
    def is_reached_once(step: str) -> bool:
        ways = [
            (phase.name, is_repeated)
            for phase in model.phases.values()
            for following, is_repeated in _steps_in(phase.body, False)
            if following == step
        ]
        if (own := model.phases.get(step)) and own.side:
            ways += [(beside, own.each is not None) for beside in own.moves or [own.beside]]
        return len(ways) <= 1 and all(
            not is_repeated and is_reached_once(earlier) for earlier, is_repeated in ways
        )

    return is_reached_once(move)


def _steps_in(block: Iterable[s.Statement], is_repeated: bool) -> Iterator[tuple[str, bool]]:
    """The phases and moves that statements lead to, and whether each stands in a loop."""
    for statement in block:
        if isinstance(statement, s.RunPhase):
            yield statement.name, is_repeated
        elif isinstance(statement, s.Ask):
            yield from ((move, is_repeated) for move in statement.moves)
        yield from _steps_in(statement.children, is_repeated or not isinstance(statement, s.If))

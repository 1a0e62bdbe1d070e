"""Why a move cannot be made. It draws only on what the player to move may see."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.words.refusals import Refusal


def refusal(ruleset: CompiledRuleset, slots: Sequence[int], typed: object) -> Refusal:
    """For a move that is not among the legal ones in this state."""
    engine, moves = ruleset.interpreter, ruleset.moves
    state = engine.padded(slots)
    action = moves.read(typed) if isinstance(typed, str) else None
    text = str(typed)[:60] if action is None else moves.spellings[action]
    ask = engine.stopped_at(state)
    if not isinstance(ask, Ask):
        return Refusal("over", text)
    verdict = engine.verdict(state)
    legal = moves.listed(verdict.legal)
    if action is None:
        named = ruleset.model.moves.get(next(iter(text.casefold().split()), ""))
        return Refusal("no_such_arguments" if named else "unreadable", text, legal, named)
    number = ruleset.machine.actions[action].move
    move = ruleset.machine.moves[number]
    if number not in ask.targets:
        return Refusal("not_now", text, legal, move)
    if not verdict.offered >> action & 1:
        return Refusal("not_offered", text, legal, move)
    rules = tuple(ruling.rule for ruling in verdict.rulings if ruling.refused >> action & 1)
    return Refusal("forbidden", text, legal, move, rules)

"""The moves that the rules' advice values most."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.engines.interpreter.engine import Interpreter


def best_advised(engine: Interpreter, state: list[int], actions: Sequence[int]) -> list[int]:
    """Those of `actions` that are worth most to the seat to move, in the order given.

    It may raise `Fault`.
    """
    worths = engine.worths(state, actions)
    best = max(worths)
    return [action for action, worth in zip(actions, worths, strict=True) if worth == best]

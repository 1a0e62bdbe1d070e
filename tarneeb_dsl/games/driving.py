"""Drives the interpreter from wherever it has stopped to the next decision, dealing as it asks."""

from __future__ import annotations

from collections.abc import Callable

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.engines.interpreter.engine import Interpreter, Stopped
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, RuleModel

ENDLESS = f"{limits.LOOP_ROUNDS:,} deals go by without a move or a winner"


def run_to_decision(
    model: RuleModel,
    engine: Interpreter,
    state: list[int],
    log: list[Entry],
    stop: Stopped,
    next_deal: Callable[[], Deal],
    after_deal: Callable[[], None] | None = None,
    endless: str = ENDLESS,
) -> Stopped:
    """Runs on from `stop` until a seat is asked to move or the match is over.

    `next_deal` gives the cards when a deal begins. `after_deal` is called as each deal ends;
    without it, the run stops there. `endless` words the `Fault` of deals that never ask anyone.
    """
    # Each deal stops twice: for its cards, and at its end.
    for _ in range(2 * limits.LOOP_ROUNDS):
        if isinstance(stop, Ask):
            return stop
        if stop.reason == "cards":
            engine.lay_out(state, next_deal().order)
        elif after_deal is None:
            return stop
        else:
            after_deal()
            if stop.reason == "match over":
                return stop
        stop = engine.resume(state, log)
    phase = model.phases[EACH_DEAL]
    raise Fault(Site(str(phase), phase.name_span, endless, kind="endless_match"))

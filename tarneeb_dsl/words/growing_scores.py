"""Says a score that grows with a run: "20 points the first time, 40 the second time in a row"."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from tarneeb_dsl.compiler.possible_values import sole
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.words import running_count_clauses
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.rewriting import replaced
from tarneeb_dsl.words.trial_steps import HIGHEST_TRIED

_MOST_STEPS = 4


def told(value: e.Expression, phraser: Phraser, gain: Callable[[e.Constant], str]) -> str | None:
    """What is scored each time, if it depends only on a run that this deal is known to extend."""
    uses = (it for it in value.walk() if isinstance(it, e.StateValue))
    run = next((it for it in uses if running_count_clauses.is_extended(phraser, it)), None)
    if run is None:
        return None
    first = running_count_clauses.value_the_first_time(phraser, run)
    lengths = (e.Constant(INT, run.span, first + it) for it in range(HIGHEST_TRIED))
    results = [sole(phraser.simplifier.values.of(replaced(value, run, it), {})) for it in lengths]
    scores = [it for it in results if it is not None]
    if len(scores) < len(results) or min(scores) < 0 < max(scores) or len(set(scores)) == 1:
        return None
    start = next(at for at, it in enumerate(scores) if it)
    is_steady = len({later - earlier for earlier, later in pairwise(scores)}) == 1
    last = start + 1 if is_steady else scores.index(scores[-1])
    if last >= _MOST_STEPS or last == start or not (is_steady or len(set(scores[last:])) == 1):
        return None
    ordinals, steps = phraser.translator.grammar.data["ordinals.names"], []
    for at in range(start, last + 1):
        size = phraser.translator.number(abs(scores[at]))
        said = gain(e.Constant(INT, value.span, scores[at])) if at == start else size
        name = "run_first" if at == 0 else "run_second" if at in (1, start) else "run_later"
        steps.append(phraser.frame(name, a=said, n=ordinals[at]).text)
    running_count_clauses.remark_on_the_run(phraser, run)
    if is_steady:
        return phraser.frame("run_and_so_on", a=phraser.translator.say("comma").join(steps)).text
    return phraser.frame("run_levels_off", a=phraser.translator.listed(steps)).text

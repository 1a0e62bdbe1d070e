"""Says which run of a repeated phase some tests pick: "trick 3"."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.pieces import Said, Speaker


def one_round(
    tests: list[e.Expression], routine: p.Routine, speaker: Speaker
) -> tuple[Said, list[e.Expression]] | None:
    """The only run in which the tests hold for a routine, and the tests that are left to say."""
    order = speaker.translator.order
    for test in tests:
        if (number := order.round_picked(test, routine)) and (name := order.round_of(routine)):
            said = speaker.frame("round_number", a=speaker.translator.noun(name).forms[0], n=number)
            return said, [it for it in tests if it is not test]
    return None

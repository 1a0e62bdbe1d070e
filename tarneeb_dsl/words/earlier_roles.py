"""Tells the player who had a role in an earlier deal from the one who has it now."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.words.pieces import Said, Speaker
from tarneeb_dsl.words.rewriting import replaced


def of_that_deal(speaker: Speaker, tests: list[e.Expression]) -> Said:
    """Some tests as one clause, with "that deal's dealer" for the dealer."""
    roles = {
        it.name: it
        for test in tests
        for it in test.walk()
        if isinstance(it, e.Call | e.StateValue) and it.type.base == "seat" and not it.children
        if not it.type.many and not _is_a_result(it, tests)
    }
    for name, role in roles.items():
        earlier = e.Variable(role.type, role.span, f"that deal's {name}")
        tests = [replaced(it, role, earlier) for it in tests]
        said = speaker.frame("role_in_that_deal", a=speaker.noun(role))
        speaker = speaker.having({earlier.name: said})
    return speaker.joined(tests)


def _is_a_result(role: e.Call | e.StateValue, tests: list[e.Expression]) -> bool:
    """Whether it is a result of the deal, which its own phrase says, rather than a role in it."""
    asked = (it for test in tests for it in test.walk() if getattr(it, "name", "") == "exists")
    is_optional_define = isinstance(role, e.Call) and role.type.optional
    return is_optional_define or any(role in it.children for it in asked)

"""Puts conditions before a clause: "If the bid fails, …", or "In no trump, …"."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import SUIT
from tarneeb_dsl.words import mentions
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Said


def _way_of_playing(test: e.Expression, phraser: Phraser) -> Said | None:
    """The named value in a test such as `trump == NT`."""
    match test:
        case e.Apply(name="==", operands=(e.StateValue(index=None) as state, e.Constant() as it)):
            model = phraser.translator.model
            if it.type.base == "symbol" and it.value not in SUIT.symbols and it.value >= 0:
                value = model.part(model.table.symbols[it.value], "value")
                if value and model.state[state.name].words:
                    return phraser.noun(it)
    return None


def under(tests: Sequence[e.Expression], clause: str, phraser: Phraser, how: str = "if") -> str:
    """The clause under some simplified conditions. `how` is `if` or `when`."""
    ways = {test: said for test in tests if (said := _way_of_playing(test, phraser))}
    way = next(iter(ways), None)
    if rest := [it for it in tests if it is not way]:
        clause = phraser.frame(f"do_{how}", test=phraser.joined(rest).bare, a=clause).text
    return phraser.frame("in_way", way=ways[way], a=clause).text if way else clause


def by_branch(
    value: e.Expression,
    tests: Sequence[e.Expression],
    phraser: Phraser,
    say: Callable[[e.Expression], str],
) -> list[str]:
    """A sentence for each branch of an `if`. Only the first repeats the outer conditions."""
    branches = []
    while isinstance(value, e.Apply) and value.name == "if":
        branches.append(
            under(phraser.simplifier.tests(value.operands[0]), say(value.operands[1]), phraser)
        )
        value = value.operands[2]
    first, *later = [*branches, say(value)]
    later = [phraser.frame("do_otherwise", a=it).text for it in later]
    if tests and later:
        whole = phraser.translator.say("handbook.semicolon").join([first, *later])
        return [under(tests, phraser.frame("as_follows", a=whole).text, phraser)]
    return [under(tests, first, phraser), *later]


def about_each(
    variable: str,
    domain: e.Expression,
    phraser: Phraser,
    make: Callable[[Phraser], list[str]],
    is_conditional: bool,
) -> list[str]:
    """Sentences about each member of a set: "If a team…, it…", or "Each player…"."""
    inner, someone, kind, one = phraser.someone(variable, domain)
    first = phraser.frame("first_one" if is_conditional else "first_each", one=one).text
    later = phraser.frame(f"that_{kind}").text
    pronoun = phraser.frame(f"same_{kind}").text if kind in ("seat", "team") else ""
    whole = mentions.resolved("\n".join(make(inner)), someone, first, later, pronoun)
    return whole.split("\n")

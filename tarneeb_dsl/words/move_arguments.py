"""Says a move by what it names: "play a heart", "bid more than 9"."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import EITHER, TRUE, one
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.words.amounts import SIGN_NAMES
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.quantifiers import kind_of
from tarneeb_dsl.words.rewriting import joined
from tarneeb_dsl.words.subjects import state_set_by

_MOST_LISTED = 4


def with_argument(
    move: str, tests: list[e.Expression], phraser: Phraser, is_wanted: bool = False
) -> str | None:
    """A move whose first argument passes some tests: "play a heart", or "bid more than 9".

    What `is_wanted` is said only where that is plainer than saying what is forbidden.
    """
    argument = phraser.translator.model.moves[move].arguments[0]
    what: Said | None = None
    if argument.type.base == "card":
        kind = kind_picked(phraser, argument.name, tests)
        if kind and not (is_wanted and kind.is_by_exclusion):
            what = Said(kind.said(phraser, "a"))
        elif not kind:
            what = _card_compared(argument.name, tests, phraser)
            what = what or (
                None if is_wanted else _one_of_some_kinds(argument.name, tests, phraser)
            )
    elif choices := _alternatives(argument.name, tests):
        what = Said(phraser.translator.listed([phraser.noun(it).bare for it in choices], "or"))
    elif len(tests) > 1 or (tests and _leaves_one_choice(argument, tests[0], phraser)):
        values = values_passing(argument, joined(tests), phraser)
        if 0 < len(values) <= _MOST_LISTED:
            what = Said(phraser.translator.listed([phraser.noun(it).text for it in values], "or"))
    elif len(tests) == 1 and isinstance(test := tests[0], e.Apply) and len(test.operands) == 2:
        subject, other = test.operands
        if mentions(other, argument.name):
            return None
        is_a_floor = test.name == ">=" and not phraser.translator.order.asked_with[move]
        if not is_variable(subject, argument.name):
            is_plainer = is_a_floor or not is_wanted
            what = _number_described(argument.name, test, phraser) if is_plainer else None
        elif (
            test.name == "=="
            and argument.type.base == "symbol"
            and _is_set_by(other, move, phraser)
        ):
            what = phraser.frame(
                "already", one=phraser.frame(f"the_{kind_of(argument.type)}"), a=phraser.noun(other)
            )
        elif test.name == "==":
            what = phraser.noun(other)
        elif test.name == "in" and isinstance(other, e.SetOf | e.Constant):
            listed = phraser.simplifier.values.members(other, {}) or ()
            each = (phraser.noun(e.Constant(argument.type, other.span, it)).text for it in listed)
            what = Said(phraser.translator.listed(list(each), "or")) if listed else None
        elif not is_wanted and len(values := values_passing(argument, test, phraser)) == 1:
            what = phraser.noun(values[0])
        elif test.name in SIGN_NAMES and (is_a_floor or not is_wanted):
            what = phraser.frame(f"choice_{SIGN_NAMES[test.name]}", a=phraser.noun(other).bare)
    return phraser.verb(move, evolve(what, is_compound=False)).text if what else None


def _is_set_by(value: e.Expression, move: str, phraser: Phraser) -> bool:
    sets = state_set_by(phraser.translator.model.moves[move])
    return isinstance(value, e.StateValue) and value.name in sets


def _leaves_one_choice(argument: p.Argument, test: e.Expression, phraser: Phraser) -> bool:
    is_named = argument.type.base == "symbol"
    return is_named and len(values_passing(argument, test, phraser)) == 1


def _alternatives(name: str, tests: list[e.Expression]) -> list[e.Expression]:
    """What an argument equals in a test such as `number == 0 or number == x`."""
    ways = operands_of(tests[0], "or") if len(tests) == 1 else []
    values = [
        it.operands[1]
        for it in ways
        if isinstance(it, e.Apply) and it.name == "==" and is_variable(it.operands[0], name)
        if not mentions(it.operands[1], name)
    ]
    is_each = len(values) == len(ways) > 1
    return sorted(values, key=lambda it: not isinstance(it, e.Constant)) if is_each else []


def values_passing(argument: p.Argument, test: e.Expression, phraser: Phraser) -> list[e.Constant]:
    """The values of an argument that pass a test. None do if it depends on anything else."""
    truth = phraser.simplifier.values.truth
    truths = {it: truth(test, {}, {argument.name: one(it)}) for it in argument.values}
    if EITHER in truths.values():
        return []
    return [e.Constant(argument.type, test.span, it) for it in truths if truths[it] == TRUE]


def _number_described(name: str, test: e.Apply, phraser: Phraser) -> Said | None:
    """A number by what it adds up to with another, or by what divides it."""
    sign, (subject, limit) = test.name, test.operands
    match subject, limit:
        case e.Apply(name="+", operands=operands), _ if sign in SIGN_NAMES and sign != "!=":
            others = [it for it in operands if not is_variable(it, name)]
            if len(others) == 1 and not mentions(others[0], name):
                total = phraser.frame(f"number_{SIGN_NAMES[sign]}", a=phraser.noun(limit))
                return phraser.frame("choice_making", a=phraser.noun(others[0]), b=total)
        case e.Apply(name="mod", operands=(number, e.Constant(value=step))), e.Constant(value=rest):
            if not is_variable(number, name) or sign not in ("==", "!="):
                return None
            if step == 2:
                return phraser.frame("choice_odd" if (sign == "==") == rest else "choice_even")
            if rest == 0:
                return phraser.frame("choice_multiple" + ("" if sign == "==" else "_not"), a=step)
    return None


def _one_of_some_kinds(name: str, tests: list[e.Expression], phraser: Phraser) -> Said | None:
    """A card that passes one of several tests: "a trump or a joker"."""
    ways = operands_of(tests[0], "or") if len(tests) == 1 else []
    found = (kind_picked(phraser, name, phraser.simplifier.tests(it)) for it in ways)
    kinds = [it.said(phraser, "a") for it in found if it and not it.is_by_exclusion]
    return Said(phraser.translator.listed(kinds, "or")) if len(kinds) == len(ways) > 1 else None


def _card_compared(name: str, tests: list[e.Expression], phraser: Phraser) -> Said | None:
    """A card that beats another, or beats every card in a place, by the define that decides."""
    if higher := _of_a_higher_rank(name, tests, phraser):
        return higher
    if len(tests) != 1:
        return None
    test = tests[0]
    among: e.Gather | None = None
    if isinstance(test, e.Gather) and test.how == "all" and not test.condition:
        among = test
        test = among.values[0]
    match test:
        case e.Apply(name=">", operands=(mine, e.Gather(how="max", condition=None) as most)):
            assert isinstance(most, e.Gather)
            test, among = evolve(test, operands=(mine, most.values[0])), most
    match test:
        case e.Apply(name=">", operands=(e.Call(operands=(card,)) as mine, e.Call() as other)):
            define = phraser.translator.model.defines[mine.name]
            if mine.name != other.name or not is_variable(card, name):
                return None
            rival = other.operands[0]
            if among and is_variable(rival, among.variable):
                every = phraser.frame("first_all", one=phraser.someone("", among.domain)[3])
                return phraser.having({define.parameters[0][0]: every}).phrase(define, 1)
            if not among:
                return phraser.having({define.parameters[0][0]: phraser.noun(rival)}).phrase(
                    define, 1
                )
    return None


def _of_a_higher_rank(name: str, tests: list[e.Expression], phraser: Phraser) -> Said | None:
    """A card of some kind whose rank is above, or below, that of another card."""
    for test in tests:
        match test:
            case e.Apply(
                name="<" | ">" as sign,
                operands=(
                    e.Apply(name="rank", operands=(own,)),
                    e.Apply(name="rank", operands=(other,)),
                ),
            ) if is_variable(own, name) and not mentions(other, name):
                kind = kind_picked(phraser, name, [it for it in tests if it is not test])
                if kind and not kind.listed:
                    frame = "ranking_above" if sign == ">" else "ranking_below"
                    return phraser.frame(frame, a=kind.said(phraser, "a"), b=phraser.noun(other))
    return None


def later_argument(test: e.Expression, moves: list[str], phraser: Phraser) -> Said | None:
    """The value that a test asks of a later argument of the move, such as the trump of a bid."""
    arguments = phraser.translator.model.moves[moves[0]].arguments[1:] if len(moves) == 1 else ()
    match test:
        case e.Apply(name="==", operands=(e.Variable(name=name), e.Constant() as value)):
            if any(it.name == name and it.type.base == "symbol" for it in arguments):
                return phraser.noun(value)
    return None

"""Sentences for a `rule` that has no words: what a player must do, or may not."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import EITHER, TRUE, one
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import SUIT
from tarneeb_dsl.words.amounts import SIGN_NAMES
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.conditional_sentences import under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.openings import period
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.rewriting import joined, negated, rebuilt


def told(rule: p.Rule, phraser: Phraser) -> list[str]:
    """The rule, and then which others it gives way to. `phraser` knows the player and the move."""
    model, frame, simplifier = phraser.translator.model, phraser.frame, phraser.simplifier
    moves = [name for name in model.moves if name in rule.moves]
    when, must = simplifier.tests(rule.when), simplifier.expression(rule.value)
    if len(moves) == 1:
        must = simplifier.expression(_knowing_the_move(must, moves[0]))
    when, phraser = naming_the_player(when, phraser)
    when, demand = _demand(moves, when, must, phraser, rule.if_able)
    earlier = (phraser.term(it) for it in model.rules if it.name in rule.after and rule.if_able)
    notices = [
        frame("comes_first", name=it) if it else frame("others_come_first") for it in earlier
    ]
    periods = {it: said for it in when if (said := period(it, moves, phraser))}
    sentence = under([it for it in when if it not in periods], demand, phraser, "when")
    if periods:
        during = phraser.translator.listed(list(periods.values()))
        sentence = frame("in_period", period=during, a=sentence).text
    return [sentence, *dict.fromkeys(it.text for it in notices)]


def naming_the_player(
    tests: list[e.Expression], phraser: Phraser
) -> tuple[list[e.Expression], Phraser]:
    """Under `player == dealer`, the player is "the dealer", and that test goes without saying."""
    for test in tests:
        if isinstance(test, e.Apply) and test.name == "==":
            for side, other in (test.operands, test.operands[::-1]):
                if is_variable(side, "player") and not mentions(other, "player"):
                    rest = [it for it in tests if it is not test]
                    return rest, phraser.having({"player": phraser.noun(other)})
    return tests, phraser


def _knowing_the_move(test: e.Expression, move: str) -> e.Expression:
    if isinstance(test, e.MoveIs):
        return e.Constant(test.type, test.span, int(move in test.moves))
    return rebuilt(test, lambda it: _knowing_the_move(it, move))


def _demand(
    moves: list[str], when: list[e.Expression], must: e.Expression, phraser: Phraser, is_soft: bool
) -> tuple[list[e.Expression], str]:
    """What is demanded, and those of the conditions that it does not already say."""
    frame, who, verb = phraser.frame, phraser.bound["player"], phraser.verbs(moves)

    def said(name: str, verb: object, test: e.Expression | None = None) -> str:
        clause = phraser.clause(test).bare if test else ""
        text = frame(name, who=who, verb=verb, test=clause).text
        ending = "if_able" if name == "must" else "if_unable"
        return frame(ending, a=text, who=who).text if is_soft else text

    if required := _required_moves(moves, must, phraser):
        return when, said("must", required)
    arguments = phraser.translator.model.moves[moves[0]].arguments if len(moves) == 1 else ()
    name = arguments[0].name if arguments else ""
    own = [it for it in when if name and mentions(it, name)]
    if own and not is_soft and (chosen := with_argument(moves[0], own, phraser)):
        when, verb, name = [it for it in when if it not in own], chosen, ""
    if isinstance(must, e.Constant):
        return when, said("rule_lifted" if must.value else "may_not", verb)
    ways = operands_of(must, "or")
    about = [it for it in ways if name and mentions(it, name)]
    excuses = [it for it in ways if it not in about]
    if about:
        forbidden = phraser.simplifier.tests(*map(negated, about))
        circumstances = [it for it in forbidden if not mentions(it, name)]
        forbidden = [it for it in forbidden if it not in circumstances]
        wanted = with_argument(
            moves[0], phraser.simplifier.tests(joined(about, "or")), phraser, True
        )
        if wanted and not excuses:
            is_only_move = not phraser.translator.order.asked_with[moves[0]]
            return when, said("must" if is_only_move else "may_just", wanted)
        if refused := with_argument(moves[0], forbidden, phraser):
            if excuses:
                return [*when, *circumstances], said(
                    "may_not_unless", refused, joined(excuses, "or")
                )
            return [*when, *circumstances], said("may_not", refused)
    if about and (suit_rule := _on_naming_a_suit(moves[0], ways, phraser)):
        phraser = phraser.having({name: frame("that_suit")})
        return when, said("may_only", phraser.verb(moves[0], frame("a_suit")), suit_rule)
    return when, said("may_only", verb, must)


def _on_naming_a_suit(move: str, ways: list[e.Expression], phraser: Phraser) -> e.Expression | None:
    """What is demanded of a suit, if every other choice, such as no trump, is always allowed."""
    argument, values = phraser.translator.model.moves[move].arguments[0], phraser.simplifier.values
    choices = set(argument.type.symbols)
    demands = []
    for way in ways:
        truths = {it: values.truth(way, {}, {argument.name: one(it)}) for it in choices}
        if EITHER in truths.values():
            demands.append(way)
        else:
            choices = {it for it in choices if truths[it] != TRUE}
    return joined(demands, "or") if demands and choices == set(SUIT.symbols) else None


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
    elif len(tests) == 1 and isinstance(test := tests[0], e.Apply) and len(test.operands) == 2:
        subject, other = test.operands
        if not is_variable(subject, argument.name) or mentions(other, argument.name):
            return None
        if test.name == "==":
            what = phraser.noun(other)
        elif test.name == "in" and isinstance(other, e.SetOf | e.Constant):
            values = phraser.simplifier.values.members(other, {}) or ()
            each = (phraser.noun(e.Constant(argument.type, other.span, it)).text for it in values)
            what = Said(phraser.translator.listed(list(each), "or")) if values else None
        elif test.name in SIGN_NAMES and not is_wanted:
            what = phraser.frame(f"choice_{SIGN_NAMES[test.name]}", a=phraser.noun(other).bare)
    return phraser.verb(move, evolve(what, is_compound=False)).text if what else None


def _card_compared(name: str, tests: list[e.Expression], phraser: Phraser) -> Said | None:
    """A card that beats another, or beats every card in a place, by the define that decides."""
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


def _required_moves(moves: list[str], must: e.Expression, phraser: Phraser) -> str:
    """The moves that a rule lists, if it governs all that the player is asked for."""
    asked_with = phraser.translator.order.asked_with
    if any(other not in moves for name in moves for other in asked_with[name]):
        return ""
    verbs = []
    for choice in operands_of(must, "or"):
        match operands_of(choice, "and"):
            case [e.MoveIs(moves=names)] if names.intersection(moves):
                verbs.append(phraser.verbs([name for name in moves if name in names]))
            case [e.MoveIs(moves=names), *tests] if len(names) == 1 and min(names) in moves:
                has_arguments = phraser.translator.model.moves[min(names)].arguments
                verbs.append((has_arguments and with_argument(min(names), tests, phraser)) or "")
            case _:
                return ""
    return phraser.translator.listed(verbs, "or") if all(verbs) else ""

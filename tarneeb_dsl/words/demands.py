"""The main clause of a rule: "the dealer must bid", "a player may not lead a heart"."""

from __future__ import annotations

from tarneeb_dsl.compiler.possible_values import EITHER, TRUE, one
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, INT, SUIT
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.conditional_sentences import named_by_a_test
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.mentions import is_stand_in
from tarneeb_dsl.words.move_arguments import (
    later_argument,
    with_argument,
)
from tarneeb_dsl.words.move_limits import too_many_of_a_kind
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.rewriting import joined, negated, shape


def demanded(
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
    forbidden = phraser.simplifier.tests(*when, negated(must))
    if name and (too_many := too_many_of_a_kind(moves[0], forbidden, phraser)):
        return too_many[1], said("may_not", too_many[0])
    own = [it for it in when if name and mentions(it, name)]
    excepted = [*map(negated, own), must]
    if own and mentions(must, name) and _on_naming_a_suit(moves[0], excepted, phraser):
        when, must, own = [it for it in when if it not in own], joined(excepted, "or"), []
    if own and not is_soft and (chosen := with_argument(moves[0], own, phraser)):
        when, verb, name = [it for it in when if it not in own], chosen, ""
    if isinstance(must, e.Constant):
        has_arguments = any(phraser.translator.model.moves[it].arguments for it in moves)
        is_whole_move = not (has_arguments or is_soft)
        if not must.value and is_whole_move and (other := _only_move_left(moves, phraser)):
            if not any(phraser.translator.model.moves[it].body for it in moves):
                return when, said("must", phraser.verb(other))
            return when, frame("may_not_but", who=who, verb=verb, a=phraser.verb(other)).text
        return when, said("rule_lifted" if must.value else "may_not", verb)
    if banned := later_argument(negated(must), moves, phraser):
        return when, said("may_not", frame("doing_with", verb=verb, a=banned))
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
            if excuses and not all(_is_a_denial(it, phraser) for it in excuses):
                return [*when, *circumstances], said(
                    "may_not_unless", refused, joined(excuses, "or")
                )
            return [*when, *circumstances, *map(negated, excuses)], said("may_not", refused)
    if (
        len(about) > 1
        and not is_soft
        and arguments[0].type == INT
        and getattr(ways[-1], "name", "") == "and"
    ):
        when, demand = demanded(moves, when, joined(ways[:-1], "or"), phraser, is_soft=False)
        return when, frame("unless", a=demand, test=phraser.clause(ways[-1]).bare).text
    for way in about if len(about) > 1 and arguments[0].type.base == "card" else ():
        if kind := kind_picked(phraser, name, phraser.simplifier.tests(negated(way))):
            refused = phraser.verb(moves[0], Said(kind.said(phraser, "a"))).text
            phraser = phraser.having({name: frame("that_card")})
            return when, said(
                "may_not_unless", refused, joined([it for it in ways if it is not way], "or")
            )
    if about and (suit_rule := _on_naming_a_suit(moves[0], ways, phraser)):
        phraser = phraser.having({name: frame("that_suit")})
        return when, said("may_only", phraser.verb(moves[0], frame("a_suit")), suit_rule)
    player, needs = named_by_a_test("player", phraser.simplifier.tests(must))
    is_for_everyone = is_stand_in(who) and not any(mentions(it, "player") for it in when)
    if player and is_for_everyone and not is_soft:
        who = phraser.noun(player)
        phraser = phraser.having({"player": who})
        if needs:
            return when, said("only_one_may_if", verb, joined(needs))
        return when, said("only_one_may", verb)
    rival, needs = _opposed_by_a_test(needs if not player else [])
    if rival and is_for_everyone and not is_soft:
        who = frame("an_opponent", a=phraser.noun(rival))
        if needs:
            return when, said("only_one_may_if", verb, joined(needs))
        return when, said("only_one_may", verb)
    is_a_ban = isinstance(must, e.Gather) and must.how == "any" and mentions(must.domain, "player")
    if is_a_ban or phraser.clause(must).text.startswith(frame("untrue", a="").text):
        return phraser.simplifier.tests(*when, negated(must)), said("may_not", verb)
    has_no_choice = name and not phraser.translator.order.asked_with[moves[0]]
    is_of_a_number = about and not excuses and arguments[0].type.base == "int"
    return when, said(
        "must_so_that" if has_no_choice and is_of_a_number else "may_only", verb, must
    )


def _is_a_denial(test: e.Expression, phraser: Phraser) -> bool:
    """Whether it is an `!=` that is said with a "not", and so cannot well follow "unless"."""
    is_unequal = isinstance(test, e.Apply) and test.name == "!="
    return is_unequal and phraser.translator.grammar.is_denial(phraser.clause(test).text)


def _opposed_by_a_test(
    tests: list[e.Expression],
) -> tuple[e.Expression | None, list[e.Expression]]:
    """The `x` of `team(player) != team(x)`, and the other tests, if none is about the player."""
    match [it for it in tests if mentions(it, "player")]:
        case [
            e.Apply(
                name="!=", operands=(e.Apply(name="team") as own, e.Apply(name="team") as other)
            ) as test
        ] if is_variable(own.operands[0], "player") and not mentions(other, "player"):
            rival = other.operands[0]
            is_there = shape(e.Apply(BOOL, test.span, "exists", (rival,)))
            return rival, [it for it in tests if it is not test and shape(it) != is_there]
    return None, tests


def _only_move_left(moves: list[str], phraser: Phraser) -> str | None:
    """The one other move that is on offer with these, if no rule restricts it."""
    asked_with = phraser.translator.order.asked_with
    others = {it for name in moves for it in asked_with[name]} - set(moves)
    is_restricted = any(others.intersection(it.moves) for it in phraser.translator.model.rules)
    acts = [it for it in others if phraser.translator.model.moves[it].body]
    return acts[0] if len(others) == len(acts) == 1 and not is_restricted else None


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

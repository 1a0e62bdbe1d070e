"""Sentences for a `rule` that has no words: what a player must do, or may not."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import expressions_of, operands_of
from tarneeb_dsl.model.types import BOOL, CARD, INT, SUIT
from tarneeb_dsl.words.conditional_sentences import named_by_a_test, under
from tarneeb_dsl.words.demands import (
    demanded,
)
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import opened
from tarneeb_dsl.words.mentions import said_anew
from tarneeb_dsl.words.move_arguments import (
    later_argument,
    values_passing,
)
from tarneeb_dsl.words.move_limits import limit_set_by
from tarneeb_dsl.words.openings import period
from tarneeb_dsl.words.pieces import Said, is_variable, mentions, unwrapped
from tarneeb_dsl.words.remembered_state import is_remembered
from tarneeb_dsl.words.rewriting import joined, negated, rebuilt, shape, with_choice_outside
from tarneeb_dsl.words.rule_precedence import (
    asks_for_the_same_suit,
    unable_to_obey_the_earlier,
)


def told(rule: p.Rule, phraser: Phraser) -> list[str]:
    """The rule, and then which others it gives way to. `phraser` knows the player and the move."""
    match with_choice_outside(rule.value):
        case e.Apply(name="if", operands=(test, yes, no)) if not rule.if_able:
            return [
                said_anew(sentence, phraser.bound["player"])
                for way, must in ((test, yes), (negated(test), no))
                for when in [joined([*filter(None, [rule.when]), way])]
                for sentence in told(evolve(rule, when=when, value=must), phraser)
            ]
    if (needs := needed_by(rule, phraser)) and (limits := limits_among(needs, rule, phraser)):
        rest = [it for it in needs if it not in limits]
        said = told(evolve(rule, when=None, value=joined(rest)), phraser) if rest else []
        return [*said, *limits.values()]
    demands = operands_of(unwrapped(rule.value), "and")
    if len(demands) > 1 and not rule.if_able and _are_better_apart(demands, rule, phraser):
        return [said for it in demands for said in told(evolve(rule, value=it), phraser)]
    return _one_demand(rule, phraser)


def _are_better_apart(demands: list[e.Expression], rule: p.Rule, phraser: Phraser) -> bool:
    """Whether each is about what the move names, and one has alternatives of its own."""
    moves = phraser.translator.model.moves
    names = [it.name for move in rule.moves if move in moves for it in moves[move].arguments]
    has_alternatives = any(len(operands_of(it, "or")) > 1 for it in demands)
    return has_alternatives and all(any(mentions(it, name) for name in names) for it in demands)


def needed_by(rule: p.Rule, phraser: Phraser) -> list[e.Expression]:
    """The tests that a move must pass, if a rule on that move alone says just that."""
    must = phraser.simplifier.expression(rule.value)
    if len(rule.moves) != 1 or rule.if_able or rule.overrides:
        return []
    if rule.when and isinstance(must, e.Constant) and not must.value:
        return phraser.simplifier.tests(negated(rule.when))
    return [] if rule.when or isinstance(must, e.Constant) else phraser.simplifier.tests(must)


def limits_among(
    needs: list[e.Expression], rule: p.Rule, phraser: Phraser
) -> dict[e.Expression, str]:
    """Those of a rule's tests that say how often its move may be made, each with its sentence."""
    return {it: said for it in needs if (said := limit_set_by(it, rule.moves[0], phraser))}


def _one_demand(rule: p.Rule, phraser: Phraser) -> list[str]:
    model, frame, simplifier = phraser.translator.model, phraser.frame, phraser.simplifier
    moves = [name for name in model.moves if name in rule.moves]
    when, must = simplifier.tests(rule.when), simplifier.expression(rule.value)
    if isinstance(must, e.Constant) and must.value and not rule.overrides and rule.when:
        return []
    if len(moves) == 1:
        must = simplifier.expression(_knowing_the_move(must, moves[0]))
    when, must = _with_denials_as_conditions(when, must, phraser)
    exemptions = {it: said for it in when if (said := _exemption(it, phraser))}
    when = [it for it in when if it not in exemptions]
    unable = unable_to_obey_the_earlier(rule, when, phraser)
    when = simplifier.tests(*when[:1], unable, *when[1:]) if unable else when
    player, others = named_by_a_test("player", when)
    if player and _can_stand_for_the_mover(player, moves, phraser):
        when, phraser = others, phraser.having({"player": phraser.noun(player)})
    when, phraser = _renaming_the_move(moves, when, phraser)
    when, must = _with_an_exempt_number(moves, when, must, phraser)
    must, excepted = _with_one_number_excepted(moves, must, phraser)
    when, demand = demanded(moves, when, must, phraser, rule.if_able)
    if excepted:
        demand = frame("except_to", a=demand, verb=excepted).text
    gives_way = rule.if_able and not unable
    rivals = (
        it
        for it in model.rules
        if it.name in rule.after and not asks_for_the_same_suit(rule, it, phraser)
    )
    notices = _which_come_first(list(rivals), phraser) if gives_way else []
    if _goes_by_printed_suits(rule, phraser):
        notices.append(frame("printed_suits"))
    periods = {it: said for it in when if (said := period(it, moves, phraser))}
    for test in when:
        if value := later_argument(test, moves, phraser):
            periods[test] = frame("when_naming", a=value).text
    during = [phraser.translator.listed(list(periods.values()))] if periods else []
    sentence = under([it for it in when if it not in periods], demand, phraser, "when", during)
    return [sentence, *exemptions.values(), *dict.fromkeys(it.text for it in notices)]


def _which_come_first(rivals: list[p.Rule], phraser: Phraser) -> list[Said]:
    """One sentence on the rules that another gives way to, if there are any."""
    terms = [term.text for it in rivals if (term := phraser.term(it))]
    if len(terms) < len(rivals):
        return [phraser.frame("others_come_first")]
    if len(terms) > 1:
        quoted = [phraser.frame("rule_name", name=it).text for it in terms]
        return [phraser.frame("several_come_first", names=phraser.translator.listed(quoted))]
    return [phraser.frame("comes_first", name=it) for it in terms]


def _exemption(test: e.Expression, phraser: Phraser) -> str | None:
    """A sentence in place of a test such as `not (player == dealer and …)`."""
    player, others = named_by_a_test("player", phraser.simplifier.tests(negated(test)))
    if not (player and others) or any(mentions(it, "player") for it in others):
        return None
    when = phraser.joined(others).bare
    return phraser.frame("exempt_when", who=phraser.noun(player), test=when).text


def _can_stand_for_the_mover(player: e.Expression, moves: list[str], phraser: Phraser) -> bool:
    """Not if the move is asked of someone by another name, which the rule then has to give."""
    asked = [it for move in moves for it in phraser.translator.order.everyone_asked_for(move)]
    in_turn = [it for it in asked if is_variable(it, "player")]
    if not in_turn and any(shape(it) != shape(player) for it in asked):
        return False
    return not is_remembered(getattr(player, "name", ""), phraser.translator)


def _with_an_exempt_number(
    moves: list[str], when: list[e.Expression], must: e.Expression, phraser: Phraser
) -> tuple[list[e.Expression], e.Expression]:
    """`when number != 13 must number <= x` is `must number <= x or number == 13`."""
    arguments = phraser.translator.model.moves[moves[0]].arguments if len(moves) == 1 else ()
    name = arguments[0].name if arguments and arguments[0].type == INT else ""
    match [it for it in when if mentions(it, name)]:
        case [e.Apply(name="!=", operands=(_, e.Constant())) as test] if mentions(must, name):
            return [it for it in when if it is not test], joined([must, negated(test)], "or")
    return when, must


def _with_one_number_excepted(
    moves: list[str], must: e.Expression, phraser: Phraser
) -> tuple[e.Expression, Said | None]:
    """A bound that varies, and the move that it never forbids: `number >= x or number == 13`."""
    arguments = phraser.translator.model.moves[moves[0]].arguments if len(moves) == 1 else ()
    if not arguments or arguments[0].type != INT:
        return must, None
    name, highest = arguments[0].name, max(arguments[0].values)
    match must:
        case e.Apply(name=">=", operands=(number, e.Apply(name="min", operands=sides))):
            top, least = sorted(sides, key=lambda it: not isinstance(it, e.Constant))
            if is_variable(number, name) and isinstance(top, e.Constant) and top.value == highest:
                excepted = phraser.verb(moves[0], phraser.noun(top))
                return evolve(must, operands=(number, least)), excepted
        case e.Apply(name="or", operands=ways) if not values_passing(arguments[0], must, phraser):
            for bound, other in (ways, ways[::-1]):
                values = values_passing(arguments[0], other, phraser)
                is_a_bound = getattr(bound, "name", "") in ("<", "<=", ">", ">=")
                if is_a_bound and mentions(bound, name) and len(values) == 1:
                    return bound, phraser.verb(moves[0], phraser.noun(values[0]))
    return must, None


def _goes_by_printed_suits(rule: p.Rule, phraser: Phraser) -> bool:
    """Whether a rule reads `card.suit`, in a game where some cards count as another suit."""
    model = phraser.translator.model
    changing = {
        it.name
        for it in model.defines.values()
        if it.type.one == SUIT and [type for _, type in it.parameters] == [CARD]
        if it.cases or getattr(unwrapped(it.value), "name", "") != "suit"
    }
    inside = (it for whole in expressions_of(rule) for it in whole.walk())
    used = {it.name for it in inside if isinstance(it, e.Apply | e.Call)}
    has_both = bool(changing) and not model.table.joker_cards
    return has_both and bool(used & {"suit", "of suit"}) and not used & changing


def binding_too(exception: p.Rule, phraser: Phraser) -> str | None:
    """That a rule also binds the one player for whom another makes an exception."""
    player, _ = named_by_a_test("player", phraser.simplifier.tests(exception.when))
    return phraser.frame("binds_too", who=phraser.noun(player)).text if player else None


def _with_denials_as_conditions(
    when: list[e.Expression], must: e.Expression, phraser: Phraser
) -> tuple[list[e.Expression], e.Expression]:
    """`must x or player != dealer` is `when player == dealer must x`."""
    ways = operands_of(must, "or")
    is_of_a_choice = any(
        isinstance(it, e.Variable) and it.name != "player" for it in must.walk()
    ) and not any(isinstance(it, e.Gather) for it in must.walk())
    signs = ("!=", "==") if is_of_a_choice else ("!=",)
    others = [
        it
        for it in ways
        if isinstance(it, e.Apply) and it.name in signs and is_variable(it.operands[0], "player")
    ]
    rest = [it for it in ways if it not in others]
    if not others or (not rest and "==" in signs):
        return when, must
    demand = joined(rest, "or") if rest else e.Constant(BOOL, must.span, 0)
    return phraser.simplifier.tests(*when, *map(negated, others)), demand


def _renaming_the_move(
    moves: list[str], tests: list[e.Expression], phraser: Phraser
) -> tuple[list[e.Expression], Phraser]:
    """Under `leading`, to play is to lead, and that test goes without saying."""
    model = phraser.translator.model
    homes = [model.moves[it].first_origin for it in moves]
    for define in model.defines.values():
        words = define.type == BOOL and phraser.translator.line(define, "phrase")
        if words and len(words.texts) > 2 and homes == [define.first_origin]:
            meaning = shape(opened(e.Call(BOOL, define.span, define.name, ()), model.defines))
            rest = [it for it in tests if shape(opened(it, model.defines)) != meaning]
            if len(rest) < len(tests):
                return rest, evolve(phraser, renaming=define)
    return tests, phraser


def _knowing_the_move(test: e.Expression, move: str) -> e.Expression:
    if isinstance(test, e.MoveIs):
        return e.Constant(test.type, test.span, int(move in test.moves))
    return rebuilt(test, lambda it: _knowing_the_move(it, move))

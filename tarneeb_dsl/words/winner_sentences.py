"""Sentences for who wins the match and who deals next."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import SEAT
from tarneeb_dsl.words import quantifiers, winning_pairs
from tarneeb_dsl.words.conditional_sentences import (
    about_each,
    about_the_only_one,
    by_branch,
    named_by_a_test,
    under,
    without_voidness,
)
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import is_implied
from tarneeb_dsl.words.operations import is_empty_set
from tarneeb_dsl.words.pieces import is_variable, mentions
from tarneeb_dsl.words.rewriting import negated, replaced, shape, substituted
from tarneeb_dsl.words.subjects import setters_of


def next_dealer(value: e.Expression, tests: list[e.Expression], phraser: Phraser) -> list[str]:
    """Who deals next, under some conditions."""
    tests = without_voidness(tests, phraser)
    return by_branch(value, tests, phraser, lambda it: _dealer(it, phraser))


def _dealer(value: e.Expression, phraser: Phraser) -> str:
    if isinstance(value, e.StateValue) and value.name == "dealer":
        return phraser.frame("deals_again").text
    match value:
        case e.Apply(name="next", operands=(e.StateValue(name="dealer"),)):
            return phraser.frame("deal_moves_on").text
    said = phraser.frame("deals_next", who=quantifiers.single(phraser, value).bare)
    if follows := _new_holder_of_a_role(value, phraser):
        return phraser.frame("both_clauses", a=said, b=follows).text
    return said.text


def _new_holder_of_a_role(new_dealer: e.Expression, phraser: Phraser) -> str:
    """Who takes over a named role that always lies with the player after the dealer."""
    dealer = e.StateValue(SEAT, new_dealer.span, "dealer", None)
    after, opposite = (e.Apply(SEAT, dealer.span, it, (dealer,)) for it in ("next", "partner"))
    for define in phraser.translator.model.defines.values():
        is_a_role = not (define.cases or define.parameters) and phraser.term(define)
        if is_a_role and shape(define.value) == shape(after) and define is not phraser.part:
            role = e.Call(SEAT, dealer.span, define.name, ())
            step = {shape(opposite): "partner", shape(role): "next"}.get(shape(new_dealer))
            if step:
                who = phraser.noun(e.Apply(SEAT, dealer.span, step, (role,)))
                return phraser.frame("do_become", who=who, a=phraser.noun(role)).text
    return ""


def winners(value: e.Expression, tests: list[e.Expression], phraser: Phraser) -> list[str]:
    """Who wins the match, under some conditions."""
    frame = phraser.frame
    if of_pairs := winning_pairs.told(value, tests, phraser):
        return of_pairs
    if isinstance(value, e.Apply) and value.name == "if":
        test, yes, no = value.operands
        first = winners(yes, [*tests, *phraser.simplifier.tests(test)], phraser)
        if _is_nobody(no):
            return first
        if len(first) > 1:  # "Otherwise" would seem to answer the sentence about ties.
            return [
                *first,
                *winners(no, [*tests, *phraser.simplifier.tests(negated(test))], phraser),
            ]
        otherwise, *rest = winners(no, tests, phraser)
        return [*first, frame("do_otherwise", a=otherwise).text, *rest]
    if _is_nobody(value):
        return [under(tests, frame("nobody_wins").text, phraser)]
    is_sole = isinstance(value, e.Apply) and value.name == "only"
    gather = value.children[0] if is_sole else value
    if not isinstance(gather, e.Gather) or (gather.how == "set" and gather.values):
        return _won_by(value, tests, phraser)
    if counted := [it for it in tests if _says_there_is_just_one(it, gather)]:
        tests = [it for it in tests if it not in counted]
        return _won_if_just_one(gather, value, value, tests, phraser)
    own = phraser.simplifier.tests(gather.condition)
    tests = [*tests, *(it for it in own if not mentions(it, gather.variable))]
    own = [it for it in own if it not in tests]
    tests = [it for it in tests if not _says_that_one_qualifies(it, gather, own, phraser)]
    tests = [it for it in without_voidness([*tests, *own], phraser) if it not in own]
    tie = frame("tie_plays_on" if is_sole else "tie_shares").text
    if len(gather.values) > 1:
        tie = frame("still_level_plays_on" if is_sole else "still_level_shares").text
    best = quantifiers.gathered(phraser, evolve(gather, condition=None)) if gather.values else None
    if not own:
        return [under(tests, frame("wins", who=best or phraser.noun(gather)).text, phraser), tie]

    member, others = named_by_a_test(gather.variable, own)
    if member:
        named = phraser.having({gather.variable: phraser.noun(member)})
        return _won_by(member, [*tests, *others], named)

    def qualifies(inner: Phraser) -> list[str]:
        who = inner.bound[gather.variable]
        return [under([*tests, *own], frame("so_wins", who=who).text, inner)]

    said = about_each(gather.variable, gather.domain, phraser, qualifies, is_conditional=True)
    if _only_one_can_qualify(gather, own, phraser):
        return said
    if best:
        is_of_two = gather.domain.type.base == "team" and phraser.translator.model.table.teams == 2
        return [
            *said,
            frame("best_of_both" if is_of_two else "best_of_several", who=best).text,
            tie,
        ]
    if not (tests or is_sole) and _only_the_scorer_can_qualify(gather, own, phraser):
        return said
    return [*said, frame("several_play_on" if is_sole else "several_share").text]


def who_cannot_win(value: e.Expression, phraser: Phraser) -> list[str]:
    """That there is no other way, if the winners can only be those who have some role."""
    match value:
        case e.Apply(name="if", operands=(_, e.Call() as who, otherwise)) if _is_nobody(otherwise):
            member: e.Expression | None = who
        case e.Gather(how="set", values=()):
            member, _ = named_by_a_test(value.variable, phraser.simplifier.tests(value.condition))
        case _:
            return []
    is_a_role = isinstance(member, e.Call) and not member.operands and not member.type.many
    return [phraser.frame("no_other_way_to_win").text] if is_a_role else []


def _won_by(who: e.Expression, tests: list[e.Expression], phraser: Phraser) -> list[str]:
    """That someone wins, under some conditions."""
    for test in tests:
        match test:
            case e.Apply(name="exists", operands=(e.Apply(name="only") as sole,)):
                if isinstance(some := sole.operands[0], e.Gather) and not some.values:
                    rest = [it for it in tests if it is not test]
                    return _won_if_just_one(some, sole, who, rest, phraser)
    said = phraser.frame("so_wins", who=phraser.noun(who).bare).text
    return [under(without_voidness(tests, phraser), said, phraser)]


def _won_if_just_one(
    some: e.Gather,
    sole: e.Expression,
    who: e.Expression,
    tests: list[e.Expression],
    phraser: Phraser,
) -> list[str]:
    """Who wins if exactly one player or team passes a test, where `sole` stands for that one."""
    member = e.Variable(some.domain.type.one, some.span, some.variable)
    own = phraser.simplifier.tests(some.condition, *(replaced(it, sole, member) for it in tests))

    def wins(inner: Phraser) -> list[str]:
        winner = inner.noun(replaced(who, sole, member)).bare
        return [under(own, inner.frame("so_wins", who=winner).text, inner)]

    return about_the_only_one(some, phraser, wins)


def _says_there_is_just_one(test: e.Expression, some: e.Gather) -> bool:
    """Whether a test is that a set has exactly one member."""
    match test:
        case e.Apply(name="==", operands=(e.Apply(name="count") as size, e.Constant(value=1))):
            return some.how == "set" and shape(size.children[0]) == shape(some)
        case e.Apply(name="==", operands=(e.Gather(how="count") as size, e.Constant(value=1))):
            return some.how == "set" and shape(size) == shape(evolve(some, how="count"))
    return False


def _says_that_one_qualifies(
    test: e.Expression, gather: e.Gather, own: list[e.Expression], phraser: Phraser
) -> bool:
    """Whether a test is an `any` that holds whenever some member meets its `own` conditions."""
    if not (isinstance(test, e.Gather) and test.how == "any" and own):
        return False
    member = e.Variable(gather.domain.type.one, gather.span, gather.variable)
    candidates: list[e.Expression] = [member]
    if member.type.base == "team" and phraser.translator.model.table.teams == 2:
        candidates.append(e.Apply(member.type, gather.span, "other", (member,)))
    needs = [it for it in (test.condition, *test.values) if it]
    defines = phraser.translator.model.defines
    return shape(test.domain) == shape(gather.domain) and any(
        all(is_implied(substituted(it, {test.variable: who}), own, defines) for it in needs)
        for who in candidates
    )


def _only_one_can_qualify(gather: e.Gather, tests: list[e.Expression], phraser: Phraser) -> bool:
    """Whether there are two teams, and what one must do keeps the other from doing it."""
    model, member = phraser.translator.model, gather.domain.type.one
    if model.table.teams != 2 or member.base != "team":
        return False
    rival = e.Apply(
        member, gather.span, "other", (e.Variable(member, gather.span, gather.variable),)
    )
    theirs = phraser.simplifier.tests(*(substituted(it, {gather.variable: rival}) for it in tests))
    return any(is_implied(negated(it), tests, model.defines) for it in theirs)


def _only_the_scorer_can_qualify(
    gather: e.Gather, tests: list[e.Expression], phraser: Phraser
) -> bool:
    """Whether one team scores in a deal, and each way to win is to be it, or to reach a total."""
    model = phraser.translator.model
    recipients = [it.recipient for it in model.scores if it.each is None]
    if len(model.scores) != 1 or not recipients or recipients[0].type.many or len(tests) != 1:
        return False
    if setters_of({"score", "gained"}, model) or model.defines["winners"].cases:
        return False

    def needs_scoring(test: e.Expression) -> bool:
        match test:
            case e.Apply(name="==", operands=(who, other)) if is_variable(who, gather.variable):
                return shape(other) == shape(recipients[0])
            case e.Apply(name=">=", operands=(e.StateValue(name="score") as total, e.Constant())):
                is_own = total.index is not None and is_variable(total.index, gather.variable)
                return is_own and getattr(test.operands[1], "value", 0) > 0
        return False

    ways = operands_of(tests[0], "or")
    return all(any(map(needs_scoring, operands_of(it, "and"))) for it in ways)


def _is_nobody(value: e.Expression) -> bool:
    return is_empty_set(value) or (isinstance(value, e.Constant) and value.value < 0)

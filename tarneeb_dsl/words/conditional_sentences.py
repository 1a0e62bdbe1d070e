"""Puts conditions before a clause: "If the bid fails, …", or "In no trump, …"."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.types import SUIT
from tarneeb_dsl.words import mentions
from tarneeb_dsl.words.amounts import scorer
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.joint_clauses import linked
from tarneeb_dsl.words.pieces import Said, is_variable
from tarneeb_dsl.words.pieces import mentions as has_variable
from tarneeb_dsl.words.quantifiers import member_of
from tarneeb_dsl.words.rewriting import negated, shape
from tarneeb_dsl.words.running_counts import running_count

_MOST_RELATIVE_CLAUSES, _LONGEST_RELATIVE = 2, 125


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


def under(
    tests: Sequence[e.Expression],
    clause: str,
    phraser: Phraser,
    how: str = "if",
    periods: Sequence[str] = (),
) -> str:
    """The clause under some simplified conditions, in some `periods`. `how` is `if` or `when`."""
    ways = {test: said for test in tests if (said := _way_of_playing(test, phraser))}
    way = next(iter(ways), None)
    settings = [phraser.frame("in_way", way=ways[way]).text] if way else []
    settings += periods
    tests, exception = _with_an_exception([it for it in tests if it is not way], clause, phraser)
    rest = []
    for said in phraser.clauses(tests):
        said = _in_its_tense(said, phraser)
        setting = phraser.translator.grammar.recast("grammar.settings", said.text)
        if setting and not said.joint:
            settings.append(setting)
        else:
            rest.append(said)
    rest, clause = _with_relative_clause(rest, clause, phraser)
    if exception:
        clause = phraser.frame("unless", a=clause, test=exception.bare).text
    is_short = phraser.translator.grammar.can_be_followed(clause)
    while len(settings) > 1 and is_short:
        clause = phraser.frame("period_last", a=clause, period=settings.pop()).text
    if rest:
        # Before the clause, a list of conditions would run on into it.
        comes_last = is_short and (bool(settings) or (how == "if" and len(rest) > 2))
        name = "do_if_all" if comes_last else f"do_{how}"
        clause = phraser.frame(name, test=linked(phraser, rest).bare, a=clause).text
    for setting in reversed(settings):
        clause = phraser.frame("in_period", period=setting, a=clause).text
    return clause


def _with_an_exception(
    tests: list[e.Expression], clause: str, phraser: Phraser
) -> tuple[list[e.Expression], Said | None]:
    """A test that only rules something out is said after the clause: "unless the deal is a kot"."""
    order, grammar = phraser.translator.order, phraser.translator.grammar
    is_of_a_result = order.is_at_the_end_of_the_deal(phraser.part)
    if len(tests) < 2 or not is_of_a_result or not grammar.can_end_with_unless(clause):
        return tests, None
    for test in reversed(tests):
        match test:
            case e.Apply(
                name="not", operands=(e.Call() | e.StateValue() | e.Apply(name="exists"),)
            ):
                if running_count(getattr(test.operands[0], "name", ""), phraser.translator):
                    continue
                if not grammar.is_denial(phraser.clause(test).text):
                    continue
            case e.Apply(name=">", operands=(e.Call() | e.StateValue() as it, e.Constant(value=0))):
                if it.children and not scorer(it):
                    continue
            case e.Apply(name="not", operands=(e.Apply(name="is empty", operands=(e.Call(),)),)):
                pass
            case e.Apply(name="!=", operands=(e.StateValue(index=None) as it, e.Constant())):
                if it.type.base != "int":
                    continue
            case _:
                continue
        said = _in_its_tense(phraser.clause(negated(test)), phraser)
        if not said.is_compound:
            return [it for it in tests if it is not test], said
    return tests, None


def _in_its_tense(test: Said, phraser: Phraser) -> Said:
    """A score looks back on the whole deal: "if a player takes no trick", not "has taken"."""
    order, rewritten = phraser.translator.order, phraser.translator.grammar.rewritten
    if order.is_in_a_score(phraser.part):
        return evolve(test, text=rewritten("grammar.in_a_score", test.text))
    is_in_a_round = isinstance(phraser.part, p.Routine) and order.round_of(phraser.part)
    if is_in_a_round or isinstance(phraser.part, p.Rule):
        return evolve(test, text=rewritten("grammar.during_play", test.text))
    return test


def _with_relative_clause(
    tests: list[Said], clause: str, phraser: Phraser
) -> tuple[list[Said], str]:
    """The tests that are left, and the clause with "a player who…" for its subject if it can."""
    someone = next((it for it in phraser.unnamed if clause.startswith(f"{it.text} ")), None)
    if someone is None:
        return tests, clause
    own = [it for it in tests if someone.text in it.text]
    said = mentions.as_relative(own, someone, phraser.translator.grammar)
    if not said or len(own) > _MOST_RELATIVE_CLAUSES or len(said) > _LONGEST_RELATIVE:
        return tests, clause
    clause = clause.replace(someone.text, f"{someone.text} {said}", 1)
    return [it for it in tests if it not in own], mentions.said_anew(clause, someone)


def without_voidness(tests: list[e.Expression], phraser: Phraser) -> list[e.Expression]:
    """That a deal is not void goes without saying beside its result, or else is said afterwards."""
    played = ("not", "deal is void")
    rest = [it for it in tests if tuple(getattr(x, "name", "") for x in it.walk()) != played]
    if not rest or len(rest) == len(tests):
        return tests
    if not any(_is_an_outcome(it, phraser) for it in rest):
        phraser.remark(phraser.frame("not_after_a_void_deal"))
    return rest


def _is_an_outcome(test: e.Expression, phraser: Phraser) -> bool:
    """Whether it is a named result of play that a score turns on. A void deal has no such."""
    model, order = phraser.translator.model, phraser.translator.order
    use = negated(test) if getattr(test, "name", "") == "not" else test
    conditions = (case.when for score in model.scores for case in score.cases if case.when)
    return (
        isinstance(use, e.Call)
        and any(shape(use) == shape(it) for when in conditions for it in when.walk())
        and any(map(order.is_counter, state_read(model.defines, [use])))
    )


def by_branch(
    value: e.Expression,
    tests: Sequence[e.Expression],
    phraser: Phraser,
    say: Callable[[e.Expression], str],
) -> list[str]:
    """A sentence for each branch of an `if`."""
    if tests and _is_if(value) and not _is_if(value.children[2]):
        test, yes, no = value.children
        return [
            under(phraser.simplifier.tests(*tests, way), say(result), phraser)
            for way, result in ((test, yes), (negated(test), no))
        ]
    branches, knowing = [], phraser
    while isinstance(value, e.Apply) and value.name == "if":
        test, result, value = value.operands
        branches.append(under(phraser.simplifier.tests(test), say(result), knowing))
        knowing = evolve(knowing, given=[*knowing.given, *phraser.simplifier.tests(negated(test))])
    first, *later = [*branches, say(value)]
    later = [phraser.frame("do_otherwise", a=it).text for it in later]
    if tests and later:
        whole = phraser.translator.say("handbook.semicolon").join([first, *later])
        return [under(tests, phraser.frame("as_follows", a=whole).text, phraser)]
    return [under(tests, first, phraser), *later]


def _is_if(value: e.Expression) -> bool:
    return isinstance(value, e.Apply) and value.name == "if"


def named_by_a_test(
    variable: str, tests: Sequence[e.Expression]
) -> tuple[e.Expression | None, list[e.Expression]]:
    """Who a variable is under a test such as `player == dealer`, and the other tests."""
    for test in tests:
        if isinstance(test, e.Apply) and test.name == "==":
            for side, other in (test.operands, test.operands[::-1]):
                if is_variable(side, variable) and not has_variable(other, variable):
                    return other, [it for it in tests if it is not test]
    return None, list(tests)


def about_each(
    variable: str,
    domain: e.Expression,
    phraser: Phraser,
    make: Callable[[Phraser], list[str]],
    is_conditional: bool,
    first: str = "",
) -> list[str]:
    """Sentences about each member of a set: "If a team…, it…", or "Each player…".

    `first` is what to call a member the first time, if not one of those.
    """
    inner, someone, kind, one = phraser.someone(variable, domain)
    first = first or phraser.frame("first_one" if is_conditional else "first_each", one=one).text
    later = phraser.frame(f"that_{kind}").text
    pronoun = phraser.frame(f"same_{kind}").text if kind in ("seat", "team") else ""
    whole = mentions.resolved("\n".join(make(inner)), someone, first, later, pronoun)
    phraser.remarks[:] = [it.replace(someone.text, pronoun or later) for it in phraser.remarks]
    return whole.split("\n")


def about_the_only_one(
    some: e.Gather, phraser: Phraser, make: Callable[[Phraser], list[str]]
) -> list[str]:
    """Sentences about a member of a set, and that they hold only if no other is in it."""
    one = member_of(phraser, some.domain)[1]
    said = about_each(some.variable, some.domain, phraser, make, is_conditional=True)
    return [*said, phraser.frame("not_if_several", one=one).text]

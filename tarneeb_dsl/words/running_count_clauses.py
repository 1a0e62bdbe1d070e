"""Says a running count by what it counts: "the bid fails for the third time in a row"."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.rule_model import VOIDING
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.earlier_roles import of_that_deal
from tarneeb_dsl.words.noted_facts import argument_named
from tarneeb_dsl.words.pieces import Said, Speaker
from tarneeb_dsl.words.rewriting import shape, substituted
from tarneeb_dsl.words.running_counts import (
    DEAL,
    MOVE,
    RunningCount,
    count_flagged_by,
    running_count,
)


def _count_of(speaker: Speaker, use: e.Expression) -> RunningCount | None:
    return running_count(use.name, speaker.translator) if isinstance(use, e.StateValue) else None


def for_each(speaker: Speaker, use: e.Expression) -> Said | None:
    """What it counts, in the singular: "deal in a row before this one in which the bid failed"."""
    if not (count := _count_of(speaker, use)) or use.type != INT or not count.is_plain:
        return None
    _remark_on(speaker, count, count.restart)
    if count.unit == MOVE:
        return speaker.frame("time_in_a_row", who=_owner(speaker, use), verb=_verb(speaker, count))
    if count.routine.beside == VOIDING:
        return speaker.frame("void_deal_in_a_row")
    period = "so_far"
    if count.unit == DEAL and not _counts_this_deal(speaker, count):
        period = "before_this_one"
    elif count.unit == DEAL and count.is_in_a_row:
        period = "up_to_this_one"
    if count.role and shape(count.role) == shape(use.children[0]):
        _remark_on_the_role(speaker, count.role)
        unit = speaker.translator.noun(count.unit).forms[0]
    else:
        unit = _in_role(speaker, count, use, speaker.translator.noun(count.unit).forms[0])
    name = "counted_in_a_row" if count.is_in_a_row else "counted"
    test = _test(speaker, count, use)
    return speaker.frame(name, unit=unit, period=speaker.frame(period), a=test.bare)


def pool(speaker: Speaker, use: e.Expression, unit: str = "") -> Said | None:
    """A number that void deals build up: "2 points for each void deal…, but never more than 6"."""
    if not (count := _count_of(speaker, use)) or count.is_plain:
        return None
    rate = speaker.translator.count(count.step, unit) if unit else count.step
    said = speaker.frame("points_for_each", n=rate, a=speaker.frame("void_deal_in_a_row"))
    return speaker.frame("at_most_this", a=said, b=count.most) if count.most else said


def compared(speaker: Speaker, sign: str, use: e.Expression, limit: int) -> Said | None:
    """That a run has some length: "trump was led in each of the last 2 tricks"."""
    count = _count_of(speaker, use)
    if not (count and count.is_in_a_row and (found := _least(count, sign, limit))):
        return None
    length, holds = found
    _remark_on(speaker, count, count.restart)
    run = speaker.translator.count(length, count.unit)
    if count.unit == MOVE:
        who, verb = _owner(speaker, use), _verb(speaker, count)
        said = speaker.frame("chose_the_last_times", who=who, verb=verb, a=run)
    else:
        test, unit = _test(speaker, count, use), speaker.translator.noun(count.unit)
        order = speaker.translator.order
        is_at_the_end = count.unit == DEAL and order.is_at_the_end_of_the_deal(speaker.part)
        has_this_deal = is_at_the_end and _counts_this_deal(speaker, count)
        if length == 1 and has_this_deal and not count.role:
            test = _test(speaker, count, use, is_earlier=False)
            return test if holds else evolve(speaker.frame("untrue", a=test.bare), is_compound=True)
        if length == 1 and count.routine.beside == VOIDING:
            return speaker.frame("previous_deal_void" + ("" if holds else "_not"))
        which = "previous" if is_at_the_end and not has_this_deal else "last"
        if length == 1:
            run = speaker.frame(f"{which}_round", unit.gender, a=unit.forms[0]).text
        else:
            run = speaker.frame(f"each_of_the_{which}", a=run).text
        run = _in_role(speaker, count, use, run)
        if has_this_deal:
            run = speaker.frame("with_this_one", a=run).text
        name = "all_held_in_deal" if test.joint else "held_in_deal"
        held = speaker.frame(name, a=test.bare, deal=run)
        said = evolve(test, text=held.text, is_compound=True)
    return said if holds else evolve(speaker.frame("untrue", a=said.bare), is_compound=True)


def has_happened(speaker: Speaker, use: e.StateValue, holds: bool) -> Said | None:
    """That something has happened in some deal of the match, or in none."""
    if not (count := _count_of(speaker, use)) or use.type != BOOL:
        return None
    which = "deal_so_far" if _counts_this_deal(speaker, count) else "earlier_deal"
    deal = _in_role(speaker, count, use, speaker.frame(which).text)
    test = _test(speaker, count, use)
    said = speaker.frame("happened_in" if holds else "happened_in_not", a=test.bare, deal=deal)
    return evolve(said, is_compound=True)


def _least(count: RunningCount, sign: str, limit: int) -> tuple[int, bool] | None:
    """A comparison as whether the count is at least some length, or is not."""
    if not count.is_plain and limit:
        return None
    if sign in ("==", "!="):
        if limit == 0:
            return 1, sign == "!="
        return (limit, sign == "==") if limit + 1 == count.restart else None
    length = limit + (sign in (">", "<="))
    return (length, ">" in sign) if 0 < length < (count.restart or length + 1) else None


def with_this_time(
    speaker: Speaker, test: e.Expression, others: list[e.Expression]
) -> tuple[Said, list[e.Expression]] | None:
    """A test of a count as one clause with those of the `others` that say that it goes up again."""
    if not speaker.translator.order.is_at_the_end_of_the_deal(speaker.part):
        return None
    match test:
        case e.Apply(name="==", operands=(e.Apply(name="mod") as rest, e.Constant(value=limit))):
            use, period = rest.operands[0], getattr(rest.operands[1], "value", 0)
        case e.Apply(name="==" | ">=" | ">", operands=(use, e.Constant(value=limit))):
            period = None
        case e.Apply(name="not", operands=(e.StateValue() as use,)):
            period, limit = None, 0
        case _:
            return None
    count = _count_of(speaker, use)
    if (
        not count
        or not count.is_plain
        or count.unit != DEAL
        or period == 0
        or (period and count.restart)
    ):
        return None
    if count.role and shape(count.role) != shape(use.children[0]):
        return None
    needed = _needed(speaker, count, use)
    present = [it for it in others if shape(it) in map(shape, needed)]
    number = limit + (test.name == ">") + (not _counts_this_deal(speaker, count)) or period or 0
    restart = period or count.restart
    if not _are_among(needed, [*present, *speaker.given]) or number > (restart or number):
        return None
    if not (said := _for_the_nth_time(speaker, count, speaker.joined(needed), number)):
        return None
    if ">" in test.name and number != restart:
        speaker.remark(speaker.frame("every_later_time"))
    _remark_on(speaker, count, restart)
    if count.role:
        _remark_on_the_role(speaker, count.role)
    return said, present


def is_extended(speaker: Speaker, use: e.StateValue) -> bool:
    """Whether some state is a run of deals without an end, which this deal is known to add to."""
    count = _count_of(speaker, use)
    if not (count and count.is_plain and count.is_in_a_row and count.unit == DEAL) or count.restart:
        return False
    is_own = not count.role or shape(count.role) == shape(use.children[0])
    return is_own and _are_among(_needed(speaker, count, use), speaker.given)


def value_the_first_time(speaker: Speaker, run: e.StateValue) -> int:
    """What a run is as it is read, in the first deal that counts."""
    count = _count_of(speaker, run)
    return int(count is not None and _counts_this_deal(speaker, count))


def remark_on_the_run(speaker: Speaker, run: e.StateValue) -> None:
    """Adds which deals count, if those are not just the ones that the sentence is about."""
    count = _count_of(speaker, run)
    assert count
    needed = _needed(speaker, count, run)
    if not _are_among([it for it in speaker.given if getattr(it, "name", "") != "exists"], needed):
        test = speaker.translator.grammar.rewritten(
            "grammar.in_a_score", speaker.joined(needed).bare
        )
        speaker.remark(speaker.frame("counts_towards_the_run", a=test))
    if count.role:
        _remark_on_the_role(speaker, count.role)
    _remark_on(speaker, count, None)


def _needed(speaker: Speaker, count: RunningCount, use: e.Expression) -> list[e.Expression]:
    """The tests under which a count goes up."""
    owners = {count.owner.name: use.children[0]} if isinstance(count.owner, e.Variable) else {}
    return speaker.simplifier.tests(substituted(count.test, owners))


def _are_among(tests: Sequence[e.Expression], others: Sequence[e.Expression]) -> bool:
    return set(map(shape, tests)) <= set(map(shape, others))


def restarted(speaker: Speaker, flag: e.StateValue, holds: bool) -> Said | None:
    """That a count has just reached the number at which it starts again."""
    if not (found := count_flagged_by(flag.name, speaker.translator)):
        return None
    state, count = found
    assert count.restart
    test = _test(speaker, count, e.StateValue(state.type, flag.span, state.name), is_earlier=False)
    said = _for_the_nth_time(speaker, count, test, count.restart)
    if said is None:
        times = speaker.translator.count(count.restart, "time")
        name = "so_many_times_in_a_row" if count.is_in_a_row else "so_many_times"
        said = speaker.frame(name, a=test.bare, times=times)
    _remark_on(speaker, count, count.restart)
    return said if holds else evolve(speaker.frame("untrue", a=said.bare), is_compound=True)


def _for_the_nth_time(
    speaker: Speaker, count: RunningCount, test: Said, number: int
) -> Said | None:
    ordinals = speaker.translator.grammar.data.get("ordinals.names", ())
    if number == 1 and not count.is_in_a_row:
        return evolve(test, text=speaker.frame("first_time", a=test.bare).text)
    if not 1 < number <= len(ordinals):
        return None
    name = "nth_time_in_a_row" if count.is_in_a_row else "nth_time"
    return evolve(test, text=speaker.frame(name, a=test.bare, n=ordinals[number - 1]).text)


def _counts_this_deal(speaker: Speaker, count: RunningCount) -> bool:
    order = speaker.translator.order
    is_counted_early = count.routine.side == "before" and order.is_in_a_score(speaker.part)
    return is_counted_early or order.is_after_the_deal(speaker.part)


def _owner(speaker: Speaker, use: e.Expression) -> Said:
    return speaker.noun(use.children[0])


def _test(
    speaker: Speaker, count: RunningCount, use: e.Expression, is_earlier: bool = True
) -> Said:
    then = speaker.reading(count.routine)
    if isinstance(count.owner, e.Variable):
        then = then.having({count.owner.name: _owner(speaker, use)})
    tests = speaker.simplifier.tests(count.test)
    is_of_anyone = count.unit == DEAL and count.owner is None and is_earlier
    return of_that_deal(then, tests) if is_of_anyone else then.joined(tests)


def _verb(speaker: Speaker, count: RunningCount) -> Said:
    value = argument_named((count.test,))
    assert value
    return speaker.reading(speaker.part).verb(count.routine.moves[0], speaker.noun(value))


def _in_role(speaker: Speaker, count: RunningCount, use: e.Expression, deals: str) -> str:
    """Of a count that is kept for a role: the deals in which its owner had that role."""
    if count.role is None:
        return deals
    is_same = shape(count.role) == shape(use.children[0])
    who = speaker.frame(f"the_same_{count.role.type.base}") if is_same else _owner(speaker, use)
    return speaker.frame("played_in_role", a=deals, who=who, role=speaker.noun(count.role)).text


def _remark_on_the_role(speaker: Speaker, role: e.Expression) -> None:
    kind = role.type.base
    one, who = speaker.frame(f"one_{kind}"), speaker.frame(f"same_{kind}")
    speaker.remark(speaker.frame("only_in_role", one=one, who=who, role=speaker.noun(role)))


def _remark_on(speaker: Speaker, count: RunningCount, restart: int | None) -> None:
    if restart:
        name = "restarts_in_a_row" if count.is_in_a_row else "restarts"
        speaker.remark(speaker.frame(name, n=restart))
    skips_void_deals = count.unit == DEAL and count.routine.beside != VOIDING and not count.role
    if skips_void_deals and count.is_in_a_row and speaker.translator.order.can_void:
        speaker.remark(speaker.frame("void_deals_skipped"))

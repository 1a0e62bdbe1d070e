"""Puts statements into words."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, INT, SEAT
from tarneeb_dsl.words import mentions, quantifiers, score_sentences
from tarneeb_dsl.words.conditional_sentences import about_each, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.noted_facts import noted_fact
from tarneeb_dsl.words.pieces import CannotPhrase, Said, is_variable, unwrapped


def told(block: Sequence[s.Statement], phraser: Phraser) -> list[str]:
    """A clause for each statement that does more than note a fact."""
    return _clauses(phraser.simplifier.block(tuple(block)), phraser)


def _clauses(block: s.Block, phraser: Phraser) -> list[str]:
    clauses = []
    for statement in block:
        if isinstance(statement, s.Let):
            name = phraser.frame("noted_value")
            if name in phraser.bound.values():
                raise CannotPhrase
            clauses.append(phraser.frame("do_note", a=phraser.noun(statement.value).bare).text)
            phraser = phraser.having({statement.name: name})
        elif not _is_silent(statement, phraser):
            clauses.append(_clause(statement, phraser).text)
    return clauses


def _is_silent(statement: s.Statement, phraser: Phraser) -> bool:
    model = phraser.translator.model
    if isinstance(statement, s.Assign):
        state = model.state[statement.target.name]
        return not statement.announced and noted_fact(state, model) is not None
    if isinstance(statement, s.If):
        return all(_is_silent(it, phraser) for it in statement.children)
    return isinstance(statement, s.RunPhase) and statement.name not in model.phases


def _block(block: s.Block, phraser: Phraser) -> Said:
    clauses = _clauses(block, phraser)
    is_compound = any(statement.children for statement in block)
    return Said(phraser.frame("then").text.join(clauses), is_compound=is_compound)


def _clause(statement: s.Statement, phraser: Phraser) -> Said:
    frame, noun, translator = phraser.frame, phraser.noun, phraser.translator
    match statement:
        case s.Assign(announced=True) if statement.value.type == BOOL:
            return frame("do_announce_whether", test=phraser.clause(statement.value).bare)
        case s.Assign(announced=True):
            return frame("do_announce", a=_assignment(statement, phraser))
        case s.Assign():
            return _assignment(statement, phraser)
        case s.If():
            tests, body = (
                phraser.simplifier.tests(statement.condition),
                _block(statement.body, phraser),
            )
            if not statement.otherwise:
                return Said(under(tests, body.bare, phraser))
            otherwise = _block(statement.otherwise, phraser).bare
            return frame("do_if_else", a=under(tests, str(body), phraser), b=otherwise)
        case s.ForEach():
            return _for_each(statement, phraser)
        case s.RepeatTimes():
            times = amount(statement.count, "time", phraser)
            return frame("do_times", times=times, a=_block(statement.body, phraser).bare)
        case s.RepeatUntil():
            test = phraser.clause(statement.until).bare
            return frame("do_until", test=test, a=_block(statement.body, phraser).bare)
        case s.Turns():
            return _turns(statement, phraser)
        case s.RunPhase():
            phase = translator.model.phases[statement.name]
            return frame("do_phase", name=translator.name_in_a_sentence(phase))
        case s.Ask():
            return frame("must", who=noun(statement.seat), verb=phraser.verbs(statement.moves))
        case s.Deal():
            return _dealing(statement, phraser)
        case s.Put():
            return frame("do_put", a=noun(statement.cards), b=noun(statement.place))
        case s.Show():
            return frame("do_show", a=noun(statement.cards))
        case s.Swap():
            return frame("do_swap", a=noun(statement.one), b=noun(statement.other))
    assert isinstance(statement, s.EndDeal)
    return frame("do_void" if statement.void else "do_end")


def _for_each(loop: s.ForEach, phraser: Phraser) -> Said:
    body, tests = loop.body, [loop.condition]
    if len(body) == 1 and isinstance(only := body[0], s.If) and not only.otherwise:
        body, tests = only.body, [*tests, only.condition]
    conditions = phraser.simplifier.tests(*tests)

    def steps(inner: Phraser) -> list[str]:
        return [under(conditions, _block(body, inner).bare, inner)]

    if conditions:
        return Said(about_each(loop.variable, loop.domain, phraser, steps, is_conditional=True)[0])
    kind, one = quantifiers.member_of(phraser, loop.domain)
    inner = phraser.having({loop.variable: phraser.frame(f"that_{kind}")})
    return phraser.frame("do_each", one=one, a=steps(inner)[0])


def amount(value: e.Expression, noun: str, phraser: Phraser) -> str:
    """So many cards, points or times."""
    if isinstance(value, e.Constant):
        return phraser.translator.count(value.value, noun)
    return phraser.frame(f"amount_{noun}", a=phraser.noun(value)).text


def _assignment(assign: s.Assign, phraser: Phraser) -> Said:
    value, target, frame = assign.value, assign.target, phraser.frame
    if value.type == BOOL:
        if isinstance(value, e.Constant):
            return frame("do_hold", test=phraser.clause(target, bool(value.value)))
        return frame("do_hold_if", a=phraser.clause(target), test=phraser.clause(value).bare)
    if assign.sign != "=" and isinstance(value, e.Apply) and value.name in ("+", "-"):
        change, is_loss = value.operands[1], value.name == "-"
        if target.name in ("score", "gained") and target.index:
            change = e.Apply(INT, change.span, "negate", (change,)) if is_loss else change
            gain = score_sentences.gain(phraser.noun(target.index), change, phraser)
            return frame("at_once", a=gain)
        name, value = "do_subtract" if is_loss else "do_add", change
    else:
        name = "do_set"
    subject = phraser.noun(target)
    return frame(name, subject.gender, a=subject, b=phraser.noun(value).bare)


def _turns(turns: s.Turns, phraser: Phraser) -> Said:
    frame, inner = phraser.frame, phraser.having({"player": phraser.frame("that_seat")})
    tests = phraser.simplifier.tests(turns.where)
    match turns.body:
        case (s.Ask(seat=seat, moves=moves),) if is_variable(seat, "player"):
            everyone = e.Constant(SEAT.set, turns.span, 0, "seats")
            players = e.Gather(SEAT.set, turns.span, "set", "player", everyone, None, ())
            one = quantifiers.one_that(phraser, players, tests)
            steps = frame("must", who=frame("first_each", one=one), verb=phraser.verbs(moves)).text
        case _:
            someone = mentions.stand_in()
            each = phraser.having({"player": someone})
            steps = under(tests, _block(turns.body, each).bare, each)
            first = frame("first_one" if tests else "first_each", one=frame("one_seat")).text
            steps = mentions.resolved(steps, someone, first, frame("that_seat").text)
    said = frame("turns_once" if turns.once else "turns", first=phraser.noun(turns.first), a=steps)
    return (
        frame("turns_until", a=said, test=inner.clause(turns.until).bare) if turns.until else said
    )


def _dealing(deal: s.Deal, phraser: Phraser) -> Said:
    frame = phraser.frame
    packets = [amount(packet, "card", phraser) for packet in deal.packets]
    cards = frame("then_packet").text.join(packets)
    if len(packets) > 1 and len(set(packets)) == 1:
        cards = frame("equal_packets", cards=packets[0], n=len(packets)).text
    receivers = unwrapped(deal.receivers) if deal.receivers else None
    if receivers and receivers.type.base == "seat" and not receivers.type.many:
        return frame("do_deal", who=phraser.noun(receivers), cards=cards)
    first = phraser.noun(deal.first) if deal.first else frame("next", a=frame("given_dealer"))
    return frame("do_deal_from", who=_receivers(receivers, phraser), cards=cards, first=first)


def _receivers(seats: e.Expression | None, phraser: Phraser) -> Said:
    match seats:
        case None | e.Constant(name="seats"):
            return phraser.frame("each_player")
        case e.Apply(name="without", operands=(e.Constant(name="seats"), others)):
            return phraser.frame("each_player_but", a=phraser.noun(others))
        case e.Gather(
            domain=e.Constant(name="seats"),
            condition=e.Apply(name="is empty", operands=(e.StateValue(name="hand") as hand,)),
            values=(),
        ) if hand.index and is_variable(hand.index, seats.variable):
            return phraser.frame("each_player_without_cards")
    return phraser.frame("each_player_of", a=phraser.noun(seats))

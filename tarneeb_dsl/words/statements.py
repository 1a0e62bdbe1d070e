"""Puts statements into words."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, SEAT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase, Said, unwrapped


def told(block: Sequence[s.Statement], phraser: Phraser) -> list[str]:
    """A clause for each statement."""
    clauses = []
    for statement in block:
        if isinstance(statement, s.Let):
            phraser = phraser.having({statement.name: phraser.noun(statement.value)})
        elif (
            not isinstance(statement, s.RunPhase)
            or statement.name in phraser.translator.model.phases
        ):
            clauses.append(_clause(statement, phraser).text)
    return clauses


def _block(block: s.Block, phraser: Phraser) -> Said:
    clauses = told(block, phraser)
    is_compound = len(clauses) > 1 or any(statement.children for statement in block)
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
            test, body = phraser.clause(statement.condition).bare, _block(statement.body, phraser)
            if not statement.otherwise:
                return frame("do_if", test=test, a=body.bare)
            return frame("do_if_else", test=test, a=body, b=_block(statement.otherwise, phraser))
        case s.ForEach():
            among, inner = phraser.range_of(statement.variable, statement.domain)
            if statement.condition:
                among = frame("where", one=among, test=inner.clause(statement.condition))
            return frame("do_each", one=among, a=_block(statement.body, inner).bare)
        case s.RepeatTimes():
            times = amount(statement.count, "time", phraser)
            return frame("do_times", times=times, a=_block(statement.body, phraser).bare)
        case s.RepeatUntil():
            test = phraser.clause(statement.until).bare
            return frame("do_until", test=test, a=_block(statement.body, phraser).bare)
        case s.Turns():
            return _turns(statement, phraser)
        case s.RunPhase():
            return frame("do_phase", name=translator.term(translator.model.phases[statement.name]))
        case s.Ask():
            return frame("do_ask", a=noun(statement.seat), verb=phraser.verbs([*statement.moves]))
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


def amount(value: e.Expression, noun: str, phraser: Phraser) -> str:
    """So many cards, points or times."""
    translator, value = phraser.translator, unwrapped(value)
    if isinstance(value, e.Call) and not (define := translator.model.defines[value.name]).cases:
        value = define.value if isinstance(define.value, e.Constant) else value
    if isinstance(value, e.Constant):
        return translator.count(value.value, noun)
    return phraser.frame(f"amount_{noun}", a=phraser.noun(value)).text


def _assignment(assign: s.Assign, phraser: Phraser) -> Said:
    value = assign.value
    if value.type == BOOL:
        if not isinstance(value, e.Constant):
            raise CannotPhrase
        return phraser.frame("do_hold", test=phraser.clause(assign.target, bool(value.value)))
    target, name = phraser.noun(assign.target), "do_set"
    if assign.sign != "=" and isinstance(value, e.Apply) and value.name in ("+", "-"):
        name, value = "do_add" if value.name == "+" else "do_subtract", value.operands[1]
    return phraser.frame(name, target.gender, a=target, b=phraser.noun(value).bare)


def _turns(turns: s.Turns, phraser: Phraser) -> Said:
    frame, inner = phraser.frame, phraser.binding("player", SEAT, "the")
    how = [frame("turns_once" if turns.once else "turns", a=phraser.noun(turns.first)).text]
    if turns.where:
        how.append(frame("turns_where", test=inner.clause(turns.where)).text)
    if turns.until:
        how.append(frame("turns_until", test=inner.clause(turns.until)).text)
    said = phraser.translator.say("comma").join(how)
    return frame("do_turns", how=said, a=_block(turns.body, inner).bare)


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
        ) if hand.index and hand.index.span.text == seats.variable:
            return phraser.frame("each_player_without_cards")
    return phraser.frame("each_player_of", a=phraser.noun(seats))

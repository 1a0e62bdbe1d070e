"""Puts statements into words."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.types import BOOL, INT, SEAT
from tarneeb_dsl.words import mentions, points, quantifiers
from tarneeb_dsl.words.amounts import kind_counted, plural_of
from tarneeb_dsl.words.conditional_sentences import about_each, under
from tarneeb_dsl.words.early_endings import scored_as_if
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.noted_facts import is_set_aside_pile, noted_fact
from tarneeb_dsl.words.pieces import CannotPhrase, Said, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import inside_a_lone_if, shape
from tarneeb_dsl.words.unnamed_state import needs_no_name


def told(block: Sequence[s.Statement], phraser: Phraser) -> list[str]:
    """A clause for each statement that does more than note a fact."""
    return _clauses(phraser.simplifier.block(tuple(block)), phraser)


def _clauses(block: s.Block, phraser: Phraser) -> list[str]:
    clauses: list[str] = []
    for at, statement in enumerate(block):
        if said := scored_as_if(block[at:], phraser):
            return [*clauses, said.text]
        if clauses and at == len(block) - 1 and _answers(statement, block[at - 1], phraser):
            steps = _block(tuple(statement.children), phraser).bare
            clauses[-1] = phraser.frame("then_if_chosen", a=clauses[-1], b=steps).text
        elif isinstance(statement, s.Let) and _is_shown_at_once(statement, block[at + 1 :]):
            card = mentions.stand_in(phraser.frame("that_card").gender)
            later = "\n".join(_clauses(block[at + 1 :], phraser.having({statement.name: card})))
            names = phraser.noun(statement.value).bare, phraser.frame("shown_card").text
            return [*clauses, *mentions.resolved(later, card, *names).splitlines()]
        elif isinstance(statement, s.Let):
            name = phraser.frame("noted_value")
            if name in phraser.bound.values():
                raise CannotPhrase
            clauses.append(phraser.frame("do_note", a=phraser.noun(statement.value).bare).text)
            phraser = phraser.having({statement.name: name})
        elif not _is_silent(statement, phraser):
            clauses.append(_clause(statement, phraser).text)
    return clauses


def _is_shown_at_once(let: s.Let, later: s.Block) -> bool:
    """Whether it names one card, which the next step shows, and no later step shows another."""
    shows = [it for it in s.walk(later) if isinstance(it, s.Show)]
    is_next = len(shows) == 1 and shows[0] is later[0]
    return is_next and not let.value.type.many and is_variable(shows[0].cards, let.name)


def _answers(last: s.Statement, asking: s.Statement, phraser: Phraser) -> bool:
    """Whether a step is just what happens if the player takes up the move that was offered."""
    order = phraser.translator.order
    match asking, last:
        case s.Ask(), s.If(otherwise=()):
            match _offers_noted_by(last.condition, asking, phraser):
                case [move] if isinstance(last.body[-1], s.EndDeal):
                    return order.asked_for(move) is not None
                case [move]:
                    return order.is_asked_once(move)
    return False


def _offers_noted_by(use: e.Expression, asking: s.Ask, phraser: Phraser) -> list[str]:
    """The moves that a player may make or decline, if some state notes just that one was made."""
    model = phraser.translator.model
    state = model.state.get(use.name) if isinstance(use, e.StateValue) else None
    fact = noted_fact(state, model) if state and not state.index else None
    if not fact or fact.tests or fact.is_lasting:
        return []
    acts = [it for it in asking.moves if not is_idle(it, model)]
    return acts if list(fact.moves) == acts and len(acts) < len(asking.moves) else []


def _is_silent(statement: s.Statement, phraser: Phraser) -> bool:
    model = phraser.translator.model
    if isinstance(statement, s.Assign):
        state = model.state[statement.target.name]
        return not statement.announced and needs_no_name(state, phraser.translator)
    if isinstance(statement, s.If | s.ForEach):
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
            if said := _several_cards(statement, phraser):
                return said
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
            return _asking(noun(statement.seat), statement.moves, phraser)
        case s.Deal():
            return _dealing(statement, phraser)
        case s.Put():
            return _putting(statement, phraser)
        case s.Show():
            return _showing(statement, phraser)
        case s.Swap():
            return frame("do_swap", a=noun(statement.one), b=noun(statement.other))
    assert isinstance(statement, s.EndDeal)
    return frame("do_void" if statement.void else "do_end")


def _asking(who: Said, moves: Sequence[str], phraser: Phraser) -> Said:
    """A move that does nothing is just the way to decline the others."""
    acts = [it for it in moves if not is_idle(it, phraser.translator.model)]
    if len(acts) == len(moves) - 1 and acts:
        return phraser.frame("may", who=who, verb=phraser.verbs(acts))
    return phraser.frame("must", who=who, verb=phraser.verbs(moves))


def is_idle(name: str, model: RuleModel) -> bool:
    """Whether a move has no words, no effect and no rule."""
    move = model.moves.get(name)
    if move is None or move.words or move.body or move.arguments:
        return False
    return not any(name in it.moves for it in model.parts if isinstance(it, p.Rule | p.Routine))


def _several_cards(loop: s.RepeatTimes, phraser: Phraser) -> Said | None:
    """Asking several times for a card: "the bidder must give 2 cards"."""
    match loop.body:
        case (s.Ask(seat=seat, moves=(name,)),) if isinstance(loop.count, e.Constant):
            arguments = phraser.translator.model.moves[name].arguments
            if [it.type.base for it in arguments] == ["card"]:
                verb = phraser.verb(name, Said(amount(loop.count, "card", phraser)))
                return phraser.frame("must", who=phraser.noun(seat), verb=verb)
    return None


def _showing(show: s.Show, phraser: Phraser) -> Said:
    match show.cards, kind_counted(phraser, e.Apply(INT, show.span, "count", (show.cards,))):
        case e.StateValue(name="hand", index=e.Expression() as owner), _:
            return phraser.frame("do_show_hand", who=phraser.noun(owner))
        case _, (e.StateValue(name="hand", index=e.Expression() as owner), kind) if not kind.listed:
            cards = kind.qualified(plural_of(phraser, kind.noun))
            return phraser.frame("do_show_kind", who=phraser.noun(owner), a=cards)
    return phraser.frame("do_show", a=phraser.noun(show.cards).bare)


def _putting(put: s.Put, phraser: Phraser) -> Said:
    model, cards = phraser.translator.model, phraser.noun(put.cards)
    place = model.state[put.place.name]
    if is_set_aside_pile(place, model):
        return phraser.frame(
            "do_set_aside_" + ("open" if place.seen == "all" else "hidden"), a=cards
        )
    if place.name == "hand" and put.place.index:
        return phraser.frame("do_take", who=phraser.noun(put.place.index), a=cards)
    if not place.type.many:
        return phraser.frame("do_put_one", a=cards, b=phraser.noun(put.place))
    return phraser.frame("do_put", a=cards, b=phraser.noun(put.place))


def _for_each(loop: s.ForEach, phraser: Phraser) -> Said:
    body, condition = inside_a_lone_if(loop.body)
    conditions = phraser.simplifier.tests(loop.condition, condition)

    def steps(inner: Phraser) -> list[str]:
        return [under(conditions, _block(body, inner).bare, inner)]

    is_short = len(body) == 1 and isinstance(body[0], s.If | s.Put | s.Assign | s.Show)
    if is_short and isinstance(body[0], s.Assign | s.Put):  # Not "each player in a team's partner".
        is_short = isinstance(loop.domain, e.Constant)
    if conditions or is_short:
        is_conditional = bool(conditions) or isinstance(body[0], s.If)
        return Said(about_each(loop.variable, loop.domain, phraser, steps, is_conditional)[0])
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
            is_lasting = phraser.translator.model.state[target.name].lasting
            name = "do_hold" if is_lasting else "do_hold_in_the_deal"
            return frame(name, test=phraser.clause(target, bool(value.value)))
        return frame("do_hold_if", a=phraser.clause(target), test=phraser.clause(value).bare)
    match value:
        case e.Apply(name="min", operands=(e.Apply(name="+", operands=(old, more)), most)):
            if shape(old) == shape(target):
                a, b, c = map(phraser.noun, (target, more, most))
                return frame("do_add_up_to", a=a, b=b, c=c)
        case e.Apply(
            name="mod",
            operands=(e.Apply(name="+", operands=(old, e.Constant(value=1))), e.Constant() as top),
        ) if shape(old) == shape(target):
            return frame("do_add_round", a=phraser.noun(target), b=phraser.noun(top))
        case e.Apply(
            name="+",
            operands=(
                e.Apply(name="mod", operands=(old, e.Constant() as top)),
                e.Constant(value=1),
            ),
        ) if shape(old) == shape(target):
            return frame("do_add_from_one", a=phraser.noun(target), b=phraser.noun(top))
    if assign.sign != "=" and isinstance(value, e.Apply) and value.name in ("+", "-"):
        change, is_loss = value.operands[1], value.name == "-"
        if target.name in ("score", "gained") and target.index:
            change = e.Apply(INT, change.span, "negate", (change,)) if is_loss else change
            gain = points.gain(phraser.noun(target.index), change, phraser)
            return frame("at_once", a=gain)
        name, value = "do_subtract" if is_loss else "do_add", change
    elif isinstance(value, e.Constant) and value.value == NONE and target.type.optional:
        name = "do_clear"
    elif isinstance(value, e.Constant) and value.value == 0 and target.type == INT:
        name = "do_reset"
    elif _is_twice(value, target):
        name = "do_double"
    elif target.type.base in ("seat", "team") and not target.type.many:
        return frame("do_become", who=phraser.noun(value).bare, a=phraser.noun(target))
    else:
        name = "do_set"
    subject = phraser.noun(target)
    return frame(name, subject.gender, a=subject, b=phraser.noun(value).bare)


def _is_twice(value: e.Expression, target: e.Expression) -> bool:
    match value:
        case e.Apply(name="*", operands=(e.Constant(value=2), old)):
            return shape(old) == shape(target)
    return False


def _turns(turns: s.Turns, phraser: Phraser) -> Said:
    frame, inner = phraser.frame, phraser.having({"player": phraser.frame("that_seat")})
    tests = phraser.simplifier.tests(turns.where)
    match turns.body:
        case (s.Ask(seat=seat, moves=moves),) if is_variable(seat, "player"):
            everyone = e.Constant(SEAT.set, turns.span, 0, "seats")
            players = e.Gather(SEAT.set, turns.span, "set", "player", everyone, None, ())
            one = quantifiers.one_that(phraser, players, tests)
            steps = _asking(frame("first_each", one=one), moves, phraser).text
        case _:
            someone = mentions.stand_in()
            each = phraser.having({"player": someone})
            steps = under(tests, _block(turns.body, each).bare, each)
            first = frame("first_one" if tests else "first_each", one=frame("one_seat")).text
            steps = mentions.resolved(steps, someone, first, frame("that_seat").text)
    said = frame("turns_once" if turns.once else "turns", first=phraser.noun(turns.first), a=steps)
    if turns.until and _is_taken_up(turns.until, turns, phraser):
        return frame("turns_until_one_does", a=said)
    return (
        frame("turns_until", a=said, test=inner.clause(turns.until).bare) if turns.until else said
    )


def _is_taken_up(test: e.Expression, turns: s.Turns, phraser: Phraser) -> bool:
    """Whether a test is just that someone has made the one move that some turns offer."""
    use = test.children[0] if isinstance(test, e.Apply) and test.name == "exists" else test
    match turns.body:
        case (s.Ask() as asking,) if offers := _offers_noted_by(use, asking, phraser):
            return len(phraser.translator.order.everyone_asked_for(offers[0])) == 1
    return False


def _dealing(deal: s.Deal, phraser: Phraser) -> Said:
    frame = phraser.frame
    packets = [amount(packet, "card", phraser) for packet in deal.packets]
    cards = frame("then_packet").text.join(packets)
    if [getattr(it, "name", "") for it in deal.packets] == ["hand_size"] and not isinstance(
        deal.packets[0], e.Constant
    ):
        cards = frame("a_whole_hand").text
    if len(packets) > 1 and len(set(packets)) == 1:
        cards = frame("equal_packets", cards=packets[0], n=len(packets)).text
    receivers = unwrapped(deal.receivers) if deal.receivers else None
    earlier = [it.receivers and shape(it.receivers) for it in phraser.dealt]
    if len(packets) == 1 and isinstance(deal.packets[0], e.Constant):
        is_more = (receivers and shape(receivers)) in earlier
        cards = frame("another", a=cards).text if is_more else cards
    if receivers and receivers.type.base == "seat" and not receivers.type.many:
        return frame("do_deal", who=phraser.noun(receivers), cards=cards)
    first = phraser.noun(deal.first) if deal.first else frame("next", a=frame("given_dealer"))
    match receivers:
        case e.Apply(name="without", operands=(_, left_out)) if deal.first:
            if shape(left_out) == shape(deal.first):
                first = frame("next", a=first)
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
        case e.Gather(how="set", values=()):
            one = quantifiers.one_that(phraser, seats, phraser.simplifier.tests(seats.condition))
            return phraser.frame("first_each", one=one)
    return phraser.frame("each_player_of", a=phraser.noun(seats))

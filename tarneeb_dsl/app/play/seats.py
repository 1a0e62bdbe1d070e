"""Works out what is seen at each seat: its hand in order, its calls and the cards it shows."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import CARDS, cards_in, members
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL
from tarneeb_dsl.words.translator import Translator, capitalised, sorted_hand

_SUIT_PLACES = {"S": 1, "H": 2, "C": 3, "D": 4}
"""Black and red take turns. Cards that are held with no suit come first."""


def hand_in_order(ruleset: CompiledRuleset, state: Sequence[int], seat: int) -> list[str]:
    """A seat's hand, sorted as the rules' `display … as order` says, or else by suit and rank."""
    held = state[ruleset.machine.layout["hand"] + seat]
    hand, order = sorted_hand([*map(str, cards_in(held))]), ruleset.model.hand_order
    if order is None or order.each is None:
        return hand
    evaluator, keys = Evaluator(ruleset, state), {}
    try:
        for card in members(held):
            variables = {"player": seat, order.each.variable: card}
            if order.when and not evaluator.number(order.when, order, variables):
                return hand
            suit = evaluator.plain(order.by, order, variables) if order.by else CARDS[card].suit
            rank = evaluator.number(order.value, order, variables)
            keys[str(CARDS[card])] = (_SUIT_PLACES.get(str(suit), 0), -rank)
    except Fault:
        # A game's ranks may make no sense yet, say before trump is named.
        return hand
    return sorted(hand, key=keys.__getitem__)


def calls(translator: Translator, events: Sequence[ev.Event]) -> dict[int, list[str]]:
    """By seat, the moves of its last turn that are not plain cards, in words.

    Calls last until the seat's next turn, or until a card is played in another step of the deal.
    """
    made: dict[int, list[ev.Moved]] = {}
    mover = None
    for event in events:
        if not isinstance(event, ev.Moved):
            continue
        if event.seat != mover:
            mover, made[event.seat] = event.seat, []
        if not _is_plain_card(translator.model.moves[event.name]):
            made[event.seat].append(event)
            continue
        for moves in made.values():
            if moves:
                moves[:] = [it for it in moves if _step_of(it) == _step_of(event)]
    return {seat: [_call_words(translator, it) for it in moves] for seat, moves in made.items()}


def _step_of(event: ev.Moved) -> str | None:
    """Which of the phases that `each deal` runs the move was made in."""
    return next((it for it in event.phases if it != EACH_DEAL), None)


def _is_plain_card(move: p.Move) -> bool:
    return move.verbose and len(move.arguments) == 1 and move.arguments[0].type.base == "card"


def _call_words(translator: Translator, event: ev.Moved) -> str:
    return capitalised(without_secrets(translator.move(event.name, event.arguments)))


def without_secrets(words: str) -> str:
    """The words of a move, without the question mark that stands for each secret argument."""
    return words.replace(" ?", "")


def shown_cards(events: Sequence[ev.Event], seats: int) -> dict[int, list[str]]:
    """By seat, the cards that it showed within the last round of moves, and still holds."""
    shown: dict[int, list[str]] = {}
    gone: set[str] = set()
    moves_since = 0
    for event in reversed(events):
        match event:
            case ev.Moved():
                moves_since += 1
                if moves_since == seats:
                    break
            case ev.CardsMoved():
                gone.update(event.cards or ())
            case ev.Shown(place="hand", owner=int(seat)):
                shown.setdefault(seat, []).extend(it for it in event.cards if it not in gone)
    return {seat: sorted_hand([*{*cards}]) for seat, cards in shown.items()}

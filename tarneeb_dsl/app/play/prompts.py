"""Works out what a seat is asked for: which move a tapped card means, and how many to pick."""

from __future__ import annotations

from tarneeb_dsl.app.play.table import Prompt
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words.translator import Translator, capitalised


def repeated_moves(model: RuleModel) -> frozenset[str]:
    """The moves that a `repeat` asks for, with nothing else in it."""
    names = set()
    for phase in model.phases.values():
        for step in s.walk(phase.body):
            if isinstance(step, s.RepeatTimes | s.RepeatUntil):
                match step.body:
                    case [s.Ask(moves=[name])]:
                        names.add(name)
    return frozenset(names)


def prompt_for(match: Match, translator: Translator, repeated: frozenset[str]) -> Prompt:
    """The prompt of the seat whose turn it is. `repeated` is as `repeated_moves` gives it."""
    machine, ask = match.ruleset.machine, match.ruleset.interpreter.stopped_at(match.state)
    assert isinstance(ask, Ask)
    asked = (machine.moves[number] for number in ask.targets)
    card_move = next(filter(_takes_a_held_card, asked), None)
    legal = {machine.moves[machine.actions[it].move].name for it in members(match.legal)}
    if card_move is None or card_move.name not in legal:
        return Prompt(translator.say("table.your_turn"), card_move.name if card_move else None, 1)
    is_repeated = card_move.name in repeated and len(ask.targets) == 1
    picks = _moves_in_a_row(match, ask) if is_repeated else 1
    words = translator.say(
        "table.pick_card" if picks == 1 else "table.pick_cards",
        move=capitalised(translator.term(card_move)),
        count=picks,
    )
    return Prompt(words, card_move.name, picks)


def _takes_a_held_card(move: p.Move) -> bool:
    match [argument.domain for argument in move.arguments]:
        case [e.StateValue(name="hand", index=e.Variable(name="player"))]:
            return True
    return False


def _moves_in_a_row(match: Match, ask: Ask) -> int:
    """How many times the seat will be asked the same, found by trying it on a copy."""
    engine, state, count = match.ruleset.interpreter, match.state.copy(), 1
    held = state[match.ruleset.machine.layout["hand"] + state[PLAYER]].bit_count()
    try:
        while count < held and (legal := engine.legal(state)):
            stop = engine.act(state, [], members(legal)[0])
            is_same = isinstance(stop, Ask) and stop.targets == ask.targets
            if not is_same or state[PLAYER] != match.turn:
                break
            count += 1
    except Fault:
        # The player may choose better than this trial did. If not, they meet the fault then.
        return 1
    return count

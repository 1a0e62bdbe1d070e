"""Plays one match on all the engines at once, and fails where they differ."""

import random

import pytest

from tarneeb_dsl import IllegalMove, RulesError
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.engines.c.library import available
from tarneeb_dsl.games.bots.simple import advised
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tests.marks import needs_compiler

FAST_ENGINES = [pytest.param("native", marks=needs_compiler), "wasm"]
RUNNABLE = ("native", "wasm") if available() else ("wasm",)


def unoptimised(rules):
    """The same rules on a machine that the optimiser has not touched."""
    it = rules._ruleset
    return Rules(CompiledRuleset(it.model, it.definitions, it.origin, optimised=False))


def outcome(step, *arguments, **named):
    try:
        return step(*arguments, **named), None
    except RulesError as error:
        return None, ("fault", str(error), error.record)
    except Fault as fault:
        return None, ("fault", str(fault.diagnostic), None)
    except IllegalMove as error:
        return None, ("illegal", str(error), error.rules)


def standing(game):
    return (
        game.turn,
        game.legal_moves(),
        game.scores,
        game.winners,
        game.is_over,
        game.dealer,
        game.deal_number,
        game.seating,
    )


def agree(rules, seed, moves, *, against=None, advice=0.5, look=1, **start):
    """Gives the text of the fault that both met, if any.

    A share `advice` of the moves follow the advice. Views are compared at every `look`th move.
    """
    chooser = random.Random(seed)
    reference, fault = outcome((against or rules).new_game, seed=seed, **start)
    started = [outcome(rules.new_game, seed=seed, engine=it, **start) for it in RUNNABLE]
    assert all(its_fault == fault for _, its_fault in started)
    if fault:
        return fault[1]
    others, every_move = [game for game, _ in started], list(rules._ruleset.moves.actions)
    for made in range(moves):
        for other in others:
            assert standing(other) == standing(reference)
        legal = reference.legal_moves()
        if not legal:
            break
        if made % look == 0:
            for other in others:
                _same_views(other, reference, rules.seats)
            if (wrong := chooser.choice(every_move)) not in legal:
                assert _alike(reference, others, _applied, wrong)[1]
            if chooser.random() < advice:
                legal = _alike(reference, others, _advised, legal)[0] or legal
        if fault := _alike(reference, others, _applied, chooser.choice(legal))[1]:
            break
    for other in others:
        assert standing(other) == standing(reference)
        assert other.record() == reference.record()
        assert other._match.log == reference._match.log
        assert other.view(0).to_json() == reference.view(0).to_json()
    return fault and fault[1]


def _applied(game, move):
    return game.apply(move)


def _advised(game, legal):
    return advised(game.view(game.turn), legal)


def _alike(reference, others, step, argument):
    """The outcome of a step, which is the same for each game."""
    expected = outcome(step, reference, argument)
    for other in others:
        assert outcome(step, other, argument) == expected
    return expected


def _same_views(one, other, seats):
    for seat in range(seats):
        ours, theirs = one.view(seat), other.view(seat)
        assert (ours._snapshot.state, ours._snapshot.length) == (
            theirs._snapshot.state,
            theirs._snapshot.length,
        )
        assert ours._snapshot.log[-8:] == theirs._snapshot.log[-8:]


def agree_on_each_expression(one, other, seed, exactly):
    """Tries every `work` of a calculator all through a deal. Gives how many had a value."""
    chooser, values = random.Random(seed), 0
    while one.deal_number == 1:
        legal = one.legal_moves()
        work = [move for move in legal if move.name == "work"]
        for move in work if chooser.random() < 0.25 else ():
            twins = one.copy(), other.copy()
            ours, theirs = (outcome(twin.apply, move)[1] for twin in twins)
            assert ours == theirs if exactly else bool(ours) == bool(theirs), move
            assert twins[0].view(0)._snapshot.state == twins[1].view(0)._snapshot.state, move
            values += not ours
        move = chooser.choice(
            [move for move in legal if move not in work and move != "pass"] or legal
        )
        one.apply(move)
        other.apply(move)
    return values

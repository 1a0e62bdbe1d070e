"""A sentence for a part that has no words, made from the rule itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from attrs import evolve, frozen

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import (
    define_sentences,
    mentions,
    rule_sentences,
    score_sentences,
    setup_sentences,
    statements,
)
from tarneeb_dsl.words.conditional_sentences import under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.pieces import mentions as has_variable
from tarneeb_dsl.words.reliance import is_bookkeeping
from tarneeb_dsl.words.vocabulary import Vocabulary, capitalised

_LONGEST_PLAIN = 330
"""A longer made sentence is tried again with its defines called by name."""


@frozen
class Account:
    """What a part says: in its `own` words, in words `made` from it, or only as `source`.

    `named` are the defines and the state that a made sentence calls by name, and `written_out` the
    defines that it says in full. Own words are `outdated_by` any parts that have changed since.
    They are then marked, unless a sentence could be made instead.
    """

    text: str
    how: Literal["own", "made", "source"]
    named: tuple[p.Define | p.State, ...] = ()
    written_out: tuple[p.Define, ...] = ()
    outdated_by: tuple[p.Part, ...] = ()

    @property
    def is_marked(self) -> bool:
        return self.how == "own" and bool(self.outdated_by)


def account(part: p.Part, translator: Vocabulary) -> Account:
    """What a part says. Words that a variant has outdated give way to a made sentence."""
    words = part.words_in(translator.language)
    changes = tuple(translator.reliance.changes(part, words))
    if (words or is_bookkeeping(part)) and not changes:
        return Account(translator.words(part), "own")
    made = _attempt(translator, part, part.span, lambda phraser: _sentences(part, phraser))
    is_unfit = (
        made.how == "source" or not made.text or part.kind in ("phase", "move", "state", "place")
    )
    if changes and (is_unfit or len(made.text) > _LONGEST_PLAIN):
        return Account(translator.marked(translator.words(part)), "own", outdated_by=changes)
    return evolve(made, outdated_by=changes)


def account_of_statement(
    statement: s.Statement, translator: Vocabulary, phase: p.Part | None = None
) -> Account:
    """What a statement says."""
    return _attempt(translator, phase, statement.span, lambda it: statements.told([statement], it))


@with_deep_recursion
def _attempt(
    translator: Vocabulary,
    part: p.Part | None,
    span: Span,
    make: Callable[[Phraser], Sequence[str]],
) -> Account:
    found = Account(_source(span), "source")
    for is_terse in (False, True):
        phraser = Phraser(translator, part, is_terse)
        try:
            texts = [capitalised(translator.grammar.polished(it)) for it in make(phraser)]
        except CannotPhrase:
            continue
        whole = " ".join(translator.say("sentence", text=it) for it in texts)
        named, written_out = dict.fromkeys(phraser.named), phraser.simplifier.written_out
        found = Account(whole, "made", tuple(named), tuple(written_out))
        if all(len(it) <= _LONGEST_PLAIN for it in texts):
            break
    return found


def _source(span: Span) -> str:
    """As written, from the start of its line, without its lines of words."""
    text, start = span.source.text, span.start - span.column + 1
    lines = text[start : span.end].rstrip().splitlines() or [""]
    margin = len(lines[0]) - len(lines[0].lstrip())
    kept = (line for line in lines[1:] if line.strip() and not line.rstrip().endswith('"'))
    return "\n".join(line.removeprefix(" " * margin) for line in [lines[0], *kept])


def _sentences(part: p.Part, phraser: Phraser) -> Sequence[str]:
    model = phraser.translator.model
    match part:
        case p.Rule(kind="rule"):
            return _on_moves(part.moves, phraser, lambda it: rule_sentences.told(part, it))
        case p.Case() if part.owner in model.defines and part in model.defines[part.owner].cases:
            define = model.defines[part.owner]
            return _on_moves(
                define.moves, phraser, lambda it: define_sentences.told(define, part, it)
            )
        case p.Case():
            score = next(it for it in model.scores if part in (*it.cases, *it.adjustments))
            return score_sentences.told(score, part, phraser)
        case p.Score():
            cases = (*part.cases, *part.adjustments)
            return [it for case in cases for it in score_sentences.told(part, case, phraser)]
        case p.Define():
            return _on_moves(part.moves, phraser, lambda it: define_sentences.told(part, None, it))
        case p.Move():
            return _on_moves([part.name], phraser, lambda it: _move(part, it))
        case p.Argument():
            move = next(move for move in model.moves.values() if part in move.arguments)
            return _on_moves([move.name], phraser, lambda it: [_argument(part, it)])
        case p.Routine(kind="phase" | "effect"):
            return _on_moves(part.moves, phraser, lambda it: _routine(part, it))
        case p.State():
            return _state(part, phraser)
    if said := setup_sentences.told(part, phraser):
        return said
    raise CannotPhrase


def _on_moves(
    names: Sequence[str], phraser: Phraser, make: Callable[[Phraser], list[str]]
) -> list[str]:
    """Sentences that can speak of `player`, and of the arguments of these moves."""
    if not names:
        return make(phraser)
    model, player = phraser.translator.model, mentions.stand_in()
    phraser = phraser.having({"player": player})
    for move in (model.moves[name] for name in names if name in model.moves):
        if move.arguments and (said := phraser.phrase(move, 2)):
            phraser = phraser.having({move.arguments[0].name: said})
        for argument in move.arguments:
            if argument.name not in phraser.bound:
                phraser = phraser.binding(argument.name, argument.type, "named")
    words = (phraser.frame(it).text for it in ("a_player", "the_seat", "same_player"))
    return mentions.resolved("\n".join(make(phraser)), player, *words).splitlines()


def _argument(argument: p.Argument, phraser: Phraser) -> str:
    named = e.Variable(argument.type, argument.span, argument.name)
    domain = phraser.simplifier.expression(argument.domain)
    if argument.type.base == "card":
        return phraser.frame("taken_from", a=phraser.noun(named), b=phraser.noun(domain)).text
    test = e.Apply(BOOL, argument.span, "in", (named, domain))
    return phraser.frame("argument", test=phraser.clause(test)).text


def _move(move: p.Move, phraser: Phraser) -> list[str]:
    frame, who, verb = phraser.frame, phraser.bound["player"], phraser.verb(move.name)
    moves = list(phraser.translator.model.moves)
    others = phraser.translator.order.asked_with[move.name]
    earlier = [it for it in others if moves.index(it) < moves.index(move.name)]
    said = []
    if earlier and not _is_listed_where_asked(move, phraser):
        said.append(frame("may_instead", who=who, verb=verb, a=phraser.verbs(earlier)).text)
    if effects := statements.told(move.body, phraser):
        joined = frame("then").text.join(effects)
        said.append(frame("if_so" if said else "after_move", who=who, verb=verb, a=joined).text)
    for argument in (it for it in move.arguments if it.origin == move.origin):
        said.append(_argument(argument, phraser))
        if argument.secret:
            said.append(frame("secret").text)
    return said


def _is_listed_where_asked(move: p.Move, phraser: Phraser) -> bool:
    """Whether every phase that asks for a move has a made sentence, which names the choices."""
    return all(
        part.origin == move.origin and not part.words
        for part in phraser.translator.model.parts
        if isinstance(part, p.Routine | p.Move)
        and any(isinstance(it, s.Ask) and move.name in it.moves for it in s.walk(part.body))
    )


def _routine(routine: p.Routine, phraser: Phraser) -> list[str]:
    model, frame = phraser.translator.model, phraser.frame
    body, tests = routine.body, phraser.simplifier.tests(routine.when)
    if len(body) == 1 and isinstance(only := body[0], s.If) and not only.otherwise:
        body, tests = only.body, phraser.simplifier.tests(routine.when, only.condition)
    clauses = statements.told(body, phraser)
    if not (tests or routine.side) or not clauses:
        return clauses
    steps = frame("then").text.join(clauses)
    if moves := [name for name in model.moves if name in routine.moves]:
        verb, arguments = phraser.verbs(moves), model.moves[moves[0]].arguments
        own = [
            it
            for it in tests
            if len(moves) == 1 and arguments and has_variable(it, arguments[0].name)
        ]
        if own and (chosen := rule_sentences.with_argument(moves[0], own, phraser)):
            verb, tests = chosen, [it for it in tests if it not in own]
        said = under(tests, steps, phraser)
        return [frame(f"{routine.side}_move", who=phraser.bound["player"], verb=verb, a=said).text]
    said = under(tests, steps, phraser)
    if not routine.side:
        return [said]
    if (phase := model.phases.get(routine.beside)) is None:
        return [frame(f"{routine.side}_{routine.beside}", a=said).text]
    name = phraser.phrase(phase) or phraser.termed(phase, [], None)
    return [frame(f"{routine.side}_phase", name=name, a=said).text]


def _state(state: p.State, phraser: Phraser) -> list[str]:
    """What it starts as, and whether it outlasts the deal."""
    frame, owners = phraser.frame, []
    if state.index:
        owners.append(frame("first_each", one=frame(f"one_{state.index.base}")))
    if state.is_place:
        return [frame(f"seen_by_{state.seen}", a=phraser.termed(state, owners, None)).text]
    if not state.lasting and state.initial <= 0:
        return []
    span = "match" if state.lasting else "deal"
    if state.type == BOOL:
        return [frame(f"starts_{span}", a=phraser.termed(state, owners, bool(state.initial))).text]
    subject = phraser.termed(state, owners, None)
    if state.type == INT or state.initial >= 0:
        value = phraser.noun(e.Constant(state.type, state.span, state.initial))
        start = frame("equal", subject.gender, a=subject, b=value)
    else:
        start = frame("exists_not", subject.gender, a=subject)
    return [frame(f"starts_{span}", a=start).text]

"""A sentence for a part that has no words, made from the rule itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal

from attrs import evolve, frozen

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.types import BOOL, INT, SUIT
from tarneeb_dsl.words import (
    define_sentences,
    mentions,
    rule_sentences,
    score_sentences,
    setup_sentences,
    statements,
)
from tarneeb_dsl.words.conditional_sentences import named_by_a_test, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.joint_clauses import linked
from tarneeb_dsl.words.move_arguments import with_argument
from tarneeb_dsl.words.noted_facts import is_set_aside_pile
from tarneeb_dsl.words.once_only import is_guard, limit_kept_by
from tarneeb_dsl.words.pieces import CannotPhrase, Said, unwrapped
from tarneeb_dsl.words.pieces import mentions as has_variable
from tarneeb_dsl.words.reliance import is_bookkeeping
from tarneeb_dsl.words.rewriting import inside_a_lone_if, shape, substituted
from tarneeb_dsl.words.single_rounds import one_round
from tarneeb_dsl.words.subjects import state_set_by
from tarneeb_dsl.words.unnamed_state import needs_no_name
from tarneeb_dsl.words.vocabulary import Vocabulary, capitalised

_LONGEST_PLAIN = 330
"""A longer made sentence, or one with nested choices, is tried again with its defines named."""


@frozen
class Account:
    """What a part says: in its `own` words, in words `made` from it, or only as `source`.

    `named` are the defines and the state that a made sentence calls by name, and `written_out` the
    defines that it says in full. It says all that there is to say of the parts that are
    `told_too`. Own words are `outdated_by` any parts that have changed since. They are then marked,
    unless a sentence could be made instead.
    """

    text: str
    how: Literal["own", "made", "source"]
    named: tuple[p.Define | p.State, ...] = ()
    written_out: tuple[p.Define, ...] = ()
    outdated_by: tuple[p.Part, ...] = ()
    told_too: tuple[p.Part, ...] = ()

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
    is_unfit = is_unfit or (isinstance(part, p.Define) and len(part.parameters) > 1)
    if changes and (is_unfit or _is_a_formula(made.text) or translator.are_removed_moves(changes)):
        marked = translator.marked(translator.words(part), changes)
        return Account(marked, "own", outdated_by=changes)
    return evolve(made, outdated_by=changes)


def _is_a_formula(text: str) -> bool:
    """Whether a sentence is too long, or has brackets inside brackets."""
    longest = max(map(len, text.split(". ")))
    return longest > _LONGEST_PLAIN or bool(re.search(r"\([^)]*\(", text))


def account_of_statement(
    statement: s.Statement, translator: Vocabulary, phase: p.Part | None = None
) -> Account:
    """What a statement says. The first of a phase that stands beside another also says when."""

    def clauses(phraser: Phraser) -> list[str]:
        body = getattr(phase, "body", ())
        earlier = list(takewhile(lambda it: it is not statement, body))
        is_later = len(earlier) < len(body) and bool(earlier)
        dealt = [it for it in earlier if isinstance(it, s.Deal) and is_later]
        said = statements.told([statement], evolve(phraser, dealt=dealt))
        if dealt and isinstance(statement, s.Deal) and not getattr(phase, "side", None):
            return [phraser.frame("next_step", a=said[0]).text]
        if not (said and isinstance(phase, p.Routine) and phase.side and not phase.moves):
            return said
        if statement is phase.body[0]:
            return [_beside(phase, said[0], phraser), *said[1:]]
        return [phraser.frame("next_step", a=said[0]).text, *said[1:]]

    return _attempt(translator, phase, statement.span, clauses)


def despite_exception(exception: p.Rule, translator: Vocabulary) -> str:
    """That a rule binds in spite of an exception, by whom that is for. Empty if it cannot say."""

    def clauses(phraser: Phraser) -> list[str]:
        return list(filter(None, [rule_sentences.binding_too(exception, phraser)]))

    told = _attempt(translator, exception, exception.span, clauses)
    return told.text if told.how == "made" else ""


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
            made = make(phraser)
        except CannotPhrase:
            continue
        made = [*made, *dict.fromkeys(phraser.remarks)] if made else []
        texts = [capitalised(translator.grammar.polished(it)) for it in made]
        whole = " ".join(translator.say("sentence", text=it) for it in texts)
        named, written_out = dict.fromkeys(phraser.named), phraser.simplifier.written_out
        found = Account(
            whole, "made", tuple(named), tuple(written_out), told_too=tuple(phraser.told_too)
        )
        if all(len(it) <= _LONGEST_PLAIN for it in texts) and not phraser.has_nested_choices:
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
    words = [phraser.frame(it).text for it in ("a_player", "the_seat", "same_player")]
    if asked := _only_asked(names, phraser):
        has_a_pronoun = words[2] not in words[:2]
        words = [asked.text, asked.text, words[2] if has_a_pronoun else asked.text]
    else:
        phraser = evolve(phraser, unnamed=(player,))
    return mentions.resolved("\n".join(make(phraser)), player, *words).splitlines()


def _only_asked(names: Sequence[str], phraser: Phraser) -> Said | None:
    """Who makes a move, if only one player is ever asked for it."""
    move = phraser.translator.model.moves.get(names[0])
    if len(names) > 1 or move is None:
        return None
    order = phraser.translator.order
    is_read_when_asked = isinstance(phraser.part, p.Rule)
    seat = (order.asked_for if is_read_when_asked else order.only_asked)(move.name)
    return phraser.noun(phraser.simplifier.expression(seat)) if seat else None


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
    asked = _only_asked([move.name], phraser)
    said = []
    limits: dict[e.Expression, str] = {}
    if earlier and not _is_listed_where_asked(move, phraser):
        needs = []
        for rule in _own_rules(move, phraser):
            if own := rule_sentences.needed_by(rule, phraser.reading(rule)):
                phraser.told_too.append(rule)
                limits |= rule_sentences.limits_among(own, rule, phraser)
                player, rest = named_by_a_test("player", own)
                if player and not asked and _keeps_its_name(player, move, phraser):
                    who = asked = phraser.reading(rule).noun(player)
                    own, phraser = rest, phraser.having({"player": who})
                needs += phraser.reading(rule).clauses([it for it in own if it not in limits])
        name = "may_instead_named" if asked else "may_instead"
        offer = frame(name, who=who, verb=verb, a=phraser.verbs(earlier))
        if needs:
            offer = frame("but_only_if", a=offer, test=linked(phraser, needs).bare)
        said.append(offer.text)
    if effects := statements.told(move.body, phraser):
        joined = _one_after_another(effects, phraser)
        said.append(frame("if_so" if said else "if_chosen", who=who, verb=verb, a=joined).text)
    if effects and _moves_a_card_unseen(move, phraser):
        said.append(frame("face_down").text)
    for argument in (it for it in move.arguments if it.origin == move.origin):
        is_from_the_hand = getattr(unwrapped(argument.domain), "name", "") == "hand"
        is_any_suit = argument.type == SUIT and getattr(argument.domain, "name", "") == "suits"
        if not is_from_the_hand and not (is_any_suit and effects):
            said.append(_argument(argument, phraser))
        if argument.secret and not is_from_the_hand:
            said.append(frame("secret").text)
    return [*said, *limits.values()]


def _keeps_its_name(player: e.Expression, move: p.Move, phraser: Phraser) -> bool:
    """Whether someone goes by a role that the move does not hand to another."""
    read = state_read(phraser.translator.model.defines, [player])
    return isinstance(player, e.StateValue | e.Call) and not read & state_set_by(move)


def _own_rules(move: p.Move, phraser: Phraser) -> list[p.Rule]:
    """The rules without words that came with a move, if it has no arguments and no other rules."""
    rules = [it for it in phraser.translator.model.rules if move.name in it.moves]
    are_its_own = all(it.origin == move.origin and not (it.words or it.overrides) for it in rules)
    return rules if are_its_own and not move.arguments else []


def _moves_a_card_unseen(move: p.Move, phraser: Phraser) -> bool:
    """Whether all that a move does is to put a secret card into a hand."""
    match move.arguments, move.body:
        case (p.Argument(secret=True),), (s.Put(place=e.StateValue(name="hand")),):
            return phraser.translator.model.state["hand"].seen == "owner"
    return False


def _is_listed_where_asked(move: p.Move, phraser: Phraser) -> bool:
    """Whether every phase that asks for a move has a made sentence, which names the choices."""
    return all(
        part.origin == move.origin and all(it.facet != "text" for it in part.words)
        for part in phraser.translator.model.parts
        if isinstance(part, p.Routine | p.Move)
        and any(isinstance(it, s.Ask) and move.name in it.moves for it in s.walk(part.body))
    )


def _routine(routine: p.Routine, phraser: Phraser) -> list[str]:
    model, frame = phraser.translator.model, phraser.frame
    body, condition = inside_a_lone_if(routine.body)
    tests = phraser.simplifier.tests(routine.when, condition)
    tests = [it for it in tests if not _is_told_as_a_limit(it, phraser)]
    if for_anyone := _as_one_loop(body, tests, phraser):
        body, tests = for_anyone
    clauses = statements.told(body, phraser)
    if not (tests or routine.side) or not clauses:
        return clauses
    steps = _one_after_another(clauses, phraser)
    if moves := [name for name in model.moves if name in routine.moves]:
        verb, arguments = phraser.verbs(moves), model.moves[moves[0]].arguments
        own = [
            it
            for it in tests
            if len(moves) == 1 and arguments and has_variable(it, arguments[0].name)
        ]
        if own and (chosen := with_argument(moves[0], own, phraser)):
            verb, tests = chosen, [it for it in tests if it not in own]
        said = under(tests, steps, phraser)
        return [frame(f"{routine.side}_move", who=phraser.bound["player"], verb=verb, a=said).text]
    is_beside_a_round = routine.beside == phraser.translator.order.round_of(routine)
    if is_beside_a_round and (found := one_round(tests, routine, phraser)):
        said = under(found[1], steps, phraser)
        return [frame(f"{routine.side}_round", name=found[0], a=said).text]
    said = under(tests, steps, phraser)
    return [_beside(routine, said, phraser) if routine.side else said]


def _one_after_another(steps: list[str], phraser: Phraser) -> str:
    """A step that has a condition of its own starts a sentence."""
    said, *later = steps
    for step in later:
        is_simple = phraser.translator.grammar.can_end_with_unless(step)
        said += phraser.frame("then" if is_simple else "then_anew").text + step
    return said


def _is_told_as_a_limit(test: e.Expression, phraser: Phraser) -> bool:
    """Adds a remark in place of a test that an effect has not happened yet."""
    name = getattr(test.children[0], "name", "") if test.children else ""
    limit = is_guard(test, name) and limit_kept_by(name, phraser.translator)
    if limit:
        phraser.remark(phraser.frame(limit))
    return bool(limit)


def _as_one_loop(
    body: s.Block, tests: list[e.Expression], phraser: Phraser
) -> tuple[s.Block, list[e.Expression]] | None:
    """Steps for each member that passes a test, and then a void deal if any does, as one loop."""
    match body:
        case (s.ForEach() as loop, s.EndDeal(void=True) as end) if loop.condition:
            for test in tests:
                if isinstance(test, e.Gather) and test.how == "any" and not test.condition:
                    member = e.Variable(loop.domain.type.one, loop.span, loop.variable)
                    own = substituted(test.values[0], {test.variable: member})
                    wanted = phraser.simplifier.expression(loop.condition)
                    if (shape(own), shape(test.domain)) == (shape(wanted), shape(loop.domain)):
                        rest = [it for it in tests if it is not test]
                        return (evolve(loop, body=(*loop.body, end)),), rest
    return None


def _beside(routine: p.Routine, clause: str, phraser: Phraser) -> str:
    """The clause, after words that say when a routine runs."""
    if (phase := phraser.translator.model.phases.get(routine.beside)) is None:
        return phraser.frame(f"{routine.side}_{routine.beside}", a=clause).text
    return phraser.frame(f"{routine.side}_phase", name=phraser.phase_name(phase), a=clause).text


def _state(state: p.State, phraser: Phraser) -> list[str]:
    """What it starts as, and whether it outlasts the deal."""
    frame, owners = phraser.frame, []
    if state.index:
        which = "first_one" if state.is_place and state.seen == "owner" else "first_each"
        owners.append(frame(which, one=frame(f"one_{state.index.base}")))
    translator = phraser.translator
    if is_set_aside_pile(state, translator.model) or needs_no_name(state, translator):
        return []
    if state.is_place:
        return [frame(f"seen_by_{state.seen}", a=phraser.termed(state, owners, None)).text]
    if state.initial <= 0 and (state.type == BOOL or not state.lasting):
        return []
    span = "match" if state.lasting else "deal"
    if state.type == INT and state.lasting and not phraser.term(state):
        name = phraser.translator.name_in_a_sentence(state)
        if owners:
            return [frame("keeps_count_each", who=owners[0], name=name, a=state.initial).text]
        return [frame("keeps_count", name=name, a=state.initial).text]
    if state.type == BOOL:
        return [frame(f"starts_{span}", a=phraser.termed(state, owners, bool(state.initial))).text]
    subject = phraser.termed(state, owners, None)
    if state.type == INT or state.initial >= 0:
        value = phraser.noun(e.Constant(state.type, state.span, state.initial))
        start = frame("equal", subject.gender, a=subject, b=value)
    else:
        start = frame("exists_not", subject.gender, a=subject)
    return [frame(f"starts_{span}", a=start).text]

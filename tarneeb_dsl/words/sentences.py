"""A sentence for a part that has no words, made from the rule itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from attrs import frozen

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, INT, SEAT
from tarneeb_dsl.words import setup_sentences, statements
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase, Said, operands_of, unwrapped
from tarneeb_dsl.words.vocabulary import Vocabulary, capitalised


@frozen
class Account:
    """What a part says: in its `own` words, in words `made` from it, or only as `source`.

    `named` are the defines that a made sentence calls by their terms.
    """

    text: str
    how: Literal["own", "made", "source"]
    named: tuple[p.Define, ...] = ()


def is_bookkeeping(part: p.Part) -> bool:
    """An empty description, in any language, says that there is nothing to tell."""
    return any(words.facet == "text" and not words.texts[0] for words in part.words)


def account(part: p.Part, translator: Vocabulary) -> Account:
    """What a part says."""
    if part.words_in(translator.language) or is_bookkeeping(part):
        return Account(translator.words(part), "own")
    return _attempt(translator, part.span, lambda phraser: _sentences(part, phraser))


def account_of_statement(statement: s.Statement, translator: Vocabulary) -> Account:
    """What a statement says."""
    return _attempt(
        translator, statement.span, lambda phraser: statements.told([statement], phraser)
    )


@with_deep_recursion
def _attempt(
    translator: Vocabulary, span: Span, make: Callable[[Phraser], Sequence[str]]
) -> Account:
    phraser = Phraser(translator)
    try:
        sentences = [translator.say("sentence", text=capitalised(text)) for text in make(phraser)]
    except CannotPhrase:
        return Account(_source(span), "source")
    return Account(" ".join(sentences), "made", tuple(phraser.named))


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
            return _rule(part, _on_moves(part.moves, phraser))
        case p.Case() if part.owner in model.defines and part in model.defines[part.owner].cases:
            return [_definition(model.defines[part.owner], part, phraser)]
        case p.Case():
            score = next(it for it in model.scores if part in (*it.cases, *it.adjustments))
            return [_scoring(score, part, phraser)]
        case p.Score():
            return [_scoring(part, case, phraser) for case in (*part.cases, *part.adjustments)]
        case p.Define():
            return [_definition(part, None, phraser)]
        case p.Move():
            return _move(part, _on_moves([part.name], phraser))
        case p.Argument():
            move = next(move for move in model.moves.values() if part in move.arguments)
            return [_argument(move, part, _on_moves([move.name], phraser))]
        case p.Routine(kind="phase" | "effect"):
            return _routine(part, _on_moves(part.moves, phraser))
    if said := setup_sentences.told(part, phraser):
        return said
    raise CannotPhrase


def _on_moves(names: Sequence[str], phraser: Phraser) -> Phraser:
    """Knows `player`, and the arguments of these moves."""
    moves = [
        phraser.translator.model.moves[name]
        for name in names
        if name in phraser.translator.model.moves
    ]
    if names:
        phraser = phraser.binding("player", SEAT, "the")
    for move in moves:
        if move.arguments and (said := phraser.phrase(move, 2)):
            phraser = phraser.having({move.arguments[0].name: said})
        for argument in move.arguments:
            if argument.name not in phraser.bound:
                phraser = phraser.binding(argument.name, argument.type, "named")
    return phraser


def _when(tests: Sequence[e.Expression | None], clause: Said, phraser: Phraser) -> str:
    if not any(tests):
        return clause.text
    test = phraser.joined([test for test in tests if test], "and")
    return phraser.frame("when", test=test.bare, a=clause.bare).text


def _rule(rule: p.Rule, phraser: Phraser) -> list[str]:
    model, frame = phraser.translator.model, phraser.frame
    verb = phraser.verbs([name for name in model.moves if name in rule.moves])
    if isinstance(rule.value, e.Constant) and rule.value.name not in model.options:
        demand = frame("rule_lifted" if rule.value.value else "may_not", verb=verb)
    elif required := _required_moves(rule, phraser):
        demand = frame("must", verb=required)
    else:
        demand = frame("may_only", verb=verb, test=phraser.clause(rule.value).bare)
    said = [_when([rule.when], demand, phraser)]
    if rule.if_able:
        earlier = (phraser.translator.term(it) for it in model.rules if it.name in rule.after)
        said += [frame("if_able").text, *(frame("comes_first", name=it).text for it in earlier)]
    return said


def _required_moves(rule: p.Rule, phraser: Phraser) -> str:
    """The moves that the rule lists, if it governs all that the player is asked for."""
    model = phraser.translator.model
    statements = (it for phase in model.phases.values() for it in s.walk(phase.body))
    asked = [set(it.moves) for it in statements if isinstance(it, s.Ask)]
    if any(moves.intersection(rule.moves) and moves.difference(rule.moves) for moves in asked):
        return ""
    verbs = []
    for choice in operands_of(rule.value, "or"):
        said = None
        match operands_of(choice, "and"):
            case [e.MoveIs(moves=names)] if names & model.moves.keys():
                said = Said(phraser.verbs([name for name in model.moves if name in names]))
            case [e.MoveIs(moves=names), e.Apply(name="==", operands=(e.Variable() as it, value))]:
                move = model.moves.get(min(names)) if len(names) == 1 else None
                if move and it.name in [argument.name for argument in move.arguments[:1]]:
                    said = phraser.having({it.name: phraser.noun(value)}).phrase(move, 1)
        if said is None:
            return ""
        verbs.append(said.text)
    return phraser.translator.listed(verbs, "or")


def _definition(define: p.Define, case: p.Case | None, phraser: Phraser) -> str:
    phraser = _on_moves(define.moves, phraser)
    for name, type in define.parameters:
        phraser = phraser.binding(name, type, "the")
    value = unwrapped(case.value if case else define.value)
    is_clause = define.type == BOOL

    def head(holds: bool = True) -> Said:
        said = phraser.phrase(define, int(not holds))
        if said is None and (term := phraser.term(define)) and len(define.parameters) < 2:
            owners = [phraser.bound[name] for name, _ in define.parameters]
            said = phraser.termed(term, owners, holds if is_clause else None)
        return said or phraser.frame(f"given_{define.name}" + ("" if holds else "_not"))

    if not is_clause:
        subject = head()
        said = phraser.frame("define", subject.gender, a=subject, b=phraser.noun(value).bare)
    elif isinstance(value, e.Constant) and value.name not in phraser.translator.model.options:
        said = phraser.frame("always", test=head(bool(value.value)))
    else:
        said = phraser.frame("exactly_when", a=head(), test=phraser.clause(value).bare)
    return _when([case.when if case else None], said, phraser)


def _scoring(score: p.Score, case: p.Case, phraser: Phraser) -> str:
    frame, among = phraser.frame, None
    if score.each:
        among, phraser = phraser.range_of(score.each.variable, score.each.domain)
    recipient, value = unwrapped(score.recipient), case.value
    table = phraser.translator.model.table
    if isinstance(recipient, e.Apply) and recipient.name == "team" and table.teams == table.seats:
        recipient = recipient.operands[0]
    who = phraser.noun(recipient)
    if case.kind == "adjust":
        phraser = phraser.binding("points", INT, "these")
        said = frame("adjust", who=who, a=phraser.noun(value).bare)
    elif isinstance(value, e.Constant):
        name = "gain" if value.value > 0 else "lose" if value.value else "gain_nothing"
        said = frame(name, who=who, a=phraser.translator.count(abs(value.value), "point"))
    elif isinstance(value, e.Apply) and value.name == "negate":
        said = frame("lose", who=who, a=phraser.noun(value.operands[0]).bare)
    else:
        said = frame("gain", who=who, a=phraser.noun(value).bare)
    text = _when([score.when, case.when], said, phraser)
    return frame("do_each", one=among, a=text).text if among else text


def _argument(move: p.Move, argument: p.Argument, phraser: Phraser) -> str:
    named = e.Variable(argument.type, argument.span, argument.name)
    test = e.Apply(BOOL, argument.span, "in", (named, argument.domain))
    return phraser.frame("may_only", verb=phraser.verb(move.name), test=phraser.clause(test)).text


def _move(move: p.Move, phraser: Phraser) -> list[str]:
    said = [_argument(move, it, phraser) for it in move.arguments if it.origin == move.origin]
    verb = phraser.verb(move.name)
    if effects := statements.told(move.body, phraser):
        joined = phraser.frame("then").text.join(effects)
        said.append(phraser.frame("after_move", verb=verb, a=joined).text)
    return said or [phraser.frame("may", verb=verb).text]


def _routine(routine: p.Routine, phraser: Phraser) -> list[str]:
    model, clauses = phraser.translator.model, statements.told(routine.body, phraser)
    if not (routine.when or routine.side) or not clauses:
        return clauses
    said = _when([routine.when], Said(phraser.frame("then").text.join(clauses)), phraser)
    if routine.moves:
        verb = phraser.verbs([name for name in model.moves if name in routine.moves])
        return [phraser.frame(f"{routine.side}_move", verb=verb, a=said).text]
    if routine.beside not in model.phases:
        return [phraser.frame(f"{routine.side}_{routine.beside}", a=said).text]
    name = phraser.translator.term(model.phases[routine.beside])
    return [phraser.frame(f"{routine.side}_phase", name=name, a=said).text]

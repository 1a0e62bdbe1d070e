"""Finds the facts of a deal that the players' calls settle, whatever the cards.

These are the facts of an auction, in a wide sense: who bid what, who doubled, who went alone.
Whatever a card can sway is set aside, so what is left can be checked without knowing the hands.
"""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve, frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read

VOID = "deal is void"
KNOWN_BEFORE_THE_DEAL = {"dealer", "deal_number", "hand_size"}
SET_BY_THE_ENGINE = {"last_dealt", "top of stock", "gained"}
_LOOPS = (s.ForEach, s.RepeatTimes, s.RepeatUntil, s.Turns)


@frozen
class Context:
    """What stands round a statement.

    `by_cards` says that the cards decide whether it runs. `guard` is the condition of the `if`
    that it stands first in. `loop_start` is the position of the outermost of its `loops`.
    """

    by_cards: bool = False
    guard: e.Expression | None = None
    loops: tuple[s.Statement, ...] = ()
    loop_start: int | None = None
    is_own_turn: bool = False


@frozen
class Write:
    """A statement that changes some state, and its position in the order of play."""

    name: str
    position: int
    statement: s.Statement
    context: Context


class CallFacts:
    """What the calls alone settle under some rules.

    `questions` are those that ask for such facts. `read` is the state that can sway them.
    `writes` are all the changes of state in a deal, in the order of play.
    """

    def __init__(self, model: RuleModel) -> None:
        self._model = model
        places = (name for name, state in model.state.items() if state.is_place)
        self._by_cards = {*places, *SET_BY_THE_ENGINE}
        while self._walk_the_deal():
            pass
        written = {write.name for write in self.writes} - self._by_cards
        self.questions = {
            question
            for question in model.questions
            if (read := self._reads([question.value])) & written
            and read <= written | KNOWN_BEFORE_THE_DEAL
        }
        asked = self._reads(question.value for question in self.questions)
        self._last_write = max((it.position for it in self.writes if it.name in asked), default=0)
        self.rules = {rule for rule in model.rules if not self._rule_needs_cards(rule)}
        conditions = (it for rule in self.rules for it in (rule.when, rule.value))
        self.read = (self._read | asked | self._reads(conditions)) - self._by_cards

    def is_a_call(self, moves: Iterable[str]) -> bool:
        """Whether the choice among these moves can change a fact of the auction."""
        return frozenset(moves) in self._calls

    def is_settled_at(self, moves: Iterable[str]) -> bool:
        """Whether the facts are final once a player is asked for these moves."""
        return self._asked_at.get(frozenset(moves), 0) > self._last_write

    def is_set_once(self, question: p.Question) -> bool:
        """Whether it asks for what each player sets in their only turn, as with one bid each."""
        value = question.value
        if isinstance(value, e.Apply) and value.name == "the":
            value = value.operands[0]
        if not (isinstance(value, e.StateValue) and isinstance(value.index, e.Variable)):
            return False
        match [it for it in self.writes if it.name == value.name]:
            case [Write(statement=s.Assign(target=target), context=context)]:
                is_one_round = [isinstance(it, s.Turns) and it.once for it in context.loops]
                return is_one_round == [True] and context.is_own_turn and _is_player(target.index)
        return False

    def ruling_out_a_void(self) -> set[str]:
        """State that, once it is not none, leaves no way to a void deal: a bidder, say."""
        needed = {_required_to_be_none(it.context.guard) for it in self.writes if it.name == VOID}
        cleared = {
            it.name
            for it in self.writes
            if isinstance(it.statement, s.Assign) and it.statement.value.type.optional
        }
        return needed - {""} - cleared - self._by_cards if len(needed) == 1 else set()

    def _reads(self, expressions: Iterable[e.Expression | None]) -> set[str]:
        return state_read(self._model.defines, filter(None, expressions))

    def _needs_cards(self, expressions: Iterable[e.Expression | None]) -> bool:
        return not self._by_cards.isdisjoint(self._reads(expressions))

    def _rule_needs_cards(self, rule: p.Rule) -> bool:
        exceptions = (it for it in self._model.rules if rule.name in it.overrides)
        return self._needs_cards([rule.when, rule.value]) or any(
            map(self._rule_needs_cards, exceptions)
        )

    def _walk_the_deal(self) -> bool:
        """Walks the deal in the order of play. Says whether it found more state that cards sway."""
        self._position = 0
        self.writes: list[Write] = []
        self._read: set[str] = set()
        self._calls: set[frozenset[str]] = set()
        self._asked_at: dict[frozenset[str], int] = {}
        self._may_stop_at: list[int] = []
        self._routine(self._model.phases[EACH_DEAL], Context())
        for ending in (SCORING, VOIDING):
            self._hooks("before", ending, Context(by_cards=True))
            self._hooks("after", ending, Context(by_cards=True))
        # After a point at which the cards may stop the deal, nothing is certain to happen.
        # A score sheet need not know what play has done to the state that outlives a deal.
        uncertain = min(self._may_stop_at, default=self._position + 1)
        found = {
            it.name
            for it in self.writes
            if it.context.by_cards or it.position >= uncertain or self._model.state[it.name].lasting
        }
        is_more = not found <= self._by_cards
        self._by_cards |= found
        return is_more

    def _depending_on(self, expressions: list[e.Expression], context: Context) -> Context:
        if context.by_cards:
            return context
        read = self._reads(expressions)
        self._read |= read
        return evolve(context, by_cards=not self._by_cards.isdisjoint(read))

    def _hooks(self, side: p.Side, step: str, context: Context) -> None:
        for hook in self._model.hooks.get((side, step), ()):
            if hook.kind in ("phase", "effect"):
                self._routine(hook, context)

    def _routine(self, routine: p.Routine, context: Context) -> None:
        inner = self._depending_on([routine.when] if routine.when else [], context)
        if routine.kind == "phase":
            self._hooks("before", routine.name, context)
        self._block(routine.body, inner)
        if routine.kind == "phase":
            self._hooks("after", routine.name, inner)

    def _block(self, block: Iterable[s.Statement], context: Context) -> None:
        for statement in block:
            self._position += 1
            inner = self._depending_on(statement.expressions, context)
            if isinstance(statement, _LOOPS):
                start = context.loop_start or self._position
                inner = evolve(inner, loops=(*context.loops, statement), loop_start=start)
            self._statement(
                statement, inner if isinstance(statement, s.EndDeal) else _unguarded(inner)
            )
            context = _unguarded(inner if isinstance(statement, s.Let) else context)

    def _statement(self, statement: s.Statement, context: Context) -> None:
        earliest = context.loop_start or self._position
        match statement:
            case s.Assign():
                name = statement.target.name
                self.writes.append(Write(name, self._position, statement, context))
            case s.EndDeal():
                if statement.void:
                    self.writes.append(Write(VOID, self._position, statement, context))
                if context.by_cards:
                    self._may_stop_at.append(earliest)
            case s.RunPhase() if statement.name in self._model.phases:
                self._routine(self._model.phases[statement.name], context)
            case s.Ask():
                self._asked_at.setdefault(frozenset(statement.moves), earliest)
                self._ask(statement, context)
            case s.If():
                self._block(statement.body, evolve(context, guard=statement.condition))
                self._block(statement.otherwise, context)
            case _:
                self._block(statement.children, context)

    def _ask(self, ask: s.Ask, context: Context) -> None:
        moves = [self._model.moves[name] for name in ask.moves]
        domains = [argument.domain for move in moves for argument in move.arguments]
        context = evolve(self._depending_on(domains, context), is_own_turn=_is_player(ask.seat))
        if not context.by_cards:
            self._calls.add(frozenset(ask.moves))
        for move in moves:
            self._hooks("before", move.name, context)
            self._block(move.body, context)
            self._hooks("after", move.name, context)


def _unguarded(context: Context) -> Context:
    return evolve(context, guard=None)


def _is_player(expression: e.Expression | None) -> bool:
    return isinstance(expression, e.Variable) and expression.name == "player"


def _required_to_be_none(guard: e.Expression | None) -> str:
    """The name of the state in a guard of the form `NAME is none`, or "" for any other guard."""
    match guard:
        case e.Apply(name="not", operands=(e.Apply(name="exists", operands=(state,)),)):
            return state.name if isinstance(state, e.StateValue) and not state.index else ""
    return ""

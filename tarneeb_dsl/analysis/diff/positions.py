"""A position that any ruleset can be put in, and what the players then see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from tarneeb_dsl.analysis.steps import check_time
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.events import Ended, Event, Scored, Shown
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.outcome_search import Order, as_played, first_fitting
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up

Observation = dict[str, Any]
"""What can be seen at a position, by aspect."""

ASPECTS = (
    *("fault", "table", "deck", "seating", "ending", "points", "winners", "dealer"),
    *("hand_size", "turn", "shown", "hands", "moves"),
)
"""Where several differ, the first is the one to report."""

Answers = tuple[tuple[str, int | None, str], ...]
"""Each question's name, the seat or team that it is about, and the answer as it is spelt."""


@frozen
class Position:
    """A start and the moves from it, or with `answers`, a deal known only by its outcome.

    With no `dealer` there is a draw for places. The seed shuffles any cards beyond `deals`.
    """

    seed: int
    dealer: int | None
    scores: tuple[int, ...] | None = None
    deals: tuple[Deal, ...] = ()
    moves: tuple[str, ...] = ()
    answers: Answers | None = None


def first_difference(one: Observation, other: Observation) -> str | None:
    """The first aspect in which two observations differ, if any."""
    return next((aspect for aspect in ASPECTS if one.get(aspect) != other.get(aspect)), None)


def _fault(error: RulesError | Fault) -> Observation:
    found = error.diagnostic if isinstance(error, Fault) else error.diagnostics[0]
    return {"fault": found.message}


def _end_of_deal(events: Iterable[Event]) -> Observation:
    """`cases` are the rules behind the points. They are not an aspect, so are never compared."""
    cases: list[str] = []
    for event in events:
        if isinstance(event, Scored):
            cases += (event.case, *event.adjustments)
        elif isinstance(event, Ended):
            return {
                "ending": "void" if event.void else "scored",
                "points": event.gained,
                "winners": event.winners,
                "cases": tuple(cases),
            }
    return {}


@lru_cache(maxsize=8)
def _notable(ruleset: CompiledRuleset) -> frozenset[int]:
    """The instructions whose log entries are worth reading."""
    return frozenset(
        at
        for at, it in enumerate(ruleset.machine.code)
        if isinstance(it, i.Show) or (isinstance(it, i.Emit) and it.event in ("scored", "ended"))
    )


class ObservedMatch:
    """A match, and what is `seen` after its last move. A fault of the rules is seen too.

    Raises `ValueError` if the rules cannot start from this position.
    """

    def __init__(self, ruleset: CompiledRuleset, position: Position) -> None:
        self.ruleset, self.seen = ruleset, Observation()
        self._notable, self._hands = _notable(ruleset), ruleset.machine.layout.named["hand"]
        try:
            setup = set_up(ruleset, position.seed, position.dealer, position.deals, position.scores)
            self.match = Match(ruleset, setup)
        except RulesError as error:
            self.seen = _fault(error)
        else:
            self._look(0)
            self.seen["table"] = (ruleset.table.seats, ruleset.table.teams)
            self.seen.update(deck=ruleset.table.deck, seating=setup.seating)

    def make(self, move: str) -> None:
        """Makes a legal move, and looks again."""
        check_time()
        logged = len(self.match.log)
        try:
            self.match.act(self.ruleset.moves.actions[move])
        except RulesError as error:
            self.seen = _fault(error)
        else:
            self._look(logged)

    def _look(self, logged: int) -> None:
        match, hands = self.match, self._hands
        self.seen = {
            "dealer": match["dealer"],
            "hand_size": match["hand_size"],
            "turn": match.turn,
            "hands": match.state[hands.base : hands.base + hands.size],
            "moves": frozenset(self.ruleset.moves.listed(match.legal)),
        }
        if entries := [entry for entry in match.log[logged:] if entry[0] in self._notable]:
            events = list(map(self.ruleset.visibility(None).event, entries))
            shown = [card for it in events if isinstance(it, Shown) for card in it.cards]
            self.seen.update(_end_of_deal(events), shown=shown or None)


def played_to(ruleset: CompiledRuleset, position: Position) -> ObservedMatch | None:
    """None if these rules never come to the position."""
    try:
        watched = ObservedMatch(ruleset, position)
    except (ValueError, RecordError):
        return None
    for move in position.moves:
        if move not in watched.seen.get("moves", ()):
            return None
        watched.make(move)
    return watched


def answered(ruleset: CompiledRuleset, position: Position, ordered: Order) -> Outcome | None:
    """Gives each question the first of its `ordered` answers that fits. May raise `Fault`."""
    start = Outcome.first(ruleset, position.dealer or 0, position.scores or ())
    return first_fitting(start, ordered)


def spelt_answers(outcome: Outcome) -> Answers:
    """An outcome's answers in a form that any ruleset can read."""
    spell = outcome.ruleset.table.spell
    return tuple(
        (prompt.question.name, prompt.member, spell(answer, prompt.question.value.type))
        for prompt, answer in outcome.answered
    )


def as_outcome(ruleset: CompiledRuleset, position: Position) -> Position | None:
    """A first deal that was played to its end, told by the answers to the questions instead."""
    watched = played_to(ruleset, position) if position.answers is None else None
    if not (watched and ruleset.model.questions and "ending" in watched.seen):
        return None
    finished, dealer = watched.match.finished, position.dealer
    if not finished or dealer is None or finished[ruleset.machine.layout["deal_number"]] > 1:
        return None
    try:
        outcome = as_played(Outcome.first(ruleset, dealer, position.scores or ()), finished)
    except Fault:
        return None
    if outcome is None:
        return None
    return Position(0, dealer, position.scores, answers=spelt_answers(outcome))


def as_answered(ruleset: CompiledRuleset, position: Position) -> Outcome | None:
    """A question that the position leaves open gets its first answer."""
    given = {(name, member): text for name, member, text in position.answers or ()}

    def ordered(prompt: Prompt) -> Sequence[int]:
        if (text := given.get((prompt.question.name, prompt.member))) is None:
            return prompt.answers
        answer = ruleset.table.read(text, prompt.question.value.type)
        return [answer] if answer is not None and answer in prompt.answers else []

    return answered(ruleset, position, ordered)


def observe(ruleset: CompiledRuleset, position: Position) -> Observation | None:
    """None if these rules never come to the position."""
    if position.answers is None:
        watched = played_to(ruleset, position)
        return watched.seen if watched else None
    try:
        if not ruleset.model.questions or not (outcome := as_answered(ruleset, position)):
            return None
        result = outcome.scored()
        seen = _end_of_deal(result.events)
        if not result.is_over:
            seen["dealer"] = result.next_deal().state[ruleset.machine.layout["dealer"]]
    except Fault as fault:
        return _fault(fault)
    return seen

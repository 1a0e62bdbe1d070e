"""Runs two rulesets side by side, and keeps the shortest positions at which they part."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from attrs import define, evolve, frozen

from tarneeb_dsl.analysis.diff import starts
from tarneeb_dsl.analysis.diff.positions import (
    Observation,
    ObservedMatch,
    Position,
    answered,
    first_difference,
    observe,
    played_to,
    spelt_answers,
)
from tarneeb_dsl.analysis.explore.hand_shapes import any_shape, shaped
from tarneeb_dsl.analysis.steps import Steps, check_time
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.chance import Chance

DEALS_A_ROUND = 20
_OUTCOMES_A_DEAL = 6
_WORK_A_ROUND = 10_000_000
"""What a round is worth to the search through real matches."""
_LONGEST_RUN = 10
"""Deals in a row, for rules that look at earlier deals."""
_MOST_MOVES = 5_000
_KEPT_OF_A_KIND = 3
_HARMLESS = ("shown", "moves")
"""After a difference in these, both sides can still go on with the same moves."""


@frozen(eq=False)
class Divergence:
    """A position at which two rulesets differ in some aspect."""

    position: Position
    aspect: str
    seen: tuple[Observation, Observation]

    @property
    def length(self) -> tuple[int, ...]:
        """Less is easier to follow. An outcome counts as a few moves."""
        at = self.position
        steps = len(at.moves) if at.answers is None else 6
        return (steps, sum(map(bool, at.scores or ())), at.dealer is None, bool(at.deals))

    def is_changed_by(self, side: int, seen: Observation | None) -> bool:
        """Whether what a third ruleset sees here departs from one side in the disputed point."""
        if seen is None:
            return False
        own, other = self.seen[side].get(self.aspect), self.seen[1 - side].get(self.aspect)
        if self.aspect == "moves" and own is not None and other is not None:
            return bool((own ^ other) & (own ^ seen.get("moves", own)))
        return bool(seen.get(self.aspect) != own)


@define
class Effort:
    """How much both sides have been through together."""

    examples: int = 0
    deals: int = 0
    lopsided_deals: int = 0
    moves: int = 0
    outcomes: int = 0


class DivergenceSearch:
    """Plays two rulesets with the same cards and moves, round by round."""

    def __init__(self, one: CompiledRuleset, other: CompiledRuleset, seed: int) -> None:
        self.rulesets, self.effort = (one, other), Effort()
        self._chance, self._rounds = Chance(seed), 0
        self._found: dict[object, list[Divergence]] = {}
        self._tried: set[Position] = set()
        self._same_table = (one.table.seats, one.table.teams) == (
            other.table.seats,
            other.table.teams,
        )

    @property
    def divergences(self) -> list[Divergence]:
        """The shortest first."""
        return sorted(
            (it for kind in self._found.values() for it in kind), key=lambda it: it.length
        )

    def run_round(self) -> None:
        """Plays some more deals, and scores some more outcomes."""
        if not self._rounds:
            self._run_examples()
        self._rounds += 1
        goal = self.effort.deals + DEALS_A_ROUND
        while self.effort.deals < goal:
            is_long = self._rounds % 4 == 0 and self.effort.deals + _LONGEST_RUN <= goal
            self._walk(self._start(), _LONGEST_RUN if is_long else 1)
        for number in range(DEALS_A_ROUND * _OUTCOMES_A_DEAL if self._same_table else 0):
            self._try_outcome(self.rulesets[number % 2])

    def run_rare_matches(self, side: int, rounds: int) -> Steps[None]:
        """Follows one side's rarest matches on both, with the effort of so many rounds."""
        if self._hand_size is None:
            return
        seed, work = self._chance.below(1 << 30), rounds * _WORK_A_ROUND
        for position in (yield from starts.from_rare_matches(self.rulesets[side], seed, work)):
            self.effort.deals += len(position.deals)
            self._walk(position, 0)
            yield

    def _run_examples(self) -> None:
        positions = [it for ruleset in self.rulesets for it in starts.from_examples(ruleset)]
        for position in dict.fromkeys(positions if self._same_table else ()):
            self.effort.examples += 1
            self._walk(position, 0)

    @cached_property
    def _totals(self) -> list[tuple[int, ...]]:
        return starts.telling_totals(self.rulesets) if self._same_table else []

    @cached_property
    def _hand_size(self) -> int | None:
        """That of the first deal, if both sides can be given the same cards."""
        begun = [played_to(ruleset, Position(0, 0)) for ruleset in self.rulesets]
        sizes = {it.match["hand_size"] if it and "fault" not in it.seen else None for it in begun}
        same_deck = self.rulesets[0].table.deck == self.rulesets[1].table.deck
        return sizes.pop() if len(sizes) == 1 and same_deck and self._same_table else None

    def _some_totals(self) -> tuple[int, ...] | None:
        if self._totals and self._chance.below(2):
            return self._totals[self._chance.below(len(self._totals))]
        return None

    def _start(self) -> Position:
        chance, table = self._chance, self.rulesets[0].table
        seats = min(ruleset.table.seats for ruleset in self.rulesets)
        dealer = seats - 1 if chance.below(4) else (None, chance.below(seats))[chance.below(2)]
        start = Position(chance.below(1 << 30), dealer, self._some_totals())
        if (size := self._hand_size) and chance.below(2):
            self.effort.lopsided_deals += 1
            drawing = Random(start.seed)
            deal = shaped(table, size, 0, [any_shape(table, size, drawing)], drawing)
            return evolve(start, deals=(deal,))
        return start

    def _walk(self, start: Position, deals: int) -> None:
        """Makes the start's moves while both sides allow them, and plays on for some deals."""
        self.effort.deals += bool(deals)
        one, other = (played_to(it, evolve(start, moves=())) for it in self.rulesets)
        manner, made = self._chance.below(4), list[str]()
        while one and other and len(made) < _MOST_MOVES:
            if aspect := first_difference(one.seen, other.seen):
                self._note_played(evolve(start, moves=tuple(made)), aspect, (one, other))
                if aspect not in _HARMLESS:
                    return
            common = sorted(one.seen.get("moves", set()) & other.seen.get("moves", set()))
            deals -= "ending" in one.seen
            if len(made) < len(start.moves) and start.moves[len(made)] in common:
                move = start.moves[len(made)]
            elif common and deals > 0:
                self.effort.deals += "ending" in one.seen
                move = self._choose(common, other, manner)
            else:
                return
            one.make(move)
            other.make(move)
            made.append(move)
            self.effort.moves += 1

    def _choose(self, moves: Sequence[str], side: ObservedMatch, manner: int) -> str:
        """As the advice says, mostly the first move, any kind of move, or any move."""
        chance, actions = self._chance, side.ruleset.moves.actions
        if len(moves) > 1 and manner == 0:
            engine, state = side.ruleset.interpreter, side.match.state.copy()
            try:
                offered = [actions[move] for move in moves]
                return moves[offered.index(best_advised(engine, state, offered)[0])]
            except Fault:
                pass
        elif manner == 1 and chance.below(3):
            return min(moves, key=actions.__getitem__)
        elif manner == 2:
            names = list(dict.fromkeys(map(_name, moves)))
            name = names[chance.below(len(names))]
            moves = [move for move in moves if _name(move) == name]
        return moves[chance.below(len(moves))]

    def _note_played(self, position: Position, aspect: str, sides: Sequence[ObservedMatch]) -> None:
        kind: list[object] = [side.seen.get("cases") for side in sides]
        if aspect == "moves":
            for side, other in (sides, sides[::-1]):
                kind.append(_objections(side, other.seen["moves"] - side.seen["moves"]))
        else:
            kind += map(_name, position.moves[-1:])
        self._note(Divergence(position, aspect, (sides[0].seen, sides[1].seen)), *kind)

    def _try_outcome(self, asker: CompiledRuleset) -> None:
        check_time()
        chance, table = self._chance, asker.table

        def some_order(answers: Sequence[int]) -> list[int]:
            """Often from an end of the range, where the special cases are."""
            ends = [answers[-chance.below(2)]] if answers and not chance.below(3) else []
            drawn = [answers[chance.below(len(answers))] for _ in answers[:40]]
            return list(dict.fromkeys([*ends, *drawn, *answers[:200]]))

        position = Position(0, table.seats - 1, self._some_totals())
        try:
            outcome = answered(asker, position, lambda prompt: some_order(prompt.answers))
        except Fault:
            return
        answers = spelt_answers(outcome) if outcome else ()
        if not answers or (position := evolve(position, answers=answers)) in self._tried:
            return
        self._tried.add(position)
        one, other = (observe(ruleset, position) for ruleset in self.rulesets)
        if one and other and "ending" in one and one["ending"] == other.get("ending"):
            self.effort.outcomes += 1
            if aspect := first_difference(one, other):
                self._note(Divergence(position, aspect, (one, other)), one["cases"], other["cases"])

    def _note(self, divergence: Divergence, *kind: object) -> None:
        kept = self._found.setdefault((divergence.aspect, *kind), [])
        if all(it.position != divergence.position for it in kept):
            kept[:] = sorted([*kept, divergence], key=lambda it: it.length)[:_KEPT_OF_A_KIND]

    def divergence_at(self, position: Position) -> Divergence | None:
        """How the sides differ at a position, if both come to it and they do."""
        one, other = (observe(ruleset, position) for ruleset in self.rulesets)
        aspect = first_difference(one, other) if one and other else None
        return Divergence(position, aspect, (one, other)) if one and other and aspect else None


def _name(move: str) -> str:
    return move.partition(" ")[0]


def _objections(side: ObservedMatch, moves: Iterable[str]) -> frozenset[object]:
    """Why one side refuses some moves: one of each name is asked about."""
    samples = {_name(move): move for move in sorted(moves)}
    refusals = {name: refusal(side.ruleset, side.match.state, it) for name, it in samples.items()}
    return frozenset(
        (name, it.reason, *(rule.name for rule in it.rules)) for name, it in refusals.items()
    )

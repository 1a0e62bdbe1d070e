"""What the answers to the rules' questions leave unknown, and which score cases depend on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tarneeb_dsl.compiler.possible_values import (
    FALSE,
    TRUE,
    Known,
    PossibleValues,
    Values,
    Variables,
    one,
    sole,
)
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import SCORING
from tarneeb_dsl.model.rules.through_defines import state_read, walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of, operands_of

_ALWAYS_KNOWN = ("dealer", "deal is void")


def _state_set_by(block: s.Block) -> set[str]:
    steps = list(s.walk(block))
    assigned = {it.target.name for it in steps if isinstance(it, s.Assign)}
    return assigned | {it.place.name for it in steps if isinstance(it, s.Put)}


def _expressions_in(score: p.Score) -> Iterator[e.Expression]:
    for part in (score, *score.cases, *score.adjustments):
        yield from expressions_of(part)


def known_from(state: Sequence[int], ruleset: CompiledRuleset, names: Iterable[str]) -> Known:
    """The state of these names, as a machine holds it."""
    named = ruleset.machine.layout.named
    regions = (named[it] for it in names if it in named)
    return {(it.name, at): one(state[slot]) for it in regions for at, slot in enumerate(it.slots)}


class UnaskedState:
    """Tells a score that follows from the answers alone from one that may be otherwise.

    `left_out` are the scores whose recipient no answer tells.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset = ruleset
        model = self._model = ruleset.model
        self._layout, self._values = ruleset.machine.layout, PossibleValues(model)
        self._known = {*_ALWAYS_KNOWN}.union(*(_state_set_by(it.body) for it in model.questions))
        if ruleset.definitions.constant(model.hand_size) is not None:
            self._known.add("hand_size")
        for hook in model.hooks.get(("before", SCORING), ()):
            read = (it for step in s.walk(hook.body) for it in step.expressions)
            if state_read(model.defines, read) <= self._known | _state_set_by(hook.body):
                self._known |= _state_set_by(hook.body)
        self._known -= {it.name for it in model.state.values() if it.lasting and it.origin}
        self.left_out = [
            score
            for score in model.scores
            if score.origin != model.scores[0].origin
            and not state_read(model.defines, [score.recipient]) <= self._known
        ]
        by_seat = (it for it in model.questions if it.each and it.each.domain.type.base == "seat")
        self._known_by_seat = set[str]().union(*(_state_set_by(it.body) for it in by_seat))
        steps = (it for question in model.questions for it in s.walk(question.body))
        self._partly_filled = {it.place.name for it in steps if isinstance(it, s.Put)}
        self._read_by = {it: state_read(model.defines, _expressions_in(it)) for it in model.scores}
        self._may_be_in_doubt = cache(self._scores_that_may_be_in_doubt)

    def filled_in(self, state: Sequence[int]) -> list[int]:
        """The state with some value for whatever is still none and was not asked about."""
        filled = list(state)
        for part in self._model.state.values():
            if part.type.optional and not part.is_place and part.name not in self._known:
                for slot in self._layout.named[part.name].slots if part.origin else ():
                    filled[slot] = 0 if filled[slot] == NONE else filled[slot]
        return filled

    @with_deep_recursion
    def cases_in_doubt(
        self, state: Sequence[int], teams: Iterable[int], only_seat: int | None = None
    ) -> set[p.Case]:
        """The cases that may or may not apply to some teams in a deal, or may give more or less.

        With `only_seat`, the reader is not told the answers for the other seats.
        """
        scores = self._may_be_in_doubt(only_seat is not None)
        if not scores:
            return set()
        known = {
            (name, at): value
            for (name, at), value in known_from(state, self._ruleset, self._known).items()
            if only_seat in (None, at) or not self._is_asked_by_seat(name)
        }
        fuller = list(self._with_unasked_cards(state, known))
        self._values.start_afresh()
        doubtful: set[p.Case] = set()
        for score in scores:
            for variables in self._rounds(score, known):
                recipients = self._values.of(score.recipient, known, variables)
                if recipients is None or recipients.intersection(teams):
                    doubtful.update(self._in_doubt(score, known, variables))
                    for other in fuller if self._read_by[score] & self._partly_filled else ():
                        doubtful.update(self._differing(score, known, other, variables))
        return doubtful

    def guessed_cases(self, state: Sequence[int], applied: Iterable[p.Case]) -> set[p.Case]:
        """Those of a variant's cases that may have applied only since play was not asked about.

        What no question sets stays as it was before play, so that nobody has taken a trick.
        """
        model = self._model
        unasked = {it.name for it in model.state.values() if not it.lasting} - self._known
        score_of = {
            it: score for score in model.scores for it in (*score.cases, *score.adjustments)
        }
        suspects = {
            case
            for case in applied
            if case.origin not in model.standard_files
            and all(it.origin != case.origin for it in model.questions)
            and unasked
            & state_read(model.defines, [*expressions_of(score_of[case]), *expressions_of(case)])
        }
        return suspects and suspects & self.cases_in_doubt(state, range(model.table.teams))

    def open_cases_used_by(self, case: p.Case) -> set[p.Case]:
        """The cases of the defines in a score case's value that turn on what was not asked."""
        defines = self._model.defines
        calls = (it for it in walk_through_defines(defines, [case.value]) if isinstance(it, e.Call))
        return {
            it
            for call in calls
            for it in defines[call.name].cases
            if it.when and not state_read(defines, [it.when]) <= self._known
        }

    def _scores_that_may_be_in_doubt(self, is_one_seats: bool) -> list[p.Score]:
        """The others read only what the reader is told in full, and so need no evaluating."""
        told = {
            name
            for name in self._known - self._partly_filled
            if not (is_one_seats and self._is_asked_by_seat(name))
        }
        return [
            score
            for score in self._model.scores
            if score not in self.left_out
            if not self._read_by[score] <= told or self._has_one_partners_share(score)
        ]

    def _has_one_partners_share(self, score: p.Score) -> bool:
        return any(
            self._reads_one_partner(it, case)
            for case in (*score.cases, *score.adjustments)
            for it in filter(None, (score.when, case.when, case.value))
        )

    def _is_asked_by_seat(self, name: str) -> bool:
        return name in self._known_by_seat and self._model.state[name].index is not None

    def _with_unasked_cards(self, state: Sequence[int], known: Known) -> Iterator[Known]:
        """The deal with the cards that no question placed, in each pile that questions fill."""
        unasked = state[self._layout["stock"]]
        for slot, values in known.items():
            if slot[0] in self._partly_filled and unasked and (cards := sole(values)) is not None:
                yield {**known, slot: one(cards | unasked)}

    def _differing(
        self, score: p.Score, known: Known, other: Known, variables: Variables
    ) -> Iterator[p.Case]:
        """The cases that give something else in the `other` deal."""
        self._values.start_afresh()
        for case in (*score.cases, *score.adjustments):
            if self._given(score, case, known, variables) != self._given(
                score, case, other, variables
            ):
                yield case

    def _given(self, score: p.Score, case: p.Case, known: Known, variables: Variables) -> Values:
        """The points of a case, or no values if it does not apply."""
        if any(self._values.truth(it.when, known, variables) == FALSE for it in (score, case)):
            return frozenset()
        return self._values.of(case.value, known, variables)

    def _rounds(self, score: p.Score, known: Known) -> list[Variables]:
        """The variables with which a score is worked out. Any `points` serve, if they are known."""
        points = {"points": one(1)}
        if score.each is None:
            return [points]
        members = self._values.members(score.each.domain, known)
        choices = [None] if members is None else [one(it) for it in members]
        return [{**points, score.each.variable: it} for it in choices]

    def _in_doubt(self, score: p.Score, known: Known, variables: Variables) -> Iterator[p.Case]:
        is_scored = self._values.truth(score.when, known, variables)
        for rivals in (score.cases, score.adjustments) if is_scored != FALSE else ():
            applying = self._values.applying(rivals, known, variables)
            for case in rivals:
                tests = [it for x in (score.when, case.when) if x for it in operands_of(x, "and")]
                shaky = [it for it in tests if self._reads_one_partner(it, case)]
                truths = [
                    self._values.truth(it, known, variables) for it in tests if it not in shaky
                ]
                is_overridden = applying[case] == FALSE and not shaky
                if FALSE in truths or is_overridden:
                    continue
                is_fixed = sole(self._values.of(case.value, known, variables)) is not None
                if (
                    shaky
                    or set(truths) - {TRUE}
                    or not is_fixed
                    or self._reads_one_partner(case.value, case)
                ):
                    yield case

    def _reads_one_partner(self, expression: e.Expression, case: p.Case) -> bool:
        """Whether a variant reads one seat's share of what was only asked of a whole team."""
        table, questions = self._model.table, self._model.questions
        if table.teams == table.seats or any(it.origin == case.origin for it in questions):
            return False
        by_seat = (it for it in expression.walk() if isinstance(it, e.StateValue) and it.index)
        return any(
            (state := self._model.state[it.name]).index
            and state.index.base == "seat"
            and it.name in self._known - self._known_by_seat
            for it in by_seat
        )

"""Finds, for each changed part, a short position at which it makes a difference.

A part is to blame for a divergence if taking that part back changes what is seen there. If the two
sides never part over it, as when they have parted before it matters, its side is run against
itself with the part taken back.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial

from attrs import evolve, frozen

from tarneeb_dsl.analysis.diff.changes import SIDES, Change, Changes
from tarneeb_dsl.analysis.diff.positions import Position, as_outcome, observe
from tarneeb_dsl.analysis.diff.search import DEALS_A_ROUND, Divergence, DivergenceSearch, Effort
from tarneeb_dsl.analysis.steps import Progress, Steps, StopWork
from tarneeb_dsl.games.ruleset import CompiledRuleset

_MOST_SHORTENED = 16
_LEAST_ROUNDS_FOR_RARE_MATCHES = 5
_FULL_SEARCHES = 3
"""How many times the effort is spent again, in all, on sides against themselves."""


@frozen(eq=False)
class ChangeEvidence:
    """A position that shows what a change does.

    `rulesets` are the two that were run. If `within` names a side, they are that side as it is and
    as it would be without the change.
    """

    divergence: Divergence
    rulesets: tuple[CompiledRuleset, CompiledRuleset]
    within: int | None = None


@frozen(eq=False)
class Difference:
    """Changes that belong together, and the position that shows them, if one was found."""

    changes: list[Change]
    evidence: ChangeEvidence | None


@frozen(eq=False)
class Comparison:
    """All that differs between two rulesets.

    `others` cannot affect play: advice, displays and the like.
    """

    rulesets: tuple[CompiledRuleset, CompiledRuleset]
    differences: list[Difference]
    others: list[Change]
    effort: Effort
    differs_in_play: bool
    cut_short: bool = False


def compare(
    one: CompiledRuleset,
    other: CompiledRuleset,
    seed: int,
    deals: int,
    progress: Progress | None = None,
) -> Steps[Comparison]:
    """Finds what differs, a round of deals at each step. It gives up after about `deals`."""
    changes, search = Changes(one, other), DivergenceSearch(one, other, seed)
    in_play = [change for change in changes.all if change.affects_play]
    leading = [it for it in in_play if not it.is_supporting]
    change_search = _ChangeSearch(changes, search, seed, -(-deals // DEALS_A_ROUND), progress)
    cut_short = False
    try:
        yield from change_search.find_evidence(leading)
    except StopWork:
        cut_short = True
    found = change_search.found
    groups: dict[object, Difference] = {}
    for change in leading:
        evidence = found.get(change)
        same = evidence and evidence.within is None and evidence.divergence.position
        groups.setdefault(same or change, Difference([], evidence)).changes.append(change)
    differences = list(groups.values())
    for change in in_play:
        if change not in found and change not in change_search.idle:
            _attach(change, differences, changes)
    if search.divergences and not any(it.within is None for it in found.values()):
        differences.append(Difference([], ChangeEvidence(search.divergences[0], search.rulesets)))
    others = [change for change in changes.all if not change.affects_play]
    return Comparison(
        (one, other), differences, others, search.effort, bool(search.divergences), cut_short
    )


def _attach(change: Change, differences: list[Difference], changes: Changes) -> None:
    """Moves a change that has no position of its own to one that it belongs with."""
    own = next((it for it in differences if change in it.changes), None)
    for difference in sorted(differences, key=lambda it: it.evidence is None):
        is_linked = any(changes.are_linked(change, it) for it in difference.changes)
        if is_linked and difference is not own and (difference.evidence or not own):
            difference.changes.append(change)
            if own and own.changes == [change]:
                differences.remove(own)
            elif own:
                own.changes.remove(change)
            return


class _ChangeSearch:
    """Looks for evidence of each change, and keeps it in `found`."""

    def __init__(
        self,
        changes: Changes,
        search: DivergenceSearch,
        seed: int,
        rounds: int,
        progress: Progress | None,
    ) -> None:
        self._progress = progress or (lambda doing, share: None)
        self._search, self._seed, self._rounds = search, seed, rounds
        self.found: dict[Change, ChangeEvidence] = {}
        self.idle: set[Change] = set()
        """The changes that could be taken back, and then made no difference."""
        self._taken_back = cache(changes.taken_back)
        self._is_to_blame = cache(self._is_to_blame_afresh)

    def find_evidence(self, changes: list[Change]) -> Steps[None]:
        """A first look, then sides against themselves, then the rest, and rare matches last."""
        first_look, search = -(-self._rounds // 4), self._search
        yield from self._between_sides(changes, self._side_by_side(first_look))
        left = [change for change in changes if change not in self.found]
        rounds = min(self._rounds, max(1, _FULL_SEARCHES * self._rounds // max(1, len(left))))
        for done, change in enumerate(left if search.divergences else ()):
            self._progress("one part at a time", done / len(left))
            if evidence := (yield from self._within_a_side(change, rounds)):
                self.found[change] = evidence
        yield from self._between_sides(changes, self._side_by_side(self._rounds - first_look))
        if changes and self._rounds >= _LEAST_ROUNDS_FOR_RARE_MATCHES:
            yield from self._between_sides(changes, self._rare_matches())

    def _side_by_side(self, rounds: int) -> Steps[None]:
        for done in range(rounds):
            self._progress("side by side", done / rounds)
            self._search.run_round()
            yield

    def _rare_matches(self) -> Steps[None]:
        for done, side in enumerate(reversed(SIDES)):
            for _ in self._search.run_rare_matches(side, self._rounds):
                self._progress("rare matches", done / len(SIDES))
                yield

    def _between_sides(self, changes: list[Change], searching: Steps[None]) -> Steps[None]:
        """Takes steps of the search until each change has a divergence to its name."""
        search, found = self._search, self.found
        left = [change for change in changes if change not in found]
        if found and not left:
            return
        for _ in searching:
            yield
            for change in left:
                for divergence in search.divergences:
                    if len(changes) == 1 or self._is_to_blame(change, divergence):
                        found[change] = ChangeEvidence(divergence, search.rulesets)
                        break
            if search.divergences and all(change in found for change in left):
                break
        for change in (change for change in left if change in found):
            is_to_blame = partial(self._is_to_blame, change)
            shortest = _shortest(found[change].divergence, search, is_to_blame)
            found[change] = ChangeEvidence(shortest, search.rulesets)

    def _is_to_blame_afresh(self, change: Change, divergence: Divergence) -> bool:
        if divergence.aspect in ("table", "deck") and change.key[0] == divergence.aspect:
            return True
        if divergence.aspect == "deck" and change.key[0] == "joker" and not all(change.parts):
            one, other = (seen["deck"] for seen in divergence.seen)
            jokers = (joker for side in self._search.rulesets for joker in side.table.jokers)
            return any(name == change.key[2] and (one ^ other) >> card & 1 for name, card in jokers)
        return any(
            divergence.is_changed_by(side, observe(hybrid, divergence.position))
            for side, hybrid in self._hybrids(change)
        )

    def _hybrids(self, change: Change) -> Iterator[tuple[int, CompiledRuleset]]:
        for side in reversed(SIDES):
            if hybrid := self._taken_back(change, side):
                yield side, hybrid

    def _within_a_side(self, change: Change, rounds: int) -> Steps[ChangeEvidence | None]:
        for side, hybrid in self._hybrids(change):
            search = DivergenceSearch(self._search.rulesets[side], hybrid, self._seed)
            for _ in range(rounds):
                search.run_round()
                yield
                if sound := [it for it in search.divergences if it.aspect != "fault"]:
                    return ChangeEvidence(_shortest(sound[0], search, bool), search.rulesets, side)
                if search.divergences:
                    break
            else:
                self.idle.add(change)
        return None


def _shortest(
    divergence: Divergence, search: DivergenceSearch, will_do: Callable[[Divergence], bool]
) -> Divergence:
    """Leaves out whatever the divergence can do without."""
    for simpler in _simpler(divergence.position, search.rulesets[0]):
        found = search.divergence_at(simpler)
        if found and found.aspect == divergence.aspect and will_do(found):
            return _shortest(found, search, will_do)
    return divergence


def _simpler(position: Position, ruleset: CompiledRuleset) -> Iterator[Position]:
    if len(position.moves) > _MOST_SHORTENED and (outcome := as_outcome(ruleset, position)):
        yield outcome
    if position.dealer != (last_seat := ruleset.table.seats - 1):
        yield evolve(position, dealer=last_seat)
    if position.scores:
        yield evolve(position, scores=None)
    for team, total in enumerate(scores := position.scores or ()):
        if total:
            yield evolve(position, scores=(*scores[:team], 0, *scores[team + 1 :]))
    if position.deals:
        yield evolve(position, deals=())
    if len(moves := position.moves) <= _MOST_SHORTENED:
        for size in (4, 2, 1):
            for at in range(len(moves) - size + 1):
                yield evolve(position, moves=moves[:at] + moves[at + size :])

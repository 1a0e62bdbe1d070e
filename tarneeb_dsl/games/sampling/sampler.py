"""Samples one deal: proposes it, repairs it by swaps, and confirms it by replay."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.hidden_card_flow import Clue, HiddenCardFlow, Tracing
from tarneeb_dsl.games.sampling.inference import Announcement, Decision, Observation
from tarneeb_dsl.games.sampling.proposal import Proposal, propose
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import mask_of, members
from tarneeb_dsl.model.chance import Chance

_SWAPS_IN_VAIN = 8
_DEAD_ENDS = 20


@frozen
class Sample:
    """A deal whose replay gives the seat's log and ends in `state`.

    `secrets` has the cards that each unseen move named, by its place in `actions`. `calls` are
    the places of other seats' open moves that name no card, and `open_cards` of those that name
    one. The rest is as in the proposal.
    """

    order: list[int]
    actions: list[int]
    state: list[int]
    fits: list[int]
    secrets: dict[int, tuple[int, ...]]
    calls: list[int]
    open_cards: list[int]
    is_guess: bool


class _Miss(NamedTuple):
    """A replay that agreed for some entries. `refused` is what it stopped at, if it is known."""

    agreed: int
    refused: Observation | None = None


class _WatchedLog(list[Entry]):
    """A log that keeps a copy of the state at each announcement, by the entry's position."""

    def __init__(self, ruleset: CompiledRuleset, state: list[int]) -> None:
        self._announcements, self._state = ruleset.machine.announcements, state
        self.states: dict[int, list[int]] = {}

    def append(self, entry: Entry) -> None:
        if entry[0] in self._announcements:
            self.states[len(self)] = self._state.copy()
        super().append(entry)


class _Face(NamedTuple):
    """What others see of a move: the actions that look the same, and the cards named openly."""

    actions: int
    named: int
    secret_cards: tuple[int, ...]
    has_other_secrets: bool


class Sampler:
    """Draws deals that agree with what a seat has seen.

    `start` is the state before the cards are laid out, `log` the deal's masked entries, and
    `end` the masked state that they lead to, if it is known.
    """

    def __init__(
        self,
        ruleset: CompiledRuleset,
        seat: int,
        start: Sequence[int],
        log: Sequence[Entry],
        end: list[int] | None = None,
    ) -> None:
        self._ruleset, self._seat, self.start, self._log, self._end = ruleset, seat, start, log, end
        self._flow = HiddenCardFlow(ruleset, seat, start[ruleset.machine.layout["hand_size"]], log)
        self._clues: dict[int, list[Clue]] = {}
        self._has_news = False

    def recall(self, earlier: Sampler) -> None:
        """Takes over what was inferred earlier in the same deal, to save doing it again."""
        same_seat = (earlier._ruleset, earlier._seat) == (self._ruleset, self._seat)
        if same_seat and earlier._log == self._log[: len(earlier._log)]:
            self._clues = dict(earlier._clues)

    def draw(self, chance: Chance, tries: int) -> Sample | None:
        """Gives up after so many proposals and swaps, so that a seed always has one result."""
        excuses: dict[int, list[Clue]] = {}
        dead_ends = 0
        while (tries := tries - 1) >= 0:
            tracing = self._flow.traced(self._clues, excuses)
            if not (proposal := propose(tracing, self._flow.deck, chance)):
                excuses, dead_ends = {}, dead_ends + 1
                if dead_ends == _DEAD_ENDS:
                    self._clues = {at: [] for at in self._clues}
                continue
            proposal.is_guess |= bool(excuses)
            dice: dict[int, int] = {}
            dead_ends, self._has_news = 0, False
            best = self._replay(proposal, dice, tracing, chance)
            if self._has_news:
                continue
            if isinstance(best, _Miss) and best.refused and best.agreed not in excuses:
                excuses[best.agreed] = best.refused.excuse()
                if excuses[best.agreed]:
                    continue
            in_vain = 0
            while isinstance(best, _Miss) and in_vain < _SWAPS_IN_VAIN and tries > 0:
                changed = evolve(proposal, order=proposal.stirred(1 << chance.below(7), chance))
                thrown = {at: die for at, die in dice.items() if chance.below(len(dice) + 1) > 1}
                result = self._replay(changed, thrown, tracing, chance)
                tries, in_vain = tries - 1, in_vain + 1
                if self._has_news:
                    break
                if isinstance(result, Sample) or result.agreed >= best.agreed:
                    if isinstance(result, _Miss) and result.agreed > best.agreed:
                        in_vain = 0
                    proposal, dice, best = changed, thrown, result
            if self._has_news:
                continue
            if isinstance(best, Sample):
                return best
            if best.refused and best.agreed not in excuses:
                excuses[best.agreed] = best.refused.excuse()
            else:
                excuses = {}
        return None

    def _replay(
        self, proposal: Proposal, dice: dict[int, int], tracing: Tracing, chance: Chance
    ) -> Sample | _Miss:
        """Studies each move of another seat the first time that it gets there. `dice` decide the
        secret arguments that the proposal leaves open. Once it finds a new clue it sets
        `_has_news` and stops checking that moves are legal, so its result must be dropped."""
        ruleset, seen = self._ruleset, self._log
        engine, visibility = ruleset.interpreter, ruleset.visibility(self._seat)
        state, agreed = engine.padded(self.start), 0
        log: list[Entry] = _WatchedLog(ruleset, state) if ruleset.machine.announcements else []
        sample = Sample(proposal.order, [], state, proposal.fits, {}, [], [], proposal.is_guess)
        engine.lay_out(state, proposal.order)
        try:
            stop = engine.resume(state, log)
            while True:
                for position, entry in enumerate(log):
                    if agreed == len(seen):
                        return _Miss(agreed)
                    if entry != seen[agreed] and visibility.masked_entry(entry) != seen[agreed]:
                        return self._miss_at(agreed, log, position, tracing, chance)
                    agreed += 1
                log.clear()
                if agreed == len(seen):
                    is_there = self._end is None or visibility.masked_state(state) == self._end
                    return sample if is_there else _Miss(agreed)
                if not isinstance(stop, Ask) or seen[agreed][:2] != (state[PC], state[PLAYER]):
                    return _Miss(agreed)
                action = seen[agreed][2]
                if state[PLAYER] != self._seat:
                    face = _face(ruleset, action)
                    if agreed not in self._clues:
                        decision = Decision(
                            ruleset, state, face.actions, tracing.rooms[agreed], chance
                        )
                        self._clues[agreed] = decision.clues(face.named)
                        self._has_news |= bool(self._clues[agreed])
                    able = face.actions if self._has_news else engine.legal(state) & face.actions
                    if not able:
                        room = tracing.rooms[agreed]
                        return _Miss(agreed, Decision(ruleset, state, face.actions, room, chance))
                    if face.actions != 1 << action:
                        able = engine.legal(state) & able or able
                        die = dice.setdefault(agreed, chance.word())
                        action = self._secret(proposal, agreed, face, able, die)
                        sample.secrets[len(sample.actions)] = self._secret_cards(face, action)
                        sample = evolve(sample, is_guess=sample.is_guess or face.has_other_secrets)
                    elif face.named:
                        sample.open_cards.append(len(sample.actions))
                    else:
                        sample.calls.append(len(sample.actions))
                sample.actions.append(action)
                stop = engine.act(state, log, action)
        except Fault:
            return _Miss(agreed)

    def _miss_at(
        self, agreed: int, log: list[Entry], position: int, tracing: Tracing, chance: Chance
    ) -> _Miss:
        """For a replay whose log differs at this position from what the seat saw."""
        seen = self._log[agreed]
        is_announcement = seen[0] in self._ruleset.machine.announcements
        if not (isinstance(log, _WatchedLog) and is_announcement and log[position][:2] == seen[:2]):
            return _Miss(agreed)
        state, room = log.states[position], tracing.rooms[agreed]
        return _Miss(agreed, Announcement(self._ruleset, state, seen, room, chance))

    def _secret_cards(self, face: _Face, action: int) -> tuple[int, ...]:
        arguments = self._ruleset.machine.actions[action].arguments
        return tuple(arguments[at] for at in face.secret_cards)

    def _secret(self, proposal: Proposal, at: int, face: _Face, able: int, die: int) -> int:
        """One of the actions that look alike: if able, one that names the next cards to move."""
        code, following = self._ruleset.machine.code, []
        for later in range(at + 1, len(self._log)):
            if isinstance(code[self._log[later][0]], Ask):
                break
            following += [proposal.order[it] for it in proposal.moved.get(later, ())]
        wanted = set(following[: len(face.secret_cards)])
        actions = members(able)
        actions = [it for it in actions if wanted <= {*self._secret_cards(face, it)}] or actions
        return actions[die % len(actions)]


@lru_cache(maxsize=4096)
def _face(ruleset: CompiledRuleset, action: int) -> _Face:
    machine = ruleset.machine
    made = machine.actions[action]
    arguments = list(enumerate(machine.moves[made.move].arguments))
    shown = [at for at, it in arguments if not it.secret]
    cards = [at for at, it in arguments if it.type.base == "card"]
    alike = (
        number
        for number, other in machine.actions.items()
        if other.move == made.move
        and all(other.arguments[at] == made.arguments[at] for at in shown)
    )
    return _Face(
        mask_of(alike),
        mask_of(made.arguments[at] for at in cards if at in shown),
        tuple(at for at in cards if at not in shown),
        len({*shown, *cards}) < len(arguments),
    )

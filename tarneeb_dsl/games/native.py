"""A match on the native engine."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.engines.c.engine import CompiledEngine
from tarneeb_dsl.engines.c.fast_calls import calls_for
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.pickling import PickledGame, read_pickle, read_unversioned, write_pickle
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.model.cards import members


class NativeRuleset(CompiledRuleset):
    """The same rules and machine, with the compiled engine in the interpreter's place."""

    interpreter: CompiledEngine

    def __init__(self, ruleset: CompiledRuleset) -> None:
        vars(self).update(vars(ruleset))
        self._original = ruleset
        self.interpreter = CompiledEngine(ruleset.model, ruleset.machine)
        self.slot_of = {name: region.base for name, region in self.machine.layout.named.items()}
        self.calls = calls_for(self.interpreter.library, self.moves.spellings)

    @cached_property
    def audited(self) -> CompiledRuleset:
        return compiled(self._original.audited)


@lru_cache(maxsize=64)
def compiled(ruleset: CompiledRuleset) -> NativeRuleset:
    """The same ruleset on the native engine. Raises `NoCompiler`."""
    return ruleset if isinstance(ruleset, NativeRuleset) else NativeRuleset(ruleset)


class NativeGame(Game):
    """A game on the native engine.

    An ordinary move is one call to C, which keeps the state and logs nothing.

    A `Match` follows behind, and catches up only when it is needed: for a view or a record, and
    to make any move that C declines, which is one that is illegal, faults, or starts a fixed deal.
    """

    _choices: int

    def __init__(self, ruleset: NativeRuleset, setup: Setup) -> None:
        self._allocate(ruleset, setup)
        if isinstance(setup.seed, str):
            seed, fixed = 0, 1 << 62  # Python shuffles every deal, as if each were fixed.
        else:
            seed, fixed = setup.seed % (1 << 64), len(setup.deals)
        self._choices = ruleset.interpreter.library.lib.live_start(
            self._live, ruleset.calls.move_table, seed, fixed, setup.dealer, setup.scores
        )
        if self._choices < 0:
            self._load_from_match()

    def _allocate(self, ruleset: NativeRuleset, setup: Setup) -> None:
        library = ruleset.interpreter.library
        self._ruleset, self._setup, self._numbers = ruleset, setup, ruleset.moves.actions
        self._follower: Match | None = None
        self._ahead: list[int] = []
        self._live, self._act = library.ffi.new("Live *"), ruleset.calls.act
        self._address = int(library.ffi.cast("uintptr_t", self._live))
        self._memory = memoryview(library.ffi.buffer(self._live))
        self._slots = self._memory[: 8 * ruleset.machine.layout.size].cast("q")
        self._listed = ruleset.calls.listing(self._memory)

    def _load_from_match(self) -> None:
        engine = self._ruleset.interpreter
        self._choices = engine.library.lib.live_load(self._live, engine.packed(self._match.state))

    @property
    def _match(self) -> Match:  # type: ignore[override]
        match = self._follower = self._follower or Match(self._ruleset, self._setup)
        before = len(match.actions)
        try:
            for action in self._ahead:
                match.act(action)
        finally:
            del self._ahead[: len(match.actions) - before]
        return match

    @property
    def turn(self) -> int | None:
        return self._slots[PLAYER] if self._choices else None

    @property
    def is_over(self) -> bool:
        return not self._choices

    @property
    def winners(self) -> list[int]:
        return members(self._slots[self._ruleset.slot_of["winning seats"]])

    @property
    def scores(self) -> list[int]:
        table, base = self._ruleset.table, self._ruleset.slot_of["score"]
        return [self._slots[base + table.team_of(seat)] for seat in range(table.seats)]

    @property
    def dealer(self) -> int:
        return self._slots[self._ruleset.slot_of["dealer"]]

    @property
    def deal_number(self) -> int:
        return self._slots[self._ruleset.slot_of["deal_number"]]

    @property
    def seating(self) -> list[int]:
        return list(self._setup.seating)

    def legal_moves(self) -> list[Move]:
        return self._listed[: self._choices]

    def apply(self, move: str) -> None:
        try:
            action = self._numbers[move]
        except (KeyError, TypeError):
            read = self._ruleset.moves.read(move) if isinstance(move, str) else None
            action = -1 if read is None else read
        try:
            if (choices := self._act(self._address, action)) >= 0:
                self._ahead.append(action)
                self._choices = choices
                return
            super().apply(move)
        except BaseException:
            self._load_from_match()
            raise
        self._load_from_match()

    def copy(self) -> NativeGame:
        twin = object.__new__(NativeGame)
        twin._allocate(self._ruleset, self._setup)
        twin._memory[:] = self._memory
        twin._choices, twin._ahead = self._choices, self._ahead.copy()
        twin._follower = self._follower and self._follower.copy()
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        followed = self._follower.actions if self._follower else []
        actions = [*followed, *self._ahead]
        return (_unpickled, (write_pickle(self._ruleset, self._setup, actions),))


def _unpickled(data: dict[str, Any]) -> NativeGame:
    return _played_again(read_pickle(data))


def _replayed(ruleset: CompiledRuleset, setup: Setup, actions: list[int]) -> NativeGame:
    """Pickles of release 0.1.0 call this by name."""
    return _played_again(read_unversioned(ruleset, setup, actions))


def _played_again(pickled: PickledGame) -> NativeGame:
    game = NativeGame(compiled(pickled.ruleset), pickled.setup)
    for move in pickled.moves:
        game.apply(move)
    return game

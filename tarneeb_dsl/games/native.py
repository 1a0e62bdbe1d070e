"""A match on the native engine."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.engines.c.fast_calls import calls_for
from tarneeb_dsl.engines.codegen.statements import HEADER_WORDS, signed
from tarneeb_dsl.engines.kernels.native_kernel import NativeKernel
from tarneeb_dsl.games.fast_ruleset import FastRuleset, on_engine
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.pickling import PickledGame, read_pickle, read_unversioned, write_pickle
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.model.cards import members


class LiveLibrary:
    """What the games of one ruleset share: `engines/c/live.c`, and the way to call it."""

    def __init__(self, ruleset: FastRuleset) -> None:
        kernel, spellings = ruleset.interpreter.kernel, ruleset.moves.spellings
        assert isinstance(kernel, NativeKernel)
        self.ffi, self.lib = kernel.library.ffi, kernel.library.lib
        self.calls = calls_for(kernel.library, spellings)
        self.slot_of = {name: region.base for name, region in ruleset.machine.layout.named.items()}
        self.listed_offset: int = self.lib.live_listed_offset()
        self.words = self.listed_offset // 8 + len(spellings) + 1
        self.words_type = self.ffi.typeof("int64_t[]")


live_library = lru_cache(maxsize=64)(LiveLibrary)


class NativeGame(Game):
    """A game on the native engine.

    An ordinary move is one call to C, which keeps the state and logs nothing.

    A `Match` follows behind, and catches up only when it is needed: for a view or a record, and
    to make any move that C declines, which is one that is illegal, faults, or starts a fixed deal.
    """

    _choices: int

    def __init__(self, ruleset: FastRuleset, setup: Setup) -> None:
        self._allocate(ruleset, live_library(ruleset), setup)
        library, ffi = self._library, self._library.ffi
        if isinstance(setup.seed, str):
            seed, key = 0, ffi.from_buffer(bytes.fromhex(setup.seed))
        else:
            seed, key = signed(setup.seed), ffi.NULL
        scores, fixed = ffi.new(library.words_type, setup.scores), len(setup.deals)
        self._choices = library.lib.live_start(
            self._live, library.calls.move_table, seed, key, fixed, setup.dealer, scores
        )
        if self._choices < 0:
            self._load_from_match()

    @classmethod
    def _at(cls, match: Match) -> NativeGame:
        game = cls(on_engine(match.ruleset, "native"), match.setup)
        game._follower = match
        game._load_from_match()
        return game

    def _allocate(self, ruleset: FastRuleset, library: LiveLibrary, setup: Setup) -> None:
        self._ruleset, self._setup, self._numbers = ruleset, setup, ruleset.moves.actions
        self._library, self._act = library, library.calls.act
        self._follower: Match | None = None
        self._ahead: list[int] = []
        self._live = library.ffi.new(library.words_type, library.words)
        self._address = int(library.ffi.cast("intptr_t", self._live))
        self._memory = memoryview(library.ffi.buffer(self._live))
        self._slots = self._memory.cast("q")[HEADER_WORDS:]
        self._listed = library.calls.listing(self._memory[library.listed_offset :])

    def _load_from_match(self) -> None:
        state = self._ruleset.interpreter.codec.pack(self._match.state)
        self._choices = self._library.lib.live_load(
            self._live, self._library.ffi.from_buffer(state)
        )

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
        return members(self._slots[self._library.slot_of["winning seats"]])

    @property
    def scores(self) -> list[int]:
        table, base = self._ruleset.table, self._library.slot_of["score"]
        return [self._slots[base + table.team_of(seat)] for seat in range(table.seats)]

    @property
    def dealer(self) -> int:
        return self._slots[self._library.slot_of["dealer"]]

    @property
    def deal_number(self) -> int:
        return self._slots[self._library.slot_of["deal_number"]]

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
        twin._allocate(self._ruleset, self._library, self._setup)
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
    game = NativeGame(on_engine(pickled.ruleset, "native"), pickled.setup)
    for move in pickled.moves:
        game.apply(move)
    return game

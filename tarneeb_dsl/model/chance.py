"""Random numbers that are the same on every machine, Python version and engine."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.model.secret_key import key_stream

_WORD = (1 << 64) - 1
_STEP = 0x9E3779B97F4A7C15

FIRST_DEALER, PLACES, DEAL, BOT = range(4)
"""The purposes that a seed is split into, so that no use of it disturbs another."""

Seed = int | str
"""What a match is shuffled from: a whole number, or a secret key written as text."""


class Generator:
    """A source of random choices."""

    def below(self, bound: int) -> int:
        """A number from 0 up to, but not including, `bound`."""
        raise NotImplementedError

    def shuffled(self, items: Iterable[int]) -> list[int]:
        """The items in a random order."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            pick = self.below(last + 1)
            order[pick], order[last] = order[last], order[pick]
        return order


class Chance(Generator):
    """SplitMix64, started from a seed and a path of numbers such as (DEAL, 3)."""

    def __init__(self, seed: int, *path: int) -> None:
        self.state = seed & _WORD
        for number in path:
            self.state = (self.word() + number) & _WORD
        self.state = self.word()

    def word(self) -> int:
        word = self.state = (self.state + _STEP) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        return word ^ word >> 31

    def below(self, bound: int) -> int:
        return (self.word() >> 32) * bound >> 32


class KeyedChance(Generator):
    """ChaCha20, started from a secret key. No run of its choices tells anything of the others."""

    def __init__(self, key: str, purpose: int, number: int = 0) -> None:
        self._words = key_stream(key, purpose, number)

    def below(self, bound: int) -> int:
        # Passing over the lowest words leaves a multiple of `bound`, so no result is favoured.
        least = (1 << 32) % bound
        while (word := next(self._words)) < least:
            pass
        return word % bound


def generator(seed: Seed, *path: int) -> Generator:
    """The generator of a match for one purpose, such as (PLACES,) or (DEAL, 3)."""
    return KeyedChance(seed, *path) if isinstance(seed, str) else Chance(seed, *path)

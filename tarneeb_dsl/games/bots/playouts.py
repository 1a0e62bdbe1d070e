"""The search bot's side of its kernel, `search.c`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache

from tarneeb_dsl.engines.kernels.kernel import Kernel
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.games.fast_ruleset import kernel_engine
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.sampler import Sample
from tarneeb_dsl.games.score_direction import weights
from tarneeb_dsl.model.chance import Chance

_PLAIN, _NAMES_A_SECRET_CARD, _TELLS_OF_THE_HAND = range(3)
_DOUBT = 6
"""How many times less likely a hand is for each call that the advice would not make with it."""


@lru_cache(maxsize=64)
def kernel(ruleset: CompiledRuleset) -> Kernel:
    """Raises `NoFastEngine`."""
    values = {"DOUBT": _DOUBT, "TRIES": 12, "MOST_MOVES": 5_000}
    return load_kernel("games/bots/search.c", ruleset.machine, kernel_engine(ruleset), values)


@lru_cache(maxsize=64)
def _codec(ruleset: CompiledRuleset) -> StateCodec:
    return StateCodec(ruleset.model, ruleset.machine)


@lru_cache(maxsize=256)
def _visibility(ruleset: CompiledRuleset, seat: int) -> bytes:
    seen = ruleset.visibility(seat).slots
    return bytes(slot in seen for slot in range(ruleset.machine.layout.size))


class Worlds:
    """A walk through the deals that agree with a view, starting from one sample."""

    def __init__(self, view: View, sample: Sample) -> None:
        ruleset, seat = snapshot_of(view).ruleset, view.seat
        self._kernel = kernel(ruleset)
        fits = [0] * 64
        for card, cards in zip(sample.order, sample.fits, strict=True):
            fits[card] = cards
        for cards_named in sample.secrets.values():
            for card in cards_named[:-1]:
                fits[card] = 1 << card
        loose = [card for card, cards in enumerate(fits) if cards & cards - 1]
        kinds = [_PLAIN] * len(sample.actions)
        for at in sample.calls:
            kinds[at] = _TELLS_OF_THE_HAND
        for at, cards_named in sample.secrets.items():
            if cards_named and cards_named[-1] == sample.actions[at] % 64:
                kinds[at] = _NAMES_A_SECRET_CARD
        self._sample = (
            bytes(_codec(ruleset).pack(snapshot_of(view).beginning.state)),
            bytes(sample.order),
            bytes(loose),
            len(loose),
            array("Q", fits).tobytes(),
            array("i", sample.actions).tobytes(),
            bytes(kinds),
            len(kinds),
            seat,
            _visibility(ruleset, seat),
            array("d", weights(ruleset)[seat]).tobytes(),
        )
        """The first arguments of `explore`."""
        self._names = bytearray(range(64))

    def play_out(
        self, actions: Sequence[int], worlds: int, chance: Chance
    ) -> tuple[list[float], list[int]]:
        """World by world, for each action: the points, and 1 or -1 for a match won or lost."""
        size, choices = worlds * len(actions), array("i", actions).tobytes()
        points, wins = array("d", [0]) * size, array("i", [0]) * size
        walk = (self._names, chance.word(), choices, len(actions), worlds)
        written = len(actions) * self._kernel.call("explore", *self._sample, *walk, points, wins)
        return points[:written].tolist(), wins[:written].tolist()

"""The search bot's side of its native kernel, `search.c.j2`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tarneeb_dsl.engines.c.library import Library, build
from tarneeb_dsl.engines.c.program import Program
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.sampler import Sample
from tarneeb_dsl.games.score_direction import weights
from tarneeb_dsl.model.chance import Chance

_PLAIN, _NAMES_A_SECRET_CARD, _TELLS_OF_THE_HAND = range(3)
_DECLARATIONS = """
enum { PLAIN, NAMES_A_SECRET_CARD, TELLS_OF_THE_HAND };
enum { UNSEEN, SEEN };
typedef struct {
    const State *start;
    const uint8_t *order, *loose, *kinds, *sight;
    const Mask *fits;
    const int *actions;
    const double *weights;
    int seat, made, loose_count;
} Deal;
int explore(const Deal *, uint8_t *, uint64_t, const int *, int, int, double *, int *);
"""
_DOUBT = 6
"""How many times less likely a hand is for each call that the advice would not make with it."""


@lru_cache(maxsize=64)
def kernel(ruleset: CompiledRuleset) -> Library:
    """Raises `NoCompiler`."""
    program = Program(ruleset.machine)
    text = program.render(
        "games/bots/search.c.j2",
        declarations=_DECLARATIONS,
        doubt=_DOUBT,
        tries=12,
        most_moves=5_000,
    )
    return build(text, program.cdef + _DECLARATIONS)


@lru_cache(maxsize=256)
def _visibility(ruleset: CompiledRuleset, seat: int) -> bytes:
    seen = ruleset.visibility(seat).slots
    return bytes(slot in seen for slot in range(ruleset.machine.layout.size))


class Worlds:
    """A walk through the deals that agree with a view, starting from one sample."""

    def __init__(self, view: View, sample: Sample) -> None:
        ruleset, seat = snapshot_of(view).ruleset, view.seat
        self._library = library = kernel(ruleset)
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
        new = library.ffi.new
        self._arrays = {
            "start": new("State *"),
            "order": new("uint8_t[]", sample.order),
            "loose": new("uint8_t[]", loose),
            "kinds": new("uint8_t[]", kinds),
            "sight": new("uint8_t[]", _visibility(ruleset, seat)),
            "fits": new("Mask[]", fits),
            "actions": new("int[]", sample.actions),
            "weights": new("double[]", weights(ruleset)[seat]),
        }
        library.fill(self._arrays["start"], snapshot_of(view).beginning.state)
        counts = {"seat": seat, "made": len(kinds), "loose_count": len(loose)}
        self._deal = new("Deal *", self._arrays | counts)
        self._names = new("uint8_t[]", list(range(64)))

    def play_out(
        self, actions: Sequence[int], worlds: int, chance: Chance
    ) -> tuple[list[float], list[int]]:
        """World by world, for each action: the points, and 1 or -1 for a match won or lost."""
        ffi, size = self._library.ffi, worlds * len(actions)
        points, wins = ffi.new("double[]", size), ffi.new("int[]", size)
        written = len(actions) * self._library.lib.explore(
            self._deal, self._names, chance.word(), actions, len(actions), worlds, points, wins
        )
        return ffi.unpack(points, written), ffi.unpack(wins, written)

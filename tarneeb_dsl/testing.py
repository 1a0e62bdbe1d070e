"""For your own tests: Hypothesis strategies of deals and games, and a one-line check of rules.

Each function takes rules from `load`, or a path or a name to load. The deals and the play lean to
the lopsided, such as long suits, voids and a table at which everyone passes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from hypothesis import strategies as st

from tarneeb_dsl.analysis.explore.hand_shapes import Shape, shaped
from tarneeb_dsl.analysis.explore.play_styles import ADVISED, Style, Styles
from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify import hypothesis_search
from tarneeb_dsl.analysis.verify.verification import verify
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.loading import RulesName, load

__all__ = ["assert_verified", "deals", "finished_games", "positions"]

_LONGEST_MATCH = 200


def assert_verified(
    rules: Rules | RulesName, *, seed: int = 0, effort: float = 1.0, strict: bool = False
) -> None:
    """Fails with the report of `verify` on a fault, or if `strict`, on a warning too."""
    __tracebackhide__ = True
    if not effort > 0:
        raise ValueError(f"the effort is a number above 0, not {effort!r}")
    result = verify(compiled_ruleset(_loaded(rules)), seed, effort)
    if not result.ok or (strict and result.warnings):
        raise AssertionError(f"\n{result}")


def deals(rules: Rules | RulesName) -> st.SearchStrategy[dict[str, Any]]:
    """First deals, as `new_game(deals=[…])` takes them."""
    maker = _Maker(_loaded(rules))
    return st.builds(maker.deal, hypothesis_search.seeds, maker.shapes)


def positions(rules: Rules | RulesName, max_deals: int = 2) -> st.SearchStrategy[Game]:
    """Games with a seat to move, somewhere in their first `max_deals` deals."""
    if max_deals < 1:
        raise ValueError(f"max_deals is at least 1, not {max_deals!r}")
    maker = _Maker(_loaded(rules))
    played = (st.integers(1, max_deals), st.floats(0, 1, exclude_max=True))
    return st.builds(maker.position, hypothesis_search.seeds, maker.shapes, maker.styles, *played)


def finished_games(rules: Rules | RulesName) -> st.SearchStrategy[Game]:
    """Matches that have been won. After a lopsided first deal they follow the rules' advice."""
    maker = _Maker(_loaded(rules))
    games = st.builds(maker.match, hypothesis_search.seeds, maker.shapes, maker.styles)
    return games.filter(lambda game: game.is_over)


def _loaded(rules: Rules | RulesName) -> Rules:
    return rules if isinstance(rules, Rules) else load(rules)


class _Maker:
    """Makes the games that the strategies draw."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._ruleset = rules, compiled_ruleset(rules)
        self._styles = Styles(self._ruleset.machine)
        self.shapes, self.styles = (
            hypothesis_search.shape_lists(self._ruleset),
            hypothesis_search.style_lists(self._ruleset),
        )

    def _begun(self, seed: int, shapes: Sequence[Shape]) -> Run:
        table = self._ruleset.table
        start = Script(seed % table.seats, (0,) * table.teams, seed=seed)
        dealing = partial(shaped, table, shapes=shapes, chance=Random(seed))
        first = Run(self._ruleset, start, dealing).play(exactly(()))
        return Run(self._ruleset, first.script)

    def deal(self, seed: int, shapes: Sequence[Shape]) -> dict[str, Any]:
        run = self._begun(seed, shapes)
        if not run.start.deals:
            self._rules.new_game(seed, run.start.dealer)
        return run.start.deals[0].to_json()

    def position(
        self, seed: int, shapes: Sequence[Shape], styles: Sequence[Style], deals: int, share: float
    ) -> Game:
        whole = self._begun(seed, shapes).play(self._styles.chooser(styles, Random(seed)), deals)
        part = whole.actions[: int(share * len(whole.actions))]
        return self._rules.replay(self._begun(seed, shapes).play(exactly(part), deals).record())

    def match(self, seed: int, shapes: Sequence[Shape], styles: Sequence[Style]) -> Game:
        chance = Random(seed)
        run = self._begun(seed, shapes).play(self._styles.chooser(styles, chance))
        run.play(self._styles.chooser([ADVISED], chance), _LONGEST_MATCH)
        return self._rules.replay(run.record())

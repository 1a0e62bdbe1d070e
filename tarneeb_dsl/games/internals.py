"""How the rest of the package reaches what lies behind `Rules`, `Game` and `View`.

These are functions, so that the objects which users hold gain no public attribute.
"""

from __future__ import annotations

from tarneeb_dsl.games.game import Game, View
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.snapshot import Snapshot


def compiled_ruleset(rules: Rules) -> CompiledRuleset:
    """The model and machine of some loaded rules."""
    return rules._ruleset


def match_of(game: Game) -> Match:
    """The match that a game stands at, on either engine. It is for reading, not for moving."""
    return game._match


def snapshot_of(view: View) -> Snapshot:
    """The ruleset, masked state and masked log that a view shows."""
    return view._snapshot

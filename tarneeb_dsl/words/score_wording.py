"""What a game's score is counted in, and whether players want a high one or a low one."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.possible_values import PossibleValues, one
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.rule_model import RuleModel

_UNIT_TERM = "score_unit"


def score_unit(model: RuleModel) -> str:
    """The name of the noun that counts the score."""
    return _UNIT_TERM if model.part(_UNIT_TERM, "term") else "point"


def is_only_score(model: RuleModel) -> bool:
    """Whether no team can get two tallies in one deal."""
    recipients = [it.recipient for it in model.scores]
    names = {it.name for it in recipients if isinstance(it, e.Call)}
    return len(recipients) == 1 or len(names) == len(recipients)


def points_are_bad(model: RuleModel) -> bool:
    """Whether it is certain that a team far above the others can lose, and cannot win.

    Unlike `games.score_direction`, this plays no deal.
    """
    far = limits.INTEGER // 100
    known = {("score", team): one(1 if team else far) for team in range(model.table.teams)}
    outcomes = [it for it in PossibleValues(model).of(model.winners, known) or () if it > 0]
    return bool(outcomes) and not any(seats & 1 for seats in outcomes)

"""What the text of the rules mentions."""

from __future__ import annotations

from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import INT


def in_play(model: RuleModel) -> list[e.Expression]:
    """The expressions that decide play and its result, as against those that only tell of it."""
    deciding = ("move", "argument", "rule", "phase", "effect", "score", "adjust")
    parts: list[p.Part] = [part for part in model.parts if part.kind in deciding]
    parts += [*model.phases.values(), *(case for score in model.scores for case in score.cases)]
    found = [expression for part in parts for expression in expressions_of(part)]
    return [*found, model.winners, model.next_dealer, model.hand_size]


def named_seat(model: RuleModel) -> Span | None:
    """A place where the rules single out a seat or a team by its number, if there is one."""
    for it in walk_through_defines(model.defines, in_play(model)):
        if isinstance(it, e.Lookup) and it.key.type.base in ("seat", "team"):
            return it.span
        if it.type.base not in ("seat", "team"):
            continue
        if isinstance(it, e.Constant):
            neutral = (0, model.table.all_of(it.type.one)) if it.type.many else (NONE,)
            if it.value not in neutral:
                return it.span
        elif isinstance(it, e.Apply) and it.name == "seat":
            return it.span
    for state in model.state.values():
        is_set = state.initial not in ((0,) if state.type.many else (NONE,))
        if state.origin and state.type.base in ("seat", "team") and is_set:
            return state.name_span
    return None


def greatest_number(model: RuleModel) -> int:
    """The largest whole number, of either sign, in what decides play and its result."""
    inside = walk_through_defines(model.defines, in_play(model))
    numbers = (it.value for it in inside if isinstance(it, e.Constant) and it.type == INT)
    return max(map(abs, numbers), default=0)


def sets_the_score(model: RuleModel) -> bool:
    """Whether a statement changes the totals, other than through a tally."""
    bodies = (
        getattr(part, "body", ())
        for part in model.parts
        if part.kind not in ("question", "penalty")
    )
    statements = (statement for body in bodies for statement in s.walk(body))
    return any(isinstance(it, s.Assign) and it.target.name == "score" for it in statements)


def ranks_the_winners(model: RuleModel) -> bool:
    """Whether `winners` compares the sides, in which case a shared win is a tie that is meant."""
    gathers = (
        it
        for it in walk_through_defines(model.defines, [model.winners])
        if isinstance(it, e.Gather)
    )
    return any(gather.how in ("best", "max", "min") for gather in gathers)

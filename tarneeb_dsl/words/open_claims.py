"""Finds the parts that a variant adds, and that words about what is *not* so cannot survive.

"A bid must rise" stays true whatever is added. "There is no lowest bid" does not. Such claims are
recognised in the English, which its translations follow.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.words.language import FALLBACK

_ABSENCE = re.compile(r"\bthere (is|are) no\b", re.IGNORECASE)
_FREEDOM = re.compile(
    r"\b(need not|any(one|body) may|(plays?|leads?|bids?|names?|of) any \w+)\b", re.IGNORECASE
)
_CONSTANCY = re.compile(r"\b(always|never changes?)\b", re.IGNORECASE)


def english_of(part: p.Part, facet: str = "text") -> str:
    """A line of a part's English, without its placeholders."""
    words = part.words_in(FALLBACK, facet)
    return " ".join(it for it in words.texts[0] if isinstance(it, str)) if words else ""


def is_named_in(text: str, part: p.Part, after: str = "") -> bool:
    """Whether English text has a part's name in it, if need be `after` some pattern."""
    name = re.escape(re.sub("[-_]", " ", part.name))
    return bool(re.search(rf"\b{after}{name}\b", text, re.IGNORECASE))


def contradicting(
    part: p.Part, facet: str, model: RuleModel, known: frozenset[str]
) -> Iterator[p.Part]:
    """What files that are not `known` add against a claim of absence, freedom or constancy."""
    text = english_of(part, facet)
    if _ABSENCE.search(text) or _FREEDOM.search(text):
        moves = [part.name] if isinstance(part, p.Move) else getattr(part, "moves", ())
        yield from new_restrictions(part, moves, model, known)
    if absence := _ABSENCE.search(text):
        denied = text[absence.end() :].split(".")[0]
        steps = (it for it in model.parts if it.kind in ("move", "phase", "effect"))
        yield from (it for it in steps if _is_new(it, known) and is_named_in(denied, it))
    if _CONSTANCY.search(text) and (fixed := _assigned(part)):
        routines = (it for it in model.parts if it.kind in ("move", "phase", "effect"))
        yield from (it for it in routines if _is_new(it, known) and _assigned(it) & fixed)


def new_restrictions(
    part: p.Part, moves: Iterable[str], model: RuleModel, known: frozenset[str]
) -> Iterator[p.Rule]:
    """The added rules on these moves, but for the part's exceptions, which are told with it."""
    wanted = set(moves)
    for rule in model.parts:
        if isinstance(rule, p.Rule) and rule.kind == "rule" and _is_new(rule, known):
            is_apart = rule is part or part.name in rule.overrides or _never_meet(part, rule)
            if wanted.intersection(rule.moves) and not is_apart:
                yield rule


def moves_said_to_be(rule: p.Rule, model: RuleModel) -> list[p.Move]:
    """The moves that a rule does not cover, though their words call them one that it does."""
    covered = [model.moves[it] for it in rule.moves]
    return [
        move
        for move in model.moves.values()
        if move not in covered
        and any(is_named_in(english_of(move), it, "(is|as) an? ") for it in covered)
    ]


def _is_new(part: p.Part, known: frozenset[str]) -> bool:
    return bool(part.origin) and part.origin not in known


def _assigned(part: p.Part) -> set[str]:
    steps = s.walk(getattr(part, "body", ()))
    return {it.target.name for it in steps if isinstance(it, s.Assign)}


def _never_meet(first: p.Part, second: p.Part) -> bool:
    """Whether one applies only when something holds, and the other only when it does not."""
    return any((test, not holds) in _conditions(second) for test, holds in _conditions(first))


def _conditions(part: p.Part) -> set[tuple[str, bool]]:
    when = getattr(part, "when", None)
    return {
        (it.operands[0].span.text, False)
        if isinstance(it, e.Apply) and it.name == "not"
        else (it.span.text, True)
        for it in (operands_of(when, "and") if when else [])
    }

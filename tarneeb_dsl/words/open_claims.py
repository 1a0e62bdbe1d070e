"""Finds the parts that a variant adds, and that words about what is *not* so cannot survive.

"A bid must rise" stays true whatever is added. "There is no lowest bid" does not. Such claims are
recognised in the English, which its translations follow.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.order_of_play import OrderOfPlay
from tarneeb_dsl.words.subjects import STEPS, moves_governed_by, setters_of, state_set_by

_ABSENCE = re.compile(r"\bthere (is|are) no\b", re.IGNORECASE)
_FREEDOM = re.compile(
    r"\b(need not|any(one|body) may|(plays?|leads?|bids?|names?|of) any \w+)\b", re.IGNORECASE
)
_CONSTANCY = re.compile(r"\b(always|never changes?)\b", re.IGNORECASE)
_NO_EXCEPTION = re.compile(r"\beven (after|if|when|on)\b", re.IGNORECASE)
_PERMISSION = re.compile(r"\bmay (?!not\b)")
_SOURCES = re.compile(r"\b(tables|programs|published|sources?)\b", re.IGNORECASE)
_THESE_RULES = re.compile(r"\b(here|these rules|follows?)\b", re.IGNORECASE)


def english_of(part: p.Part, facet: str = "text") -> str:
    """A line of a part's English, without its placeholders."""
    words = part.words_in(FALLBACK, facet)
    return " ".join(it for it in words.texts[0] if isinstance(it, str)) if words else ""


def is_named_in(text: str, part: p.Part, after: str = "") -> bool:
    """Whether English text has a part's name in it, if need be `after` some pattern."""
    first, *others = map(re.escape, re.split("[-_]", part.name))
    name = "[- ]".join([_in_any_form(first), *others])
    return bool(re.search(rf"\b{after}{name}s?\b", text, re.IGNORECASE))


def _in_any_form(word: str) -> str:
    """A pattern for a word with any regular ending: "redoubled", "passes", "bidding"."""
    stem = word.removesuffix("e")
    return f"({word}|{stem}({stem[-1:]})?(es|ed|ing))"


def is_only_about_sources(text: str) -> bool:
    """Whether each sentence tells of other tables or of sources, which no variant can change."""
    sentences = [it for it in text.split(".") if it.strip()]
    return (
        bool(sentences) and all(map(_SOURCES.search, sentences)) and not _THESE_RULES.search(text)
    )


def contradicting(
    part: p.Part, facet: str, model: RuleModel, known: frozenset[str]
) -> Iterator[p.Part]:
    """What files that are not `known` add against a claim of absence, freedom or constancy."""
    text = english_of(part, facet)
    if _ABSENCE.search(text) or _FREEDOM.search(text):
        yield from new_restrictions(part, moves_governed_by(part, model), model, known)
    if absence := _ABSENCE.search(text):
        denied = text[absence.end() :].split(".")[0]
        steps = (it for it in model.parts if it.kind in STEPS)
        yield from (it for it in steps if _is_new(it, known) and is_named_in(denied, it))
    if _CONSTANCY.search(text):
        yield from new_setters(state_set_by(part), model, known)
    if facet == "text" and _NO_EXCEPTION.search(text):
        overriding = (it for it in model.parts if part.name in getattr(it, "overrides", ()))
        exceptions = (*overriding, *getattr(part, "cases", ()))
        yield from (it for it in exceptions if _is_new(it, known | model.standard_files))


def new_setters(names: set[str], model: RuleModel, known: frozenset[str]) -> Iterator[p.Part]:
    """The added or replaced moves, phases and effects that assign to any of this state."""
    return (it for it in setters_of(names, model) if _is_new(it, known))


def new_restrictions(
    part: p.Part, moves: Iterable[str], model: RuleModel, known: frozenset[str]
) -> Iterator[p.Rule]:
    """The added rules on these moves, but for the part's exceptions, which are told with it."""
    wanted = set(moves)
    for rule in model.parts:
        if isinstance(rule, p.Rule) and rule.kind == "rule" and _is_new(rule, known):
            is_apart = rule is part or part.name in rule.overrides or _only_allows(rule)
            if wanted.intersection(rule.moves) and not (is_apart or _never_meet(part, rule, model)):
                yield rule


def moves_said_to_be(rule: p.Rule, model: RuleModel) -> list[p.Move]:
    """The moves that a rule does not cover, though their words call them one that it does."""
    covered = [model.moves[it] for it in rule.moves if it in model.moves]
    return [
        move
        for move in model.moves.values()
        if move not in covered
        and any(is_named_in(english_of(move), it, "(is|as) an? ") for it in covered)
    ]


def ways_out_of(part: p.Part, model: RuleModel, order: OrderOfPlay) -> list[p.Move]:
    """The moves added beside one that a part's words say a player must make.

    A rule on that very move only says how it must be made.
    """
    own, known = getattr(part, "moves", ()), _known_to_its_words(part, model)
    others = (move for name, move in model.moves.items() if name not in own)
    demanded = (it for it in others if is_named_in(english_of(part), it, "must "))
    offered = (model.moves.get(name) for it in demanded for name in order.asked_with[it.name])
    return [it for it in offered if it and _is_new(it, known) and it.name not in own]


def rules_narrowing(part: p.Part, model: RuleModel) -> list[p.Rule]:
    """The added rules on the moves that a phase's words say a player may make."""
    is_a_permission = part.kind == "phase" and _PERMISSION.search(english_of(part))
    moves = moves_governed_by(part, model) if is_a_permission else ()
    return list(new_restrictions(part, moves, model, _known_to_its_words(part, model)))


def steps_undoing(part: p.Part, model: RuleModel, order: OrderOfPlay) -> list[p.Routine]:
    """The added phases and effects that overwrite what a described step has set."""
    settled = {it for it in state_set_by(part) if not order.is_counter(it)} - {"score", "gained"}
    setters = new_setters(settled, model, _known_to_its_words(part, model))
    return [it for it in setters if isinstance(it, p.Routine) and it is not part]


def _known_to_its_words(part: p.Part, model: RuleModel) -> frozenset[str]:
    """The standard game, and the files that the author of a part's English could see."""
    words = part.words_in(FALLBACK)
    return model.standard_files | model.lineage.get(words.origin if words else "", frozenset())


def _is_new(part: p.Part, known: frozenset[str]) -> bool:
    return bool(part.origin) and part.origin not in known


def _only_allows(rule: p.Rule) -> bool:
    """Whether it demands nothing, and is there to override another."""
    return isinstance(rule.value, e.Constant) and bool(rule.value.value)


def _never_meet(first: p.Part, second: p.Part, model: RuleModel) -> bool:
    """Whether one applies only when something holds, and the other only when it does not."""
    others = _conditions(second, model)
    return any((test, not holds) in others for test, holds in _conditions(first, model))


def _conditions(part: p.Part, model: RuleModel) -> set[tuple[str, bool]]:
    when = getattr(part, "when", None)
    return {_condition(it, model) for it in (operands_of(when, "and") if when else [])}


def _condition(test: e.Expression, model: RuleModel) -> tuple[str, bool]:
    """What is tested, and whether it has to hold. A plain define stands for its definition."""
    if isinstance(test, e.Apply) and test.name == "not":
        tested, holds = _condition(test.operands[0], model)
        return tested, not holds
    if isinstance(test, e.Apply) and test.name == "exists":
        return f"{test.operands[0].span.text} exists", True
    if isinstance(test, e.Call) and not (test.operands or model.defines[test.name].cases):
        return _condition(model.defines[test.name].value, model)
    return test.span.text, True

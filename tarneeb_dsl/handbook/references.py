"""Points from one place in a handbook to the numbered rules of another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tarneeb_dsl.handbook.document import Block, Paragraph
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.words.adjustment_sentences import is_multiple
from tarneeb_dsl.words.open_claims import rules_narrowing, steps_undoing, ways_out_of
from tarneeb_dsl.words.translator import Translator


def numbers_of(parts: Iterable[p.Part], translator: Translator, outline: Outline) -> str:
    """Such as "rules 6.2 and 6.7", in the order of the book."""
    wanted = set(parts)
    in_order = (it for it, _ in outline.parts_in_order() if it in wanted)
    numbers = dict.fromkeys(filter(None, map(outline.number_of, in_order)))
    listed = translator.listed([translator.grammar.isolated(it) for it in numbers])
    phrase = {1: "one_rule", 2: "two_rules"}.get(len(numbers), "some_rules")
    return translator.say(f"handbook.{phrase}", numbers=listed)


def _pointing_to(
    parts: Iterable[p.Part], phrase: str, translator: Translator, outline: Outline
) -> str:
    """A phrase that names the rules of some parts, or nothing if none has a numbered rule."""
    numbered = [it for it in parts if outline.number_of(it)]
    if not numbered:
        return ""
    return translator.say(f"handbook.{phrase}", rules=numbers_of(numbered, translator, outline))


def see_rules(parts: Iterable[p.Part], translator: Translator, outline: Outline) -> str:
    """Such as "See rule 6.2.", or nothing if none of the parts has a numbered rule."""
    return _pointing_to(parts, "see_rules", translator, outline)


def added_scoring(translator: Translator, outline: Outline) -> list[Block]:
    """A warning that the standard figures are not the last word, if a variant adds to them.

    A new case needs none if it stands as an exception under the case that it overrides.
    """
    added = [part for _, part in _added_to_scores(translator.model)]
    added += (it for it in outline.wide_exceptions if isinstance(it, p.Case))
    said = _pointing_to(added, "added_scoring", translator, outline)
    return [Paragraph(said)] if said else []


def apart_from_added_scoring(translator: Translator, outline: Outline) -> str:
    """That what a variant adds to the scores does not count, if it adds anything."""
    added = (part for _, part in _added_to_scores(translator.model))
    return _pointing_to(added, "not_multiplied", translator, outline)


def totals_count_after(translator: Translator, outline: Outline) -> str:
    """That what a variant gives or takes for reaching some total comes before winning."""
    model = translator.model
    added = (
        part
        for score, part in _added_to_scores(model)
        if "score" in state_read(model.defines, [*expressions_of(score), *expressions_of(part)])
    )
    return _pointing_to(added, "totals_after", translator, outline)


def cross_references(translator: Translator, outline: Outline) -> Iterator[tuple[p.Part, str]]:
    """A sentence to add to each part whose own sentence leaves open how it goes with others."""
    for part, overridden in outline.wide_exceptions.items():
        rules = numbers_of(overridden, translator, outline)
        yield part, translator.say("handbook.exception_to", rules=rules)
    yield from _early_endings(translator, outline)
    yield from _additions(translator, outline)
    scores = translator.model.scores
    for score in (it for it in scores if it.first_origin not in translator.model.standard_files):
        others = (it for other in scores if other is not score for it in other.adjustments)
        multiples = [it for it in others if is_multiple(it.value) and outline.number_of(it)]
        cases = [it for it in score.cases if outline.number_of(it) and not it.is_described]
        for case in cases if multiples and not score.adjustments else ():
            rules = numbers_of(multiples, translator, outline)
            yield case, translator.say("handbook.not_multiplied", rules=rules)


def _early_endings(translator: Translator, outline: Outline) -> Iterator[tuple[p.Part, str]]:
    """What says when the play ends, with a pointer to a variant's steps that end the deal."""
    model = translator.model
    endings = [
        part
        for part in model.parts
        if part.origin not in model.standard_files and outline.number_of(part)
        if any(
            isinstance(it, s.EndDeal) and not it.void for it in s.walk(getattr(part, "body", ()))
        )
    ]
    for test, loop in translator.order.loops_of_play() if endings else ():
        inside = [it for it in endings if translator.order.runs_within(it, loop)]
        if isinstance(test, e.Call) and inside:
            rules = numbers_of(inside, translator, outline)
            yield model.defines[test.name], translator.say("handbook.ends_sooner", rules=rules)


def _additions(translator: Translator, outline: Outline) -> Iterator[tuple[p.Part, str]]:
    """Words that a variant leaves standing, with a pointer to what it adds against them."""
    model, order = translator.model, translator.order
    for part in (part for part, told in outline.accounts.items() if told.how == "own"):
        added: dict[str, Sequence[p.Part]] = {
            "other_choice": ways_out_of(part, model, order),
            "subject_to": [*steps_undoing(part, model, order), *rules_narrowing(part, model)],
        }
        for phrase, parts in added.items():
            if said := _pointing_to(parts, phrase, translator, outline):
                yield part, said


def _added_to_scores(model: RuleModel) -> list[tuple[p.Score, p.Case]]:
    """The adjustments that variants add, and the cases of their new scores."""
    standard = model.standard_files
    return [
        (score, part)
        for score in model.scores
        for part in (
            *(score.cases if score.first_origin not in standard else ()),
            *score.adjustments,
        )
        if part.first_origin not in standard
    ]

"""A comparison as text for players, and as plain data for programs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import asdict

from tarneeb_dsl.analysis.diff.changes import Change
from tarneeb_dsl.analysis.diff.comparison import ChangeEvidence, Comparison, Difference
from tarneeb_dsl.analysis.diff.positions import Observation, played_to
from tarneeb_dsl.analysis.diff.wording import PositionWording, change_in_words
from tarneeb_dsl.games.records import write_record
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import cards_in
from tarneeb_dsl.words.translator import Translator

_LETTERS = ("a", "b")
_MOST_NAMED = 12


def as_lines(comparison: Comparison, language: str) -> Iterator[str]:
    """The comparison as `diff` prints it."""
    voices = [Translator(ruleset.model, language) for ruleset in comparison.rulesets]
    translator = voices[0]
    for letter, side in zip(_LETTERS, voices, strict=True):
        yield translator.say(f"diff.{letter}", text=side.title())
    for number, difference in enumerate(comparison.differences, 1):
        label = f"{translator.number(number)}. "
        yield ""
        for at, line in enumerate(_difference(difference, comparison, translator)):
            yield (" " * len(label) if at else label) + line
    if comparison.others and not comparison.differences:
        names = [translator.grammar.isolated(_name(change)) for change in comparison.others]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = ["…"]
        yield from (
            "",
            translator.say("diff.beside_play", parts=translator.say("comma").join(names)),
        )
    if comparison.cut_short:
        yield from ("", translator.say("diff.cut_short"))
    if not comparison.differs_in_play:
        yield from ("", translator.say("diff.same_play"))
    elif all(difference.evidence for difference in comparison.differences):
        return
    else:
        yield ""
    yield translator.say("diff.effort", **asdict(comparison.effort))


def _name(change: Change) -> str:
    return str(change.parts[1] or change.parts[0])


def _difference(
    difference: Difference, comparison: Comparison, translator: Translator
) -> Iterator[str]:
    for change in difference.changes:
        said = change_in_words(change, comparison.rulesets, translator.language)
        for letter, text in zip(_LETTERS, said, strict=True):
            if text:
                yield translator.say(
                    f"diff.{'' if all(change.parts) else 'only_'}{letter}", text=text
                )
    if difference.evidence is None:
        yield f"  {translator.say('diff.no_position')}"
    else:
        yield from (
            f"  {line}"
            for line in PositionWording(difference.evidence, translator.language).lines()
        )


def as_json(comparison: Comparison, language: str) -> dict[str, Any]:
    """The comparison as `diff --json` prints it."""

    def change(it: Change) -> dict[str, Any]:
        said = change_in_words(it, comparison.rulesets, language)
        sides = {
            letter: part and {"file": part.origin, "words": words}
            for letter, part, words in zip(_LETTERS, it.parts, said, strict=True)
        }
        kind = next(filter(None, it.parts)).kind
        return {"kind": kind, "name": it.key[2], "of": it.key[1] or None, **sides}

    return {
        **{letter: it.identity() for letter, it in zip(_LETTERS, comparison.rulesets, strict=True)},
        "differs_in_play": comparison.differs_in_play,
        "cut_short": comparison.cut_short,
        "differences": [
            {
                "parts": list(map(change, it.changes)),
                "position": it.evidence and _position(it.evidence, language),
            }
            for it in comparison.differences
        ],
        "beside_play": [
            {"kind": part.kind, "name": part.name}
            for part in (next(filter(None, it.parts)) for it in comparison.others)
        ],
        "searched": asdict(comparison.effort),
    }


def _position(evidence: ChangeEvidence, language: str) -> dict[str, Any]:
    divergence, within = evidence.divergence, evidence.within
    position, (ruleset, _) = divergence.position, evidence.rulesets
    keys = _LETTERS if within is None else (_LETTERS[within], "without")
    found: dict[str, Any] = {
        "words": " ".join(PositionWording(evidence, language).lines()),
        "aspect": divergence.aspect,
        "results": {
            key: _result(seen, divergence.aspect, side)
            for key, seen, side in zip(keys, divergence.seen, evidence.rulesets, strict=True)
        },
        "dealer": position.dealer,
        "scores": list(position.scores or [0] * ruleset.table.teams),
    }
    if position.answers is not None:
        fields = ("question", "for", "answer")
        return found | {"answers": [dict(zip(fields, it, strict=True)) for it in position.answers]}
    return found | {"moves": list(position.moves), "record": record_of(evidence)}


def record_of(evidence: ChangeEvidence) -> dict[str, Any] | None:
    """The play that leads to a position, on a side whose rules do not fail there."""
    position = evidence.divergence.position
    if position.answers is not None:
        return None
    sound = evidence.divergence.seen[0].get("fault") is None
    watched = played_to(evidence.rulesets[0 if sound else 1], position)
    if watched is None or "fault" in watched.seen:
        return None
    record = write_record(watched.match.played())
    begun = sum(start < len(position.moves) for _, start in watched.match.deals)
    record["deals"] = record["deals"][: max(1, begun)]
    return record


def _result(seen: Observation, aspect: str, ruleset: CompiledRuleset) -> object:
    value = seen.get(aspect)
    if aspect == "moves":
        return sorted(map(str, seen[aspect]), key=ruleset.moves.actions.__getitem__)
    if aspect == "deck":
        return list(map(str, cards_in(seen[aspect])))
    if aspect == "hands":
        return [list(map(str, cards_in(hand))) for hand in seen[aspect]]
    return list(value) if isinstance(value, tuple) else value

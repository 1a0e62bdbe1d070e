"""Tells what a variant has taken out of the standard game, in the words that it had there."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.compiler.syntax.tree import File
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.translator import Translator

_MISSED = ("phase", "rule", "move", "case", "adjust", "score", "effect", "value")
"""The kinds of part whose removal a player would notice."""


def removals(ruleset: CompiledRuleset, translator: Translator) -> Iterator[str]:
    """A sentence for each part that a variant removes. A case that went with its owner has none.

    Beside a summary of the variant, a part that has a term or a title needs only that. What a
    module removes is left to the summary of the variant that extends it.
    """
    standard = ruleset.model.standard_files
    variants = (it for it in ruleset.family.files if it.name.text not in standard)
    for file in (it for it in variants if not it.is_module):
        asked = {
            ("value" if line.kind == "add" else line.kind, line.name.text)
            for line in file.declarations
            if line.mode == "remove"
        }
        gone = [
            it for it in ruleset.model.removed if (it.kind, it.name) in asked and it.kind in _MISSED
        ]
        header = next(it for it in ruleset.model.files if it.name == file.name.text)
        is_explained = header.words_in(translator.language, "summary") is not None
        for part in gone:
            is_named = is_explained and _has_a_name_of_its_own(part, translator)
            earlier = None if is_named else _before(file, ruleset, translator)
            if earlier and _went_with_its_moves(part, earlier, translator):
                continue
            quoted = _as_it_was(part, earlier, translator) if earlier else []
            yield from quoted or [_by_name(part, translator)]


def _went_with_its_moves(gone: p.Part, earlier: Translator, now: Translator) -> bool:
    """Whether it was a rule or an effect on moves that nobody can make any more."""
    was = (it for it in earlier.model.parts if it.full_name == gone.full_name)
    moves = {name for it in was for name in getattr(it, "moves", ())}
    return bool(moves) and moves <= set(earlier.model.moves) - set(now.model.moves)


def _before(file: File, ruleset: CompiledRuleset, translator: Translator) -> Translator | None:
    """The words of the rules that a file extends, if those can stand by themselves."""
    ancestors = ruleset.family.ancestors
    parents = [
        it.source
        for it in ruleset.family.files
        if it in ancestors[file] and not any(it in ancestors[other] for other in ancestors[file])
    ]
    try:
        return Translator(ruleset.origin.varied(parents, {}).model, translator.language)
    except RulesError:
        return None


def _as_it_was(gone: p.Part, earlier: Translator, now: Translator) -> list[str]:
    part = next((it for it in earlier.model.parts if it.full_name == gone.full_name), None)
    if part is None or (part.kind == "phase" and not earlier.words(part)):
        return []
    if isinstance(part, p.Move):
        try:
            verb = Phraser(earlier).verb(part.name).text
        except CannotPhrase:
            return []
        return [earlier.grammar.polished(now.say("handbook.removed_move", verb=verb))]
    if part.kind == "value":
        return [now.say("handbook.removed_value", name=earlier.name_in_a_sentence(part))]
    pieces = (*part.cases, *part.adjustments) if isinstance(part, p.Score) else (part,)
    accounts = (account(it, earlier) for it in pieces)
    phrase = "handbook.removed_step" if part.kind == "phase" else "handbook.removed_rule"
    said = [now.say(phrase, text=it.text) for it in accounts if it.text and it.how != "source"]
    if said and (general := _general_rule(part, now)):
        return [f"{said[0]} {now.say('handbook.general_rule', text=general)}"]
    return said


def _general_rule(part: p.Part, now: Translator) -> str:
    """What the one case says to which a removed case was an exception."""
    if not (isinstance(part, p.Case) and len(part.overrides) == 1):
        return ""
    cases = [it for it in now.model.parts if isinstance(it, p.Case) and it.owner == part.owner]
    (name,) = part.overrides
    general = next((it for it in cases if it.name == name), None)
    told = account(general, now) if general else None
    return told.text if told and told.how != "source" and not told.is_marked else ""


def _by_name(part: p.Part, translator: Translator) -> str:
    name = _name(part, translator) or translator.name_in_a_sentence(part)
    phrase = "handbook.removed_phases" if part.kind == "phase" else "handbook.removed"
    return translator.say(phrase, names=translator.say("handbook.quoted", text=name))


def _has_a_name_of_its_own(gone: p.Part, translator: Translator) -> bool:
    """Whether its name could not be taken for that of something that is still in the game."""
    name = _name(gone, translator)
    others = (it for it in translator.model.parts if it.kind in (*_MISSED, "term"))
    return bool(name) and all(_name(it, translator) != name for it in others)


def _name(part: p.Part, translator: Translator) -> str:
    return translator.words(part, "title") or translator.words(part, "term")

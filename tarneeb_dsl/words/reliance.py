"""Which parts a line of words relies on, and which of them have changed since it was written.

Words are written for the rules of their own file and its ancestors, with the options as declared.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import SCORING, RuleModel
from tarneeb_dsl.model.rules.uses import expressions_of, operands_of
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.open_claims import (
    contradicting,
    english_of,
    is_named_in,
    is_only_about_sources,
    new_restrictions,
    new_setters,
)
from tarneeb_dsl.words.subjects import (
    governed_by,
    moves_governed_by,
    readers_of,
    scoring_parts,
    state_set_by,
    state_settled_in,
)

_TOLD_IN_PLAY = ("tell", "question", "display", "measure", "role", "odds", "advice", "example")
_NOT_RULES = (*_TOLD_IN_PLAY, "invariant", "grid", "term", "note", "requires")
DESCRIPTIONS = ("text", "note", "summary", "brief", "working", "aside")
"""The kinds of words that say what is so. The others only give a name."""


def is_bookkeeping(part: p.Part) -> bool:
    """An empty description, in any language, says that there is nothing to tell."""
    return any(words.facet == "text" and not words.texts[0] for words in part.words)


class Reliance:
    """What the words of one ruleset rely on."""

    def __init__(self, model: RuleModel) -> None:
        self._model = model
        self._changes: dict[p.Words, list[p.Part]] = {}

    @with_deep_recursion
    def changes(self, part: p.Part, words: p.Words | None) -> list[p.Part]:
        """The parts that may have made a line of a part's words false. With none, it holds."""
        if words is None or not words.texts[0] or part.kind in _TOLD_IN_PLAY:
            return []
        if words not in self._changes:
            known = self._model.lineage.get(words.origin, frozenset())
            as_written = words if words in part.words else part.words_in(FALLBACK, words.facet)
            found = self._find(part, as_written or words, known) if known else ()
            self._changes[words] = list(dict.fromkeys(found))
        return self._changes[words]

    def is_about_what_is_gone(self, part: p.Part, words: p.Words | None) -> bool:
        """Whether a line names a move or a value that a variant has removed."""
        known = self._model.lineage.get(words.origin) if words else None
        return bool(words and known and any(self._removed_and_named(part, words, known)))

    def is_superseded(self, file: p.Part) -> bool:
        """Whether a variant consists only of settings, and `--set` has changed them all."""
        own = [it for it in self._model.parts if it.origin == file.name]
        return bool(own) and all(isinstance(it, p.Option) and it.value != it.default for it in own)

    def assumed_and_replaced(self, part: p.Part) -> list[p.Part]:
        """What a part's `assumes` line names, and a later file has replaced or removed."""
        return [it for it in self.broken_assumptions(part) if it.name in _assumed_by(part)]

    def broken_assumptions(self, part: p.Part) -> list[p.Part]:
        """What has changed, since a part's `assumes` line was written, in the parts it names."""
        line = part.words_in(FALLBACK, "assumes")
        known = self._model.lineage.get(line.origin) if line else None
        return list(self._assumed(part, _assumed_by(part), known)) if known else []

    def _find(self, part: p.Part, words: p.Words, known: frozenset[str]) -> Iterator[p.Part]:
        if words.facet == "note" and is_only_about_sources(english_of(part, "note")):
            return
        if words.facet == "phrase" and isinstance(part, p.Define) and not part.is_described:
            # With no description of the define, its phrase is what describes it.
            yield from self._changed(part, known)
            yield from self._covered(part, words, known)
        elif words.facet == "term" and words.placeholders and isinstance(part, p.Case):
            yield from self._changed(part, known)
        elif words.facet in DESCRIPTIONS:
            if part.kind == "ruleset" and part is not self._model.standard_game:
                yield from self._changed_in_file(part, words, known)
            else:
                yield from self._covered(part, words, known)
                yield from self._quoted_for_a_card(part, words, known)
                yield from self._removed_and_named(part, words, known)
                yield from contradicting(part, words.facet, self._model, known)
            if words.facet == "aside":
                yield from self._on_its_subject(part, known)
            if words.facet == "text" and isinstance(part, p.Option):
                yield from self._on_an_option(part, known)
            if words.facet == "text" and part.kind == "term" and not _assumed_by(part):
                yield from self._on_a_term(part, known)
            if names := _assumed_by(part):
                yield from self._assumed(part, names, known)
                if words.facet == "summary":
                    yield from new_setters(state_settled_in(names, self._model), self._model, known)
            elif part.kind == "note" and isinstance(part, p.Routine) and part.side:
                yield from self._changed_by_name([part.beside], known)

    def _assumed(self, part: p.Part, names: list[str], known: frozenset[str]) -> Iterator[p.Part]:
        """With a move go the rules on it, with state what sets it, and with a part its exceptions.

        To assume `scoring` is to assume which scores there are.
        """
        yield from self._changed_by_name(names, known)
        yield from new_restrictions(part, names, self._model, known)
        yield from new_setters(set(names), self._model, known)
        yield from self._new_exceptions(names, known)
        if SCORING in names:
            yield from (it for it in self._model.scores if it.origin not in known)

    def _new_exceptions(self, names: Iterable[str], known: frozenset[str]) -> Iterator[p.Part]:
        wanted = set(names)
        for part in self._model.parts:
            is_new = part.origin not in known and part.kind not in _NOT_RULES
            if is_new and wanted.intersection(getattr(part, "overrides", ())):
                yield part

    def _on_its_subject(self, part: p.Part, known: frozenset[str]) -> Iterator[p.Part]:
        """Whatever could bear on an aside. Leaving one out costs little, so this errs that way."""
        model = self._model
        moves = moves_governed_by(part, model)
        yield from self._changed(part, known)
        yield from self._new_exceptions([part.name], known)
        yield from new_restrictions(part, moves, model, known)
        yield from self._changed_by_name(moves, known)
        yield from new_setters(state_set_by(part), model, known)
        if part in self._scoring_parts:
            gone = (it for it in model.removed if it.kind in ("score", "case", "adjust"))
            cards = (it for it in model.parts if it.kind in ("deck", "hands", "joker"))
            yield from (
                it for it in (*self._scoring_parts, *gone, *cards) if it.origin not in {"", *known}
            )

    @cached_property
    def _scoring_parts(self) -> list[p.Part]:
        return scoring_parts(self._model)

    @cached_property
    def _quoted_in_full(self) -> set[str]:
        """The defines whose every value some description gives, so that no other stands for it."""
        texts = (it.words_in(FALLBACK) for it in self._model.parts if it.kind not in _TOLD_IN_PLAY)
        return {name for it in texts if it for name in _quoted_for_every_value([it], self._model)}

    def _on_an_option(self, option: p.Option, known: frozenset[str]) -> Iterator[p.Part]:
        """An option's description is an aside on every part that the option governs."""
        for reader in readers_of(option, self._model):
            if reader.first_origin in known:
                yield from self._changed(reader, known)
        if (known := known | self._model.standard_files).issuperset(self._model.lineage):
            return
        for part in governed_by(option, self._model):
            yield from self._on_its_subject(part, known)

    def _on_a_term(self, term: p.Part, known: frozenset[str]) -> Iterator[p.Part]:
        """A term that assumes nothing relies on the parts of its name, and on their exceptions."""
        known |= self._model.standard_files
        yield from self._changed_by_name([term.name], known)
        yield from self._new_exceptions([term.name], known)

    def _changed(self, part: p.Part, known: frozenset[str]) -> Iterator[p.Part]:
        """The part, if it is not as the author knew it, and the cases it has gained or lost."""
        if isinstance(part, p.Option) and part.value != part.default:
            yield part
        for it in (part, *getattr(part, "cases", ()), *getattr(part, "adjustments", ())):
            if it.origin and it.origin not in known and not is_bookkeeping(it):
                yield it
        if isinstance(part, p.Define):
            gone = (it for it in self._model.removed if it.full_name.endswith(f" of {part.name}"))
            yield from (it for it in gone if it.kind == "case" and it.origin not in known)

    def _changed_by_name(self, names: Iterable[str], known: frozenset[str]) -> Iterator[p.Part]:
        wanted = set(names)
        for part in (*self._model.parts, *self._model.removed):
            if part.name in wanted and part.kind not in _NOT_RULES:
                yield from self._changed(part, known)

    def _changed_in_file(
        self, file: p.Part, words: p.Words, known: frozenset[str]
    ) -> Iterator[p.Part]:
        """A variant's summary relies on all that it declares."""
        quoted = _quoted([words])
        for part in (*self._model.parts, *self._model.removed):
            is_its_own = file.name == part.origin or file.name in part.earlier_origins
            if is_its_own and part.kind not in _NOT_RULES and part.name not in quoted:
                if not (isinstance(part, p.Define) and is_bookkeeping(part)):
                    yield from self._changed(part, known)
                yield from self._covered(part, words, known)

    def _covered(self, part: p.Part, words: p.Words, known: frozenset[str]) -> Iterator[p.Part]:
        """Words stand for every option, and every define, phase or move without words, they use.

        One that they quote in a placeholder follows the rules by itself.
        """
        own = [it for it in part.words if it.language == words.language and it.facet == "text"]
        seen = _quoted([words, *own]) | _quoted_for_every_value([words, *own], self._model)
        seen |= self._quoted_in_full
        if any(
            it.written == "value" and it.constant is not None
            for line in (words, *own)
            for it in line.placeholders
        ):
            value = getattr(part, "value", None)
            seen |= _names_in([value]) if isinstance(value, e.Expression) else set()
        waiting = [part, *self._scores_with(part)]
        for user in waiting:
            for used in self._used_by(user, known):
                if isinstance(used, p.Define | p.Option) and used.name in seen:
                    continue
                seen.add(used.name)
                yield from self._changed(used, known)
                if used.origin in known and used not in waiting:
                    waiting += [used, *getattr(used, "cases", ())]

    def _quoted_for_a_card(
        self, part: p.Part, words: p.Words, known: frozenset[str]
    ) -> Iterator[p.Part]:
        """Words that quote a define for one card let it stand for others, such as every queen."""
        for inner in (x for it in words.placeholders for x in it.value.walk()):
            match inner:
                case e.Call(name=name, operands=(e.Constant(type=type),)) if name != part.name:
                    if type.base == "card":
                        yield from self._changed(self._model.defines[name], known)

    def _scores_with(self, part: p.Part) -> list[p.Score]:
        """The score of a case, whose words also say when and to whom that score is given."""
        return [it for it in self._model.scores if part in it.cases]

    def _used_by(self, part: p.Part, known: frozenset[str]) -> Iterator[p.Part]:
        model, switches = self._model, _switches(part)
        # The steps of a penalty only fill in the deal. Its words tell what it costs.
        roots = [part.value] if isinstance(part, p.Penalty) else expressions_of(part)
        for inner in (it for root in roots for it in root.walk()):
            if isinstance(inner, e.Call) and not model.defines[inner.name].is_described:
                yield model.defines[inner.name]
            elif isinstance(inner, e.Constant) and inner.name in model.options:
                if inner not in switches:
                    yield model.options[inner.name]
            elif _is_voidness(inner) and part.origin in known and _ignores_voids(part, model):
                yield from self._first_voiders(known)
        for statement in s.walk(getattr(part, "body", ())):
            phase = model.phases.get(statement.name) if isinstance(statement, s.RunPhase) else None
            if phase and not phase.is_described and part.is_described:
                yield phase
            if isinstance(statement, s.Ask) and part.is_described:
                asked = (model.moves[it] for it in statement.moves if it in model.moves)
                yield from (it for it in asked if not it.is_described and it.first_origin in known)

    def _first_voiders(self, known: frozenset[str]) -> list[p.Part]:
        """What voids a deal, in rules where the author knew of nothing that does."""
        voiders: list[p.Part] = [
            part
            for part in self._model.parts
            if isinstance(part, p.Routine | p.Move)
            and any(isinstance(it, s.EndDeal) and it.void for it in s.walk(part.body))
        ]
        return [] if any(it.origin in known for it in voiders) else voiders

    def _removed_and_named(
        self, part: p.Part, words: p.Words, known: frozenset[str]
    ) -> Iterator[p.Part]:
        """The moves and values that the English names, and that a variant has since removed."""
        own = " ".join(piece for piece in words.texts[0] if isinstance(piece, str))
        text = english_of(part, words.facet) or own
        for gone in self._model.removed:
            is_choice = gone.kind in ("move", "value") and gone.origin not in known
            if is_choice and is_named_in(text, gone):
                yield gone


def _assumed_by(part: p.Part) -> list[str]:
    return [str(it[0]) for line in part.words if line.facet == "assumes" for it in line.texts]


def _names_in(expressions: Iterable[e.Expression]) -> set[str]:
    """The options, and the defines without parameters, in these expressions."""
    inside = (inner for it in expressions for inner in it.walk())
    return {it.name for it in inside if isinstance(it, e.Call | e.Constant) and not it.children}


def _quoted(lines: Iterable[p.Words]) -> set[str]:
    placeholders = (it for line in lines for it in line.placeholders)
    return _names_in(it.value for it in placeholders if it.constant is not None)


def _quoted_for_every_value(lines: Iterable[p.Words], model: RuleModel) -> set[str]:
    """The defines of one parameter, a truth or a named value, that are quoted for all of them."""
    given: dict[str, set[int]] = {}
    for call in (it.value for line in lines for it in line.placeholders):
        match call:
            case e.Call(operands=(e.Constant(value=value),)):
                given.setdefault(call.name, set()).add(value)
    types = {name: model.defines[name].parameters[0][1] for name in given}
    return {
        name
        for name, type in types.items()
        if type.base in ("bool", "symbol")
        and set(model.table.values_of(type)) - {NONE} <= given[name]
    }


def _switches(part: p.Part) -> list[e.Expression]:
    """The options that only turn a part on or off. While it is on, its words hold."""
    when = getattr(part, "when", None)
    tests = operands_of(when, "and") if when else []
    return [it.operands[0] if isinstance(it, e.Apply) and it.name == "not" else it for it in tests]


def _is_voidness(expression: e.Expression) -> bool:
    return isinstance(expression, e.StateValue) and expression.name == "deal is void"


def _ignores_voids(part: p.Part, model: RuleModel) -> bool:
    """Whether a void deal is just one branch of a define, and no note tells what follows one."""
    notes = (it for it in model.parts if isinstance(it, p.Routine) and it.kind == "note")
    return isinstance(part, p.Define) and not any(it.beside == "voiding" for it in notes)

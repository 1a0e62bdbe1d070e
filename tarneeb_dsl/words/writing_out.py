"""Decides whether a made sentence says a define by its phrase, or writes its definition out."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.vocabulary import Vocabulary

_LARGEST_WRITTEN_OUT, _LARGEST_REDEFINED = 12, 4


def is_written_out(
    define: p.Define, translator: Vocabulary, reader: p.Part | None, is_terse: bool
) -> bool:
    """Whether a sentence about `reader` says a define by its definition."""
    size = sum(1 for _ in define.value.walk())
    if _is_difference(define) or _is_out_of_step(define, translator, reader):
        return True
    if current_phrase(define, translator):
        return False
    if translator.line(define, "term") and (define.type != BOOL or define.is_described):
        return False
    # An outdated noun is still good as a name, but an outdated clause may be untrue.
    if define.type != BOOL and define.words_in(translator.language, "phrase"):
        is_by_number = isinstance(define.value, e.Lookup) and define.value.key.type == INT
        is_plain = size <= _LARGEST_REDEFINED or (is_by_number and bool(define.parameters))
        return is_plain and not define.cases
    is_large = bool(define.cases) or size > _LARGEST_WRITTEN_OUT
    is_told = any(it.facet == "text" and it.texts[0] for it in define.words)
    return not (is_large and (is_terse or is_told))


def _is_difference(define: p.Define) -> bool:
    """Whether it is one count less another, which is plainer said of the two counts."""
    match define.value:
        case e.Apply(name="-", operands=(e.Call(operands=(_,)), e.Call(operands=(_,)))):
            return not define.cases and not define.is_described
    return False


def _is_out_of_step(define: p.Define, translator: Vocabulary, reader: p.Part | None) -> bool:
    """Whether its phrase would mislead here, as "it is the first trick" does after a trick."""
    read = [it for it in define.value.walk() if isinstance(it, e.StateValue | e.Call)]
    if define.type != BOOL or define.cases or define.parameters or len(read) != 1:
        return False
    return translator.order.has_moved_on(read[0].name, reader)


def current_phrase(define: p.Define, translator: Vocabulary) -> p.Words | None:
    """A define's phrase, unless more has changed than some fixed number that it uses."""
    words = define.words_in(translator.language, "phrase")
    changes = translator.reliance.changes(define, words)
    return words if all(it is not define and _is_a_number(it) for it in changes) else None


def _is_a_number(part: p.Part) -> bool:
    if isinstance(part, p.Define):
        return part.type == INT and isinstance(part.value, e.Constant)
    return isinstance(part, p.Option) and part.type == INT

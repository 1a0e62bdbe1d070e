"""A counterexample in the players' language: in plain words, and for a fixed-width screen."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from tarneeb_dsl.analysis.verify.counterexamples import Counterexample
from tarneeb_dsl.analysis.verify.phrases import Notice, phrase
from tarneeb_dsl.analysis.verify.story import Prose, story
from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator

_WIDTH = 96


def in_plain_words(fault: Counterexample, translator: Translator) -> Diagnostic:
    """The fault for a player, who need not know the names in the rules. Its places are kept."""
    if fault.notice:
        return fault.notice.told(translator)
    told = Notice(phrase(f"fault.{fault.kind}"), fault.diagnostic.span).told(translator)
    involved = phrase("involved").told(translator)
    return evolve(told, labels=tuple(Label(it.span, involved) for it in fault.diagnostic.labels))


def told_diagnostic(fault: Counterexample, translator: Translator) -> Diagnostic:
    """In English the machine's own message says more. An example's is all that says what failed."""
    if translator.language == FALLBACK and not fault.notice:
        return fault.diagnostic
    told = in_plain_words(fault, translator)
    return evolve(told, hint=fault.diagnostic.message) if fault.kind == "example" else told


def fault_text(fault: Counterexample, translator: Translator) -> str:
    """The message, and under it the play that leads there."""
    play, diagnostic = "\n".join(_lines(fault, translator)), told_diagnostic(fault, translator)
    return f"{diagnostic}\n\n{play}" if play else str(diagnostic)


def fault_json(fault: Counterexample, translator: Translator) -> dict[str, Any]:
    """The fault as `verify --json` prints it."""
    return {
        "claim": fault.claim,
        "kind": fault.kind,
        **told_diagnostic(fault, translator).to_json(),
        "hands": {str(seat): list(cards) for seat, cards in fault.hands},
        "moves": [{"seat": seat, "move": move} for seat, move in fault.moves],
        "refused": [{"rule": it.rule, "moves": list(it.moves)} for it in fault.refused(translator)],
        "story": "\n".join(_lines(fault, translator)),
        "record": fault.record,
    }


def _lines(fault: Counterexample, translator: Translator) -> Iterator[str]:
    for line in story(fault, translator):
        if not isinstance(line, Prose):
            yield line
        elif translator.grammar.is_right_to_left:
            yield line.text  # A break would end a stretch of left-to-right text in its middle.
        else:
            indent = line.text.removesuffix(line.text.lstrip())
            yield from textwrap.wrap(line.text, _WIDTH, subsequent_indent=f"{indent}  ")

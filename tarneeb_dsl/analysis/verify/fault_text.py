"""A counterexample for a fixed-width screen: a terminal, a failed test, or `verify --json`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Any

from tarneeb_dsl.analysis.verify.counterexamples import Counterexample, Prose

_WIDTH = 96


def fault_text(fault: Counterexample) -> str:
    """The message, and under it the play that leads there."""
    story = "\n".join(_story_lines(fault))
    return f"{fault.diagnostic}\n\n{story}" if story else str(fault.diagnostic)


def fault_json(fault: Counterexample) -> dict[str, Any]:
    """The fault as `verify --json` prints it."""
    return {
        "claim": fault.claim,
        **fault.diagnostic.to_json(),
        "hands": {str(seat): list(cards) for seat, cards in fault.hands},
        "moves": [{"seat": seat, "move": move} for seat, move in fault.moves],
        "refused": [{"rule": it.rule, "moves": list(it.moves)} for it in fault.refused],
        "story": "\n".join(_story_lines(fault)),
        "record": fault.record,
    }


def _story_lines(fault: Counterexample) -> Iterator[str]:
    for line in fault.story:
        if isinstance(line, Prose):
            indent = line.text.removesuffix(line.text.lstrip())
            yield from textwrap.wrap(line.text, _WIDTH, subsequent_indent=f"{indent}  ")
        else:
            yield line

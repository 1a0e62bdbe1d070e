"""The files of a C library that needs no Python."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl import limits
from tarneeb_dsl.engines.c.symbols import identifier
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.codegen.statements import HEADER_WORDS
from tarneeb_dsl.engines.kernels.native_kernel import native_text
from tarneeb_dsl.export.library_kernel import KERNEL, library_values
from tarneeb_dsl.export.templating import base_name, filled_in
from tarneeb_dsl.export.view_tables import fields_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.rule_model import RuleModel

_TAKEN = ("example", "features", "stdarg", "stddef", "stdint", "stdio", "stdlib")
"""Names whose files would be taken for the example's, or for those that it includes."""
_SETUP_WORDS = 13 + 2 * limits.SEATS
"""What a game holds beside its two states and its open actions. The C asserts that it is enough."""


def library_name(model: RuleModel) -> str:
    """The name of a ruleset's library in C."""
    name = base_name(model)
    return f"{name}_rules" if name in _TAKEN else name


def library_files(ruleset: CompiledRuleset) -> dict[str, str]:
    """The text of each file, by its name."""
    program, name = Program(ruleset.machine), library_name(ruleset.model)
    fields, state_words = fields_of(ruleset.model), HEADER_WORDS + ruleset.machine.layout.size
    context = {
        "name": name,
        "NAME": name.upper(),
        "table": ruleset.table,
        "kernel": native_text(KERNEL, program, library_values(ruleset, program), exporting=False),
        "words": _SETUP_WORDS + program.lanes + 2 * state_words,
        "most_moves": len(ruleset.moves.spellings) or 1,
        "fields": dict(zip(_constants([it.name for it in fields], "field"), fields, strict=True)),
        "symbol_constants": _constants(ruleset.table.symbols, "symbol"),
    }
    templates = {
        f"{name}.c": "library.c.j2",
        f"{name}.h": "library.h.j2",
        **{it: f"{it}.j2" for it in ("example.c", "example.mjs", "Makefile")},
    }
    return filled_in("c", templates, context)


def _constants(names: Sequence[str], otherwise: str) -> list[str]:
    """Distinct names in capitals. One that is taken, or has no Latin letters, is numbered."""
    taken: dict[str, None] = {}
    for number, name in enumerate(names):
        constant = identifier(name, f"{otherwise}_{number}").upper()
        while constant in taken:
            constant += f"_{number}"
        taken[constant] = None
    return list(taken)

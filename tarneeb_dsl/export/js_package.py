"""The files of an npm package, for Node and browsers. Writing it needs no compiler."""

from __future__ import annotations

import base64

from tarneeb_dsl import limits
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.kernels.wasm_kernel import linked_module
from tarneeb_dsl.export import typescript_types
from tarneeb_dsl.export.json_names import to_json
from tarneeb_dsl.export.library_kernel import KERNEL, library_values
from tarneeb_dsl.export.templating import base_name, filled_in
from tarneeb_dsl.games import records
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import cards_in
from tarneeb_dsl.model.rules.rule_model import RuleModel

_TEMPLATES = {
    "package.json": "package.json.j2",
    "README.md": "README.md.j2",
    "index.js": "index.js",
    "index.d.ts": "index.d.ts.j2",
    "kernel.js": "kernel.js",
    "setup.js": "setup.js",
    "rules.js": "rules.js.j2",
}


def package_name(model: RuleModel) -> str:
    """The name of a ruleset's package in npm."""
    return f"{base_name(model).replace('_', '-')}-rules"


def package_files(ruleset: CompiledRuleset) -> dict[str, str]:
    """The text of each file, by its name."""
    program, table = Program(ruleset.machine), ruleset.table
    module = linked_module(KERNEL, program, library_values(ruleset, program))
    constants = {
        "SEATS": table.seats,
        "TEAMS": table.teams,
        "DECK": cards_in(table.deck),
        "MOST_MOVES": len(ruleset.moves.spellings),
        "GREATEST_SCORE": limits.INTEGER,
        "RECORD_FORMATS": [records.FORMAT, records.KEYED_FORMAT],
        "FIRST_FREE_ADDRESS": module.free,
        "MODULE_IN_BASE64": base64.b64encode(module.binary).decode(),
    }
    context = {
        "name": package_name(ruleset.model),
        "constants": {name: to_json(value) for name, value in constants.items()},
        "seats": table.seats,
        "cards": typescript_types.union(cards_in(table.deck)),
        "move_names": typescript_types.union(move.name for move in ruleset.machine.moves),
        "rule_names": typescript_types.union(program.rule_names()),
        "state": typescript_types.state_members(ruleset),
    }
    return filled_in("js", _TEMPLATES, context)

"""What the kernel of both libraries needs to know of one ruleset."""

from __future__ import annotations

from pathlib import PurePath

from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.program import LANE, Ask
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.export.event_tables import event_tables
from tarneeb_dsl.export.json_names import JsonNames, to_json
from tarneeb_dsl.export.typed_moves import typed_move_tables
from tarneeb_dsl.export.view_tables import view_tables
from tarneeb_dsl.games import records
from tarneeb_dsl.games.driving import ENDLESS
from tarneeb_dsl.games.ruleset import CompiledRuleset

KERNEL = "export/kernel/library.c"


def library_values(ruleset: CompiledRuleset, program: Program) -> Values:
    """The constants and tables that `KERNEL` declares."""
    names, actions = JsonNames(ruleset.table), range(LANE * program.lanes)
    faults = [*map(_described, program.all_sites()), ENDLESS]
    menus = (it.menu for it in ruleset.machine.code if isinstance(it, Ask))
    return {
        **view_tables(ruleset, names),
        **event_tables(ruleset, names, actions),
        **typed_move_tables(ruleset, actions),
        "NAMES": names.texts,
        "FIRST_CARD_NAME": names.starts["card"],
        "FAULT_TEXTS": faults,
        "ENDLESS_DEALS": len(faults),
        "RULE_NAMES": program.rule_names(),
        "MOST_REFUSALS": max([1, *(len(menu.hard) + len(menu.soft) for menu in menus)]),
        "RULES_JSON": [to_json(records.rules_of_record(ruleset))],
        "RECORD_FORMAT": records.FORMAT,
        "KEYED_RECORD_FORMAT": records.KEYED_FORMAT,
    }


def _described(site: Site) -> str:
    file = PurePath(site.span.source.path).name
    return f"{file}:{site.span.line}: {site.diagnostic().message[:500]}"

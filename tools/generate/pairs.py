"""Which variants and house rules of a game can be played together."""

from functools import cache
from itertools import combinations

from tarneeb_dsl.app.choose.listing import fitting, shipped_games
from tarneeb_dsl.compiler.merge.parts import merge
from tarneeb_dsl.diagnostics import DiagnosticLog
from tarneeb_dsl.disk.rulesets import DiskStore, source_named
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.pipeline import family_of

TABLES = ("tarneeb", "hokm", "hokm_3p", "hokm_2p", "baloot", "trix", "shelem", "spades", "hearts")

_INTRODUCTION = """\
# Which house rules go together

Built by `python -m tools.generate pairs`. ✓ is a pair that can be played together, and ✗ a pair
that is refused, because the two rules contradict each other. The long test suite runs `verify` on
every ✓ and checks that every ✗ is refused.
[House rules](../docs/guides/house-rules.md) describes them.
"""


@cache
def choices(table: str) -> dict[str, str]:
    """The summary of each variant and house rule that fits a table."""
    (listing,) = fitting(load_ruleset(table), shipped_games(), DiskStore())
    return {
        item.name: item.summary
        for item in sorted(listing.items, key=lambda it: it.kind != "variant")
    }


@cache
def conflicts(table: str) -> list[tuple[str, str]]:
    finder, sources = DiskStore(), {name: source_named(name) for name in (table, *choices(table))}

    def is_refused(*names: str) -> bool:
        report = DiagnosticLog()
        merge(family_of([sources[name] for name in names], finder, report), report)
        return report.failed

    return [pair for pair in combinations(choices(table), 2) if is_refused(table, *pair)]


def _section(table: str) -> list[str]:
    names, refused = list(choices(table)), conflicts(table)

    def mark(one: str, other: str) -> str:
        return "·" if one == other else "✗" if {(one, other), (other, one)} & set(refused) else "✓"

    pairs = len(names) * (len(names) - 1) // 2
    lines = [
        f"## `{table}`",
        "",
        f"Pairs: {pairs}. Refused: {len(refused)}.",
        "",
        "| | " + " | ".join(str(number) for number, _ in enumerate(names, 1)) + " |",
        "|---" * (len(names) + 1) + "|",
    ]
    for number, name in enumerate(names, 1):
        lines.append(f"| {number} `{name}` | " + " | ".join(mark(name, it) for it in names) + " |")
    if refused:
        lines += ["", "| This rule | contradicts this one |", "|---|---|"]
    for pair in refused:
        lines.append("| " + " | ".join(f"`{it}`: {choices(table)[it]}" for it in pair) + " |")
    return lines


def pages() -> dict[str, str]:
    sections = ("\n".join(_section(table)) + "\n" for table in TABLES)
    return {"house-rule-pairs.md": "\n".join([_INTRODUCTION, *sections])}

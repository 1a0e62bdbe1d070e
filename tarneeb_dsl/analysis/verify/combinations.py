"""Verifies variants together, to tell which go with which."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import frozen

from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.search import verify
from tarneeb_dsl.compiler.check.options import refuse_unknown
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.loading import load_ruleset, ruleset_of

SMALL_FAMILY = 5


@frozen
class Pairing:
    """A `conflict` is refused on loading. A combination that `breaks` loads, but has a fault."""

    variants: tuple[str, ...]
    status: Literal["works", "conflict", "breaks"]
    reason: str = ""
    verification: Verification | None = None

    @property
    def name(self) -> str:
        return " + ".join(Path(variant).stem for variant in self.variants) or "(none)"

    def to_json(self) -> dict[str, Any]:
        faults = self.verification.faults if self.verification else ()
        return {
            "variants": list(self.variants),
            "status": self.status,
            "reason": self.reason,
            "faults": [fault.to_json() for fault in faults],
            "cut_short": bool(self.verification and self.verification.cut_short),
        }


def combinations(variants: Sequence[str]) -> list[tuple[str, ...]]:
    """Every combination of a small family, or else each variant alone and every pair."""
    variants = list(dict.fromkeys(variants))
    sizes = range(len(variants) + 1) if len(variants) <= SMALL_FAMILY else (1, 2)
    return [chosen for size in sizes for chosen in itertools.combinations(variants, size)]


def try_together(
    base: str | Sequence[str],
    variants: Sequence[str],
    seed: int = 0,
    effort: float = 0.1,
    options: Mapping[str, object] | None = None,
    seconds: float | None = None,
) -> Pairing:
    """Of `options`, those are set that the combination has."""
    chosen, base = tuple(variants), [base] if isinstance(base, str) else base
    try:
        ruleset = load_ruleset(*base, *chosen).playable()
        if own := {k: v for k, v in (options or {}).items() if k in ruleset.model.options}:
            ruleset = load_ruleset(*base, *chosen, options=own)
    except UsageError:
        raise
    except RulesError as error:
        first = next(it for it in error.diagnostics if it.severity == "error")
        return Pairing(chosen, "conflict" if _each_loads(base, chosen) else "breaks", first.message)
    # An example runs against its own file, so a combination has nothing to add to it.
    result = verify(ruleset, seed, effort, examples=len(chosen) < 2, seconds=seconds)
    if result.ok:
        return Pairing(chosen, "works", verification=result)
    return Pairing(chosen, "breaks", result.faults[0].diagnostic.message, result)


def _each_loads(base: Sequence[str], variants: Sequence[str]) -> bool:
    """A variant may be a game by itself, or a module that needs the base."""

    def loads(*names: str) -> bool:
        try:
            load_ruleset(*names)
        except RulesError:
            return False
        return True

    return loads(*base) and all(loads(variant) or loads(*base, variant) for variant in variants)


def require_options(
    base: Sequence[str], variants: Sequence[str], options: Mapping[str, object]
) -> None:
    """Raises for a mistake in the base, and for a variant or an option that does not exist."""
    known = set(load_ruleset(*base).model.options)
    for source in map(source_named, variants):
        with suppress(RulesError):
            known.update(ruleset_of([*map(source_named, base), source]).model.options)
    refuse_unknown(options, sorted(known))


def markdown(base: str, pairings: Sequence[Pairing]) -> str:
    rows = [
        f"| {it.name} | {it.status} | {it.reason.replace('|', '/')} |".replace("|  |", "| |")
        for it in pairings
    ]
    return "\n".join([f"| `{base}` with | Result | Why |", "|---|---|---|", *rows]) + "\n"

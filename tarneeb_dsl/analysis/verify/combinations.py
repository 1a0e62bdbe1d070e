"""Verifies variants together, to tell which go with which."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, Literal, Protocol

from attrs import frozen

from tarneeb_dsl.analysis.steps import Progress, Steps
from tarneeb_dsl.analysis.verify.fault_text import told_diagnostic
from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.verification import verify_in_steps
from tarneeb_dsl.compiler.check.options import refuse_unknown
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.words.translator import Translator

SMALL_FAMILY = 5


class Loader(Protocol):
    """Loads rules and variants by their names, from wherever the caller keeps them."""

    def __call__(
        self, *names: str, options: Mapping[str, object] | None = None
    ) -> CompiledRuleset: ...


@frozen
class Pairing:
    """How one combination of variants fares.

    A `conflict` is refused on loading. A combination that `breaks` loads, but has a fault.
    """

    variants: tuple[str, ...]
    status: Literal["works", "conflict", "breaks"]
    reason: str = ""
    verification: Verification | None = None

    @property
    def name(self) -> str:
        """The variants' names, without their folders."""
        return " + ".join(PurePath(variant).stem for variant in self.variants) or "(none)"

    def told_reason(self, language: str) -> str:
        """The reason in a language. That of a conflict stays in English, as `check` gives it."""
        if not (self.verification and self.verification.faults):
            return self.reason
        translator = Translator(self.verification.model, language)
        return told_diagnostic(self.verification.faults[0], translator).message

    def to_json(self, language: str) -> dict[str, Any]:
        """The combination as `verify --json` prints it."""
        return {
            "variants": list(self.variants),
            "status": self.status,
            "reason": self.told_reason(language),
            "faults": self.verification.to_json(language)["faults"] if self.verification else [],
            "cut_short": bool(self.verification and self.verification.cut_short),
        }


def combinations(variants: Sequence[str]) -> list[tuple[str, ...]]:
    """Every combination of a small family, or else each variant alone and every pair."""
    variants = list(dict.fromkeys(variants))
    sizes = range(len(variants) + 1) if len(variants) <= SMALL_FAMILY else (1, 2)
    return [chosen for size in sizes for chosen in itertools.combinations(variants, size)]


def try_together(
    load: Loader,
    base: str | Sequence[str],
    variants: Sequence[str],
    seed: int = 0,
    effort: float = 0.1,
    options: Mapping[str, object] | None = None,
    seconds: float | None = None,
    progress: Progress | None = None,
    engine: str = "auto",
) -> Steps[Pairing]:
    """Verifies the base with these variants. Only the `options` that they have are set."""
    chosen, base = tuple(variants), [base] if isinstance(base, str) else base
    try:
        ruleset = load(*base, *chosen).playable()
        if own := {k: v for k, v in (options or {}).items() if k in ruleset.model.options}:
            ruleset = load(*base, *chosen, options=own)
    except UsageError:
        raise
    except RulesError as error:
        first = next(it for it in error.diagnostics if it.severity == "error")
        return Pairing(
            chosen, "conflict" if _each_loads(load, base, chosen) else "breaks", first.message
        )
    # An example runs against its own file, so a combination has nothing to add to it.
    result = yield from verify_in_steps(
        ruleset,
        seed,
        effort,
        examples=len(chosen) < 2,
        seconds=seconds,
        progress=progress,
        engine=engine,
    )
    if result.ok:
        return Pairing(chosen, "works", verification=result)
    return Pairing(chosen, "breaks", result.faults[0].diagnostic.message, result)


def _each_loads(load: Loader, base: Sequence[str], variants: Sequence[str]) -> bool:
    """A variant may be a game by itself, or a module that needs the base."""

    def loads(*names: str) -> bool:
        try:
            load(*names)
        except RulesError:
            return False
        return True

    return loads(*base) and all(loads(variant) or loads(*base, variant) for variant in variants)


def require_options(
    load: Loader, base: Sequence[str], variants: Sequence[str], options: Mapping[str, object]
) -> None:
    """Raises for a mistake in the base, and for a variant or an option that does not exist."""
    known = set(load(*base).model.options)
    for variant in variants:
        try:
            known.update(load(*base, variant).model.options)
        except UsageError:
            raise
        except RulesError:
            continue
    refuse_unknown(options, sorted(known))


def markdown(base: str, pairings: Sequence[Pairing]) -> str:
    """The combinations as a table for the manual."""
    rows = [
        f"| {it.name} | {it.status} | {it.reason.replace('|', '/')} |".replace("|  |", "| |")
        for it in pairings
    ]
    return "\n".join([f"| `{base}` with | Result | Why |", "|---|---|---|", *rows]) + "\n"

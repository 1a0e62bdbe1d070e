"""A ruleset whose matches run on a fast engine."""

from __future__ import annotations

from functools import cached_property, lru_cache

from tarneeb_dsl.engines.compiled_engine import CompiledEngine
from tarneeb_dsl.games.ruleset import CompiledRuleset


class FastRuleset(CompiledRuleset):
    """The same rules and machine, with a compiled engine in the interpreter's place."""

    interpreter: CompiledEngine

    def __init__(self, ruleset: CompiledRuleset, engine: str) -> None:
        vars(self).update(vars(ruleset))
        vars(self).pop("audited", None)
        self.original = ruleset
        self.interpreter = CompiledEngine(ruleset.model, ruleset.machine, engine)
        self.engine = self.interpreter.kernel.engine

    @cached_property
    def audited(self) -> CompiledRuleset:
        return on_engine(self.original.audited, self.engine)


@lru_cache(maxsize=64)
def on_engine(ruleset: CompiledRuleset, engine: str) -> FastRuleset:
    """The same ruleset on "native", "wasm" or the better of them, "auto". Raises `NoFastEngine`."""
    if not isinstance(ruleset, FastRuleset):
        return FastRuleset(ruleset, engine)
    return ruleset if engine in (ruleset.engine, "auto") else on_engine(ruleset.original, engine)


def kernel_engine(ruleset: CompiledRuleset) -> str:
    """The engine for a bot's kernel: that of its match, or "auto" beside the interpreter."""
    return ruleset.engine if isinstance(ruleset, FastRuleset) else "auto"

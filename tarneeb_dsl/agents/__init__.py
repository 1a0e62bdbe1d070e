"""Any ruleset as a place to train agents. `env` and `batch` are the public names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.games.rules import ENGINES, Rules
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number
from tarneeb_dsl.loading import RulesName, load

if TYPE_CHECKING:
    from tarneeb_dsl.agents.batches import Batch
    from tarneeb_dsl.agents.environment import Environment

__all__ = ["batch", "env"]


def env(
    rules: Rules | RulesName,
    *variants: RulesName,
    options: Mapping[str, object] | None = None,
    episode: str = "deal",
    max_deals: int = 200,
    render_mode: str | None = None,
    bots: Mapping[int, str] | None = None,
    engine: str = "auto",
) -> Environment:
    """An AEC environment whose episode is one "deal" or one "match".

    The rules are what `load` takes, or what it gives. A match is truncated at `max_deals`.
    `bots` names the built-in bot for each seat that no agent is to play.
    """
    with _naming_the_extra():
        from tarneeb_dsl.agents.environment import Environment
    if engine not in ENGINES:
        raise ValueError(f'the engine is "auto", "native", "wasm" or "reference", not {engine!r}')
    ruleset, last_deal = _ruleset(rules, variants, options), _last_deal(episode, max_deals)
    return Environment(ruleset, last_deal, render_mode, bots or {}, engine)


def batch(
    rules: Rules | RulesName,
    *variants: RulesName,
    size: int,
    options: Mapping[str, object] | None = None,
    episode: str = "deal",
    max_deals: int = 200,
    engine: str = "auto",
) -> Batch:
    """`size` games that are stepped together, with the features and rewards of `env`."""
    with _naming_the_extra():
        from tarneeb_dsl.agents.batches import Batch
    if engine not in ("auto", "native", "wasm"):
        raise ValueError(f'a batch runs on the engine "auto", "native" or "wasm", not {engine!r}')
    return Batch(_ruleset(rules, variants, options), size, _last_deal(episode, max_deals), engine)


@contextmanager
def _naming_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'the environment needs {error.name}: in a clone, run `pip install ".[agents]"`',
            name=error.name,
        ) from None


def _ruleset(
    rules: Rules | RulesName, variants: tuple[RulesName, ...], options: Mapping[str, object] | None
) -> CompiledRuleset:
    if not isinstance(rules, Rules):
        rules = load(rules, *variants, options=options)
    elif variants or options:
        raise ValueError("these rules are loaded already: give variants and options to `load`")
    return compiled_ruleset(rules)


def _last_deal(episode: str, max_deals: int) -> int:
    from tarneeb_dsl.agents.episodes import ONE_DEAL

    if episode not in ("deal", "match"):
        raise ValueError(f'an episode is a "deal" or a "match", not {episode!r}')
    if not is_whole_number(max_deals) or max_deals < 1:
        raise ValueError(f"max_deals is a whole number from 1, not {max_deals!r}")
    return ONE_DEAL if episode == "deal" else min(int(max_deals), 1 << 62)

"""`python -m tools.mutants [FILE…]` breaks the Tarneeb and Hokm rules in small ways, and counts
how many of the changes their examples and `verify` notice.

A mutant counts if it loads and is seen to play differently from the rules as shipped, on all the
play of a search of each, or in a draw for places.
"""

import gc
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from random import Random

from attrs import evolve, frozen

from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.search import Search
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Source, Span
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.pipeline import parse

GAMES = [
    *("tarneeb", "lebanese", "dealer_forced_bid", "forced_trump_lead", "egyptian", "long_suit"),
    *("hokm", "hokm_3p", "hokm_2p"),
]
USERS = {
    "auction": ["lebanese", "tarneeb"],
    "tricks": ["forced_trump_lead", "hokm_3p"],
    "throwing_in": ["long_suit"],
}
"""The games in which each library module is tried."""
FILES = [*GAMES, *USERS]
FLIPS = {
    "==": ["!="],
    "!=": ["=="],
    "<": [">=", "<="],
    "<=": [">", "<"],
    ">": ["<=", ">="],
    ">=": ["<", ">"],
}
DROPPED = ("rule", "case", "adjust", "effect")
NOT_PLAY = (
    "advice",
    "invariant",
    "question",
    "penalty",
    "tell",
    "display",
    "measure",
    "role",
    "odds",
)
CAUGHT = ("an example", "the search")
EFFORT = 0.3


@frozen
class Mutant:
    file: str
    span: Span
    text: str

    @property
    def source(self) -> Source:
        old = self.span.source
        return evolve(old, text=old.text[: self.span.start] + self.text + old.text[self.span.end :])

    def __str__(self) -> str:
        line = self.span.source.text.splitlines()[self.span.line - 1].strip()
        change = f"`{self.span.text.strip()}` to `{self.text.strip()}`" if self.text else "dropped"
        return f"{self.file}:{self.span.line}:{self.span.column}: {change}: {line}"


def mutants_of(name: str) -> Iterator[Mutant]:
    file, _ = parse(source_named(name))
    in_play = tuple(it for it in file.declarations if it.kind not in NOT_PLAY)
    # What else an option could be set to is not play.
    for node in tree.walk(in_play, skipping=("allowed", "words")):
        if isinstance(node, tree.Declaration) and node.kind in DROPPED:
            yield Mutant(name, node.span, "")
        elif isinstance(node, tree.Number):
            for number in (node.value - 1, node.value + 1):
                yield Mutant(name, node.span, f"{number}" if number >= 0 else f"({number})")
        elif isinstance(node, tree.Binary) and node.operator in FLIPS:
            start = file.source.text.index(node.operator, node.left.span.end)
            for flipped in FLIPS[node.operator]:
                yield Mutant(name, Span(file.source, start, start + len(node.operator)), flipped)


def mutated(game: str, mutant: Mutant) -> CompiledRuleset:
    new, recipe = {mutant.span.source: mutant.source}, load_ruleset(game).origin
    return evolve(
        recipe,
        roots=tuple(new.get(root, root) for root in recipe.roots),
        links=tuple((new.get(at, at), name, new.get(to, to)) for at, name, to in recipe.links),
    ).build()


def searched(ruleset: CompiledRuleset) -> tuple[bool, list[Script]]:
    """Whether a search finds a fault, and all that it played."""
    search, scripts = Search(ruleset, seed=0, effort=EFFORT), []
    accept = search.context.accept

    def keep(run: Run) -> Run:
        scripts.append(run.script)
        return accept(run)

    search.context.accept = keep
    return search.run() is not None, scripts


def as_seen(ruleset: CompiledRuleset, script: Script, spellings: Mapping[int, str]) -> list[object]:
    """What the players would see of a script, whose actions are spelt as given."""
    layout, moves = ruleset.machine.layout, ruleset.moves
    actions = [moves.actions.get(spellings[action], 1 << 20) for action in script.actions]
    run = Run(ruleset, script).play(exactly(actions), len(script.deals))
    names = ("hand", "score", "dealer", "deal_number", "winning seats")
    public = itemgetter(PLAYER, *(slot for name in names for slot in layout.named[name].slots))
    return [*map(public, run.states), *map(moves.listed, run.legals)]


def differs(one: CompiledRuleset, other: CompiledRuleset, scripts: Sequence[Script]) -> bool:
    """The scripts are in the action numbers of `one`."""
    if one.table != other.table:
        return True
    try:
        draws = [[set_up(it, seed) for seed in range(10)] for it in (one, other)]
    except RulesError:
        return True
    if any((a.dealer, a.seating) != (b.dealer, b.seating) for a, b in zip(*draws, strict=True)):
        return True
    spelt = one.moves.spellings
    return any(as_seen(one, it, spelt) != as_seen(other, it, spelt) for it in scripts)


@cache
def shipped_play(game: str) -> list[Script]:
    scripts = searched(load_ruleset(game))[1]
    return Random(0).sample(scripts, len(scripts))


def fails_an_example(ruleset: CompiledRuleset) -> bool:
    return any(trial.failures for trial in run_examples(ruleset))


def fate(mutant: Mutant) -> str:
    try:
        games = {game: mutated(game, mutant) for game in USERS.get(mutant.file, [mutant.file])}
    except RulesError:
        return "does not load"
    is_changed = any(differs(load_ruleset(g), it, shipped_play(g)) for g, it in games.items())
    if any(map(fails_an_example, games.values())):
        return "an example" if is_changed else "plays the same"
    for game, ruleset in games.items():
        has_fault, scripts = searched(ruleset)
        if has_fault:
            return "the search"
        is_changed = is_changed or differs(ruleset, load_ruleset(game), scripts)
    return "missed" if is_changed else "plays the same"


def share_caught(fates: Counter[str]) -> float:
    caught = sum(fates[how] for how in CAUGHT)
    return caught / max(1, caught + fates["missed"])


if __name__ == "__main__":
    gc.set_threshold(50_000)
    fates: Counter[str] = Counter()
    for mutant in (it for name in sys.argv[1:] or FILES for it in mutants_of(name)):
        fates[result := fate(mutant)] += 1
        if result in ("missed", "plays the same"):
            print(f"{result}: {mutant}", flush=True)
    print(f"\n{fates.total()} mutants: {fates['does not load']} do not load, ", end="")
    print(f"{fates['plays the same']} play the same.")
    print(f"Of the rest, an example catches {fates['an example']}, ", end="")
    print(f"the search {fates['the search']} more, and {fates['missed']} are missed: ", end="")
    print(f"{share_caught(fates):.1%} are caught.")

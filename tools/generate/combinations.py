"""What `verify` makes of every combination of the five Tarneeb variants."""

from tarneeb_dsl.analysis.steps import run_to_end
from tarneeb_dsl.analysis.verify.combinations import combinations, markdown, try_together
from tarneeb_dsl.loading import load_ruleset

VARIANTS = ["lebanese", "dealer_forced_bid", "forced_trump_lead", "egyptian", "long_suit"]
EFFORT = 0.25

_INTRODUCTION = f"""\
# The Tarneeb variants in combination

Built by `python -m tools.generate combinations`, from the same search as

```sh
tarneeb-dsl verify tarneeb {" ".join(VARIANTS)}
```

A combination *works* if the search found no fault in it, is a *conflict* if it is refused on
loading, and *breaks* if it loads but has a fault. The search samples, so *works* is not a proof:
see [Verifying rules](../docs/guides/verify.md).

"""


def page(pairings: list) -> str:
    return _INTRODUCTION + markdown("tarneeb", pairings)


def pages() -> dict[str, str]:
    pairings = [
        run_to_end(try_together(load_ruleset, "tarneeb", it, effort=EFFORT))
        for it in combinations(VARIANTS)
    ]
    return {"combinations.md": page(pairings)}

"""The command `odds`: the probabilities of a fresh deal."""

from __future__ import annotations

import click

from tarneeb_dsl.diagnostics import Diagnostic, Source
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.types import BOOL, SEAT
from tarneeb_dsl.words.translator import Translator

_EXAMPLE = "count(hand[player] of S) >= 5"


def _checked(ruleset: CompiledRuleset, name: str, text: str) -> Expression:
    try:
        if not text.strip():
            raise RulesError([Diagnostic(f"{name} is empty", hint=f'Try "{_EXAMPLE}".')])
        return ruleset.expression(Source(name, text.strip()), {"player": SEAT}, BOOL)
    except RulesError as error:
        raise UsageError(error.diagnostics) from None


@click.command("odds")
@options.takes_rules
@click.argument("condition", required=False)
@click.option("--given", metavar="CONDITION", help="Count only the deals on which this holds.")
@click.option(
    "--samples",
    type=click.IntRange(min=1),
    default=100_000,
    show_default=True,
    help="How many deals to sample, for a condition that cannot be counted.",
)
@options.seed_option
@options.language_option
@options.json_flag
def command(
    ruleset: CompiledRuleset,
    condition: str | None,
    given: str | None,
    samples: int,
    seed: int | None,
    language: str,
    as_json: bool,
) -> None:
    """Give the odds of a condition on a fresh deal.

    CONDITION is in the rules language, and `player` is one seat: try "AS in hand[player]".
    Without one, this prints the ruleset's own table.
    """
    from tarneeb_dsl.analysis.odds import probabilities, wording
    from tarneeb_dsl.frontends.cli.tables import print_grid

    translator = Translator(ruleset.model, language)
    premise = None if given is None else _checked(ruleset, "--given", given)
    if condition is None:
        table = probabilities.odds_table(ruleset, premise, samples, seed or 0)
        found = [({"name": it.name, "label": translator.label(it)}, odds) for it, odds in table]
    else:
        asked = _checked(ruleset, "CONDITION", condition)
        odds = probabilities.odds_of(ruleset, asked, [premise], samples=samples, seed=seed or 0)
        found = [({"condition": condition}, odds)] if odds.fraction is not None else []
    if premise and not found and (condition or ruleset.model.figures_of("odds")):
        raise probabilities.never_held(ruleset, premise, samples, seed or 0)
    for name in dict.fromkeys(name for _, odds in found for name in odds.unplayed):
        click.echo(f"note: nobody has moved yet, so `{name}` has its starting value", err=True)
    if as_json:
        rows = [{**about, "given": given, **odds.to_json()} for about, odds in found]
        options.print_json({"odds": rows} if condition is None else rows[0])
    elif condition is not None:
        click.echo(wording.sentence(found[0][1], translator))
    elif found:
        click.echo(translator.say("odds_title", title=translator.title()))
        if given:
            click.echo(translator.say("odds_given", condition=given))
        click.echo()
        print_grid(
            [[about["label"], *wording.cells(odds, translator)] for about, odds in found], "<><<"
        )
    else:
        click.echo(translator.say("odds_none", title=translator.title(), example=_EXAMPLE))

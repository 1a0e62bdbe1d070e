"""How well the search bot plays. Each section runs alone, and prints its figures.

The default seeds and sizes are the benchmark's terms. Tune a bot on other seeds, with --seed.
Times are CPU time, for moves that offer a choice. Intervals are 95%, over the deals.
Ctrl-C ends a row early, with the figure for the deals so far.
"""

from collections import Counter
from functools import partial
from itertools import count, islice

import click

from benchmarks.strength import blunders, doubling, ismcts, specialist
from benchmarks.strength.duplicate import built_in, point_lead, share_won, warm_up
from benchmarks.strength.measures import Stopwatch, interval
from benchmarks.strength.release import ROOT, released_search
from tarneeb_dsl import load

FIRST_SEED = 500_000
PLAY_BOT = "search:3000"
GAMES = sorted(path.stem for path in (ROOT / "rulesets").glob("*.rules"))
DEALS_AGAINST_RELEASE = {"tarneeb": 120, "hokm": 180}
DEALS_AGAINST_DEFAULT_EFFORT = {"tarneeb": 200, "hokm": 200}
DEALS_AGAINST_BASIC = dict.fromkeys(GAMES, 24) | {"euchre": 100}
GAMES_WITH_A_FUTURE_VALUE = ("court_piece", "spades")

seed_option = click.option("--seed", default=FIRST_SEED, show_default=True, help="The first seed.")
games_argument = click.argument("games", nargs=-1, type=click.Choice(GAMES), metavar="[GAMES]...")


def deals_option(default=None):
    return click.option("--deals", type=click.IntRange(min=2), default=default, show_default=True)


def first_results(result_of, seed, number):
    """The first so many results that are not None, from this seed on. Ctrl-C ends it early."""
    found = []
    try:
        for result in islice((it for it in map(result_of, count(seed)) if it is not None), number):
            found.append(result)
    except KeyboardInterrupt:
        if len(found) < 2:
            raise
    return found


def report_lead(game, ours, rival_name, rival, seed, deals):
    leads = first_results(partial(point_lead, load(game), built_in(ours), rival), seed, deals)
    figure = interval(leads, digits=3 if max(map(abs, leads)) < 5 else 2)
    click.echo(f"{game}: {ours} leads {rival_name} by {figure} points, in {len(leads)} deals")


@click.group(help=__doc__)
def main():
    pass


@main.command("specialist")
@deals_option(80)
@seed_option
def against_specialist(deals, seed):
    """Tricks at Tarneeb against a double-dummy specialist. Needs endplay."""
    rules, ours, theirs = load("tarneeb"), specialist.Account(), specialist.Account()
    warm_up(rules)

    def lead(number):
        start = specialist.after_the_auction(rules, number)
        return start and specialist.trick_lead(start, PLAY_BOT, number, ours, theirs)

    leads = first_results(lead, seed, deals)
    deals = len(leads)
    click.echo(
        f"{PLAY_BOT} leads the specialist by {interval(leads)} tricks a deal, in {deals} deals"
    )
    for name, account in ((PLAY_BOT, ours), ("The specialist", theirs)):
        losses = ", ".join(f"{it / deals / 2:.2f}" for it in account.losses)
        click.echo(f"{name}: {account.stopwatch}")
        click.echo(f"  Tricks lost double dummy in a deal, from first to fourth hand: {losses}")


@main.command("release")
@games_argument
@deals_option()
@seed_option
def against_release(games, deals, seed):
    """Points against the search of release 0.1.0. Needs the repository's history."""
    for game in games or DEALS_AGAINST_RELEASE:
        with released_search(game) as rival:
            size = deals or DEALS_AGAINST_RELEASE.get(game, 200)
            report_lead(game, "search", "that of 0.1.0", rival, seed, size)


@main.command("effort")
@games_argument
@deals_option()
@seed_option
def against_default_effort(games, deals, seed):
    """Points of search:4000 against search."""
    for game in games or DEALS_AGAINST_DEFAULT_EFFORT:
        size = deals or DEALS_AGAINST_DEFAULT_EFFORT.get(game, 300)
        report_lead(game, "search:4000", "search", built_in("search"), seed, size)


@main.command("basic")
@games_argument
@deals_option()
@seed_option
def against_basic(games, deals, seed):
    """Points against basic, in every shipped game."""
    for game in games or GAMES:
        size = deals or DEALS_AGAINST_BASIC[game]
        report_lead(game, "search", "basic", built_in("basic"), seed, size)


@main.command("matches")
@games_argument
@click.option("--pairs", type=click.IntRange(min=2), default=100, show_default=True)
@seed_option
def matches_against_basic(games, pairs, seed):
    """Whole matches against basic, where a deal's points are not all that it brings."""
    for game in games or GAMES_WITH_A_FUTURE_VALUE:
        share = partial(share_won, load(game), built_in("search"), built_in("basic"))
        percentages = [100 * it for it in first_results(share, seed, pairs)]
        figure, matches = interval(percentages, digits=1).replace("+", ""), 2 * len(percentages)
        click.echo(f"{game}: search wins {figure} per cent of {matches} matches against basic")


@main.command("blunders")
@click.argument("bots", nargs=-1)
@deals_option(200)
@seed_option
def count_blunders(bots, deals, seed):
    """Blunders at Tarneeb that lose a trick double dummy. Needs endplay."""
    rules = load("tarneeb")
    for bot in bots or ("search", PLAY_BOT):
        by_deal = first_results(partial(blunders.blunders_in_deal, rules, bot), seed, deals)
        made = Counter(kind for found in by_deal for kind, _ in found)
        costly = Counter(kind for found in by_deal for kind, loss in found if loss)
        click.echo(f"{bot}: {costly.total()} blunders lose a trick, in {len(by_deal)} deals")
        for kind in blunders.KINDS:
            click.echo(f"  {kind}: {made[kind]} times, of which {costly[kind]} lose a trick")


@main.command("doubling")
@click.option("--doubles", type=click.IntRange(min=2), default=100, show_default=True)
@seed_option
def value_of_doubling(doubles, seed):
    """What a double brings at Baloot, and how often it is raised."""
    found = first_results(partial(doubling.double_in_deal, load("baloot"), "search"), seed, doubles)
    raises = Counter(name for it in found for name in it.raises)
    click.echo(
        f"A double gains {interval([it.gain for it in found])} points, over {len(found)} doubles"
    )
    click.echo(", ".join(f"{raises[it]} go on to {it}" for it in ("triple", "four", "gahwa")))


@main.command("ismcts")
@click.option("--cards", type=click.IntRange(1, 12), multiple=True, default=(10, 12))
@deals_option(80)
@seed_option
def against_ismcts(cards, deals, seed):
    """Points at Oh Hell against OpenSpiel's ISMCTSBot, in equal time. Needs open_spiel."""
    for size in cards:
        rules, watches = load("oh_hell", options={"largest_hand": size}), (Stopwatch(), Stopwatch())
        warm_up(rules)
        leads, simulations = ismcts.point_leads(rules, "search", range(seed, seed + deals), watches)
        click.echo(
            f"{size} cards: search leads by {interval(leads)} points a deal, in {deals} deals"
        )
        click.echo(
            f"  search: {watches[0]}. ISMCTSBot: {watches[1]}, {simulations:.0f} simulations"
        )


if __name__ == "__main__":
    main()

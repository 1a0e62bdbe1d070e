"""Two bots play a match, or its first deal, twice, and change seats in between."""

from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.games.score_direction import weights


def built_in(name):
    """A contestant: a function from the rules and a seed to a bot for each seat."""
    return lambda rules, seed: seat_bots(name, rules.seats, seed)


def warm_up(rules):
    """Builds the search's kernel, which happens once and is no part of a move."""
    game = rules.new_game(seed=0)
    seat_bots("search:1", rules.seats, 0)[game.turn].choose(
        game.view(game.turn), game.legal_moves()
    )


def leads(rules, scores):
    """For each seat, by how many points its side is better off than the mean of the others."""
    ruleset = compiled_ruleset(rules)
    by_team = {ruleset.table.team_of(seat): score for seat, score in enumerate(scores)}
    return [sum(row[team] * score for team, score in by_team.items()) for row in weights(ruleset)]


def tables(rules, ours, theirs, seed):
    """Our side, a new game and its bots. We hold the even seats, and then the odd ones."""
    for side in (0, 1):
        bots = list(theirs(rules, seed))
        bots[side::2] = ours(rules, seed)[side::2]
        yield side, rules.new_game(seed=seed), bots


def point_lead(rules, ours, theirs, seed):
    """Our mean lead in points, in the first deal."""
    total = 0
    for side, game, bots in tables(rules, ours, theirs, seed):
        play_deal(game, bots)
        total += sum(leads(rules, game.scores)[side::2])
    return total / rules.seats


def share_won(rules, ours, theirs, seed):
    """The share of the winners' seats that are ours, in whole matches."""
    total = 0
    for side, game, bots in tables(rules, ours, theirs, seed):
        while not game.is_over:
            play_deal(game, bots)
        total += sum(seat % 2 == side for seat in game.winners) / len(game.winners)
    return total / 2

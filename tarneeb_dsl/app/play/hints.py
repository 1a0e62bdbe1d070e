"""Finds the best few moves for a seat, seeing only what that seat sees, and tells them."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from tarneeb_dsl.app.play.protocol import AdvisedMove
from tarneeb_dsl.games.bots.rating import RatingBot
from tarneeb_dsl.games.bots.registry import Bot
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.words.translator import Translator

MOST_HINTED = 3


@frozen
class RatedAction:
    """An action, with the points that it is expected to bring if the bot can say."""

    action: int
    expected_points: float | None = None


def best_actions(match: Match, seat: int, bot: Bot) -> list[RatedAction]:
    """The bot's own choice, and then the next best: by its rating, or else by the rules' advice."""
    moves, engine, snapshot = match.ruleset.moves, match.ruleset.interpreter, match.snapshot(seat)
    view, legal = View(snapshot), moves.listed(match.legal)
    if isinstance(bot, RatingBot):
        rated = bot.best_moves(view, legal, MOST_HINTED)
        return [RatedAction(moves.actions[it.move], it.expected_points) for it in rated]
    chosen = moves.actions[bot.choose(view, legal)]
    actions = members(match.legal)
    worths = dict(zip(actions, engine.worths(snapshot.state, actions), strict=True))
    least = min(worths.values())
    others = [it for it, worth in worths.items() if it != chosen and worth > least]
    others.sort(key=worths.__getitem__, reverse=True)
    return [RatedAction(action) for action in (chosen, *others)][:MOST_HINTED]


def actions_in_a_row(match: Match, seat: int, bot: Bot, count: int) -> list[RatedAction]:
    """What the bot would pick, where so many moves of one seat make a single choice."""
    moves, ahead = match.ruleset.moves, match.copy()
    picked: list[RatedAction] = []
    while len(picked) < count and ahead.turn == seat:
        move = bot.choose(View(ahead.snapshot(seat)), moves.listed(ahead.legal))
        picked.append(RatedAction(moves.actions[move]))
        if len(picked) < count:
            ahead.act(moves.actions[move])
    return picked


def hint_words(moves: Sequence[AdvisedMove], picks: int, translator: Translator) -> str:
    """Names the move or moves to make, and then the points of each rated move."""
    say = translator.say
    lines = [say("play.hint", move=translator.listed([it.move.label for it in moves[:picks]]))]
    rated = [
        say("play.hinted_move", move=it.move.label, points=it.expected_points)
        for it in moves
        if it.expected_points is not None
    ]
    if rated:
        lines.append(say("play.hinted_points", moves=say("comma").join(rated)))
    return "\n".join(lines)

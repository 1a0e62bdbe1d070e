"""Finds the plays at Tarneeb that a club player would call blunders, and what they cost."""

from benchmarks.strength.positions import Position, rank, suit
from tarneeb_dsl.games.bots.registry import seat_bots

KINDS = RUFF, HONOUR, DECLINE = (
    "ruffs a partner's winner",
    "throws an honour under a higher card",
    "declines a trick in fourth seat",
)


def kind_of(position, card, legal):
    """One of `KINDS`, or None.

    A winner is the best card of the trick, which no unseen card of its suit can beat any more.
    An honour is an ace, king or queen, and a small card is one of its suit below the jack.
    """
    trick, strength = position.trick, position.strength
    if not trick:
        return None
    best, is_last = max(trick, key=strength), len(trick) == 3
    is_partners = len(trick) >= 2 and best == trick[-2]
    is_beatable = any(suit(it) == suit(best) and rank(it) > rank(best) for it in position.unseen)
    is_ruff = suit(card) == position.trump != suit(trick[0])
    could_discard = any(suit(it) != position.trump for it in legal)
    if is_partners and (is_last or not is_beatable) and is_ruff and could_discard:
        return RUFF
    if strength(card) > strength(best):
        return None
    if is_last and not is_partners and strength(max(legal, key=strength)) > strength(best):
        return DECLINE
    has_small = any(suit(it) == suit(card) and rank(it) < rank("J") for it in legal)
    return HONOUR if card[0] in "AKQ" and has_small else None


def blunders_in_deal(rules, bot, seed):
    """Each one's kind and the tricks that it loses double dummy, with `bot` in all four seats.

    None if the deal is passed out.
    """
    game, bots, found, has_play = rules.new_game(seed=seed), seat_bots(bot, 4, seed), [], False
    while game.deal_number == 1 and not game.is_over:
        view, moves = game.view(game.turn), game.legal_moves()
        move = bots[game.turn].choose(view, moves)
        if move.startswith("play"):
            position, card, has_play = Position.seen_in(view), move.split()[1], True
            if kind := kind_of(position, card, [it.split()[1] for it in moves]):
                found.append((kind, position.loss(game, card)))
        game.apply(move)
    return found if has_play else None

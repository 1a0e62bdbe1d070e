"""Fixed deals, and the rules of trick play written out independently of the rulesets."""

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]


def suit(letter):
    return [rank + letter for rank in RANKS]


def deal_with(seat, cards, deck=DECK, seats=4):
    """A deal in which one seat has these cards, and the rest go round the others."""
    rest = [card for card in deck if card not in cards]
    size = len(deck) // seats
    own = [*cards, *rest[: size - len(cards)]]
    rest = rest[size - len(cards) :]
    hands = [rest[other :: seats - 1] for other in range(seats - 1)]
    return {"hands": [*hands[:seat], own, *hands[seat:]]}


def playable(hand, trick):
    following = [card for card in hand if trick and card[1] == trick[0][1]]
    return following or list(hand)


def best_of(trick, trump):
    def strength(card):
        return (card[1] == trump, card[1] == trick[0][1], RANKS.index(card[0]))

    return trick.index(max(trick, key=strength))


def apply_all(game, moves):
    for move in moves.split(","):
        game.apply(move.strip())
    return game

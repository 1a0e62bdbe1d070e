"""A position in the card play of Tarneeb as one seat sees it, and its double-dummy values."""

from dataclasses import dataclass

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]


def rank(card):
    return RANKS.index(card[0])


def suit(card):
    return card[1]


def hands_in(game):
    return [game.view(seat).hand for seat in range(4)]


@dataclass
class Position:
    """`plays` are the seat and card of every play so far."""

    seat: int
    hand: list
    trump: str
    plays: list

    @classmethod
    def seen_in(cls, view):
        moves = [(it["seat"], it["move"].split()) for it in view.history if it["event"] == "moved"]
        plays = [(seat, words[1]) for seat, words in moves if words[0] == "play"]
        return cls(view.seat, [str(card) for card in view.hand], view.state["trump"], plays)

    @property
    def trick(self):
        """The cards on the table."""
        return [card for _, card in self.plays[len(self.plays) // 4 * 4 :]]

    @property
    def unseen(self):
        seen = {*self.hand, *(card for _, card in self.plays)}
        return [card for card in DECK if card not in seen]

    def voids(self):
        """Each seat and suit that it has failed to follow."""
        led = [suit(self.plays[at // 4 * 4][1]) for at in range(len(self.plays))]
        plays = zip(self.plays, led, strict=True)
        return {(seat, wanted) for (seat, card), wanted in plays if suit(card) != wanted}

    def strength(self, card):
        """Orders the cards in a trick that has been led to."""
        is_trump, follows = suit(card) == self.trump, suit(card) == suit(self.trick[0])
        return (is_trump, follows, rank(card))

    def solve(self, hands):
        """For each legal card, the tricks still to come for this side, with all hands open."""
        from endplay.dds import solve_board
        from endplay.types import Card, Deal, Denom, Player

        deal, trick = Deal(), self.trick
        leader = (self.seat - len(trick)) % 4
        deal.first, deal.trump = Player(leader), Denom.find(self.trump)
        for seat, hand in enumerate(hands):
            for card in hand:
                deal[Player(seat)].add(Card(card[::-1]))
        for card in trick:
            deal.play(Card(card[::-1]), from_hand=False)
        return {it.rank.abbr + "SHDC"[it.suit]: tricks for it, tricks in solve_board(deal)}

    def loss(self, game, card):
        """The tricks that a card loses double dummy, in the game that this is a position of."""
        tricks = self.solve(hands_in(game))
        return max(tricks.values()) - tricks[card]

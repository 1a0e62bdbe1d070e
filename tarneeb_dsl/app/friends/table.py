"""Who sits at a table of friends, and who may do what there.

A table never changes. Each method gives the next table, which a server stores before it adopts it,
or raises `Refusal`. A `person` is as `person_of` gives it, and `present` are those now connected.
"""

from __future__ import annotations

from collections.abc import Collection

from attrs import evolve, frozen

from tarneeb_dsl.app.friends.match_setup import MatchSetup, Shuffle
from tarneeb_dsl.app.friends.people import checked_name
from tarneeb_dsl.app.friends.protocol import BotName, Ending, Refusal, SeatStatus, TableStatus

MATCHES_KEPT = 10


@frozen
class Player:
    """A person in a seat."""

    person: str
    name: str
    has_stand_in: bool = False
    wants_rematch: bool = False


@frozen
class FriendsTable:
    """A table's seats, of which the free ones are None, and its latest matches."""

    title: str
    host: str
    seats: tuple[Player | None, ...]
    matches: tuple[MatchSetup, ...] = ()

    @property
    def match(self) -> MatchSetup | None:
        """The match in play, or else the last one."""
        return self.matches[-1] if self.matches else None

    @property
    def is_in_play(self) -> bool:
        return self.match is not None and self.match.ending is None

    def seat_of(self, person: str) -> int | None:
        for seat, player in enumerate(self.seats):
            if player and player.person == person:
                return seat
        return None

    def status(self, person: str, present: Collection[str]) -> TableStatus:
        """The table as one person is told of it."""
        seats = tuple(
            SeatStatus(it.name, it.person not in present, it.has_stand_in, it.wants_rematch)
            if it
            else None
            for it in self.seats
        )
        return TableStatus(
            title=self.title,
            seat=self.seat_of(person),
            is_host=person == self.host,
            seats=seats,
            spectators=sum(self.seat_of(it) is None for it in present),
            matches=tuple(it.status() for it in self.matches),
        )

    def take_seat(self, person: str, seat: int, given_name: str) -> FriendsTable:
        """Nobody sits down during a match, or a player could look at a bot's hand and leave."""
        self._require_no_match_in_play()
        name, occupant = checked_name(given_name), self._player_in(seat)
        if occupant and occupant.person != person:
            raise Refusal("seat_taken", f"seat {seat} is taken")
        others = tuple(None if it and it.person == person else it for it in self.seats)
        if any(it and it.name.casefold() == name.casefold() for it in others):
            raise Refusal("name_taken", "somebody at this table has that name")
        return evolve(self, seats=others)._with_player(seat, Player(person, name))

    def free_seat(self, person: str, seat: int) -> FriendsTable:
        self._require_no_match_in_play()
        occupant = self._player_in(seat)
        if occupant and person not in (occupant.person, self.host):
            raise Refusal("not_allowed", "only the host may free the seat of another")
        return self._with_player(seat, None)

    def start(self, person: str, bot: BotName, shuffle: Shuffle) -> FriendsTable:
        self._require_host(person)
        self._require_no_match_in_play()
        if not any(self.seats):
            raise Refusal("not_allowed", "nobody has taken a seat")
        return self._with_new_match(bot, shuffle)

    def ask_rematch(self, person: str) -> FriendsTable:
        self._require_no_match_in_play()
        seat = self.seat_of(person)
        if seat is None or self.match is None or not (player := self.seats[seat]):
            raise Refusal("not_allowed", "only a player may ask for a rematch, after a match")
        return self._with_player(seat, evolve(player, wants_rematch=True))

    def is_rematch_agreed(self, present: Collection[str]) -> bool:
        """Whether some players are present, and all of those have asked for a rematch."""
        wishes = [it.wants_rematch for it in self.seats if it and it.person in present]
        return bool(wishes) and all(wishes)

    def start_rematch(self, shuffle: Shuffle) -> FriendsTable:
        assert self.match
        return self._with_new_match(self.match.bot, shuffle)

    def add_stand_in(self, person: str, seat: int, present: Collection[str]) -> FriendsTable:
        if self.seat_of(person) is None and person != self.host:
            raise Refusal("not_allowed", "a spectator may not call a bot in")
        occupant = self._player_in(seat)
        if not self.is_in_play or occupant is None or occupant.person in present:
            raise Refusal("late", f"no player in seat {seat} is away from a match")
        return self._with_player(seat, evolve(occupant, has_stand_in=True))

    def welcome_back(self, person: str) -> FriendsTable:
        """A player who returns takes over from the bot that stood in."""
        seat = self.seat_of(person)
        if seat is None or not (player := self.seats[seat]):
            return self
        return self._with_player(seat, evolve(player, has_stand_in=False))

    def is_bots_turn(self, turn: int | None, present: Collection[str]) -> bool:
        """Whether a bot should move for this seat. The bots wait while every player is away."""
        if turn is None or not self.is_in_play:
            return False
        player, is_watched = self.seats[turn], any(it and it.person in present for it in self.seats)
        return is_watched and (player is None or player.has_stand_in)

    def end_early(self, person: str, number: int) -> FriendsTable:
        self._require_host(person)
        if not (self.match and self.is_in_play and self.match.number == number):
            raise Refusal("late", f"match {number} is not in play")
        return self.end(Ending("ended_by_host"))

    def end(self, ending: Ending) -> FriendsTable:
        """The table after its match, whose key is now public."""
        *earlier, last = self.matches
        seats = tuple(it and evolve(it, has_stand_in=False) for it in self.seats)
        return evolve(self, seats=seats, matches=(*earlier, evolve(last, ending=ending)))

    def ended_match(self, number: int) -> MatchSetup:
        """A match whose cards are no longer secret."""
        for match in self.matches:
            if match.number == number and match.ending:
                return match
        raise Refusal("not_allowed", f"match {number} is not over, or is no longer kept")

    def _with_new_match(self, bot: BotName, shuffle: Shuffle) -> FriendsTable:
        number = self.match.number + 1 if self.match else 1
        names = tuple(it.name if it else "" for it in self.seats)
        matches = (*self.matches, MatchSetup(number, shuffle, names, bot))
        seats = tuple(it and evolve(it, wants_rematch=False) for it in self.seats)
        return evolve(self, seats=seats, matches=matches[-MATCHES_KEPT:])

    def _player_in(self, seat: int) -> Player | None:
        if not 0 <= seat < len(self.seats):
            raise Refusal("bad_message", f"the seats go from 0 to {len(self.seats) - 1}")
        return self.seats[seat]

    def _with_player(self, seat: int, player: Player | None) -> FriendsTable:
        return evolve(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def _require_host(self, person: str) -> None:
        if person != self.host:
            raise Refusal("not_allowed", "only the host may do that")

    def _require_no_match_in_play(self) -> None:
        if self.is_in_play:
            raise Refusal("late", "a match is in play")

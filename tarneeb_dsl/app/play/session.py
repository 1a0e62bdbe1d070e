"""A match among any mix of people and bots, with what each viewer has yet to be sent."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from tarneeb_dsl.app.play import hints, protocol
from tarneeb_dsl.app.play.match_events import MatchEvents
from tarneeb_dsl.app.play.presenter import Presenter, cards_were_gathered
from tarneeb_dsl.app.play.prompts import prompt_for, repeated_moves
from tarneeb_dsl.app.play.replay import replay_deal
from tarneeb_dsl.app.play.table import DealScore, TableView
from tarneeb_dsl.app.play.typed_moves import MoveReader
from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.bots.registry import Bot, BotLoader, bot_named, is_built_in, play_move
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.setup import random_seed
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.words.translator import Translator


@frozen
class Scene:
    """The table, the events of its deal, the end of each finished deal, and the legal actions."""

    table: TableView
    events: Sequence[ev.Event]
    results: Sequence[ev.Ended]
    legal: int


class PlaySession:
    """One match in play. A viewer is a person's seat, or `SPECTATOR` if there is a `spectator`,
    which is the language to tell spectators in. No bot moves until it is asked to.

    A secret key never seeds a bot. Its bots get `bot_seed`, which is drawn afresh if not given.
    """

    def __init__(
        self,
        match: Match,
        players: Sequence[protocol.Person | protocol.BotPlayer],
        spectator: str | None = None,
        load_bot: BotLoader | None = None,
        bot_seed: int | None = None,
    ) -> None:
        if isinstance(match.setup.seed, int):
            bot_seed = match.setup.seed
        self.bot_seed = random_seed() if bot_seed is None else bot_seed
        self.match, self.players, self._load_bot = match, players, load_bot
        ruleset = match.ruleset
        if len(players) != ruleset.table.seats:
            problem = f"{len(players)} players are given for {ruleset.table.seats} seats"
            raise UsageError.saying(problem)
        languages = {
            at: it.language for at, it in enumerate(players) if isinstance(it, protocol.Person)
        }
        if spectator is not None:
            languages[SPECTATOR] = spectator
        # Viewers of one language share all that words the match for them.
        translators = {it: self._new_translator(it) for it in dict.fromkeys(languages.values())}
        readers = {code: MoveReader(ruleset, it) for code, it in translators.items()}
        presenters = {code: Presenter(ruleset, it) for code, it in translators.items()}
        self._translators = {at: translators[it] for at, it in languages.items()}
        self._readers = {at: readers[it] for at, it in languages.items()}
        self._presenters = {at: presenters[it] for at, it in languages.items()}
        self._repeated_moves = repeated_moves(ruleset.model)
        self._sent = dict.fromkeys(languages, 0)
        made = {at: self._new_bot(at) for at in range(len(players))}
        self._kept = {at: bot for at, bot in made.items() if not is_built_in(players[at].bot)}
        self._events = MatchEvents(match)

    def _new_translator(self, language: str) -> Translator:
        unnamed = Translator(self.match.ruleset.model, checked_language(language))
        if not any(it.name for it in self.players):
            return unnamed
        names = [it.name or unnamed.seat(at) for at, it in enumerate(self.players)]
        return Translator(unnamed.model, language, names)

    def translator(self, viewer: int) -> Translator:
        """Speaks to a viewer. Raises `UsageError` if there is no such viewer."""
        if viewer not in self._translators:
            place = "watching" if viewer == SPECTATOR else f"in seat {viewer}"
            raise UsageError.saying(f"there is no person {place}")
        return self._translators[viewer]

    def _new_bot(self, seat: int, *moment: int) -> Bot:
        draws = chance.Chance(self.bot_seed, chance.BOT, seat, *moment)
        return bot_named(self.players[seat].bot, draws, self._load_bot)

    def _bot(self, seat: int) -> Bot:
        """Built-in bots are seeded move by move, so a resumed match goes as it would have."""
        return self._kept.get(seat) or self._new_bot(seat, len(self.match.actions))

    @property
    def is_bots_turn(self) -> bool:
        """Whether the match waits for `let_a_bot_move`."""
        turn = self.match.turn
        return turn is not None and isinstance(self.players[turn], protocol.BotPlayer)

    def let_a_bot_move(self) -> None:
        """Makes one move for the bot whose turn it is."""
        if self.match.turn is None or not self.is_bots_turn:
            raise UsageError.saying("it is not a bot's turn")
        play_move(Game(self.match), self._bot(self.match.turn))

    def move(self, seat: int, text: str, position: int | None = None) -> protocol.Refused | None:
        """Makes a person's move, spelt exactly or as people type it, or says why not."""
        if refused := self._out_of_turn(seat, position):
            return refused
        action = self._readers[seat].read(text, self.match.state, self.match.legal)
        if isinstance(action, protocol.Refused):
            return action
        self.match.act(action)
        return None

    def _out_of_turn(self, seat: int, position: int | None = None) -> protocol.Refused | None:
        translator = self.translator(seat)
        if self.match.turn == seat and position in (None, len(self.match.actions)):
            return None
        return protocol.Refused("out_of_turn", translator.say("play.out_of_turn"))

    def hint(self, seat: int) -> protocol.Hint | protocol.Refused:
        """The best few moves by the seat's own bot, which sees only what the seat sees."""
        if refused := self._out_of_turn(seat):
            return refused
        match, bot, translator = self.match, self._bot(seat), self.translator(seat)
        picks = prompt_for(match, translator, self._repeated_moves).picks
        rated = (
            hints.actions_in_a_row(match, seat, bot, picks)
            if picks > 1
            else hints.best_actions(match, seat, bot)
        )
        moves = tuple(
            protocol.AdvisedMove(self._readers[seat].described(it.action), it.expected_points)
            for it in rated
        )
        return protocol.Hint(moves, hints.hint_words(moves, picks, translator))

    def undo(self, seat: int) -> protocol.Refused | str:
        """Goes back to before the seat's last move, and says so. Only bots' moves go with it."""
        translator, match = self.translator(seat), self.match
        code = match.ruleset.machine.code
        movers = [entry[1] for entry in match.log if isinstance(code[entry[0]], Ask)]
        by_people = [at for at, mover in enumerate(movers) if mover in self._translators]
        if not by_people or movers[kept := by_people[-1]] != seat:
            return protocol.Refused("nothing_to_undo", translator.say("play.nothing_to_undo"))
        begun = sum(start <= kept for _, start in match.deals)
        earlier = Match(match.ruleset, evolve(match.setup, deals=match.setup.deals[:begun]))
        for action in match.actions[:kept]:
            earlier.act(action)
        self.match, self._events = earlier, MatchEvents(earlier)
        self._sent = {at: min(sent, len(earlier.log)) for at, sent in self._sent.items()}
        return translator.say("play.undone", move=self._readers[seat].said(match.actions[kept]))

    def scene(self, viewer: int) -> Scene:
        """The table as it stands."""
        match, presenter, turn = self.match, self._presenter(viewer), self.match.turn
        self._events.catch_up()
        deal = self._events.deal(viewer, len(self._events.deal_starts) - 1)
        table = presenter.table(viewer, match.state, deal, turn)
        legal = match.legal if turn == viewer else 0
        return Scene(table, deal.events.copy(), self._events.results, legal)

    def last_deal(self, viewer: int) -> Scene:
        """The table as the last finished deal left it."""
        presenter = self._presenter(viewer)
        self._events.catch_up()
        assert self.match.finished
        deal = self._events.deal(viewer, len(self._events.deal_ends) - 1)
        table = presenter.table(viewer, self.match.finished, deal, None)
        return Scene(table, deal.events, self._events.results, 0)

    def _presenter(self, viewer: int) -> Presenter:
        self.translator(viewer)
        return self._presenters[viewer]

    def _scores_since(self, viewer: int, since: int) -> tuple[DealScore, ...]:
        ends = self._events.deal_ends
        if not ends or ends[-1] <= since:
            return ()
        ended, score = range(bisect_right(ends, since), len(ends)), self._presenter(viewer).score
        return tuple(score(self._events.deal(viewer, index).events) for index in ended)

    def review(self, viewer: int, deal: int) -> protocol.Replay:
        """A deal face up, move by move. Raises `UsageError` unless that deal is over."""
        self._events.catch_up()
        if not 1 <= deal <= len(self._events.deal_ends):
            raise UsageError.saying(f"deal {deal} is not over")
        seat = 0 if viewer == SPECTATOR else viewer
        replay = replay_deal(self.match.ruleset, self.record(), deal, self.translator(viewer), seat)
        return evolve(replay, deals=len(self._events.deal_ends))

    def recent_events(self, viewer: int) -> list[ev.Event]:
        """The events of this deal and the one before."""
        self._events.catch_up()
        return self.match.events(self._events.deal_starts[-2:][0], viewer)

    def updates(self) -> tuple[protocol.Update, ...]:
        """For each viewer, what is new since they were last given an update."""
        updates = tuple(self.update(viewer, sent) for viewer, sent in self._sent.items())
        self._sent = dict.fromkeys(self._sent, len(self.match.log))
        return updates

    def update(self, viewer: int, since: int) -> protocol.Update:
        """The table with the events from number `since` on. Earlier deals cost nothing."""
        match, scene, presenter = self.match, self.scene(viewer), self._presenter(viewer)
        if not 0 <= since <= len(match.log):
            raise UsageError.saying(f"the match has no event number {since}")
        events = self._events.between(viewer, since, len(match.log))
        scores = self._scores_since(viewer, since)
        # Whoever starts from nothing is shown the present, not the end of the deal before.
        has_deal_ended = bool(scores) and (since > 0 or not match.legal)
        finished = self.last_deal(viewer).table if has_deal_ended else None
        translator, winners = presenter.translator, tuple(match.winners)
        return protocol.Update(
            seat=None if viewer == SPECTATOR else viewer,
            position=len(match.actions),
            info=presenter.info,
            first_event=since,
            events=presenter.events(viewer, events),
            table=scene.table,
            cards_were_gathered=since > 0 and cards_were_gathered(finished or scene.table, events),
            finished_deal=finished,
            scores=scores,
            prompt=prompt_for(match, translator, self._repeated_moves) if scene.legal else None,
            legal_moves=tuple(map(self._readers[viewer].described, members(scene.legal))),
            winners=winners,
            result=None if match.legal else Narrator(translator).result(winners, len(match.deals)),
        )

    def record(self) -> Mapping[str, Any]:
        """The whole match, hidden cards and seed included: it is not for the players' eyes."""
        return Game(self.match).record()

"""Judges a record move by move, up to the first thing that is wrong with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.records import read_record
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.words.refusals import Refusal, explain
from tarneeb_dsl.words.translator import Translator


@frozen
class Objection:
    """The first thing that is wrong with a record.

    `move` counts from 1 within the deal. The reason is a refusal, or else a phrase.
    """

    deal: int
    move: int | None = None
    seat: int | None = None
    refusal: Refusal | None = None
    phrase: str = ""
    values: Mapping[str, object] = {}

    def told(self, translator: Translator) -> str:
        if self.refusal:
            reason = explain(self.refusal, translator)
        else:
            values = {k: translator.grammar.isolated(str(v)) for k, v in self.values.items()}
            reason = translator.say(f"replay.{self.phrase}", **values)
        place = "in_deal" if self.move is None else "at_move" if self.seat is None else "by_seat"
        return translator.say(
            f"replay.{place}", deal=self.deal, move=self.move, seat=self.seat, reason=reason
        )


def referee(
    ruleset: CompiledRuleset, record: object, *, with_totals: bool = False
) -> tuple[Match, Objection | None]:
    """The match as far as it is legal. Raises `RecordError` for a record of the wrong shape.

    `with_totals` also judges the scores that a deal claims in its optional "totals".
    """
    setup, deals = read_record(record, ruleset)
    match = Match(ruleset, setup)
    for number, moves in enumerate(deals, 1):
        if match["deal_number"] < number and any(deals[number - 1 :]):
            phrase = "after_unfinished" if match.legal else "after_the_match"
            return match, Objection(number, phrase=phrase)
        if objection := judge_moves(match, number, moves):
            return match, objection
        assert isinstance(record, Mapping)
        claimed = record["deals"][number - 1].get("totals") if with_totals else None
        if claimed is not None and (objection := judge_totals(match, number, claimed)):
            return match, objection
    return match, None


def replayed(ruleset: CompiledRuleset, record: object) -> Match:
    """The match at the end of a record, or `RecordError` if it is not legal."""
    match, objection = referee(ruleset, record)
    if objection:
        raise RecordError(objection.told(Translator(ruleset.model)))
    return match


def judge_moves(
    match: Match, deal: int, moves: Sequence[object], done: int = 0
) -> Objection | None:
    """Makes a deal's moves, past the first `done`, up to one that is wrong."""
    ruleset = match.ruleset
    for position, move in enumerate(moves[done:], done + 1):
        if match["deal_number"] > deal:
            return Objection(deal, position, phrase="too_late", values={"move": str(move)[:60]})
        action = ruleset.moves.read(move) if isinstance(move, str) else None
        if action is None or not match.legal >> action & 1:
            return Objection(deal, position, match.turn, refusal(ruleset, match.state, move))
        match.act(action)
    return None


def judge_totals(match: Match, deal: int, claimed: object) -> Objection | None:
    """Compares the totals that a record gives for a deal with those of the rules."""
    table = match.ruleset.table
    if not isinstance(claimed, list | tuple) or len(claimed) not in (table.seats, table.teams):
        raise RecordError(f'deal {deal}: "totals" is a list of {table.seats} scores, by seat')
    events = map(match.ruleset.visibility(None).event, reversed(match.log))
    later = match["deal_number"] - bool(match.legal) - deal
    if later < 0:
        return Objection(deal, phrase="totals_too_soon")
    endings = (event for event in events if isinstance(event, Ended))
    ended = next(event for back, event in enumerate(endings) if back == later)
    totals = [ended.totals[table.team_of(seat)] for seat in range(len(claimed))]
    if totals == list(claimed):
        return None
    values = {"claimed": str(list(claimed))[:200], "right": totals}
    return Objection(deal, phrase="wrong_totals", values=values)

"""Referees a whole record, going on past each fault as the table itself went on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tarneeb_dsl.compiler.machine.program import Reason
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.records import read_record
from tarneeb_dsl.games.referee import Objection, judge_moves, judge_totals
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number


def referee_past_faults(ruleset: CompiledRuleset, record: object) -> tuple[Match, list[Objection]]:
    """The match to the end of the record, and everything that is wrong with it.

    A move that only a rule forbids is made all the same. A deal that cannot be followed is given
    up as void. After a faulty deal, any totals that the record gives for it stand.
    """
    setup, deals = read_record(record, ruleset)
    assert isinstance(record, Mapping)
    match, objections = Match(ruleset, setup), list[Objection]()
    for number, moves in enumerate(deals, 1):
        if match["deal_number"] < number:
            if any(deals[number - 1 :]):
                objections.append(Objection(number, phrase="after_the_match"))
            break
        found, is_followed = _judge_deal(match, number, moves)
        claimed, later = record["deals"][number - 1].get("totals"), deals[number:]
        if _is_in_play(match, number) and (any(later) or not is_followed):
            found += [Objection(number, phrase="cut_short")] if is_followed else []
            match = _given_up(match, later[0] if later else ())
        elif claimed is not None and (wrong := judge_totals(match, number, claimed)) and not found:
            found.append(wrong)
        if found and match.legal and not _is_in_play(match, number):
            _take_totals(match, claimed)
        objections += found
    return match, objections


def _is_in_play(match: Match, deal: int) -> bool:
    return bool(match.legal) and match["deal_number"] == deal


def _judge_deal(match: Match, deal: int, moves: Sequence[object]) -> tuple[list[Objection], bool]:
    """The faults in a deal's moves, and whether the moves could be followed to their end."""
    found, done = list[Objection](), 0
    while objection := judge_moves(match, deal, moves, done):
        found.append(objection)
        if not (objection.move and objection.refusal and objection.refusal.rules):
            return found, False
        action, done = match.ruleset.moves.read(str(moves[objection.move - 1])), objection.move
        assert action is not None
        try:
            match.act(action)
        except RulesError:
            return found, False
    return found, True


def _given_up(match: Match, next_moves: Sequence[object]) -> Match:
    """Voids the deal. The next dealer is the one under whom the next deal is legal for longest."""
    seats = match.ruleset.table.seats
    dealers = [(match["dealer"] + step) % seats for step in range(1, seats + 1)]

    def legal_length(candidate: Match) -> int:
        objection = judge_moves(candidate.copy(), candidate["deal_number"], next_moves)
        return objection.move or 0 if objection else len(next_moves) + 1

    return max((_voided(match, dealer) for dealer in dealers), key=legal_length)


def _voided(match: Match, next_dealer: int) -> Match:
    twin, machine = match.copy(), match.ruleset.machine

    def void(state: list[int]) -> Reason:
        twin.ruleset.interpreter.run(state, twin.log, machine.voiding)
        state[machine.layout["next dealer"]] = next_dealer
        return "done"

    twin.amend(void)
    return twin


def _take_totals(match: Match, claimed: object) -> None:
    teams, base = match.ruleset.table.teams, match.ruleset.machine.layout["score"]
    if (
        not isinstance(claimed, list)
        or len(claimed) < teams
        or not all(map(is_whole_number, claimed))
    ):
        return

    def set_totals(state: list[int]) -> Reason:
        state[base : base + teams] = claimed[:teams]
        return "done"

    match.amend(set_totals)

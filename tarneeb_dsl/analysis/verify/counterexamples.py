"""A fault as a card player reads it: the hands, the moves, and what was refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from attrs import frozen

from tarneeb_dsl.analysis.verify.findings import Finding
from tarneeb_dsl.analysis.verify.runs import Run, replayed
from tarneeb_dsl.analysis.verify.shrinking import Shrinker
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.events import CardsMoved, Ended, Told
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import CARDS, SUIT_SIGNS, members, suit_of
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.words.translator import Translator

_MOST_SHOWN = 120


@frozen
class Prose:
    """A line of a story that may be long. Whoever shows it breaks it to fit."""

    text: str


@frozen
class RuleRefusal:
    """The moves that one rule refuses, and the rule's words."""

    rule: str
    words: str
    moves: tuple[str, ...]


@frozen
class Counterexample:
    """A fault, with the play that leads to it if it has one. `hands` holds only those that
    matter, as they were dealt, and `moves` those of the last deal, each with its seat."""

    claim: str
    diagnostic: Diagnostic
    story: tuple[str | Prose, ...] = ()
    hands: tuple[tuple[int, tuple[str, ...]], ...] = ()
    moves: tuple[tuple[int, str], ...] = ()
    refused: tuple[RuleRefusal, ...] = ()
    record: dict[str, Any] | None = None


def counterexample(ruleset: CompiledRuleset, finding: Finding) -> Counterexample:
    """Shrinks a finding, and tells the play that leads to it."""
    shrinker = Shrinker(ruleset, finding)
    finding = shrinker.shrink()
    if finding.script is None:
        return Counterexample(finding.claim, finding.diagnostic, finding.remarks)
    run = replayed(ruleset, finding.script, long_deal=0 if finding.claim == "ends" else 10**9)
    deal = max(0, min(len(finding.script.deals), len(run.deals)) - 1)
    if not run.deals:
        return Counterexample(finding.claim, finding.diagnostic, finding.remarks)
    seats = shrinker.seats_that_matter()
    hands = tuple((seat, run.deals[deal].hands[seat]) for seat in seats)
    moves = tuple(
        (run.states[at][PLAYER], str(ruleset.moves.spellings[run.actions[at]]))
        for at in range(run.starts[deal], len(run.actions))
    )
    refused = tuple(_refused(run)) if finding.claim == "legal" else ()
    story = (
        *_setting(run, deal, hands),
        *_moves(run, deal, moves),
        *_ending(run, deal, refused),
        *finding.remarks,
    )
    spelt = tuple((seat, tuple(str(CARDS[card]) for card in cards)) for seat, cards in hands)
    return Counterexample(
        finding.claim, finding.diagnostic, story, spelt, moves, refused, run.record()
    )


def _refused(run: Run) -> Iterator[RuleRefusal]:
    ruleset, translator = run.ruleset, Translator(run.ruleset.model)
    with suppress(Fault):
        for ruling in run.engine.verdict(run.state).rulings:
            if ruling.refused:
                moves = tuple(map(str, ruleset.moves.listed(ruling.refused)))
                yield RuleRefusal(ruling.rule.name, translator.describe(ruling.rule), moves)


def _by_suit(cards: Sequence[int], table: Table) -> str:
    jokers = {card: name for name, card in table.jokers if card in cards}
    suits = (
        f"{SUIT_SIGNS[suit]} " + " ".join(CARDS[card].rank.replace("T", "10") for card in held)
        for suit, held in groupby(sorted({*cards} - {*jokers}, reverse=True), key=suit_of)
    )
    return "  ".join([*jokers.values(), *suits])


def _setting(run: Run, deal: int, hands: Sequence[tuple[int, Sequence[int]]]) -> Iterator[str]:
    before = run.finished[deal - 1] if deal else None
    dealer = run.value(before, "next dealer") if before else run.start.dealer
    scores = run.by_team(before, "score") if before else run.start.scores
    opening = f"In deal {deal + 1}, seat {dealer} deals" if deal else f"Seat {dealer} deals"
    table = run.ruleset.table
    sides = (" and ".join(map(str, table.seats_of(team))) for team in range(table.teams))
    noun = "seat" if table.teams == table.seats else "seats"
    totals = ", ".join(f"{n} for {noun} {side}" for n, side in zip(scores, sides, strict=True))
    yield f"{opening}, with the score at {totals}." if any(scores) else f"{opening}."
    dealt = run.ruleset.machine.layout["dealt count"]
    state = run.finished[deal] if deal < len(run.finished) else run.state
    for seat, cards in hands:
        if held := cards[: state[dealt + seat]]:
            yield f"  Seat {seat} is dealt  {_by_suit(held, table)}"
    if len(hands) < table.seats:
        yield "  The other hands do not matter." if hands else "  The cards do not matter."


def _moves(run: Run, deal: int, moves: Sequence[tuple[int, str]]) -> Iterator[str]:
    """One line for each round of the table, or less if the phase changes."""
    lines: list[list[str]] = []
    last: tuple[str, ...] = ()
    for at, (seat, move) in enumerate(moves, run.starts[deal]):
        ask = run.engine.stopped_at(run.states[at])
        phases = ask.phases if isinstance(ask, Ask) else ()
        if phases != last or not lines or len(lines[-1]) == run.ruleset.table.seats:
            lines.append([])
        lines[-1].append(f"seat {seat}: {move}")
        last = phases
        if asides := list(_asides(run, at)):
            lines[-1][-1] += f"  ({' '.join(asides)})"
            last = ()
    if lines:
        yield "The moves:"
    shown = [f"  {',  '.join(line)}" for line in lines]
    if len(moves) > _MOST_SHOWN:
        shown[6:-3] = [f"  … ({len(moves):,} moves in all)"]
    yield from shown


def _asides(run: Run, at: int) -> Iterator[str]:
    """What the table is told after an action, and the cards that come off the stock."""
    model, visibility = run.ruleset.model, run.ruleset.visibility(None)
    end = run.logged[at + 1] if at + 1 < len(run.logged) else len(run.log)
    for event in map(visibility.event, run.log[run.logged[at] : end]):
        if isinstance(event, Ended):
            return
        if isinstance(event, Told) and (tell := model.part(event.name, "tell")):
            yield from filter(None, [Translator(model).words(tell, values=event.values)])
        elif isinstance(event, CardsMoved) and event.source == "stock" and event.cards:
            owner = "" if event.owner is None else f"[{event.owner}]"
            yield f"{' '.join(event.cards)} goes from the stock to {event.place}{owner}."


def _ending(run: Run, deal: int, refused: Sequence[RuleRefusal]) -> Iterator[str | Prose]:
    ruleset = run.ruleset
    if run.fault and isinstance(run.engine.stopped_at(run.state), Ask) and refused:
        seat = run.state[PLAYER]
        held = members(run.state[ruleset.machine.layout["hand"] + seat])
        is_played = len(held) != run.state[ruleset.machine.layout["dealt count"] + seat]
        holding = f", holding {_by_suit(held, run.ruleset.table)}" if held and is_played else ""
        yield f"Now seat {seat} is to move{holding}, and every move is refused:"
    for each in refused:
        line = f"{', '.join(each.moves)}: by rule `{each.rule}`. {each.words}"
        yield Prose(f"  {line}")
    if run.actions and not refused:
        yield from _standing(run, run.finished[deal] if deal < len(run.finished) else run.state)


def _standing(run: Run, state: list[int]) -> Iterator[Prose]:
    """The numbers and names that the rules keep, where they are not as a deal starts."""
    ruleset = run.ruleset
    visibility = ruleset.visibility(None)
    now, fresh = visibility.values(state), visibility.values(ruleset.machine.layout.initial())
    changed = []
    for name, value in now.items():
        part = ruleset.model.state[name]
        is_bookkeeping = part.is_place or (part.index and part.type.base == "bool")
        if value != fresh[name] and not is_bookkeeping:
            by = f" by {part.index.base}" if part.index else ""
            changed.append(f"{name}{by} = {_plain(value)}")
    if any(totals := run.by_team(state, "score")):
        changed.append(f"score = {_plain(list(totals))}")
    if changed:
        yield Prose(f"By then: {'; '.join(changed)}.")


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_plain(it)}" for key, it in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "none"
    return value if isinstance(value, str) else str(value).lower()

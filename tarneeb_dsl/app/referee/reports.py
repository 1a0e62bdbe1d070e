"""What the referee found in one saved record, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from tarneeb_dsl.app.referee.reading import Saved
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.games.events import Began, Ended, Event, Moved
from tarneeb_dsl.games.fair_deals import confirm_fingerprint
from tarneeb_dsl.games.faulty_deals import referee_past_faults
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.records import check_shape
from tarneeb_dsl.games.referee import Objection, referee
from tarneeb_dsl.words.translator import Translator


@frozen
class RecordFault:
    """Where a record breaks the rules. `position` counts from 1 within the deal."""

    deal: int
    position: int | None
    seat: int | None
    move: str | None
    rules: tuple[str, ...]
    legal_moves: tuple[str, ...]


@frozen
class Verdict:
    """Whether a record is legal, and where the match stands as far as it is."""

    legal: bool
    scores: list[int] | None
    winners: list[int] | None
    deals: int | None
    moves: int | None
    turn: int | None
    rules_changed: tuple[str, ...]
    error: str | None
    fault: RecordFault | None
    later_faults: tuple[RecordFault, ...] = ()


@frozen
class RefereeReport:
    """One record as judged. With no `match` it could not be judged, and `failure` is why."""

    saved: Saved
    match: Match | None = None
    objection: Objection | None = None
    changed: tuple[str, ...] = ()
    failure: RecordError | RulesError | None = None
    later_objections: tuple[Objection, ...] = ()

    def error(self, language: str) -> str:
        """The cause and the place of what is wrong, or "" if nothing is."""
        if self.match and self.objection:
            translator, objections = (
                self._translator(language),
                (self.objection, *self.later_objections),
            )
            return "\n".join(f"{self.saved.place}: {it.told(translator)}" for it in objections)
        if self.failure:
            return f"{self.saved.place}: {str(self.failure).removeprefix('error: ')}"
        return ""

    def _translator(self, language: str) -> Translator:
        assert self.match
        return Translator(self.match.ruleset.model, language)

    def told(self, language: str, verbose: bool) -> Iterator[str]:
        """The match as far as it is legal."""
        assert self.match
        translator, match = self._translator(language), self.match
        narrator, events = Narrator(translator, verbose), self._events()
        deals = [event for event in events if isinstance(event, Ended)]
        yield translator.title()
        yield from narrator.tell(events)
        if deals:
            yield from ("", *narrator.score_sheet(deals))
        yield ""
        if match.turn is None:
            yield narrator.result(match.winners, len(deals))
        elif not self.objection:
            turn = translator.seat(match.turn)
            phrase = "unfinished" if events and events[-1] not in deals else "between_deals"
            yield translator.say(
                f"replay.{phrase}", deal=match["deal_number"], deals=len(deals), turn=turn
            )

    def _events(self) -> list[Event]:
        """A last deal without a move is left out: the record may not even have its cards."""
        assert self.match
        events = self.match.events()
        last = max(at for at, event in enumerate(events) if isinstance(event, Began))
        is_idle = not any(isinstance(event, Moved | Ended) for event in events[last:])
        return events[:last] if is_idle else events

    def verdict(self, language: str) -> Verdict:
        """The findings as plain data."""
        match, objection = self.match, self.objection
        return Verdict(
            legal=not (objection or self.failure),
            scores=match.scores if match else None,
            winners=match.winners if match else None,
            deals=match["deal_number"] - bool(match.legal) if match else None,
            moves=len(match.actions) if match else None,
            turn=match.turn if match else None,
            rules_changed=self.changed,
            error=self.error(language) or None,
            fault=_fault(objection) if objection else None,
            later_faults=tuple(map(_fault, self.later_objections)),
        )


def _fault(objection: Objection) -> RecordFault:
    refusal = objection.refusal
    return RecordFault(
        objection.deal,
        objection.move,
        objection.seat,
        move=str(refusal.text) if refusal else None,
        rules=tuple(rule.name for rule in refusal.rules) if refusal else (),
        legal_moves=tuple(map(str, refusal.legal)) if refusal else (),
    )


def report_on(
    saved: Saved, rules: SavedRules, fingerprint: str | None = None, keep_going: bool = False
) -> RefereeReport:
    """Judges one record by the rules that it names, and by its key's `fingerprint` if given.

    It stops at the first fault, unless it is to `keep_going`.
    """
    changed: tuple[str, ...] = ()
    try:
        if saved.problem:
            raise RecordError(saved.problem)
        found = rules.of(check_shape(saved.data))
        changed = found.changed
        if keep_going:
            match, objections = referee_past_faults(found.ruleset, saved.data)
            objection, later = next(iter(objections), None), tuple(objections[1:])
        else:
            (match, objection), later = referee(found.ruleset, saved.data, with_totals=True), ()
        if fingerprint is not None:
            confirm_fingerprint(match, fingerprint)
        return RefereeReport(saved, match, objection, changed, later_objections=later)
    except (RecordError, RulesError) as failure:
        return RefereeReport(saved, changed=changed, failure=failure)

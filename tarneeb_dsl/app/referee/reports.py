"""What the referee found in one saved record, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from tarneeb_dsl.app.referee.reading import Saved
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.games.events import Began, Ended, Event, Moved
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.records import check_shape
from tarneeb_dsl.games.referee import Objection, referee
from tarneeb_dsl.words.translator import Translator


@frozen
class RefereeReport:
    """With no `match`, the record could not be judged at all, and `failure` is why."""

    saved: Saved
    match: Match | None = None
    objection: Objection | None = None
    changed: tuple[str, ...] = ()
    failure: RecordError | RulesError | None = None

    def error(self, language: str) -> str:
        """The cause and the place of what is wrong, or "" if nothing is."""
        if self.match and self.objection:
            return f"{self.saved.place}: {self.objection.told(self._translator(language))}"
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

    def to_json(self, language: str) -> dict[str, Any]:
        match, objection = self.match, self.objection
        refusal = objection.refusal if objection else None
        return {
            "legal": not (objection or self.failure),
            "scores": match and match.scores,
            "winners": match and match.winners,
            "deals": match and match["deal_number"] - bool(match.legal),
            "moves": match and len(match.actions),
            "turn": match and match.turn,
            "rules_changed": list(self.changed),
            "error": self.error(language) or None,
            "fault": objection
            and {
                "deal": objection.deal,
                "position": objection.move,
                "seat": objection.seat,
                "move": refusal and refusal.text,
                "rules": [rule.name for rule in refusal.rules] if refusal else [],
                "legal_moves": list(refusal.legal) if refusal else [],
            },
        }


def report_on(saved: Saved, rules: SavedRules) -> RefereeReport:
    changed: tuple[str, ...] = ()
    try:
        if saved.problem:
            raise RecordError(saved.problem)
        found = rules.of(check_shape(saved.data))
        changed = found.changed
        return RefereeReport(saved, *referee(found.ruleset, saved.data, with_totals=True), changed)
    except (RecordError, RulesError) as failure:
        return RefereeReport(saved, changed=changed, failure=failure)

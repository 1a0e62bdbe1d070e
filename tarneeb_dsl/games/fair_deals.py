"""Confirms that a match's cards were fixed by a key whose fingerprint was shown beforehand."""

from __future__ import annotations

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.match import Match


def confirm_fingerprint(match: Match, shown: str) -> None:
    """Raises `RecordError` unless the match's key has this fingerprint and dealt every card."""
    if match.setup.fingerprint != "".join(shown.split()).lower():
        raise RecordError("the record holds no key with this fingerprint")
    for number, (deal, _) in enumerate(match.deals, 1):
        dealt = Deal.shuffled(match.ruleset.table, len(deal.hands[0]), match.setup.seed, number)
        if deal != dealt:
            raise RecordError(f"deal {number}: these are not the cards that the key deals")

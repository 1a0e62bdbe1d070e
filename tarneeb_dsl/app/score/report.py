"""A sheet as lines of text: the rule behind each score, the totals, and how the match stands."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.events import Began, Ended, Scored
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.types import SEATS
from tarneeb_dsl.words.translator import capitalised


def reasons_for(event: Scored, wording: Wording) -> list[p.Case]:
    """The case and the adjustments behind a score."""
    score = next(it for it in wording.ruleset.model.scores if it.name == event.score)
    return [
        *(it for it in score.cases if it.name == event.case),
        *(it for it in score.adjustments if it.name in event.adjustments),
    ]


def heading(number: int, dealer: int, wording: Wording) -> Iterator[str]:
    """The lines that open a deal."""
    return Narrator(wording.translator).tell([Began(number, dealer)])


def scores(row: Row, wording: Wording) -> Iterator[str]:
    """Each score, and under it the words of any rule that the deal has not cited yet."""
    narrator, cited = Narrator(wording.translator, verbose=True), set[p.Case]()
    for event in row.result.events:
        if isinstance(event, Scored | Ended):
            yield from narrator.tell([event])
        for reason in reasons_for(event, wording) if isinstance(event, Scored) else ():
            if reason not in cited and (words := wording.translator.describe(reason)):
                yield f"    {words}"
            cited.add(reason)


def totals(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """The table of the deals so far."""
    if sheet.rows:
        yield ""
        yield from Narrator(wording.translator).score_sheet([row.ended for row in sheet.rows])


def standing(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """Who has won, or else who deals next."""
    yield ""
    if (dealer := sheet.dealer) is None:
        yield Narrator(wording.translator).result(sheet.winners, len(sheet.rows))
    else:
        yield capitalised(wording.say("deals_next", dealer=wording.translator.seat(dealer)))
        yield from roles(sheet, wording)


def roles(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """The roles in the next deal that are settled before a card is dealt."""
    ruleset, state = sheet.ruleset, sheet.next_deal().state
    for role in ruleset.model.figures:
        if role.kind == "role" and not role.when and _is_settled(role.value, ruleset.model):
            with suppress(Fault):
                if seats := ruleset.evaluator(role.value, role)(state):
                    label = capitalised(wording.translator.label(role))
                    yield f"  {label}: {wording.value(seats, SEATS)}"


def _is_settled(expression: e.Expression, model: RuleModel) -> bool:
    """Whether it reads only state that lasts from deal to deal."""
    names = state_read(model.defines, [expression])
    return all(name in model.state and model.state[name].lasting for name in names)


def whole(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """Every deal, the totals, and how the match stands."""
    for number, row in enumerate(sheet.rows, 1):
        yield from heading(number, row.dealer, wording)
        yield from scores(row, wording)
    yield from totals(sheet, wording)
    yield from standing(sheet, wording)

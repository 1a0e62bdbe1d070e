"""A sheet as lines of text: the rule behind each score, the totals, and how the match stands."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tarneeb_dsl.app.score.entries import SheetDetails
from tarneeb_dsl.app.score.lines import line_text, remark
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.events import Began, Ended, Scored
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.types import SEATS, TEAM
from tarneeb_dsl.text_columns import padded, tabulated
from tarneeb_dsl.words.translator import capitalised

_GAIN_WIDTH = len("(+100)")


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
    for event in row.result.events if row.result else ():
        if isinstance(event, Scored | Ended):
            yield from narrator.tell([event])
        for reason in reasons_for(event, wording) if isinstance(event, Scored) else ():
            if reason not in cited and (words := wording.translator.describe(reason)):
                yield f"    {words}"
            cited.add(reason)
    if said := remark(row, wording) if row.outcome else line_text(row, wording):
        yield f"  {said}"
    if row.outcome and row.outcome.offence:
        yield f"    {wording.translator.describe(row.outcome.offence.penalty)}"
    if row.mark:
        yield f"    {capitalised(row.mark)}"


def totals(sheet: Sheet, wording: Wording, last: int | None = None) -> Iterator[str]:
    """The table of the lines so far, or of the `last` few."""
    if not sheet.rows:
        return
    translator, rows = wording.translator, sheet.rows[-last:] if last else sheet.rows
    teams = [capitalised(wording.value(team, TEAM)) for team in range(wording.table.teams)]
    table, remarks = [[translator.say("deal"), *teams]], [""]
    if len(rows) < len(sheet.rows):
        table.append(["…", *("" for _ in teams)])
        remarks.append("")
    for row in rows:
        gains = (wording.say("lines.gain", gain=it) if it else "" for it in row.gained)
        padded_gains = (padded(it, _GAIN_WIDTH) for it in gains)
        sums = map(translator.number, row.after.totals)
        number = translator.number(row.deal) if row.deal else ""
        table.append([number, *map(" ".join, zip(sums, padded_gains, strict=True))])
        is_scored = row.outcome and not row.is_void
        remarks.append(remark(row, wording) if is_scored else line_text(row, wording))
    yield ""
    for figures, said in zip(tabulated(table, "   ", ">"), remarks, strict=True):
        yield f"{figures}   {said}".rstrip()
    yield wording.say("lines.key")


def how_to_win(wording: Wording) -> str:
    """The rule that ends the match, with its target."""
    return wording.translator.describe(wording.ruleset.model.defines["winners"])


def marks(sheet: Sheet, wording: Wording) -> list[str]:
    """Why each marked deal cannot be so."""
    marked = (row for row in sheet.rows if row.mark)
    return [capitalised(wording.say("in_deal", deal=it.deal, problem=it.mark)) for it in marked]


def result_text(sheet: Sheet, wording: Wording) -> str:
    """Who has won, or else who deals next."""
    deals = sheet.deals_in_the_match
    if sheet.is_won_on_time:
        winners = wording.translator.value([*sheet.winners], SEATS)
        return capitalised(wording.say("won_on_time", winners=winners, deals=deals))
    if (dealer := sheet.dealer) is None:
        return Narrator(wording.translator).result(sheet.winners, deals)
    said = capitalised(wording.say("deals_next", dealer=wording.translator.seat(dealer)))
    return f"{wording.say('level_on_time')} {said}" if sheet.position.is_time_called else said


def standing(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """How the match stands, with the roles in any next deal."""
    yield from ("", result_text(sheet, wording))
    if not sheet.winners:
        yield from (f"  {role}" for role in roles(sheet, wording))


def title(wording: Wording, details: SheetDetails) -> str:
    """The game, the label and the date."""
    grammar = wording.translator.grammar
    label = grammar.isolated_user_text(details.label)
    date = grammar.isolated(details.date) if details.date else ""
    return " · ".join(filter(None, [wording.translator.title(), label, date]))


def roles(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """The roles in the next deal that are settled before a card is dealt."""
    ruleset, state = sheet.ruleset, sheet.next_deal().state
    for role in ruleset.model.figures:
        if role.kind == "role" and not role.when and _is_settled(role.value, ruleset.model):
            with suppress(Fault):
                if seats := ruleset.evaluator(role.value, role)(state):
                    label = capitalised(wording.translator.label(role))
                    yield f"{label}: {wording.value(seats, SEATS)}"


def _is_settled(expression: e.Expression, model: RuleModel) -> bool:
    """Whether it reads only state that lasts from deal to deal."""
    names = state_read(model.defines, [expression])
    return all(name in model.state and model.state[name].lasting for name in names)


def whole(sheet: Sheet, wording: Wording) -> Iterator[str]:
    """Every line, the totals, and how the match stands."""
    for row in sheet.rows:
        if row.deal and row.dealer is not None:
            yield from heading(row.deal, row.dealer, wording)
        else:
            yield f"\n{wording.translator.say('deal')} {row.deal}" if row.deal else ""
        yield from scores(row, wording)
    yield from totals(sheet, wording)
    yield from standing(sheet, wording)

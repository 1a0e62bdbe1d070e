"""What a keeper can do besides answering: enter a penalty or a misdeal, correct a deal, and so on.

Each action lists its fields as data, so that every front end asks for the same things.
"""

from __future__ import annotations

from collections.abc import Mapping

from tarneeb_dsl.app.score.entries import INCIDENTS, MOST_POINTS, Incident
from tarneeb_dsl.app.score.lines import line_summary
from tarneeb_dsl.app.score.protocol import Action, Change, Choice, Field, Value
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.wording import Refused, Wording, folded, quoted, read_number
from tarneeb_dsl.games.outcomes import Offence
from tarneeb_dsl.games.score_direction import lower_is_better
from tarneeb_dsl.model.rules.parts import Penalty
from tarneeb_dsl.model.types import INT, SEAT, TEAM
from tarneeb_dsl.words.translator import capitalised

_FIELDS = {
    "correct": ("deal", "remark"),
    "misdeal": ("remark",),
    "penalty": ("offender", "fine", "reason"),
    "adjust": ("side", "points", "reason"),
    "dealer": ("dealer",),
    "time": (),
    "remove": ("line",),
}
_PLAYERS = {"offender": TEAM, "side": TEAM, "dealer": SEAT}
_LONGEST_REASON = 500


def _penalties(wording: Wording) -> dict[str, Penalty]:
    return {f"rules.{it.name}": it for it in wording.ruleset.model.penalties}


def action_names(wording: Wording) -> list[str]:
    """Every action, with the rules' own penalties first."""
    return [*_penalties(wording), *_FIELDS]


def action_words(wording: Wording) -> dict[str, str]:
    """The name of the action that each typed word stands for, in any language."""
    words = {word: name for name in _FIELDS for word in wording.synonyms(name)}
    for name, penalty in _penalties(wording).items():
        terms = (voice.term(penalty) for voice in wording.voices)
        words |= {folded(term): name for term in (penalty.name, *terms)}
    return words


def label_and_help(name: str, wording: Wording) -> tuple[str, str]:
    """The word for an action, and a line that says what it does."""
    if penalty := _penalties(wording).get(name):
        return wording.translator.term(penalty), wording.say("actions.rules_penalty")
    return wording.word(name), wording.say(f"actions.{name}")


def _obstacle(name: str, session: ScoreSession) -> str:
    """The phrase that says why an action cannot be taken now, or ""."""
    sheet = session.sheet
    if sheet is None:
        return "dealer_first"
    if name in _penalties(session.wording):
        return "match_is_over" if session.is_over else ""
    if session.correcting or (name == "time" and session.is_within_a_deal):
        return "finish_the_deal"
    if session.is_over and name in ("misdeal", "dealer", "time"):
        return "match_is_over"
    is_empty = {"correct": not sheet.deals, "remove": not sheet.rows}
    return "empty_sheet" if is_empty.get(name) else ""


def offered(session: ScoreSession) -> tuple[Action, ...]:
    """The actions that can be taken now."""
    names = action_names(session.wording)
    return tuple(action_named(it, session) for it in names if not _obstacle(it, session))


def action_named(name: str, session: ScoreSession) -> Action:
    """An action with its fields. Raises `Refused` if it cannot be taken now."""
    wording = session.wording
    if name not in action_names(wording):
        raise Refused(wording.say("no_action", text=quoted(name)))
    if phrase := _obstacle(name, session):
        raise Refused(wording.say(phrase, undo=wording.word("undo")))
    label, summary = label_and_help(name, wording)
    penalty = _penalties(wording).get(name)
    help = (penalty and wording.translator.any_words(penalty)) or summary
    fields = tuple(_field(it, session) for it in _FIELDS.get(name, ("offender",)))
    return Action(name, capitalised(label), summary, help, fields)


def _field(name: str, session: ScoreSession) -> Field:
    wording, text = session.wording, session.wording.say(f"fields.{name}")
    if type := _PLAYERS.get(name):
        values = wording.table.values_of(type)
        choices = tuple(wording.choice(it, type) for it in values)
        options, names = wording.options(values, type), wording.translator.names
        if name == "offender" and names and len(values) < len(names):
            choices += tuple(Choice(it, it) for it in names)
            options = wording.say("side_or_player", sides=options)
        return Field(name, "choice", text, choices, options)
    if name in ("deal", "line"):
        assert session.sheet
        rows = enumerate(session.sheet.rows, 1)
        numbered = {line if name == "line" else row.deal: row for line, row in rows}
        choices = tuple(Choice(n, line_summary(row, wording)) for n, row in numbered.items() if n)
        return Field(
            name, "choice", text, choices, wording.options(range(1, len(choices) + 1), INT)
        )
    if name in ("fine", "points"):
        return Field(name, "number", text)
    return Field(name, "text", text, optional=name == "remark")


def read_field(field: Field, given: Value, wording: Wording) -> int | str:
    """The value of a field, from what was typed or chosen. Raises `Refused`."""
    text = "" if given is None else " ".join(str(given).split())
    if not (text or field.optional):
        raise Refused(wording.say("unanswered"))
    if field.kind == "text":
        if len(text) > _LONGEST_REASON:
            raise Refused(wording.say("long_reason", most=_LONGEST_REASON))
        return text
    value = wording.read(text, _PLAYERS.get(field.name, INT), shortened=True)
    problem = wording.say("unreadable", text=quoted(text))
    if field.kind == "number":
        if not value or abs(value) > MOST_POINTS:
            raise Refused(f"{problem} {wording.say('points_needed', most=MOST_POINTS)}")
    elif value is None or value not in [choice.value for choice in field.choices]:
        raise Refused(f"{problem} {wording.say('possible', options=field.options)}")
    return value


def take_action(name: str, given: Mapping[str, Value], session: ScoreSession) -> Change:
    """Carries out an action with the values of its fields. Raises `Refused`."""
    wording, fields = session.wording, action_named(name, session).fields
    if stray := given.keys() - {it.name for it in fields}:
        raise Refused(wording.say("no_action", text=quoted(f"{name} {min(stray)}")))
    values = [read_field(it, given.get(it.name), wording) for it in fields]
    numbers = [it for it in values if isinstance(it, int)]
    reason = next((it for it in values if isinstance(it, str)), "")
    player = _player_at_fault(str(given["offender"]), wording) if "offender" in given else None
    if penalty := _penalties(wording).get(name):
        return session.penalise(Offence(penalty, numbers[0], player))
    if name == "correct":
        return session.correct(numbers[0], reason)
    if name == "remove":
        return session.remove(numbers[0])
    seat, points = [*numbers, 0, 0][:2]
    if name == "penalty":
        points = penalty_points(points, wording)
    kind = next(it for it in INCIDENTS if it == name)
    return session.note(Incident(kind, seat, points, reason, player))


def _player_at_fault(text: str, wording: Wording) -> int | None:
    """The player, if one of a team was named. The number of a team names no player."""
    table = wording.table
    if table.teams == table.seats or read_number(text) in range(table.teams):
        return None
    return wording.read(text, SEAT, shortened=True)


def penalty_points(size: int, wording: Wording) -> int:
    """A penalty always counts against a side: in a game won by the lowest score, it is added."""
    return abs(size) if lower_is_better(wording.ruleset) else -abs(size)

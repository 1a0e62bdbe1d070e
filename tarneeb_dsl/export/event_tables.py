"""The tables from which `kernel/events.h` writes the events of `games/events.py`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from attrs import frozen

from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.export.json_names import AS_NUMBER, JsonNames, to_json
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import Type


@frozen
class _Blank:
    """Where one of an instruction's values goes in the JSON of its event."""

    position: int
    names: int = AS_NUMBER
    is_set: bool = False


_END = _Blank(-1)


def event_tables(ruleset: CompiledRuleset, names: JsonNames, actions: range) -> Values:
    """By the names that the kernel declares. `actions` has every number that a lane holds."""
    firsts: list[int] = []
    pieces: list[tuple[str, _Blank]] = []
    for instruction in ruleset.machine.code:
        firsts.append(len(pieces))
        if isinstance(instruction, i.Ask):
            pieces.append((f',"phases":{to_json(instruction.phases)}}}', _END))
        elif isinstance(instruction, i.Emit):
            pieces += _pieces(_event(instruction, names, ruleset.table.teams))
    return {
        "OWN_MOVE_JSON": [_move_json(ruleset, action, None) for action in actions],
        "PUBLIC_MOVE_JSON": [_move_json(ruleset, action, SPECTATOR) for action in actions],
        "FIRST_PIECE": firsts,
        "PIECE_TEXT": [text for text, _ in pieces],
        "PIECE_POSITION": [blank.position for _, blank in pieces],
        "PIECE_VALUE_NAMES": [blank.names for _, blank in pieces],
        "PIECE_IS_SET": [blank.is_set for _, blank in pieces],
    }


def _move_json(ruleset: CompiledRuleset, action: int, viewer: int | None) -> str:
    if action not in ruleset.machine.actions:
        return ""
    moved = ruleset.visibility(viewer).moved(0, action).to_json()
    return "".join(f',"{key}":{to_json(moved[key])}' for key in ("move", "name", "arguments"))


def _event(emit: i.Emit, names: JsonNames, teams: int) -> dict[str, object]:
    """Its JSON, with blanks for its values. `Emit` gives the order of those."""

    def typed(position: int, type: Type) -> _Blank:
        return _Blank(position, names.row_of(type), type.many)

    part, fields = emit.part, dict[str, object]()
    if isinstance(part, p.Score):
        fields = {
            "score": part.name,
            "team": _Blank(0),
            "case": _Blank(1, names.add_row(it.name for it in part.cases)),
            "base": _Blank(2),
            "points": _Blank(3),
            "adjustments": _Blank(4, names.add_row(it.name for it in part.adjustments), True),
        }
    elif isinstance(part, p.State):
        owner = typed(0, part.index) if part.index else None
        fields = {"name": part.name, "owner": owner, "value": typed(1, part.type)}
    elif part:
        types = {value.span.text: value.type for value in part.placeholders}
        told = {text: typed(position, types[text]) for position, text in enumerate(emit.labels)}
        fields = {"name": part.name, "values": told}
    elif emit.event == "ended":
        by_team = map(_Blank, count(2))
        fields = {
            "void": typed(0, Type("bool")),
            "gained": [next(by_team) for _ in range(teams)],
            "totals": [next(by_team) for _ in range(teams)],
            "winners": _Blank(1, is_set=True),
        }
    elif emit.event == "began":
        fields = {"deal": _Blank(0), "dealer": _Blank(1)}
    else:
        fields = {"one": _Blank(0), "other": _Blank(1)}
    return {"event": emit.event, **fields}


def _pieces(event: Mapping[str, object]) -> Iterator[tuple[str, _Blank]]:
    """Each blank, with the JSON that comes before it."""
    text = ""
    for token in (*_tokens(event), _END):
        if isinstance(token, _Blank):
            yield text, token
            text = ""
        else:
            text += token


def _tokens(value: object) -> Iterator[str | _Blank]:
    if isinstance(value, Mapping):
        yield "{"
        for number, (key, item) in enumerate(value.items()):
            yield f"{',' if number else ''}{to_json(key)}:"
            yield from _tokens(item)
        yield "}"
    elif isinstance(value, list):
        yield "["
        for number, item in enumerate(value):
            yield "," if number else ""
            yield from _tokens(item)
        yield "]"
    else:
        yield value if isinstance(value, _Blank) else to_json(value)

"""The parts that bear on the same subject as a given one: its moves, its state, or the scoring."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import SCORING, RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read, walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of

STEPS = ("move", "phase", "effect")
"""The kinds of part that do something in play."""


def moves_governed_by(part: p.Part, model: RuleModel) -> set[str]:
    """The moves that a part is on, that a phase asks for, or whose phase uses a define."""
    if isinstance(part, p.Move):
        return {part.name}
    if part.kind == "phase":
        return set(_moves_asked_in(part, model))
    if isinstance(part, p.Define) and not part.moves:
        users = (it for it in model.phases.values() if calls(it, part))
        return {move for phase in users for move in _moves_asked_in(phase, model)}
    return set(getattr(part, "moves", ()))


def _moves_asked_in(phase: p.Part, model: RuleModel) -> Iterator[str]:
    """With those of any phase inside it that has no description of its own."""
    for statement in s.walk(getattr(phase, "body", ())):
        inner = model.phases.get(statement.name) if isinstance(statement, s.RunPhase) else None
        if isinstance(statement, s.Ask):
            yield from statement.moves
        elif inner and not inner.is_described:
            yield from _moves_asked_in(inner, model)


def calls(part: p.Part, define: p.Define) -> bool:
    """Whether a part names a define itself, and not only through others."""
    inside = (inner for it in expressions_of(part) for inner in it.walk())
    return any(isinstance(it, e.Call) and it.name == define.name for it in inside)


def state_set_by(part: p.Part) -> set[str]:
    """The names of the state that a part assigns to."""
    steps = s.walk(getattr(part, "body", ()))
    return {it.target.name for it in steps if isinstance(it, s.Assign)}


def state_settled_in(names: Iterable[str], model: RuleModel) -> set[str]:
    """The state that the phases among these names assign to, by themselves or by their moves."""
    phases = [model.phases[it] for it in names if it in model.phases]
    asked = {move for it in phases for move in _moves_asked_in(it, model)}
    moves = [move for name, move in model.moves.items() if name in asked]
    return {name for it in (*phases, *moves) for name in state_set_by(it)}


def setters_of(names: set[str], model: RuleModel) -> list[p.Part]:
    """The moves, phases and effects that assign to any of this state."""
    return [it for it in model.parts if it.kind in STEPS and state_set_by(it) & names]


def always_runs(routine: p.Routine, model: RuleModel) -> bool:
    """Whether it is an effect that takes the place of no other, and that none overrides."""
    rivals = (it for it in model.parts if isinstance(it, p.Routine))
    is_overridden = any(routine.name in it.overrides for it in rivals)
    return routine.kind == "effect" and not (routine.overrides or is_overridden)


def values_read_by(part: p.Part) -> list[e.Expression]:
    """The expressions of a part, without the targets of its assignments."""
    targets = [it.target for it in s.walk(getattr(part, "body", ())) if isinstance(it, s.Assign)]
    return [it for it in expressions_of(part) if not any(it is target for target in targets)]


def reads_only_worded_state(expressions: Iterable[e.Expression], model: RuleModel) -> bool:
    """State without words is said by what sets it, which might lead back to these expressions."""
    read = (model.state.get(it) for it in state_read(model.defines, expressions))
    return all(not it or it.words or not it.origin for it in read)


def with_their_defines(parts: Iterable[p.Part], model: RuleModel) -> list[p.Part]:
    """Some parts, and every define that they come to, with its cases."""
    roots = list(parts)
    inside = walk_through_defines(model.defines, (x for it in roots for x in expressions_of(it)))
    called = (model.defines[it.name] for it in inside if isinstance(it, e.Call))
    return list(dict.fromkeys([*roots, *(x for it in called for x in (it, *it.cases))]))


def scoring_parts(model: RuleModel) -> list[p.Part]:
    """The scores and the way to win, with the effects that count for them, and their defines."""
    winners = model.defines.get("winners")  # A module may have none.
    scores = [x for it in model.scores for x in (it, *it.cases, *it.adjustments)]
    direct = [*scores, winners, *winners.cases] if winners else scores
    read = state_read(model.defines, (x for it in direct for x in expressions_of(it)))
    counting = (it for it in setters_of(read, model) if it.kind == "effect")
    return with_their_defines([*direct, *counting], model)


def parts_in_force(model: RuleModel) -> list[p.Part]:
    """The parts that play comes to, by itself or through others."""
    return with_their_defines(acting_parts(model), model)


def readers_of(option: p.Option, model: RuleModel) -> list[p.Part]:
    """The parts in force that use an option. A define that nothing comes to is not in force."""
    return [it for it in parts_in_force(model) if _reads(it, option)]


def governed_by(option: p.Option, model: RuleModel) -> list[p.Part]:
    """The readers of an option, and the parts that come to one of them through defines."""
    readers = readers_of(option, model)
    defines = {it for it in readers if it.kind in ("define", "case")}
    users = (
        part
        for part in (acting_parts(model) if defines else ())
        if defines.intersection(with_their_defines([part], model))
    )
    return list(dict.fromkeys([*readers, *users]))


def acting_parts(model: RuleModel) -> list[p.Part]:
    """The parts that play comes to by itself, rather than because another uses them."""
    ends = [model.defines[it] for it in ("winners", "next_dealer") if it in model.defines]
    return [
        *(it for it in model.parts if it.kind in (*STEPS, "rule", "argument", "penalty")),
        *(x for it in model.scores for x in (it, *it.cases, *it.adjustments)),
        *(x for it in ends for x in (it, *it.cases)),
    ]


def _reads(part: p.Part, option: p.Option) -> bool:
    inside = (inner for it in expressions_of(part) for inner in it.walk())
    return any(isinstance(it, e.Constant) and it.name == option.name for it in inside)


def resets_after_scoring(state: p.State, model: RuleModel) -> list[p.Part]:
    """The effects that put some lasting state back as it started, after every scored deal."""

    def is_a_reset(routine: p.Routine) -> bool:
        steps = (it for it in s.walk(routine.body) if isinstance(it, s.Assign))
        match [it for it in steps if it.target.name == state.name]:
            case [s.Assign(value=e.Constant(value=state.initial), announced=False) as step]:
                return step in routine.body and step.target.index is None
        return False

    setters = setters_of({state.name}, model) if state.lasting else []
    return [
        it
        for it in setters
        if isinstance(it, p.Routine) and (it.side, it.beside) == ("after", SCORING)
        if always_runs(it, model) and not it.when and is_a_reset(it)
    ]

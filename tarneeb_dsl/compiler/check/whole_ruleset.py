"""Checks the parts against one another, and binds them into a rulebook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from tarneeb_dsl.compiler.check import options, ordering, predefined
from tarneeb_dsl.compiler.check.conversions import convert
from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.examples import check_example
from tarneeb_dsl.compiler.check.flow import Flow
from tarneeb_dsl.compiler.check.names import Names
from tarneeb_dsl.compiler.check.parts import PartChecker
from tarneeb_dsl.compiler.check.reads_and_writes import ReadsAndWrites
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.secrecy import Secrecy
from tarneeb_dsl.compiler.merge.parts import Merged
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, RuleModel
from tarneeb_dsl.model.types import SEAT, SEATS, Type

P = TypeVar("P", bound=p.Part)
_WINNERS = "define winners = {t in teams where score[t] >= 100}"


@with_deep_recursion
def check(
    merged: Merged, chosen: Mapping[str, object], report: DiagnosticLog, with_examples: bool = True
) -> tuple[RuleModel, Definitions] | None:
    """Gives nothing if the report has an error. The definitions can check further expressions."""
    if not merged.at_odds:
        return _check(merged, chosen, report, with_examples)
    # What goes wrong in files that conflict, or in those that they build on, follows from that.
    ancestors = merged.family.ancestors
    tainted = {it.source for file in merged.at_odds for it in (file, *ancestors[file])}
    others = DiagnosticLog()
    _check(merged, chosen, others, with_examples)
    for found in others.diagnostics:
        if found.span and found.span.source not in tainted and found.severity == "error":
            report.add(found)
    return None


def _check(
    merged: Merged, chosen: Mapping[str, object], report: DiagnosticLog, with_examples: bool
) -> tuple[RuleModel, Definitions] | None:
    names = Names(merged, report)
    if not report.failed:
        options.refuse_unknown(chosen, [it.declaration.name.text for it in names.all("option")])
    definitions = Definitions(names, chosen, report)
    checker = PartChecker(definitions, report)
    for entry in names.all("requires"):
        fits = False
        with report.collecting():
            checker.requirement(entry)
            fits = True
        if not fits:
            return None
    parts: list[p.Part] = []
    for entry in merged.entries:
        if report.is_full:
            return None
        with report.collecting():
            parts += filter(None, [checker.check(entry)])
    files = tuple(map(checker.header, merged.headers))
    removed = tuple(map(checker.removed, merged.removed))
    root, *variants = merged.family.roots
    for example in root.examples if with_examples and not (variants or chosen) else ():
        # An example with options of its own is checked under those, when it is run.
        if all(step.form != "option" for step in example.steps):
            with report.collecting():
                check_example(example, root.name.text, definitions, report)
    with report.collecting():
        model = _Binder(parts, definitions, report).bind(files, removed)
        return None if report.failed else (model, definitions)
    return None


class _Binder:
    """Puts the checked parts together as one model."""

    def __init__(
        self, parts: list[p.Part], definitions: Definitions, report: DiagnosticLog
    ) -> None:
        self._parts, self._definitions, self._report = parts, definitions, report
        self._names = definitions.names
        self._defines = self._by_name(p.Define)
        self._state = {**predefined.STATE, **self._by_name(p.State)}

    def _all(self, type: type[P], *kinds: str) -> list[P]:
        return [x for x in self._parts if isinstance(x, type) and (not kinds or x.kind in kinds)]

    def _by_name(self, type: type[P]) -> dict[str, P]:
        return {part.name: part for part in self._all(type)}

    def _ordered(self, type: type[ordering.C], kind: str) -> tuple[ordering.C, ...]:
        with self._report.collecting():
            return tuple(ordering.as_stated(self._all(type, kind)))
        return ()

    def _unforeseen_moves(self) -> frozenset[str]:
        advice, family = self._all(p.Rule, "advice"), self._names.merged.family
        advisers, advised = {it.origin for it in advice}, {m for it in advice for m in it.moves}
        known_files = {
            known.name.text
            for file in family.files
            if file.name.text in advisers
            for known in (file, *family.ancestors[file])
        }
        moves = self._all(p.Move) if advice else []
        return frozenset(it.name for it in moves if it.first_origin not in known_files) - advised

    def bind(self, files: tuple[p.Part, ...], removed: tuple[p.Part, ...]) -> RuleModel:
        definitions, report = self._definitions, self._report
        is_whole = not report.failed
        flow = Flow(self._all(p.Routine), self._by_name(p.Move), self._state, report)
        footprints = ReadsAndWrites(flow, definitions.defines, self._all(p.Rule, "rule"))
        for standing in flow.hooks.values() if is_whole else ():
            with report.collecting():
                ordering.require_stated_order(standing, footprints.clash)
        self._check_secrecy()
        for name, example in ((EACH_DEAL, "each deal: dealing, playing"), ("winners", _WINNERS)):
            declared = self._names.get(name, "phase", "define") or definitions.is_module
            if not declared and not self._names.is_damaged(name.split()[0]):
                report.add(definitions.lacks(f"`{name}`", example).diagnostic)
        hand_size = self._hand_size(footprints)
        if not report.failed and not definitions.is_module:
            self._drop_unreached(flow.reached)
        family = self._names.merged.family
        dealer = e.StateValue(SEAT, predefined.NOWHERE, "dealer")
        return RuleModel(
            names=tuple(file.name.text for file in family.roots),
            files=files,
            lineage=family.lineage,
            parts=tuple(member for part in self._parts for member in _with_members(part)),
            removed=removed,
            table=definitions.table(with_deck=True),
            hand_size=hand_size,
            options=self._by_name(p.Option),
            kinds=self._by_name(p.Kind),
            state=self._state,
            defines=self._defines,
            moves=self._by_name(p.Move),
            rules=self._ordered(p.Rule, "rule"),
            advice=self._ordered(p.Rule, "advice"),
            unforeseen_moves=self._unforeseen_moves(),
            phases={phase.name: phase for phase in self._all(p.Routine, "phase")},
            hooks={place: hooks for place, hooks in flow.hooks.items() if place[1] in flow.reached},
            invariants=tuple(self._all(p.Routine, "invariant")),
            scores=tuple(self._all(p.Score)),
            questions=self._ordered(p.Question, "question"),
            grids=tuple(self._all(p.Grid)),
            figures=tuple(self._all(p.Figure)),
            winners=self._special("winners", SEATS, e.Constant(SEATS, predefined.NOWHERE, 0)),
            next_dealer=self._special(
                "next_dealer", SEAT, e.Apply(SEAT, predefined.NOWHERE, "next", (dealer,))
            ),
        )

    def _special(self, name: str, type: Type, default: e.Expression) -> e.Expression:
        """A define that the engine itself reads."""
        if (define := self._defines.get(name)) is None:
            return default
        if define.parameters or define.moves:
            raise Mistake(f"`{name}` takes no parameters and belongs to no move", define.name_span)
        use = e.Call(define.type, define.name_span, name, ())
        return convert(use, type, Scope(), self._definitions)

    def _hand_size(self, footprints: ReadsAndWrites) -> e.Expression:
        size, table = self._definitions.hand_size(), self._definitions.table(with_deck=True)
        cards, fixed = table.deck.bit_count(), self._definitions.constant(size)
        if fixed is not None and not 0 <= fixed * table.seats <= cards:
            raise Mistake(
                f"{table.seats} hands of {fixed} cannot be dealt from {cards} cards",
                size.span,
                f"Write `replace hands of {cards // table.seats}`, and deal that many.",
            )
        for name in footprints.reads([size]):
            if name in self._state and not self._state[name].lasting:
                hint = "Use `deal_number` or `match state`."
                raise Mistake(f"`{name}` is not known before the deal", size.span, hint)
        return size

    def _check_secrecy(self) -> None:
        secrecy = Secrecy(self._state, self._definitions.defines)
        moves = self._by_name(p.Move)
        for part in self._parts:
            domain = (
                part.each.domain if isinstance(part, p.Routine | p.Figure) and part.each else None
            )
            with self._report.collecting():
                if isinstance(part, p.Move):
                    secrecy.require_seen(part, (a.domain for a in part.arguments), "player")
                elif isinstance(part, p.Figure) and part.style == "order":
                    # It may use defines that only phases read otherwise. It is worked out on a
                    # seat's view, so it cannot give anything away.
                    continue
                elif isinstance(part, p.Rule | p.Figure) and part.kind in (
                    "rule",
                    "advice",
                    "display",
                ):
                    told = [domain, part.when, part.value, *part.placeholders]
                    secrecy.require_seen(part, told, "player")
                elif isinstance(part, p.Routine) and part.kind == "tell":
                    secrecy.require_seen(part, [domain, part.when, *part.placeholders], "")
                    _keep_secrets(part, [moves[name] for name in part.moves if name in moves])

    def _drop_unreached(self, reached: set[str]) -> None:
        roots = {file.name.text for file in self._names.merged.family.roots}
        asked = (move for move in self._all(p.Move) if move.name in reached)
        groups = " or ".join(dict.fromkeys(f"`is a {it}`" for move in asked for it in move.groups))
        kept = []
        for part in self._parts:
            steps: Sequence[str] = ()
            if isinstance(part, p.Rule | p.Define | p.Routine):
                steps = part.moves
            if isinstance(part, p.Routine) and part.side:
                steps = steps or [part.beside]
            if part.kind in ("move", "phase"):
                steps = [part.name]
            if not steps or reached.intersection(steps) or part.kind == "define":
                kept.append(part)
            elif part.origin in roots and len(roots) == 1:
                self._report.warn(
                    f"{part} has no effect, since play never comes to `{steps[0]}`",
                    part.name_span,
                    f"A move needs a phase that asks for it{f', or {groups}' if groups else ''}. "
                    "A phase needs `before` or `after`, or a phase that runs it.",
                )
        self._parts = kept


def _keep_secrets(tell: p.Routine, moves: list[p.Move]) -> None:
    secrets = {argument.name for move in moves for argument in move.arguments if argument.secret}
    for told in filter(None, [tell.when, *tell.placeholders]):
        for inner in told.walk():
            if isinstance(inner, e.Variable) and inner.name in secrets:
                raise Mistake(f"`{inner.name}` is secret, and {tell} is heard by all", inner.span)


def _with_members(part: p.Part) -> Iterator[p.Part]:
    yield part
    if isinstance(part, p.Define | p.Score):
        yield from part.cases
    if isinstance(part, p.Score):
        yield from part.adjustments
    if isinstance(part, p.Move):
        yield from part.arguments

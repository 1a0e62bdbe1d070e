"""A change and its position, in the players' words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from tarneeb_dsl.analysis.diff.changes import SIDES, Change, is_bookkeeping
from tarneeb_dsl.analysis.diff.comparison import ChangeEvidence
from tarneeb_dsl.analysis.diff.positions import ObservedMatch, as_answered, observe, played_to
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.syntax.excerpts import source_without_words
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import cards_in
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.statements import Deal
from tarneeb_dsl.model.types import SEATS, TEAM
from tarneeb_dsl.words.sentences import account_of_statement
from tarneeb_dsl.words.translator import Translator, capitalised

_MOST_MOVES_TOLD = 14
_FIRST_TOLD, _LAST_TOLD = 8, 4
_MOST_LISTED = 7
_OTHER_SHUFFLES = 6


def change_in_words(
    change: Change, rulesets: Sequence[CompiledRuleset], language: str
) -> list[str]:
    """What each side says, or "" if nothing. If their words are alike, their source is shown."""
    said = [
        _said(part, ruleset, language, is_new=not all(change.parts)) if part else ""
        for part, ruleset in zip(change.parts, rulesets, strict=True)
    ]
    if not all(change.parts):
        return said
    return [
        words if words and said[0] != said[1] else _source(part, ruleset)
        for words, part, ruleset in zip(said, filter(None, change.parts), rulesets, strict=True)
    ]


def _said(part: p.Part, ruleset: CompiledRuleset, language: str, is_new: bool) -> str:
    translator = Translator(ruleset.model, language)
    if isinstance(part, p.Option):
        value = translator.value(ruleset.table.to_plain(part.value, part.type), part.type)
        return capitalised(translator.say("diff.setting", name=translator.term(part), value=value))
    if is_new and not translator.any_words(part):
        if part.kind == "move":
            return translator.say("diff.a_move", name=translator.term(part))
        if part.kind in ("state", "place", "kind", "define", "score"):
            return ""
    if not is_new and isinstance(part, p.Routine) and translator.any_words(part):
        # A phase's own words leave out its dealing, which is always told from the statements.
        dealing = (
            account_of_statement(it, translator).text for it in part.body if isinstance(it, Deal)
        )
        return " ".join([*dealing, translator.describe(part)])
    return "" if is_bookkeeping(part) else translator.describe(part)


def _source(part: p.Part, ruleset: CompiledRuleset) -> str:
    entries = ruleset.definitions.names.merged.entries
    written = next(it.declaration for it in entries if it.declaration.span == part.span)
    return "`" + " ".join(" ".join(source_without_words(written)).split()) + "`"


class PositionWording:
    """Tells how a position comes about, and what happens there on each side."""

    def __init__(self, evidence: ChangeEvidence, language: str, names: Sequence[str] = ()) -> None:
        self._rulesets, self._divergence = evidence.rulesets, evidence.divergence
        self._position, self._seen = self._divergence.position, self._divergence.seen
        self._voices = [Translator(ruleset.model, language, names) for ruleset in self._rulesets]
        self._translator = self._voices[0]
        within = evidence.within
        keys = ("in_a", "in_b") if within is None else (("in_a", "in_b")[within], "without")
        self._places = [self._say(key) for key in keys]

    def _say(self, phrase: str, /, **values: object) -> str:
        return self._translator.say(f"diff.{phrase}", **values)

    def lines(self) -> list[str]:
        """The setting, and then what happens on each side."""
        setting = [*self._start(), *self._course()]
        upshot = [capitalised(it) for it in self._upshot()]
        return [" ".join(setting), *upshot] if setting else upshot

    def _start(self) -> Iterator[str]:
        position, translator = self._position, self._translator
        if self._divergence.aspect in ("table", "deck"):
            return
        if position.dealer is None:
            yield self._say("drawn", seed=position.seed)
        else:
            yield capitalised(self._say("deals", seat=translator.seat(position.dealer)))
        if position.scores and any(position.scores):
            yield self._say("totals", totals=self._by_team(position.scores, signed=False))

    def _course(self) -> Iterator[str]:
        if self._position.answers is not None:
            yield from self._answers()
            return
        moves = [self._move(0, move) for move in self._position.moves]
        if len(moves) > _MOST_MOVES_TOLD:
            actions, machine = self._rulesets[0].moves.actions, self._rulesets[0].machine
            plain = (
                machine.moves[machine.actions[actions[it]].move] for it in self._position.moves
            )
            first = next((at for at, move in enumerate(plain) if move.verbose), _FIRST_TOLD)
            first = min(first, _FIRST_TOLD)
            skipped = self._say("skipped", count=len(moves) - first - _LAST_TOLD)
            moves[first:-_LAST_TOLD] = [skipped]
        if moves:
            yield self._say("after", moves=self._translator.say("comma").join(moves))
        if watched := played_to(self._rulesets[0], self._position):
            yield from self._later_deal(watched)
            if len(self._position.moves) > _MOST_MOVES_TOLD and "fault" not in watched.seen:
                yield from self._displays(watched)
            yield from self._hand()

    def _later_deal(self, watched: ObservedMatch) -> Iterator[str]:
        """Which deal it is by now, unless it is the first."""
        if "fault" not in watched.seen:
            has_moved_on = "ending" in watched.seen and not watched.seen["winners"]
            number = watched.match["deal_number"] - has_moved_on
            if number > 1:
                yield self._say("later_deal", number=number)

    def _answers(self) -> Iterator[str]:
        """In the words of the side that asks more."""
        outcomes = [as_answered(ruleset, self._position) for ruleset in self._rulesets]
        outcome = max(filter(None, outcomes), key=lambda it: len(it.answered))
        translator, table = self._voices[outcomes.index(outcome)], outcome.ruleset.table
        for prompt, answer in outcome.answered:
            question = prompt.question
            values = outcome.evaluator.placeholders(question, prompt.variables)
            said = translator.value(
                table.to_plain(answer, question.value.type), question.value.type
            )
            yield f"{translator.label(question, values)} {capitalised(said)}."

    def _displays(self, watched: ObservedMatch) -> Iterator[str]:
        """What the table shows, to stand in for the moves that were left out."""
        ruleset, match, translator = watched.ruleset, watched.match, self._translator
        state = match.finished if "ending" in watched.seen and match.finished else match.state
        for figure in ruleset.model.figures_of("display"):
            try:
                displayed = Evaluator(ruleset, state).display(figure, match.turn or 0)
                found = [it.value for it in displayed]
            except Fault:
                continue
            shown = [translator.value(it, figure.value.type) for it in found if it is not None]
            if len(shown) == len(found) > 0 and not figure.placeholders:
                listed = translator.say("comma").join(shown)
                yield self._say("setting", name=translator.label(figure), value=listed)

    def _hand(self) -> Iterator[str]:
        """That of the seat to move, if other cards would not do as well."""
        position, seen = self._position, self._seen[0]
        if self._divergence.aspect != "moves":
            return
        for seed in range(_OTHER_SHUFFLES):
            other = evolve(position, seed=seed, deals=())
            again = [observe(ruleset, other) for ruleset in self._rulesets]
            if [it and it.get("moves") for it in again] != [it["moves"] for it in self._seen]:
                if held := cards_in(seen["hands"][seen["turn"]]):
                    cards = self._translator.cards(held[::-1])
                    yield capitalised(self._say("holds", seat=self._seat(0, "turn"), cards=cards))
                return

    def _upshot(self) -> Iterator[str]:
        if self._divergence.aspect != "moves":
            for side in SIDES:
                yield self._say("there", place=self._places[side], fact=self._fact(side))
            return
        for side in SIDES:
            if extra := self._seen[side]["moves"] - self._seen[1 - side]["moves"]:
                yield self._say(
                    "may",
                    seat=self._seat(side, "turn"),
                    moves=self._moves(side, extra),
                    place=self._places[side],
                    other=self._places[1 - side],
                )

    def _fact(self, side: int) -> str:
        aspect, seen, translator = self._divergence.aspect, self._seen[side], self._voices[side]
        if "fault" in seen:
            return self._say("fault", problem=seen["fault"])
        if aspect == "table":
            return self._say("table", seats=seen["table"][0], teams=seen["table"][1])
        if aspect == "deck":
            own = cards_in(seen["deck"] & ~self._seen[1 - side]["deck"])
            size = seen["deck"].bit_count()
            return self._say("deck_with" if own else "deck", size=size, cards=translator.cards(own))
        if aspect == "hand_size":
            return self._say("hand_size", size=seen[aspect])
        if aspect == "seating":
            players = translator.say("comma").join(map(translator.number, seen["seating"]))
            return self._say("seating", players=players)
        if aspect == "ending" and "ending" in seen:
            return self._say(seen["ending"])
        if aspect == "points":
            return self._say("points", points=self._by_team(seen["points"], signed=True))
        if aspect == "winners":
            winners = translator.value([*seen["winners"]], SEATS)
            return self._say("won", winners=winners) if seen["winners"] else self._say("not_won")
        if aspect == "dealer":
            return self._say("next_dealer", seat=self._seat(side, "dealer"))
        if aspect == "shown":
            shown = seen.get("shown")
            return (
                self._say("shown", cards=translator.cards(shown))
                if shown
                else self._say("not_shown")
            )
        if aspect == "hands":
            pairs = zip(*(it["hands"] for it in self._seen), strict=True)
            seat = next(seat for seat, (one, other) in enumerate(pairs) if one != other)
            cards = translator.cards(cards_in(seen["hands"][seat])[::-1])
            return self._say("has", seat=translator.seat(seat), cards=cards)
        names = {move.partition(" ")[0] for move in seen["moves"]}
        terms = [
            translator.term(move) for move in translator.model.moves.values() if move.name in names
        ]
        moves = translator.listed([self._say("quoted", text=term) for term in terms], "or")
        return self._say("to_move", seat=self._seat(side, "turn"), moves=moves)

    def _seat(self, side: int, aspect: str) -> str:
        seen = self._seen[side]
        seat = self._voices[side].seat(seen[aspect])
        is_dealer = aspect == "turn" and seen["turn"] == seen["dealer"]
        return self._say("the_dealer", seat=seat) if is_dealer else seat

    def _by_team(self, numbers: Sequence[int], signed: bool) -> str:
        translator = self._translator
        return translator.say("comma").join(
            self._say(
                "for_team",
                points=translator.number(number, signed),
                team=translator.value(team, TEAM),
            )
            for team, number in enumerate(numbers)
        )

    def _move(self, side: int, move: str) -> str:
        machine = self._rulesets[side].machine
        action = machine.actions[self._rulesets[side].moves.actions[move]]
        part = machine.moves[action.move]
        given = zip(action.arguments, part.arguments, strict=True)
        arguments = [machine.table.to_plain(value, it.type) for value, it in given]
        return self._say("quoted", text=self._voices[side].move(part.name, arguments))

    def _moves(self, side: int, moves: Iterable[str]) -> str:
        ordered = sorted(moves, key=self._rulesets[side].moves.actions.__getitem__)
        said = [self._move(side, move) for move in ordered]
        if len(said) > _MOST_LISTED:
            said[3:] = [self._say("others", count=len(said) - 3)]
        return self._translator.listed(said, "or")

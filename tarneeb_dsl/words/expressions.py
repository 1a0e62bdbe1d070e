"""Puts expressions into words, from the language's frames and the terms that the rules declare."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, field, frozen

from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, CARD_SET, INT, Type
from tarneeb_dsl.words import (
    amounts,
    comparisons,
    joint_clauses,
    mentions,
    moments,
    move_verbs,
    operations,
    quantifiers,
    unnamed_state,
)
from tarneeb_dsl.words.card_kinds import card_named, kind_of_cards
from tarneeb_dsl.words.named_results import named_result
from tarneeb_dsl.words.noted_facts import (
    deals_counted,
    noted_fact,
)
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, unwrapped
from tarneeb_dsl.words.rewriting import OPPOSITES, negated
from tarneeb_dsl.words.simplification import Simplifier
from tarneeb_dsl.words.snapshots import snapshot
from tarneeb_dsl.words.vocabulary import Vocabulary, is_rank
from tarneeb_dsl.words.writing_out import current_phrase, is_written_out

_COMPOUND = (
    *("plus", "minus", "times", "divided", "half", "half_up", "mod", "min_limit", "max_limit"),
    *("union", "without", "common", "otherwise"),
)
_MOST_FRAMES = 400


def _simplifier(phraser: Phraser) -> Simplifier:
    return Simplifier(phraser.translator.model, phraser.writes_out)


@frozen
class Phraser:
    """Puts simplified expressions into words, for a sentence about `part`.

    `bound` says what to call each variable, and the conditions that are `given` are known to hold.
    `named` gathers the defines and the state that were called only by a name, which a reader needs
    explained. With `is_terse`, a define is called by its name rather than written out. `renaming`
    is a condition, known to hold, whose phrase has another verb for the move. `dealt` are the
    packets that the phase has dealt already. The `unnamed` are the stand-ins for "a player" or "a
    team". `remarks` gathers sentences to add at the end, and `told_too` the other parts that need
    no sentence of their own. The methods raise `CannotPhrase`.
    """

    translator: Vocabulary
    part: p.Part | None = None
    is_terse: bool = False
    bound: Mapping[str, Said] = field(factory=dict)
    given: Sequence[e.Expression] = ()
    renaming: p.Define | None = None
    dealt: Sequence[s.Deal] = ()
    unnamed: Sequence[Said] = ()
    named: list[p.Define | p.State] = field(factory=list)
    remarks: list[str] = field(factory=list)
    told_too: list[p.Part] = field(factory=list)
    simplifier: Simplifier = Factory(_simplifier, takes_self=True)
    _used: list[str] = field(factory=list)

    @property
    def has_nested_choices(self) -> bool:
        """Whether it has said several values that depend on a condition, inside one sentence."""
        return self._used.count("if") > 1

    def having(self, bound: Mapping[str, Said]) -> Phraser:
        return evolve(self, bound={**self.bound, **bound})

    def remark(self, sentence: Said) -> None:
        self.remarks.append(sentence.text)

    def writes_out(self, define: p.Define) -> bool:
        """Whether a define is said by its definition, for want of words of its own."""
        return is_written_out(define, self.translator, self.part, self.is_terse)

    def reading(self, part: p.Part | None) -> Phraser:
        """A phraser for another moment of the deal, at which `renaming` may not hold."""
        return evolve(self, part=part, renaming=None)

    def _phrase_line(self, part: p.Part, facet: str) -> p.Words | None:
        """An outdated phrase still names its define, which then needs a sentence of its own."""
        if not isinstance(part, p.Define) or facet != "phrase":
            return self.translator.line(part, facet)
        if words := current_phrase(part, self.translator):
            return words
        if part is not self.part and self.writes_out(part):
            return None
        if (words := part.words_in(self.translator.language, facet)) and part is not self.part:
            self.named.append(part)
        return words

    def frame(self, name: str, gender: str = "", /, **values: object) -> Said:
        """Only the language's own frames are used, so that no sentence mixes two languages."""
        grammar = self.translator.grammar
        self._used.append(name)
        if not grammar.has_frame(name) or len(self._used) > _MOST_FRAMES:
            raise CannotPhrase
        is_short = all(
            " of " not in str(it) if key == "term" else re.fullmatch(r"\S+( \w+)?", str(it))
            for key, it in values.items()
        )
        text = grammar.say(f"frame.{name}", gender or ("short" if is_short else ""), **values)
        return Said(text, grammar.data.get(f"genders.{name}", ""), name in _COMPOUND)

    def binding(self, variable: str, type: Type, how: str = "that") -> Phraser:
        """Calls a variable "that suit", say. Two that would sound alike cannot be told apart."""
        said = self.frame(f"{how}_{quantifiers.kind_of(type)}")
        if said == self.frame("the_choice") and (
            noun := self.translator.model.part(type.name, "term")
        ):
            said = self.termed(noun, [], None)
        if any(said == other for name, other in self.bound.items() if name != variable):
            said = self.frame(f"other_{quantifiers.kind_of(type)}")
        if any(said == other for name, other in self.bound.items() if name != variable):
            raise CannotPhrase
        return self.having({variable: said})

    def phrase(
        self, part: p.Part, form: int = 0, amount: Amount | None = None, facet: str = "phrase"
    ) -> Said | None:
        """One text of a part's phrase. `amount` stands for its `{value}`."""
        words = self._phrase_line(part, facet)
        if words is None or form >= len(words.texts):
            return None
        pieces = words.texts[form]
        if amount and not any(getattr(it, "written", "") == "value" for it in pieces):
            return None

        def said(piece: str | p.Placeholder) -> str:
            if isinstance(piece, str):
                return piece
            if amount and piece.written == "value":
                return amount.said(self.translator.noun(piece.style[0] if piece.style else "card"))
            if piece.constant is None:
                return str(self.noun(piece.value))
            return self.translator.fill((piece,))

        text = "".join(map(said, pieces))
        if amount and amount.is_none:
            text = self.translator.grammar.denied(text)
        return Said(text, "".join(words.tags[:1]))

    def amount_phrase(self, use: e.Expression, form: int, amount: Amount) -> Said | None:
        """The phrase that says how many a number or a place has (1), or what it counts (2)."""
        use = unwrapped(use)
        if not isinstance(use, e.StateValue | e.Call):
            return None
        part, inner = self.declared(use)
        if form == 1 and (ending := deals_counted(use.name, self.translator.model)):
            return self.frame(f"deals_{ending}", a=amount.said(self.translator.noun("deal")))
        if part is None or not (part.type == INT or part.type.many):
            return None
        if (part is self.part and form == 2) or self._is_called_afterwards(part):
            return None
        if _is_whole_place(part, use):
            inner = inner.having({"seat": self.frame("all_players_together")})
        return inner.phrase(part, form, amount)

    def role_phrase(self, use: e.Expression, who: Said, holds: bool) -> Said | None:
        """That someone is, or is not, the player or the team that a name stands for."""
        use = unwrapped(use)
        if not isinstance(use, e.StateValue | e.Call) or use.type.many:
            return None
        part, inner = self.declared(use)
        if part is None or part.type.base not in ("seat", "team"):
            return None
        form = (3 if part.type.optional else 1) + (not holds)
        return inner.phrase(part, form, Amount(lambda _: who.bare))

    def term(self, part: p.Part) -> Said | None:
        words = self.translator.line(part, "term")
        return (
            Said(self.translator.fill(words.texts[0]), "".join(words.tags[:1])) if words else None
        )

    def verb(self, name: str, argument: Said | None = None) -> Said:
        """A move as a verb, with its first argument if that is given."""
        move = self.translator.model.moves.get(name)
        if move is None:
            raise CannotPhrase
        if self.renaming and (said := self._renamed_verb(self.renaming, argument)):
            return said
        if argument:
            own = self.having({move.arguments[0].name: argument}).phrase(move, 1)
        else:
            own = self.phrase(move)
        return own or move_verbs.from_name(self, move, argument)

    def _renamed_verb(self, condition: p.Define, argument: Said | None) -> Said | None:
        if argument is None:
            return self.phrase(condition, 2)
        return self.phrase(condition, 3, Amount(lambda _: argument.text))

    def verbs(self, names: Sequence[str]) -> str:
        return self.translator.listed([self.verb(name).text for name in names], "or")

    # Nouns.

    def noun(self, expression: e.Expression) -> Said:
        expression = unwrapped(expression)
        match expression:
            case _ if expression.type == BOOL:
                raise CannotPhrase
            case e.Constant():
                return self._constant(expression)
            case e.Variable(name=name) if name in self.bound:
                return self.bound[name]
            case e.StateValue() | e.Call():
                return self.reference(expression)
            case e.SetOf(items=items) if items:
                return Said(self.translator.listed([str(self.noun(item)) for item in items]))
            case e.Apply() | e.Gather() if amounts.kind_counted(self, expression):
                each = amounts.for_each(self, expression)
                if each:
                    return self.frame("gather_count", one=each)
        match expression:
            case e.Apply():
                return operations.applied(self, expression)
            case e.Gather():
                return quantifiers.gathered(self, expression, is_one=False)
            case e.Lookup():
                return operations.looked_up(self, expression)
        raise CannotPhrase

    def _constant(self, constant: e.Constant) -> Said:
        translator, type = self.translator, constant.type
        if constant.name in ("seats", "teams", "deck", "suits"):
            return self.frame(f"all_{constant.name}")
        if is_rank(constant):
            return self.frame("a_rank", rank=translator.rank(constant.value))
        if type == CARD_SET and constant.value.bit_count() > 4:
            return Said(kind_of_cards(self, members(constant.value)).said(self, "each"))
        value = translator.model.table.to_plain(constant.value, type)
        if type == CARD_SET and isinstance(value, list) and value:
            return Said(translator.listed([card_named(self, str(it)) for it in value]))
        if type.base == "card" and isinstance(value, str):
            return Said(card_named(self, value))
        if type.base in ("nothing", "seat", "team") and value in (None, []):
            return self.frame("nobody" if type.base != "nothing" else "nothing")
        added = translator.model.part(value, "value") if isinstance(value, str) else None
        if added and not added.words:
            return Said(translator.name_in_a_sentence(added))
        return Said(translator.named(value, type))

    def declared(self, use: e.StateValue | e.Call) -> tuple[p.State | p.Define | None, Phraser]:
        """The part that a name stands for, and a phraser that knows its operands."""
        model = self.translator.model
        if isinstance(use, e.Call):
            define = model.defines[use.name]
            given = zip(define.parameters, use.operands, strict=True)
            return define, self.having({name: self.noun(it) for (name, _), it in given})
        state = model.state.get(use.name)
        if state and state.index and use.index:
            return state, self.having({str(state.index).removeprefix("a "): self.noun(use.index)})
        return state, self

    def reference(self, use: e.StateValue | e.Call, holds: bool = True) -> Said:
        """State or a define, as a noun, or if it is a condition, as a clause."""
        part, inner = self.declared(use)
        is_clause = use.type == BOOL
        owners = [self.noun(child) for child in use.children]
        owner = owners[0] if owners else ""
        if moments.is_deal_number(use):
            return moments.deal_number(self)
        if part is None or not part.origin:
            name = use.name.replace(" ", "_") + ("" if holds else "_not")
            own = self.frame(f"given_{name}", owner=owner)
            if name == "stock" and (renamed := self.translator.model.part(name, "term")):
                return self.termed(renamed, [], None)
            return moments.of_the_total(self, own, "total_before") if name == "score" else own
        if self._is_called_afterwards(part):
            form = int(self.translator.order.is_beside_the_change(part.name, self.part))
            said = inner.phrase(part, form, facet="afterwards")
            return said or inner.phrase(part, facet="afterwards") or Said("")
        if self._is_still_open(part) and (said := inner.phrase(part, facet="meanwhile")):
            return said
        if not holds and moments.may_yet_come_true(self, use) and (said := inner.phrase(part)):
            return self.frame("not_yet", a=said)
        if not _is_whole_place(part, use) and (said := inner.phrase(part, int(not holds))):
            return self._of_the_mover(said) if is_clause and not owners else said
        if is_clause and (said := inner.phrase(part)):
            return evolve(self.frame("untrue", a=said), is_compound=True)
        if isinstance(use, e.StateValue) and (said := unnamed_state.meaning(self, use, holds)):
            return said
        if isinstance(part, p.Define) and part is not self.part and self.writes_out(part):
            written_out = self.simplifier.expression(use)
            return self.clause(written_out, holds) if is_clause else self.noun(written_out)
        if not self._is_familiar(part):
            self.named.append(part)
        return self.termed(part, owners, holds if is_clause else None)

    def _is_called_afterwards(self, part: p.Part) -> bool:
        has_words = self.translator.line(part, "afterwards") is not None
        return has_words and self.translator.order.is_settled(part.name, self.part)

    def _is_still_open(self, part: p.Part) -> bool:
        """Whether the sentence is of a rule that is read while some state may still change."""
        is_a_rule = isinstance(self.part, p.Rule)
        return is_a_rule and not self.translator.order.is_settled(part.name, self.part)

    def phase_name(self, phase: p.Routine) -> Said:
        """What follows "before" or "after"."""
        return self.phrase(phase) or self.termed(phase, [], None)

    def _of_the_mover(self, clause: Said) -> Said:
        """A phrase that starts with "the player" speaks of whoever is to move."""
        rest = clause.text.removeprefix(f"{self.frame('the_seat').text} ")
        if rest == clause.text or "player" not in self.bound:
            return clause
        return evolve(clause, text=f"{self.bound['player']} {rest}")

    def _is_familiar(self, part: p.State | p.Define) -> bool:
        """Whether a variant names a player or a side by a term that the game's own words use."""
        game = self.translator.model.standard_files
        if not isinstance(part, p.Define) or self.part is None or self.part.origin in game:
            return False
        is_unchanged = all(it.origin in game for it in (part, *part.cases))
        return is_unchanged and part.type.base in ("seat", "team") and bool(self.term(part))

    def termed(self, part: p.Part, owners: list[Said], holds: bool | None) -> Said:
        """A part by its term or its name alone. `holds` is None unless it is a condition."""
        term = self.term(part)
        name = "term_holds" if holds else "term_fails" if holds is not None else "term"
        if term is None:
            term = Said(self.translator.name_in_a_sentence(part))
            is_of_the_deal = isinstance(part, p.State) and not part.lasting
            if holds is None:
                name = self._frame_for_a_name(part)
            elif is_of_the_deal:
                name = "marked" if holds else "marked_not"
        owner = self.translator.listed([it.text for it in owners])
        said = self.frame(name + ("_of" if owners else ""), term=term, owner=owner)
        return evolve(said, gender=term.gender)

    def _frame_for_a_name(self, part: p.Part) -> str:
        """A number that starts at 0 is a count of something. One such as a stake is not."""
        type = getattr(part, "type", None)
        if type != INT:
            is_someone = type and type.base in ("seat", "team") and not type.many
            return "role_name" if is_someone else "name"
        if isinstance(part, p.Define):
            return "name"
        return "quantity" if isinstance(part, p.State) and part.initial > 0 else "tally"

    def someone(self, variable: str, domain: e.Expression) -> tuple[Phraser, Said, str, str]:
        """A phraser with a stand-in for a variable, the stand-in, its kind and its noun."""
        kind, one = quantifiers.member_of(self, domain)
        someone = mentions.stand_in(self.frame(f"that_{kind}").gender)
        inner = evolve(self.having({variable: someone}), unnamed=(*self.unnamed, someone))
        return inner, someone, kind, one

    # Clauses.

    def clauses(self, tests: Sequence[e.Expression]) -> list[Said]:
        """Conditions that all hold."""
        return joint_clauses.clauses(self, [x for it in tests for x in operands_of(it, "and")])

    def joined(self, tests: list[e.Expression], joint: str = "and") -> Said:
        """Several conditions as one clause."""
        if joint == "and":
            return joint_clauses.linked(self, self.clauses(tests))
        ways = (it for test in tests for it in operands_of(test, joint))
        return joint_clauses.linked(self, list(map(self.clause, ways)), joint)

    def clause(self, test: e.Expression, holds: bool = True) -> Said:
        """That a condition holds, or that it does not."""
        test = unwrapped(test) if holds else negated(unwrapped(test))
        if said := comparisons.about_one_card(self, test):
            return said
        holds = not (isinstance(test, e.Apply) and test.name == "not")
        negation = "" if holds else "_not"
        match test := test if holds else unwrapped(test.children[0]):
            case e.StateValue() | e.Call():
                return self.reference(test, holds)
            case e.MoveIs():
                moves = [name for name in self.translator.model.moves if name in test.moves]
                if moves:
                    return self.frame(f"chooses{negation}", verb=self.verbs(moves))
            case e.Apply(name="exists"):
                return self._exists(unwrapped(test.operands[0]), holds)
            case e.Apply(name="is empty", operands=(things,)):
                return comparisons.emptiness(self, unwrapped(things), holds)
            case e.Apply(name="in", operands=(member, among)):
                return comparisons.membership(self, member, among, negation)
            case _ if not holds and not isinstance(test, e.Variable | e.Lookup):
                return self.clause(negated(test))
            case e.Gather():
                return quantifiers.quantified(self, test)
            case e.Apply(name="and"):
                return self.joined(self.simplifier.tests(test))
            case e.Apply(name="or"):
                return self.joined([test], "or")
            case e.Apply(name=sign, operands=(e.StateValue() as use, e.Constant() as limit)) if (
                sign in OPPOSITES and (kept := snapshot(use.name, self.translator))
            ):
                then = evolve(test, operands=(kept.value_of(use), limit))
                return unnamed_state.as_it_was(self, kept.routine, then)
            case e.Apply(name=sign, operands=(left, right)) if sign in OPPOSITES:
                if result := named_result(self, test):
                    return self.clause(result)
                said = comparisons.comparison(self, sign, unwrapped(left), unwrapped(right))
                return moments.of_earlier_deals(self, test, said)
        raise CannotPhrase

    def _exists(self, subject: e.Expression, holds: bool) -> Said:
        if isinstance(subject, e.StateValue | e.Call):
            part, inner = self.declared(subject)
            if part and part.type.optional and (said := inner.phrase(part, 1 if holds else 2)):
                return said
            if isinstance(part, p.State) and (fact := noted_fact(part, self.translator.model)):
                return unnamed_state.noted(self, fact, "made" if holds else "made_not", [])
        if isinstance(subject, e.StateValue) and (
            said := unnamed_state.was_anything_remembered(self, subject, holds)
        ):
            return said
        noun = self.noun(subject)
        return self.frame("exists" if holds else "exists_not", noun.gender, a=noun)


def _is_whole_place(part: p.Part, use: e.Expression) -> bool:
    return isinstance(part, p.State) and part.index is not None and not use.children

"""Puts expressions into words, from the language's frames and the terms that the rules declare."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, field, frozen

from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, CARD_SET, INT, Type
from tarneeb_dsl.words import amounts, comparisons, mentions, quantifiers
from tarneeb_dsl.words.card_kinds import kind_of_cards, kind_picked
from tarneeb_dsl.words.noted_facts import NotedFact, noted_fact
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, unwrapped
from tarneeb_dsl.words.rewriting import OPPOSITES, negated
from tarneeb_dsl.words.simplification import Simplifier
from tarneeb_dsl.words.vocabulary import Vocabulary, is_rank

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "divided", "mod": "mod"}
_COMPOUND = ("plus", "minus", "times", "divided", "mod", "union", "without", "common", "otherwise")
_MOST_FRAMES, _MOST_KEYS = 400, 8


def _simplifier(phraser: Phraser) -> Simplifier:
    return Simplifier(phraser.translator.model, phraser.writes_out)


@frozen
class Phraser:
    """Puts simplified expressions into words, for a sentence about `part`.

    `bound` says what to call each variable, and the conditions that are `given` are known to hold.
    `named` gathers the defines and the state that were called only by a name, which a reader needs
    explained. With `is_terse`, a define is called by its name rather than written out. The methods
    raise `CannotPhrase`.
    """

    translator: Vocabulary
    part: p.Part | None = None
    is_terse: bool = False
    bound: Mapping[str, Said] = field(factory=dict)
    given: Sequence[e.Expression] = ()
    named: list[p.Define | p.State] = field(factory=list)
    simplifier: Simplifier = Factory(_simplifier, takes_self=True)
    _used: list[str] = field(factory=list)

    def having(self, bound: Mapping[str, Said]) -> Phraser:
        return evolve(self, bound={**self.bound, **bound})

    def writes_out(self, define: p.Define) -> bool:
        """Whether a define is said by its definition, for want of words of its own."""
        if self.translator.line(define, "phrase"):
            return False
        if self.translator.line(define, "term") and (define.type != BOOL or define.is_described):
            return False
        is_large = bool(define.cases) or sum(1 for _ in define.value.walk()) > 12
        is_told = any(it.facet == "text" and it.texts[0] for it in define.words)
        return not (is_large and (self.is_terse or is_told))

    def frame(self, name: str, gender: str = "", /, **values: object) -> Said:
        """Only the language's own frames are used, so that no sentence mixes two languages."""
        grammar = self.translator.grammar
        self._used.append(name)
        if not grammar.has_frame(name) or len(self._used) > _MOST_FRAMES:
            raise CannotPhrase
        is_short = all(re.fullmatch(r"\S+( \w+)?", str(it)) for it in values.values())
        text = grammar.say(f"frame.{name}", gender or ("short" if is_short else ""), **values)
        return Said(text, grammar.data.get(f"genders.{name}", ""), name in _COMPOUND)

    def binding(self, variable: str, type: Type, how: str = "that") -> Phraser:
        """Calls a variable "that suit", say. Two that would sound alike cannot be told apart."""
        said = self.frame(f"{how}_{quantifiers.kind_of(type)}")
        if any(said == other for name, other in self.bound.items() if name != variable):
            said = self.frame(f"other_{quantifiers.kind_of(type)}")
        if any(said == other for name, other in self.bound.items() if name != variable):
            raise CannotPhrase
        return self.having({variable: said})

    def phrase(
        self, part: p.Part, form: int = 0, amount: Amount | None = None, facet: str = "phrase"
    ) -> Said | None:
        """One text of a part's phrase. `amount` stands for its `{value}`."""
        words = self.translator.line(part, facet)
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
        if part is None or part.type not in (INT, CARD_SET) or (part is self.part and form == 2):
            return None
        return None if _is_whole_place(part, use) else inner.phrase(part, form, amount)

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
        label = self.translator.name_in_a_sentence(move)
        takes_a_card = any(it.type.base == "card" for it in move.arguments[:1])
        if argument:
            own = self.having({move.arguments[0].name: argument}).phrase(move, 1)
            return own or self.frame(
                "choose_card" if takes_a_card else "choose_with", move=label, a=argument
            )
        if (own := self.phrase(move)) or not takes_a_card:
            return own or self.frame("choose", move=label)
        card = self.frame("a_of_kind", a=self.translator.noun("card").forms[0])
        return self.frame("choose_card", move=label, a=card)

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
                return self._applied(expression)
            case e.Gather():
                return quantifiers.gathered(self, expression, is_one=False)
            case e.Lookup():
                return self._lookup(expression)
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
        if type.base in ("nothing", "seat", "team") and value in (None, []):
            return self.frame("nobody" if type.base != "nothing" else "nothing")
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
        if part is None or not part.origin:
            name = use.name.replace(" ", "_") + ("" if holds else "_not")
            return self.frame(f"given_{name}", owner=owner)
        if self.translator.line(part, "afterwards") and self.translator.order.is_settled(
            part.name, self.part
        ):
            return inner.phrase(part, facet="afterwards") or Said("")
        if not _is_whole_place(part, use) and (said := inner.phrase(part, int(not holds))):
            return self._of_the_mover(said) if is_clause and not owners else said
        if is_clause and (said := inner.phrase(part)):
            return evolve(self.frame("untrue", a=said), is_compound=True)
        if isinstance(part, p.State) and (fact := noted_fact(part, self.translator.model)):
            return self._noted(fact, fact.what + ("" if holds else "_not"), owners)
        if isinstance(part, p.Define) and part is not self.part and self.writes_out(part):
            written_out = self.simplifier.expression(use)
            return self.clause(written_out, holds) if is_clause else self.noun(written_out)
        if not self._is_familiar(part):
            self.named.append(part)
        return self.termed(part, owners, holds if is_clause else None)

    def _of_the_mover(self, clause: Said) -> Said:
        """A phrase that starts with "the player" speaks of whoever is to move."""
        rest = clause.text.removeprefix(f"{self.frame('the_seat').text} ")
        if rest == clause.text or "player" not in self.bound:
            return clause
        return evolve(clause, text=f"{self.bound['player']} {rest}")

    def _is_familiar(self, part: p.State | p.Define) -> bool:
        """Whether a variant names a player or a side by a term that the game's own words use."""
        model = self.translator.model
        game = model.lineage[model.standard_game.name] if model.standard_game else frozenset()
        if not isinstance(part, p.Define) or self.part is None or self.part.origin in game:
            return False
        is_unchanged = all(it.origin in game for it in (part, *part.cases))
        return is_unchanged and part.type.base in ("seat", "team") and bool(self.term(part))

    def _noted(self, fact: NotedFact, name: str, owners: list[Said]) -> Said:
        verb = self.verbs(fact.moves)
        if fact.tests:
            argument = self.translator.model.moves[fact.moves[0]].arguments[0].name
            if not (kind := kind_picked(self, argument, self.simplifier.tests(*fact.tests))):
                raise CannotPhrase
            verb = self.verb(fact.moves[0], Said(kind.said(self, "a"))).text
        suffix = "_by" if owners else ""
        return self.frame(f"noted_{name}{suffix}", verb=verb, who=owners[0] if owners else "")

    def termed(self, part: p.Part, owners: list[Said], holds: bool | None) -> Said:
        """A part by its term or its name alone. `holds` is None unless it is a condition."""
        term = self.term(part)
        name = "term_holds" if holds else "term_fails" if holds is not None else "term"
        if term is None:
            term = Said(self.translator.name_in_a_sentence(part))
            is_number = getattr(part, "type", None) == INT
            name = name if holds is not None else "tally" if is_number else "name"
        owner = self.translator.listed([it.text for it in owners])
        said = self.frame(name + ("_of" if owners else ""), term=term, owner=owner)
        return evolve(said, gender=term.gender)

    def _applied(self, use: e.Apply) -> Said:
        name, operands = use.name, use.operands
        first, table = unwrapped(operands[0]), self.translator.model.table
        if name in _ARITHMETIC and any(map(is_rank, operands)):
            raise CannotPhrase  # A player does not know the numbers behind the ranks.
        if name == "count":
            return self._counted(first)
        if name in ("only", "first", "last") and isinstance(first, e.Gather):
            one = quantifiers.gathered(self, first, is_one=True)
            return self.frame(name, a=one)
        if name == "if":
            test, yes, no = self.clause(operands[0]), *map(self.noun, operands[1:])
            return evolve(self.frame("if", test=test.bare, a=yes, b=no.bare), is_compound=True)
        if name == "team" and table.teams == table.seats:
            return self.noun(first)
        if (
            name == "team"
            and table.teams == 2
            and getattr(first, "name", "") in ("next", "previous")
        ):
            return self.frame("other", a=self.noun(first.children[0]))
        if name == "other" and isinstance(first, e.Apply) and first.name == "team":
            return self.frame("other", a=self.noun(first.operands[0]))
        if name == "abs" and isinstance(first, e.Apply) and first.name == "-":
            a, b = map(self.noun, first.operands)
            return self.frame("difference", a=a, b=b)
        if name == "*" and isinstance(first, e.Constant) and first.value == 2:
            return self.frame("twice", a=self.noun(operands[1]))
        if name == "/" and isinstance(operands[1], e.Constant) and operands[1].value == 2:
            return self.frame("half", a=self.noun(first))
        if name == "without" and isinstance(first, e.Constant) and first.name in ("seats", "teams"):
            return self.frame("gather_set", one=quantifiers.member_of(self, use)[1])
        said = dict(zip("ab", map(self.noun, operands), strict=False))
        if name in ("+", "-") and isinstance(first, e.Apply) and first.name in ("+", "-"):
            said["a"] = Said(said["a"].bare)
        return self.frame(_ARITHMETIC.get(name, name.replace(" ", "_")), **said)

    def _counted(self, things: e.Expression) -> Said:
        if isinstance(things, e.Gather) and things.how == "set" and not things.values:
            return quantifiers.gathered(self, evolve(things, how="count"))
        name = "count_cards" if things.type.base == "card" else "count"
        return self.frame(name, a=self.noun(things))

    def someone(self, variable: str, domain: e.Expression) -> tuple[Phraser, Said, str, str]:
        """A phraser with a stand-in for a variable, the stand-in, its kind and its noun."""
        kind, one = quantifiers.member_of(self, domain)
        someone = mentions.stand_in(self.frame(f"that_{kind}").gender)
        return self.having({variable: someone}), someone, kind, one

    def _lookup(self, lookup: e.Lookup) -> Said:
        entries = []
        is_by_rank = isinstance(lookup.key, e.Apply) and lookup.key.name == "rank"
        subject, grammar = self.noun(lookup.key), self.translator.grammar
        is_ordinal = re.search(grammar.data.get("ordinals.keys", "(?!)"), subject.text)
        ordinals = dict(enumerate(grammar.data["ordinals.names"], 1)) if is_ordinal else {}
        for ranges, result in lookup.entries:
            said: list[str] = []
            for span in ranges:
                keys = span if len(span) < 4 else (span[0], span[-1])
                ends = [
                    self.translator.rank(key) if is_by_rank
                    else ordinals.get(key)
                    or self.noun(e.Constant(lookup.key.type, lookup.span, key)).text
                    for key in keys
                ]  # fmt: skip
                said += ends if len(span) < 4 else [self.frame("span", a=ends[0], b=ends[1]).text]
            if len(said) > _MOST_KEYS:
                raise CannotPhrase
            listed = self.translator.listed(said, "or")
            entries.append(self.frame("entry", keys=listed, a=self.noun(result)).text)
        if lookup.default:
            entries.append(self.frame("last_entry", a=self.noun(lookup.default)).text)
        listed = self.translator.say("comma").join(entries)
        return evolve(self.frame("lookup", a=subject, b=listed), is_compound=True)

    # Clauses.

    def joined(self, tests: list[e.Expression], joint: str = "and") -> Said:
        """Several conditions as one clause. Those that hold others come last."""
        flat = [it for test in tests for it in operands_of(test, joint)]
        clauses = sorted(map(self.clause, flat), key=lambda it: it.is_compound)
        if len(clauses) == 1:
            return clauses[0]
        nested = [it for it in clauses if it.is_compound]
        if nested and joint == "or":
            text = self.frame("or_else").text.join(it.bare for it in clauses)
        elif len(nested) == 1 and any(getattr(it, "name", "") == "or" for it in flat):
            plain = [it.text for it in clauses[:-1]]
            text = self.frame("and").text.join(
                [*plain, self.frame("either", a=nested[0].bare).text]
            )
        else:
            text = self.frame(joint).text.join(map(str, clauses))
        return Said(text, is_compound=True)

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
            case e.Apply(name=sign, operands=(left, right)) if sign in OPPOSITES:
                return comparisons.comparison(self, sign, unwrapped(left), unwrapped(right))
        raise CannotPhrase

    def _exists(self, subject: e.Expression, holds: bool) -> Said:
        if isinstance(subject, e.StateValue | e.Call):
            part, inner = self.declared(subject)
            if part and (said := inner.phrase(part, 1 if holds else 2)):
                return said
            if isinstance(part, p.State) and (fact := noted_fact(part, self.translator.model)):
                return self._noted(fact, "made" if holds else "made_not", [])
        noun = self.noun(subject)
        return self.frame("exists" if holds else "exists_not", noun.gender, a=noun)


def _is_whole_place(part: p.Part, use: e.Expression) -> bool:
    return isinstance(part, p.State) and part.index is not None and not use.children

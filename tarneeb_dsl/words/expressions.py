"""Puts expressions into words, from the language's frames and the terms that the rules declare."""

from __future__ import annotations

import re
from collections.abc import Mapping

from attrs import evolve, field, frozen

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT, SUIT, Type
from tarneeb_dsl.words import comparisons
from tarneeb_dsl.words.pieces import CannotPhrase, Said, operands_of, unwrapped
from tarneeb_dsl.words.vocabulary import Vocabulary, is_rank

_COMPARISONS = {"<": ">=", "<=": ">", "==": "!="}
_COMPARISONS |= {opposite: sign for sign, opposite in _COMPARISONS.items()}
_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "divided", "mod": "mod"}
_COMPOUND = ("plus", "minus", "times", "divided", "mod", "union", "without", "common", "otherwise")
_MOST_FRAMES = 60


def kind_of(type: Type) -> str:
    """What the language's frames call a value of this type."""
    if type.base == "symbol":
        return "suit" if type.symbols <= SUIT.symbols else "choice"
    return type.base


@frozen
class Phraser:
    """Puts expressions into words.

    `bound` says what to call each variable. `named` gathers the defines that were called only
    by their terms, which a reader needs explained. The methods raise `CannotPhrase`.
    """

    translator: Vocabulary
    bound: Mapping[str, Said] = field(factory=dict)
    named: list[p.Define] = field(factory=list)
    _used: list[str] = field(factory=list)

    def having(self, bound: Mapping[str, Said]) -> Phraser:
        return evolve(self, bound={**self.bound, **bound})

    def frame(self, name: str, gender: str = "", /, **values: object) -> Said:
        """Only the language's own frames are used, so that no sentence mixes two languages."""
        grammar = self.translator.grammar
        self._used.append(name)
        if f"phrases.frame.{name}" not in grammar.data or len(self._used) > _MOST_FRAMES:
            raise CannotPhrase
        is_short = all(
            re.fullmatch(r"(?!that )\w+( \w*[^\Ws])?", str(it)) for it in values.values()
        )
        text = grammar.say(f"frame.{name}", gender or ("short" if is_short else ""), **values)
        return Said(text, grammar.data.get(f"genders.{name}", ""), name in _COMPOUND)

    def binding(self, variable: str, type: Type, how: str = "that") -> Phraser:
        """Calls a variable "that suit", say. Two that would sound alike cannot be told apart."""
        said = self.frame(f"{how}_{kind_of(type)}")
        if any(said == other for name, other in self.bound.items() if name != variable):
            raise CannotPhrase
        return self.having({variable: said})

    def phrase(self, part: p.Part, form: int = 0) -> Said | None:
        words = part.words_in(self.translator.language, "phrase")
        if words is None or form >= len(words.texts):
            return None
        text = self.translator.fill_with(words.texts[form], lambda it: str(self.noun(it.value)))
        return Said(text, "".join(words.tags[:1]))

    def term(self, part: p.Part) -> Said | None:
        words = part.words_in(self.translator.language, "term")
        return (
            Said(self.translator.fill(words.texts[0]), "".join(words.tags[:1])) if words else None
        )

    def verb(self, name: str) -> Said:
        move = self.translator.model.moves.get(name)
        if move is None:
            raise CannotPhrase
        return self.phrase(move) or self.frame("choose", move=self.translator.term(move))

    def verbs(self, names: list[str]) -> str:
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
                return self._reference(expression)
            case e.SetOf(items=items) if items:
                listed = self.translator.listed([str(self.noun(item)) for item in items])
                return Said(listed, is_compound=len(items) > 1)
            case e.Apply():
                return self._applied(expression)
            case e.Gather():
                return self._gathered(expression)
            case e.Lookup():
                return self._lookup(expression)
        raise CannotPhrase

    def _constant(self, constant: e.Constant) -> Said:
        translator, type = self.translator, constant.type
        if constant.name in ("seats", "teams", "deck", "suits"):
            return self.frame(f"all_{constant.name}")
        if is_rank(constant):
            return self.frame("a_rank", rank=translator.rank(constant.value))
        value = translator.model.table.to_plain(constant.value, type)
        return Said(translator.named(value, type), is_compound=type.many)

    def _declared(self, use: e.StateValue | e.Call) -> tuple[p.State | p.Define | None, Phraser]:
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

    def _reference(self, use: e.StateValue | e.Call, holds: bool = True) -> Said:
        part, inner = self._declared(use)
        is_clause = use.type == BOOL
        owners = [self.noun(child) for child in use.children]
        if part is None or not part.origin:
            name = use.name.replace(" ", "_") + ("" if holds else "_not")
            return self.frame(f"given_{name}", owner=owners[0] if owners else "")
        is_whole_place = isinstance(part, p.State) and part.index and not owners
        if not is_whole_place and (said := inner.phrase(part, int(not holds))):
            return said
        if is_clause and (said := inner.phrase(part)):
            return evolve(self.frame("untrue", a=said), is_compound=True)
        if (term := self.term(part)) and len(owners) < 2:
            if isinstance(part, p.Define):
                self.named.append(part)
            return self.termed(term, owners, holds if is_clause else None)
        if isinstance(part, p.Define) and not part.cases:
            return inner.clause(part.value, holds) if is_clause else inner.noun(part.value)
        raise CannotPhrase

    def termed(self, term: Said, owners: list[Said], holds: bool | None) -> Said:
        """A part by its term alone. `holds` is None unless it is a condition."""
        name = "term" if holds is None else "term_holds" if holds else "term_fails"
        said = self.frame(
            name + "".join("_of" for _ in owners), term=term, owner=owners[0] if owners else ""
        )
        return evolve(said, gender=term.gender)

    def _applied(self, use: e.Apply) -> Said:
        name, operands = use.name, use.operands
        first = unwrapped(operands[0])
        if name in _ARITHMETIC and any(map(is_rank, operands)):
            raise CannotPhrase  # A player does not know the numbers behind the ranks.
        if name == "negate" and isinstance(first, e.Constant):
            return Said(self.translator.number(-first.value))
        if name == "count":
            return self._counted(first)
        if name == "only" and isinstance(first, e.Gather):
            return self.frame("only", a=self.noun(first))
        if name == "if":
            test, yes, no = self.clause(operands[0]), *map(self.noun, operands[1:])
            return evolve(self.frame("if", test=test, a=yes, b=no), is_compound=True)
        if name == "*" and isinstance(first, e.Constant) and first.value == 2:
            return self.frame("twice", a=self.noun(operands[1]))
        if name == "without" and isinstance(first, e.Constant) and first.name == "seats":
            return self.frame("seats_but", a=self.noun(operands[1]))
        said = dict(zip("ab", map(self.noun, operands), strict=False))
        return self.frame(_ARITHMETIC.get(name, name.replace(" ", "_")), **said)

    def _counted(self, members: e.Expression) -> Said:
        if isinstance(members, e.Constant) and members.name:
            return Said(self.translator.number(members.value.bit_count()))
        if isinstance(members, e.Apply) and members.name in ("of suit", "of rank"):
            pile, key = map(self.noun, members.operands)
            return self.frame(f"count_{members.name.replace(' ', '_')}", a=pile, b=key)
        if isinstance(members, e.Gather) and members.how == "set" and not members.values:
            return self._gathered(evolve(members, how="count"))
        name = "count_cards" if members.type.base == "card" else "count"
        return self.frame(name, a=self.noun(members))

    def range_of(self, variable: str, domain: e.Expression) -> tuple[Said, Phraser]:
        """What a variable goes through, and a phraser that can speak of it."""
        domain = unwrapped(domain)
        type = domain.type.one if domain.type.many else Type("seat")
        among = self.frame(f"one_{kind_of(type)}")
        if not (isinstance(domain, e.Constant) and domain.name in ("seats", "teams", "suits")):
            among = self.frame("among", one=among, a=self.noun(domain))
        return among, self.binding(variable, type)

    def _gathered(self, gather: e.Gather, holds: bool = True) -> Said:
        match gather:
            case e.Gather(
                how="any",
                domain=e.Constant(name="suits"),
                condition=None,
                values=(e.Apply(name=">=" | ">" as sign, operands=(count, least)),),
            ) if holds and count.span.text.endswith(f" of {gather.variable})"):
                any_suit = self.having({gather.variable: self.frame("any_one_suit")})
                if said := comparisons.holding(any_suit, sign, count, least):
                    return said
        among, inner = self.range_of(gather.variable, gather.domain)
        how, values = gather.how, gather.values
        tests = [*filter(None, [gather.condition])]
        if how in ("any", "no", "count"):
            tests, values = [*tests, *values], ()
        if not holds:
            how = {"any": "no", "no": "any"}.get(how, how)  # type: ignore[assignment]
        if tests:
            among = self.frame("where", one=among, test=inner.joined(tests, "and"))
        if how == "all":
            name = "every" if holds else "some"
            said = self.frame(name, one=among, test=inner.clause(values[0], holds))
        elif len(values) > 1 or (how == "set" and values):
            raise CannotPhrase
        else:
            said = self.frame(f"gather_{how}", one=among, a=inner.noun(*values) if values else "")
        return evolve(said, is_compound=True)

    def _lookup(self, lookup: e.Lookup) -> Said:
        entries = []
        for ranges, result in lookup.entries:
            keys = [key for span in ranges for key in span[: _MOST_FRAMES + 1]]
            said = [self.noun(e.Constant(lookup.key.type, lookup.span, key)).text for key in keys]
            listed = self.translator.listed(said, "or")
            entries.append(self.frame("entry", keys=listed, a=self.noun(result)).text)
            if len(keys) > 8:
                raise CannotPhrase
        if lookup.default:
            entries.append(self.frame("last_entry", a=self.noun(lookup.default)).text)
        listed = self.translator.say("comma").join(entries)
        return evolve(self.frame("lookup", a=self.noun(lookup.key), b=listed), is_compound=True)

    # Clauses.

    def joined(self, tests: list[e.Expression], joint: str, holds: bool = True) -> Said:
        clauses = [self.clause(it, holds) for test in tests for it in operands_of(test, joint)]
        if len(clauses) == 1:
            return clauses[0]
        word = joint if holds else {"and": "or", "or": "and"}[joint]
        return Said(self.frame(word).text.join(map(str, clauses)), is_compound=True)

    def clause(self, test: e.Expression, holds: bool = True) -> Said:
        """That a condition holds, or that it does not."""
        negation = "" if holds else "_not"
        match test := unwrapped(test):
            case e.Constant() if test.name in self.translator.model.options:
                option = self.translator.term(self.translator.model.options[test.name])
                return self.frame(f"option{negation}", name=option)
            case e.StateValue() | e.Call():
                return self._reference(test, holds)
            case e.MoveIs():
                moves = [name for name in self.translator.model.moves if name in test.moves]
                if moves:
                    return self.frame(f"chooses{negation}", verb=self.verbs(moves))
            case e.Gather():
                return self._gathered(test, holds)
            case e.Apply(name="not"):
                return self.clause(test.operands[0], not holds)
            case e.Apply(name="and" | "or"):
                return self.joined([test], test.name, holds)
            case e.Apply(name="exists"):
                return self._exists(unwrapped(test.operands[0]), holds)
            case e.Apply(name="is empty", operands=(members,)):
                count = e.Apply(INT, test.span, "count", (members,))
                return comparisons.comparison(
                    self, "==" if holds else ">", count, e.Constant(INT, test.span, 0)
                )
            case e.Apply(name="in", operands=(member, among)):
                return comparisons.membership(self, member, among, negation)
            case e.Apply(name=sign, operands=(left, right)) if sign in _COMPARISONS:
                return comparisons.comparison(
                    self, sign if holds else _COMPARISONS[sign], left, right
                )
        raise CannotPhrase

    def _exists(self, subject: e.Expression, holds: bool) -> Said:
        if isinstance(subject, e.StateValue | e.Call):
            part, inner = self._declared(subject)
            if part and (said := inner.phrase(part, 1 if holds else 2)):
                return said
        noun = self.noun(subject)
        return self.frame("exists" if holds else "exists_not", noun.gender, a=noun)

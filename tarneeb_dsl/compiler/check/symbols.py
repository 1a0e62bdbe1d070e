"""Numbers the named values, and works out which of them each kind holds."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check.names import VALUE_KINDS, Names
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Name, TypeName
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.cards import RANKS, SUITS
from tarneeb_dsl.model.types import NAMED_TYPES, SUIT, Type


class Symbols:
    """The named values of a ruleset, and their kinds.

    A kind lists named values, and earlier kinds whose values it takes in.
    """

    def __init__(self, names: Names, report: DiagnosticLog) -> None:
        self._names = names
        self.numbers = {suit: number for number, suit in enumerate(SUITS)}
        self.kinds: dict[str, Type] = {}
        for entry in names.all("kind"):
            kind = entry.declaration.name.text
            added = [value.declaration.name for value in names.owned("add", kind)]
            symbols: set[int] = set()
            for name in (*entry.declared_as(tree.Kind).members, *added):
                with report.collecting():
                    inner = SUIT if name.text == "suit" else self.kinds.get(name.text)
                    symbols |= inner.symbols if inner else {self._number(name)}
            if not symbols and not names.merged.family.is_module:
                hint = f"Write `kind {kind}: ONE, OTHER`, or `add ONE to {kind}`."
                report.error(f"kind `{kind}` has no values", entry.declaration.name.span, hint)
            self.kinds[kind] = Type("symbol", symbols=frozenset(symbols or [0]), name=kind)
        self._types = {number: self._narrowest(number) for number in self.numbers.values()}
        for entry in names.merged.removed:
            if entry.declaration.kind == "add":
                with report.collecting():
                    self._number(entry.declaration.name)

    def _number(self, name: Name) -> int:
        if name.text in tuple(RANKS) or self._names.get(name.text, *VALUE_KINDS, "kind"):
            raise Mistake(f"`{name.text}` already means something else", name.span, "Rename it.")
        if name.text not in self.numbers and len(self.numbers) >= limits.SYMBOLS:
            raise Mistake(f"a ruleset has at most {limits.SYMBOLS} named values", name.span)
        return self.numbers.setdefault(name.text, len(self.numbers))

    def _narrowest(self, number: int) -> Type:
        kinds = (kind for kind in (SUIT, *self.kinds.values()) if number in kind.symbols)
        return Type("symbol", symbols=frozenset([number]), name=next(kinds).name)

    def type_of(self, number: int) -> Type:
        """A value that was removed from its kind can still be compared, and is never equal."""
        return self._types.get(number, Type("symbol", name="named value"))

    def resolve(self, written: TypeName) -> Type:
        name = written.name
        type = NAMED_TYPES.get(name.text) or self.kinds.get(name.text)
        if type is None:
            raise self._names.unknown(name, "type", ["kind"], *NAMED_TYPES)
        if (written.many or written.optional) and (type.many or type.base == "bool"):
            hint = "An empty set is `{}`." if type.many else ""
            raise Mistake(f"`{name.text}` cannot be optional or be put in a set", name.span, hint)
        if written.many and type.base == "int":
            raise Mistake("there are no sets of numbers", name.span, "Use `state name[seat]: int`.")
        return type.set if written.many else type.maybe if written.optional else type

"""The named parts of a ruleset."""

from __future__ import annotations

from typing import Literal, Protocol

from attrs import frozen

from tarneeb_dsl.diagnostics import Diagnostic, Span
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.rules.statements import Block
from tarneeb_dsl.model.types import Type

Seen = Literal["all", "owner", "team", "nobody"]
Side = Literal["before", "after"]
Facet = Literal[
    "text", "term", "title", "summary", "phrase", "note",
    "brief", "table", "working", "afterwards", "meanwhile", "assumes", "aside",
]  # fmt: skip
DisplayStyle = Literal["fan", "pile", "rows", "order"]
PartKind = Literal[
    "penalty",
    "ruleset", "module", "table", "deck", "hands", "requires", "option", "kind", "value",
    "argument", "state", "place", "define", "case", "adjust", "rule", "advice", "score",
    "invariant", "tell", "note", "term", "question", "grid", "display", "measure", "role", "odds",
    "move", "phase", "effect", "example", "joker",
]  # fmt: skip
StepForm = Literal[
    "option", "dealer", "scores", "hand", "stock", "given", "after", "play_on",
    "legal", "illegal", "moves", "turn", "points", "winners", "that",
]  # fmt: skip


@frozen(eq=False)
class Placeholder:
    """A value inside words.

    `constant` is its value when that is known before play. `style` is a term and its form.
    """

    value: Expression
    constant: int | None
    style: tuple[str, ...]
    written: str = ""


Text = tuple[str | Placeholder, ...]


@frozen(eq=False)
class Words:
    """One line of words. `facet` is "text" for a description, or else its first tag.

    `origin` is the file that it was written in, or that holds the English which it translates.
    """

    language: str
    facet: Facet
    tags: tuple[str, ...]
    texts: tuple[Text, ...]
    span: Span
    origin: str = ""

    @property
    def placeholders(self) -> list[Placeholder]:
        return [piece for text in self.texts for piece in text if isinstance(piece, Placeholder)]


class Translations(Protocol):
    """Where a part's English words are found in other languages."""

    def translated(self, part: Part, english: Words, language: str) -> Words | None:
        """The line in another language, if it has a translation that can be used."""

    def problems(self, part: Part, english: Words, language: str) -> list[Diagnostic]:
        """A warning for each translation of the line that is stale or faulty."""


@frozen(eq=False, kw_only=True)
class Part:
    """A named piece of the rules.

    `origin` is the file whose declaration stands, `first_origin` the one that introduced it.
    `earlier_origins` are all the files whose declarations it supersedes. It `is_described` if it
    was introduced with a description, so that other words can speak of it by its name alone.

    Notes, terms, added values and the lines `table` and `deck` are plain parts.
    """

    kind: PartKind
    name: str
    span: Span
    name_span: Span
    origin: str
    first_origin: str
    full_name: str = ""
    earlier_origins: tuple[str, ...] = ()
    is_described: bool = False
    words: tuple[Words, ...] = ()
    translations: Translations | None = None

    def words_in(self, language: str, facet: str = "text") -> Words | None:
        """As written in the rules, or else as a catalogue translates the English.

        An empty line of English is empty in every language.
        """
        written = self._written(language, facet)
        english = None if written else self._written("en", facet)
        if english and english.texts[0] and self.translations:
            return self.translations.translated(self, english, language)
        return written or (english if english and not english.texts[0] else None)

    def _written(self, language: str, facet: str) -> Words | None:
        for words in self.words:
            if words.language == language and words.facet == facet:
                return words
        return None

    @property
    def placeholders(self) -> list[Expression]:
        pieces = (piece for words in self.words for text in words.texts for piece in text)
        return [piece.value for piece in pieces if isinstance(piece, Placeholder)]

    def __str__(self) -> str:
        return f"`{self.name}`" if self.kind == self.name else f"{self.kind} `{self.name}`"


@frozen(eq=False, kw_only=True)
class Option(Part):
    """A value that a table may set."""

    type: Type
    value: int
    default: int
    allowed: range | tuple[int, ...]


@frozen(eq=False, kw_only=True)
class Kind(Part):
    """A type made of named values."""

    type: Type


@frozen(eq=False, kw_only=True)
class State(Part):
    """A variable, or (with the kind "place") somewhere that cards lie.

    `index` is the type that it has one of for each value. `lasting` state outlives the deal.
    """

    type: Type
    index: Type | None
    initial: int
    seen: Seen
    lasting: bool = False

    @property
    def is_place(self) -> bool:
        return self.kind == "place"


@frozen(eq=False, kw_only=True)
class Conditional(Part):
    """A part that applies when `when` holds, unless that of a part which overrides it holds."""

    when: Expression | None = None
    overrides: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@frozen(eq=False, kw_only=True)
class Case(Conditional):
    """A case of a define or a score, or (with the kind "adjust") an adjustment of a score."""

    owner: str
    value: Expression


@frozen(eq=False, kw_only=True)
class Define(Part):
    """A named expression.

    With `moves`, it belongs to them and reads `player` and their arguments.
    """

    parameters: tuple[tuple[str, Type], ...]
    moves: tuple[str, ...]
    type: Type
    value: Expression
    cases: tuple[Case, ...]


@frozen(eq=False, kw_only=True)
class Argument(Part):
    """An argument of a move.

    `values` are all that it can ever be; `domain` says which of them it can be now.
    """

    type: Type
    domain: Expression
    values: tuple[int, ...]
    secret: bool


@frozen(eq=False, kw_only=True)
class Move(Part):
    """Something that a player can do.

    A `verbose` move is told only when every detail is asked for.
    """

    arguments: tuple[Argument, ...]
    groups: tuple[str, ...]
    body: Block
    verbose: bool


@frozen(eq=False, kw_only=True)
class Rule(Conditional):
    """A restriction, or (with the kind "advice") a weight. `value` is its `must` or `worth`.

    Advice that says `never` has no weight, and marks the moves that it applies to as blunders.
    """

    targets: tuple[str, ...]
    moves: tuple[str, ...]
    value: Expression
    if_able: bool = False
    is_blunder: bool = False


@frozen(eq=False)
class Each:
    """A variable and what it ranges over.

    `variable in domain`, for a part that is repeated.
    """

    variable: str
    domain: Expression


@frozen(eq=False, kw_only=True)
class Routine(Conditional):
    """A phase, effect, tell, invariant or note, and the step that it stands beside, if any.

    `value` is an invariant's condition. `moves` are those that its `beside` covers.
    """

    body: Block = ()
    value: Expression | None = None
    each: Each | None = None
    side: Side | None = None
    beside: str = ""
    moves: tuple[str, ...] = ()
    verbose: bool = False


@frozen(eq=False, kw_only=True)
class Score(Conditional):
    """A tally. `recipient` is a team; adjustments are in the order in which they apply."""

    each: Each | None
    recipient: Expression
    cases: tuple[Case, ...]
    adjustments: tuple[Case, ...]


@frozen(eq=False, kw_only=True)
class Question(Conditional):
    """One thing to ask about a deal played with real cards.

    `value` reads the answer off a played deal. `body` enters `answer` into the state, after
    which `must` has to hold. If the type of `value` is optional, none is an answer too.
    """

    each: Each | None
    value: Expression
    allowed: Expression | None
    body: Block
    must: Expression | None


@frozen(eq=False, kw_only=True)
class Penalty(Part):
    """What an offence costs at a table with real cards. No engine ever applies one.

    `body` runs first, and then each `recipient` gains `value`. Both can read `offender`, a team.
    One that `stops_play` takes the place of the deal's scores, and asks only the `questions`.
    """

    each: Each
    recipient: Expression
    value: Expression
    body: Block
    stops_play: bool
    questions: tuple[str, ...]


@frozen(eq=False, kw_only=True)
class Grid(Part):
    """A score table, by the answers to two questions."""

    rows: str
    columns: str


@frozen(eq=False, kw_only=True)
class Figure(Conditional):
    """A value worth reporting: a display, a measure, a role or odds.

    `style` is how a display asks to be drawn. With "order" it is not drawn, and sorts the hand.
    """

    each: Each | None
    value: Expression
    by: Expression | None
    style: DisplayStyle | None = None


@frozen(eq=False)
class Step:
    """One line of an example. `form` is as in the grammar, without `example_`."""

    form: StepForm
    span: Span
    numbers: tuple[int, ...] = ()
    spellings: tuple[str, ...] = ()
    name: str = ""
    value: Expression | None = None
    body: Block = ()


@frozen(eq=False, kw_only=True)
class Example(Part):
    """A position, some moves, and what the rules should make of them.

    Its name is its title.
    """

    steps: tuple[Step, ...]

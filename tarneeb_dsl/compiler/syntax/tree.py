"""The syntax tree: what a file says, before any name is looked up.

There is a class for each form of expression, statement and declaration in the grammar.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Literal

import attrs
from attrs import frozen

from tarneeb_dsl.diagnostics import Source, Span
from tarneeb_dsl.model.rules.parts import Side, StepForm


@frozen
class Name:
    """A word of the text, with its place."""

    text: str
    span: Span


# Expressions.

UnaryOperator = Literal["not", "-", "the"]
BinaryOperator = Literal[
    "or", "and", "==", "!=", "<", "<=", ">", ">=", "in",
    "otherwise", "+", "-", "*", "/", "mod", "&", "of",
]  # fmt: skip


@frozen
class Number:
    """A whole number, written in digits."""

    span: Span
    value: int


@frozen
class Card:
    """A card such as `QS`, by its number."""

    span: Span
    value: int


@frozen
class Variable:
    """A name, perhaps with an index, as in `tricks[player]`."""

    span: Span
    name: Name
    index: Expression | None = None


@frozen
class Call:
    """A use of a built-in function or a define, with its arguments in brackets."""

    span: Span
    name: Name
    arguments: tuple[Expression, ...]


@frozen
class Field:
    """A property of a value, as in `card.suit`."""

    span: Span
    subject: Expression
    name: Name


@frozen
class Is:
    """A test such as `trump is none` or `move is bid`."""

    span: Span
    subject: Expression
    name: Name


@frozen
class Exists:
    """A test that a value is not none."""

    span: Span
    subject: Expression


@frozen
class Unary:
    """An operator before one operand."""

    span: Span
    operator: UnaryOperator
    operand: Expression


@frozen
class Binary:
    """An operator between two operands."""

    span: Span
    operator: BinaryOperator
    left: Expression
    right: Expression


@frozen
class IfThenElse:
    """A choice between two values."""

    span: Span
    condition: Expression
    then: Expression
    otherwise: Expression


@frozen
class Range:
    """The numbers from `low` to `high`, both included."""

    span: Span
    low: Expression
    high: Expression
    step: Expression | None = None


@frozen
class SetOf:
    """A set with its members listed in braces."""

    span: Span
    items: tuple[Expression, ...]


@frozen
class Lookup:
    """A table of results. Each entry is its keys and its result, and `default` follows `else`."""

    span: Span
    key: Expression
    entries: tuple[tuple[Expression, Expression], ...]
    default: Expression | None


@frozen
class Binder:
    """A name and what it ranges over, in a loop or as the argument of a move."""

    name: Name
    domain: Expression
    secret: bool = False


@frozen
class Comprehension:
    """A walk through a set, as in `sum(tricks[s] for s in seats where …)`.

    There is no `function` if it stands in braces. `value` comes before `for`, `keys` after `by`.
    """

    span: Span
    binder: Binder
    condition: Expression | None
    value: Expression | None = None
    keys: tuple[Expression, ...] = ()
    function: Name | None = None


Expression = (
    Number | Card | Variable | Call | Field | Is | Exists | Unary | Binary
    | IfThenElse | Range | SetOf | Lookup | Comprehension
)  # fmt: skip


# Statements.


@frozen
class If:
    """Steps that are taken on a condition, and those after any `else`."""

    span: Span
    condition: Expression
    body: Block
    otherwise: Block


@frozen
class ForEach:
    """Steps that are taken for each member of a set."""

    span: Span
    binder: Binder
    where: Expression | None
    body: Block


@frozen
class RepeatTimes:
    """Steps that are taken a number of times."""

    span: Span
    count: Expression
    body: Block


@frozen
class RepeatUntil:
    """Steps that are repeated until a condition holds."""

    span: Span
    condition: Expression
    body: Block


@frozen
class Turns:
    """Steps that are taken for each seat in turn."""

    span: Span
    once: bool
    first: Expression
    where: Expression | None
    until: Expression | None
    body: Block


@frozen
class RunPhase:
    """The name of a phase, standing as a step."""

    span: Span
    name: Name


@frozen
class Assign:
    """A change of state."""

    span: Span
    target: Variable
    sign: Literal["=", "+=", "-="]
    value: Expression
    announced: bool = False


@frozen
class Let:
    """A name for a value, for the rest of the block."""

    span: Span
    name: Name
    value: Expression


@frozen
class Ask:
    """A decision that a seat makes among some moves or groups of moves."""

    span: Span
    seat: Expression
    moves: tuple[Name, ...]


@frozen
class Deal:
    """The dealing of packets of cards, to every seat unless there are `receivers`."""

    span: Span
    packets: tuple[Expression, ...]
    receivers: Expression | None
    first: Expression | None


@frozen
class Put:
    """The moving of cards to a place."""

    span: Span
    cards: Expression
    place: Variable


@frozen
class Show:
    """The showing of cards to all."""

    span: Span
    cards: Expression


@frozen
class Swap:
    """An exchange of places between two players."""

    span: Span
    one: Expression
    other: Expression


@frozen
class EndDeal:
    """The step `end deal`, or `void deal`."""

    span: Span
    void: bool


Statement = (
    If | ForEach | RepeatTimes | RepeatUntil | Turns | RunPhase | Assign
    | Let | Ask | Deal | Put | Show | Swap | EndDeal
)  # fmt: skip
Block = tuple[Statement, ...]


# The pieces of declarations.

ClauseKeyword = Literal[
    "when", "must", "must_if_able", "never", "worth", "by", "verbose",
    "overrides", "after", "suits", "extra", "without",
]  # fmt: skip


@frozen
class TypeName:
    """A type as it is written: `card`, `card?` or `set of card`."""

    name: Name
    optional: bool = False
    many: bool = False


@frozen
class Parameter:
    """A parameter of a define. A replacement may leave its type out."""

    name: Name
    type: TypeName | None


@frozen
class Reference:
    """The name of another part, perhaps of a variant that need not be present."""

    name: Name
    ruleset: Name | None
    if_present: bool


@frozen
class Clause:
    """A line such as `when …`. Only `overrides` and `after` have `references`."""

    keyword: ClauseKeyword
    span: Span
    value: Expression | None = None
    references: tuple[Reference, ...] = ()


@frozen
class Hook:
    """Where a part stands in the order of play: before or after a phase or a move."""

    side: Side
    step: Name


@frozen
class Placeholder:
    """A value inside words: `{value}`, or `{value: term form}` to count with a noun."""

    value: Expression
    style: tuple[Name, ...]


@frozen
class Words:
    """A line such as `ar term feminine "…", "…"`."""

    language: Name
    tags: tuple[Name, ...]
    texts: tuple[tuple[str | Placeholder, ...], ...]
    span: Span


# Declarations.

DeclarationKind = Literal[
    "ruleset", "table", "deck", "hands", "requires", "option", "kind", "add", "argument", "joker",
    "state", "place", "define", "case", "adjust", "rule", "advice", "score", "invariant",
    "tell", "note", "term", "question", "grid", "display", "measure", "role", "odds",
    "move", "phase", "effect", "penalty",
]  # fmt: skip


@frozen(kw_only=True)
class Declaration:
    """What all declarations have: the part that they name, and the lines indented under them.

    The grammar lets any line stand under any declaration, so that the checker can say where
    a stray one belongs. `owner` is the part that a case, a value or an argument belongs to.
    """

    kind: DeclarationKind
    name: Name
    span: Span
    mode: Literal["declare", "replace", "remove", "reword"] = "declare"
    owner: Name | None = None
    clauses: tuple[Clause, ...] = ()
    words: tuple[Words, ...] = ()
    cases: tuple[Case, ...] = ()
    body: Block = ()

    def clauses_of(self, *keywords: ClauseKeyword) -> list[Clause]:
        """Its clauses that have one of these keywords, in their written order."""
        return [clause for clause in self.clauses if clause.keyword in keywords]


@frozen(kw_only=True)
class RulesetLine(Declaration):
    """The first line of a file, as a part that a variant can give words to."""

    kind: Literal["ruleset"] = "ruleset"


@frozen(kw_only=True)
class Removal(Declaration):
    """A line that removes an inherited part. Its kind is that of the part."""

    mode: Literal["remove"] = "remove"


@frozen(kw_only=True)
class Rewording(Declaration):
    """New words for a part, after `words for`. Its kind is that of the part."""

    mode: Literal["reword"] = "reword"


@frozen(kw_only=True)
class Table(Declaration):
    """The line that says how many play, and whether as partners or in so many `teams`."""

    kind: Literal["table"] = "table"
    seats: Expression
    partners: bool
    teams: Expression | None = None


@frozen(kw_only=True)
class Joker(Declaration):
    """A card of the deck that has a name and no suit. `card` is how moves and records spell it."""

    kind: Literal["joker"] = "joker"
    card: Card


@frozen(kw_only=True)
class Deck(Declaration):
    """The line that says which cards are used. Suits and odd cards are among its clauses."""

    kind: Literal["deck"] = "deck"
    ranks: Expression


@frozen(kw_only=True)
class Hands(Declaration):
    """The line that says how many cards each seat gets."""

    kind: Literal["hands"] = "hands"
    size: Expression


@frozen(kw_only=True)
class Requires(Declaration):
    """A condition that the rest of the rules must meet. Its name is the condition's text."""

    kind: Literal["requires"] = "requires"
    condition: Expression


@frozen(kw_only=True)
class Option(Declaration):
    """A value that a table may set."""

    kind: Literal["option"] = "option"
    value: Expression
    allowed: Expression | None


@frozen(kw_only=True)
class Kind(Declaration):
    """A type made of named values."""

    kind: Literal["kind"] = "kind"
    members: tuple[Name, ...]


@frozen(kw_only=True)
class Add(Declaration):
    """The adding of a value to a kind, or of a move to a group."""

    kind: Literal["add"] = "add"
    owner: Name


@frozen(kw_only=True)
class AddArgument(Declaration):
    """The adding of an argument to a move."""

    kind: Literal["argument"] = "argument"
    owner: Name
    argument: Binder


@frozen(kw_only=True)
class State(Declaration):
    """A variable, or a place where cards lie. `lasting` is written `match state`."""

    kind: Literal["state", "place"]
    index: Name | None
    type: TypeName
    seen: Name | None
    value: Expression | None = None
    lasting: bool = False


@frozen(kw_only=True)
class Define(Declaration):
    """A named expression. `moves` are the names after `on`."""

    kind: Literal["define"] = "define"
    parameters: tuple[Parameter, ...]
    moves: tuple[Name, ...]
    type: TypeName | None
    value: Expression


@frozen(kw_only=True)
class Case(Declaration):
    """A case or an adjustment. One that is indented gets its owner when the files are merged."""

    kind: Literal["case", "adjust"]
    value: Expression


@frozen(kw_only=True)
class Rule(Declaration):
    """A rule or a piece of advice. `moves` are the names after `on`."""

    kind: Literal["rule", "advice"]
    moves: tuple[Name, ...]


@frozen(kw_only=True)
class Score(Declaration):
    """Points that go to a team, or to each of several."""

    kind: Literal["score"] = "score"
    recipient: Expression | Binder


@frozen(kw_only=True)
class Move(Declaration):
    """Something that a player can do. `groups` are the names after `is a`."""

    kind: Literal["move"] = "move"
    arguments: tuple[Binder, ...]
    groups: tuple[Name, ...]


@frozen(kw_only=True)
class Routine(Declaration):
    """A phase, an effect or a note, and what every part with a hook has."""

    kind: Literal["phase", "effect", "note", "invariant", "tell"]
    hook: Hook | None = None


@frozen(kw_only=True)
class Invariant(Routine):
    """A condition that must hold at its hook."""

    kind: Literal["invariant"] = "invariant"
    condition: Expression


@frozen(kw_only=True)
class Tell(Routine):
    """Words that all the players hear."""

    kind: Literal["tell"] = "tell"
    each: Binder | None


@frozen(kw_only=True)
class Term(Declaration):
    """A noun that words can count with."""

    kind: Literal["term"] = "term"


@frozen(kw_only=True)
class Question(Declaration):
    """One thing to ask about a deal played with real cards."""

    kind: Literal["question"] = "question"
    each: Binder | None
    value: Expression
    allowed: Expression | None


@frozen(kw_only=True)
class Penalty(Declaration):
    """The points that each team gets for an offence at the table."""

    kind: Literal["penalty"] = "penalty"
    each: Binder
    value: Expression


@frozen(kw_only=True)
class Grid(Declaration):
    """A score table, by the answers to two questions."""

    kind: Literal["grid"] = "grid"
    rows: Name
    columns: Name


@frozen(kw_only=True)
class Figure(Declaration):
    """A value worth reporting."""

    kind: Literal["display", "measure", "role", "odds"]
    each: Binder | None = None
    style: Name | None = None
    value: Expression


# Examples and files.


@frozen
class ExampleStep:
    """One line of an example."""

    form: StepForm
    span: Span
    numbers: tuple[int, ...] = ()
    spellings: tuple[Name, ...] = ()
    name: Name | None = None
    value: Expression | None = None
    body: Block = ()


@frozen
class Example:
    """A position, some moves, and what the rules should make of them."""

    title: str
    span: Span
    steps: tuple[ExampleStep, ...]
    words: tuple[Words, ...]


@frozen(eq=False)
class File:
    """One rules file. `damaged` holds the names in declarations that could not be read."""

    source: Source
    name: Name
    is_module: bool
    parents: tuple[Name, ...]
    words: tuple[Words, ...]
    declarations: tuple[Declaration, ...]
    examples: tuple[Example, ...]
    damaged: frozenset[str]


def walk(node: object, skipping: Collection[str] = ()) -> Iterator[object]:
    """A node, or a tuple of them, and every node inside, except under the fields named."""
    waiting = [node]
    while waiting:
        found = waiting.pop()
        if isinstance(found, tuple):
            waiting += reversed(found)
        elif attrs.has(node_type := type(found)) and node_type is not Span:
            yield found
            names = [field.name for field in attrs.fields(node_type) if field.name not in skipping]
            waiting += [getattr(found, name) for name in reversed(names)]

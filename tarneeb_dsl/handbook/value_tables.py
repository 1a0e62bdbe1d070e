"""The tables that the engine computes from a define: orders of rank, card values, and bonuses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tarneeb_dsl.compiler.possible_values import PossibleValues, one, sole
from tarneeb_dsl.handbook.document import Block, Heading, Paragraph, Table
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words import card_tables
from tarneeb_dsl.words.card_tables import SuitValues, rank_name
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.translator import Translator, capitalised


@with_deep_recursion
def value_table(define: p.Define, translator: Translator) -> list[Block]:
    """The table of a define with a `table` heading. There is none if it cannot be exact."""
    heading = translator.any_words(define, "table")
    try:
        table = _table(define, translator) if heading else None
    except CannotPhrase:
        return []
    return [Heading(heading), table, *_exceptions(define, translator)] if table else []


def _exceptions(define: p.Define, translator: Translator) -> Iterator[Paragraph]:
    """The cases of each define that is otherwise just the one in the table."""
    label = translator.say("handbook.exception")
    for other in translator.model.defines.values():
        if isinstance(other.value, e.Call) and other.value.name == define.name:
            for text in filter(None, map(translator.describe, other.cases)):
                yield Paragraph(translator.say("handbook.labelled", label=label, text=text))


def _table(define: p.Define, translator: Translator) -> Table | None:
    if not card_tables.is_of_a_card(define):
        return _by_kind(define, translator)
    suits = card_tables.values_by_suit(define, Phraser(translator))
    if card_tables.is_an_order(define, translator.model):
        return _orders(suits, translator)
    return _card_values(suits, translator)


def _orders(suits: Sequence[SuitValues], translator: Translator) -> Table:
    def row(it: SuitValues) -> list[str]:
        levels = (" = ".join(rank_name(rank, translator) for rank in level) for level in it.order)
        label = it.label or translator.say("handbook.every_suit")
        return [capitalised(label), capitalised(translator.say("comma").join(levels))]

    head = [translator.say("handbook.suit"), translator.say("handbook.from_the_top")]
    return Table(head, list(map(row, suits)))


def _card_values(suits: Sequence[SuitValues], translator: Translator) -> Table | None:
    """Ranks that are worth the same share a row."""
    alike: dict[tuple[int | None, ...], list[int]] = {}
    for rank in sorted({rank for it in suits for rank in it.values}, reverse=True):
        alike.setdefault(tuple(it.values.get(rank) for it in suits), []).append(rank)
    if len(alike) < 2:
        return None
    rows = [
        [
            capitalised(translator.say("comma").join(rank_name(it, translator) for it in ranks)),
            *("–" if it is None else translator.number(it) for it in values),
        ]
        for values, ranks in sorted(alike.items(), key=lambda it: not any(it[0]))
    ]
    labels = (capitalised(it.label) or translator.say("handbook.some_points") for it in suits)
    return Table([translator.say("handbook.card"), *labels], rows)


def _by_kind(define: p.Define, translator: Translator) -> Table | None:
    """A row for each value of its one parameter, and a column for each of the state it reads."""
    model = translator.model
    if len(define.parameters) != 1 or define.parameters[0][1].base != "symbol":
        return None
    ((name, type),), values = define.parameters, PossibleValues(model)
    states, settings = card_tables.settings_of(define, model)
    settings = [it for it in settings if NONE not in it]

    def said(value: int, of: p.State | None) -> str:
        kind = of.type if of else type
        return capitalised(translator.named(model.table.to_plain(value, kind), kind))

    def cell(member: int, setting: tuple[int, ...]) -> str:
        known = card_tables.known_as(states, setting)
        if (value := sole(values.of_define(define, known, {name: one(member)}))) is None:
            raise CannotPhrase
        return translator.value(model.table.to_plain(value, define.type), define.type)

    comma, points = translator.say("comma"), translator.say("handbook.some_points")
    head = [comma.join(map(said, it, states)) or points for it in settings]
    rows = [
        [said(it, None), *(cell(it, x) for x in settings)] for it in model.table.values_of(type)
    ]
    return Table([capitalised(translator.any_words(define, "term")), *head], rows)

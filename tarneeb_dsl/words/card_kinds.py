"""Says which cards a condition picks: "a heart", "2 aces", "no card higher than a ten"."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from tarneeb_dsl.compiler.possible_values import FALSE, TRUE, one
from tarneeb_dsl.model.cards import CARDS, SUITS, mask_of, members, rank_of, suit_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import CARD, SUIT
from tarneeb_dsl.words.implication import opened
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import CannotPhrase, Speaker, is_variable, mentions, unwrapped

_MOST_LISTED, _MOST_RANKS = 8, 5


@frozen
class CardKind:
    """Some cards, as a `noun` with a `qualifier` after it, or else each one `listed`."""

    noun: Noun
    qualifier: str = ""
    listed: tuple[str, ...] = ()
    is_by_exclusion: bool = False
    each_listed: tuple[str, ...] = ()
    size: int | None = None
    """How many of them the deck has, if that is fixed."""

    def said(self, speaker: Speaker, how: str) -> str:
        """`how` is `a`, `no` or `each`. Listed cards are only named."""
        if self.listed and how == "each":
            return speaker.translator.listed(self.each_listed)
        if self.listed:
            return speaker.translator.listed(self.listed, "or")
        singular = self.noun.forms[0]
        return speaker.frame(f"{how}_of_kind", a=self.qualified(singular)).text

    def qualified(self, text: str) -> str:
        """The noun or its count, followed by the qualifier."""
        return f"{text} {self.qualifier}".strip()


def kind_picked(speaker: Speaker, variable: str, tests: Sequence[e.Expression]) -> CardKind | None:
    """The cards for which all the tests hold. None if that depends on more than a suit."""
    values, suit = speaker.simplifier.values, None
    cards = members(speaker.translator.model.table.deck)
    for test in tests:
        truths = {it: values.truth(test, {}, {variable: one(it)}) for it in cards}
        if set(truths.values()) <= {TRUE, FALSE}:
            cards = [it for it in cards if truths[it] == TRUE]
        elif suit or not (suit := _suit_tested(_opened(speaker, test), variable)):
            return None
    try:
        return kind_of_cards(speaker, cards, *(suit or ()))
    except CannotPhrase:
        return None


def _opened(speaker: Speaker, test: e.Expression) -> e.Expression:
    return opened(test, speaker.translator.model.defines)


def _suit_tested(test: e.Expression, variable: str) -> tuple[e.Expression, bool] | None:
    """The suit that a card is tested for, and whether it is wanted."""
    if not (isinstance(test, e.Apply) and test.name in ("==", "!=")):
        return None
    for side, other in (test.operands, test.operands[::-1]):
        side = unwrapped(side)
        is_suit = side.type.one == SUIT and len(side.children) == 1
        if is_suit and is_variable(side.children[0], variable) and not mentions(other, variable):
            return other, test.name == "=="
    return None


def kind_of_cards(
    speaker: Speaker, cards: Sequence[int], suit: e.Expression | None = None, wanted: bool = True
) -> CardKind:
    """These cards, or those of them that are, or are not, of a suit that changes in play."""
    translator, frame = speaker.translator, speaker.frame
    deck, card = members(translator.model.table.deck), translator.noun("card")
    suits, ranks = sorted(set(map(suit_of, cards))), sorted(set(map(rank_of, cards)))
    jokers = members(translator.model.table.joker_cards)
    plain = [it for it in deck if it not in jokers or it in cards]
    is_whole = [it for it in plain if suit_of(it) in suits and rank_of(it) in ranks] == [*cards]
    others = [it for it in deck if it not in cards]
    has_every_suit = set(suits) == set(map(suit_of, deck))
    if not cards or (suit and not (is_whole and has_every_suit)):
        raise CannotPhrase
    if len(cards) > 1 and mask_of(cards) == translator.model.table.joker_cards:
        return CardKind(Noun((frame("joker").text,)), size=len(cards))
    if not is_whole or (len(cards) < 3 and not has_every_suit):
        if len(cards) > len(others):
            rest = kind_of_cards(speaker, others).said(speaker, "a")
            return CardKind(card, frame("kind_but", a=rest).text, is_by_exclusion=True)
        return CardKind(
            card, listed=_listed(speaker, cards, "a"), each_listed=_listed(speaker, cards, "each")
        )
    noun, qualifiers = _by_rank(speaker, ranks)
    if suit and wanted and not noun and (own := _counted_term(speaker, suit)):
        noun = own
    elif suit:
        qualifiers.insert(
            0, frame("kind_suit" + ("" if wanted else "_not"), a=speaker.noun(suit)).text
        )
    elif not has_every_suit:
        names = translator.grammar.data.get("card_names.suits")
        if names and not noun:
            noun = _either(speaker, [names[it] for it in suits])
        else:
            named = translator.listed([translator.named(SUITS[it], SUIT) for it in suits], "or")
            qualifiers.insert(0, frame("kind_suit", a=named).text)
    is_by_exclusion = not wanted if suit else len(others) * 3 <= len(cards)
    size = None if suit else len(cards)
    return CardKind(noun or card, " ".join(qualifiers), is_by_exclusion=is_by_exclusion, size=size)


def _listed(speaker: Speaker, cards: Sequence[int], how: str) -> tuple[str, ...]:
    """Each whole suit among them, and then each other card."""
    table, said = speaker.translator.model.table, []
    deck, jokers = members(table.deck), members(table.joker_cards)
    for suit in range(len(SUITS)):
        whole = [it for it in deck if suit_of(it) == suit and it not in jokers]
        if len(whole) > 2 and set(whole) <= set(cards):
            said.append(kind_of_cards(speaker, whole).said(speaker, how))
            cards = [it for it in cards if it not in whole]
    if len(cards) > _MOST_LISTED:
        raise CannotPhrase
    return (*said, *(card_named(speaker, str(CARDS[it])) for it in cards))


def card_named(speaker: Speaker, card: str) -> str:
    """A card by its signs, or a joker by its term."""
    name = speaker.translator.value(card, CARD)
    is_joker = speaker.translator.model.table.joker_name(card)
    return speaker.frame("term", term=name).text if is_joker else name


def _by_rank(speaker: Speaker, ranks: list[int]) -> tuple[Noun | None, list[str]]:
    translator = speaker.translator
    every = sorted(set(map(rank_of, members(translator.model.table.deck))))
    names = translator.grammar.data.get("card_names.ranks")
    said = [names[it] if names else translator.rank(it) for it in ranks]
    if ranks == every:
        return None, []
    if len(ranks) >= _MOST_RANKS and len(every) - len(ranks) == 1:
        rest, qualifiers = _by_rank(speaker, [it for it in every if it not in ranks])
        one = " ".join([(rest or translator.noun("card")).forms[0], *qualifiers])
        return None, [speaker.frame("kind_but", a=speaker.frame("a_of_kind", a=one)).text]
    if len(ranks) > _MOST_RANKS and ranks == [it for it in every if ranks[0] <= it <= ranks[-1]]:
        return None, [speaker.frame("kind_ranks", a=said[0], b=said[-1]).text]
    if names:
        return _either(speaker, said), []
    return None, [speaker.frame("kind_rank", a=translator.listed(said, "or")).text]


def _either(speaker: Speaker, names: Sequence[str]) -> Noun:
    grammar = speaker.translator.grammar
    forms = zip(*(grammar.forms(Noun((name,))).values() for name in names), strict=True)
    return Noun(tuple(grammar.listed(form, "or") for form in forms))


def _counted_term(speaker: Speaker, suit: e.Expression) -> Noun | None:
    """A suit whose term has a plural, such as "trumps", counts its own cards."""
    translator, suit = speaker.translator, unwrapped(suit)
    state = translator.model.state.get(suit.name) if isinstance(suit, e.StateValue) else None
    words = state.words_in(translator.language, "term") if state else None
    return Noun(tuple(map(translator.fill, words.texts))) if words and words.texts[1:] else None

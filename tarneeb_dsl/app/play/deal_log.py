"""The deal so far, and what has happened since the person last moved."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.words.translator import Translator, capitalised


def story(
    translator: Translator, seat: int, events: Sequence[ev.Event], laid_out: Collection[str]
) -> tuple[list[str], list[str]]:
    """The lines that stay for the whole deal, and the news. Cards that go to the places in
    `laid_out` are on the screen already."""
    brief, full = Narrator(translator), Narrator(translator, verbose=True)
    lasting = [line.strip() for line in brief.tell(events[1:])]
    if isinstance(events[-1], ev.Ended):
        return lasting, []
    own = [at for at, it in enumerate(events) if isinstance(it, ev.Moved) and it.seat == seat]
    news: list[str] = []
    moves: list[ev.Event] = []
    for at in range(own[-1] + 1 if own else 1, len(events)):
        event, following = events[at], events[at + 1 : at + 2]
        if isinstance(event, ev.Scored) or any(brief.tell([event])):
            continue
        if isinstance(event, ev.Moved):
            is_shown = any(
                isinstance(it, ev.CardsMoved) and it.place in laid_out for it in following
            )
            if not is_shown:
                moves.append(event)
            continue
        if isinstance(event, ev.CardsMoved):
            lines = list(cards_seen(translator, seat, event))
        else:
            lines = list(full.tell([event]))
        if lines:
            news += [*full.tell(moves), *lines]
            moves = []
    return lasting, [line.strip() for line in (*news, *full.tell(moves))]


def cards_seen(translator: Translator, seat: int, event: ev.CardsMoved) -> Iterator[str]:
    """Cards that come to the person's hand, or into sight from the stock."""
    if not (event.cards and event.source):
        return
    if (event.place, event.owner) == ("hand", seat):
        yield translator.say("play.taken", cards=translator.cards(event.cards[::-1]))
    elif event.source == "stock":
        place = capitalised(translator.term(translator.model.state[event.place]))
        yield f"{place}: {translator.cards(event.cards[::-1])}"

"""Closes in on a goal: by changing the cards and scores of one state, or the moves of a run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from attrs import evolve, frozen

from tarneeb_dsl.analysis.explore.condition_distance import CARDS, SCORES, STUBBORN
from tarneeb_dsl.analysis.explore.distance_meter import DistanceMeter
from tarneeb_dsl.analysis.explore.goals import Goal
from tarneeb_dsl.analysis.explore.play_styles import RANDOM, Styles
from tarneeb_dsl.analysis.explore.runs import Chooser, Run, State, exactly, replayed, roughly
from tarneeb_dsl.analysis.explore.scripts import Script, exchanged_deal
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.model.cards import members, suit_of

_PATIENCE, _PATIENCE_ONCE_MOVING = 200, 2_000
_MOST_STEPS = 1_500_000


@frozen
class Moment:
    """A state within a script, and its distance from a goal."""

    script: Script
    state: State
    distance: int


class HillClimber:
    """Exchanges cards that are still hidden, and moves the scores, while that does no harm."""

    def __init__(
        self, context: SearchContext, meter: DistanceMeter, goal: Goal, moment: Moment
    ) -> None:
        self._distance_of, state = meter.measure(goal.distance), meter.padded(moment.state)
        self._context, self._goal, self._moment, self._state = context, goal, moment, state
        layout, deck = context.ruleset.machine.layout, context.ruleset.table.deck
        self._score, self._deal = layout["score"], state[layout["deal_number"]] - 1
        self._starts = list(moment.script.scores)
        # Each hidden card with the slot of its place, or 0 if it is yet to be dealt.
        self._slots: dict[int, int] = dict.fromkeys(members(deck), 0)
        for region in layout.places:
            for slot in region.slots:
                for card in members(state[slot]):
                    self._slots[card] = slot
                    if region.seen == "all":
                        del self._slots[card]
        self._cards = list(self._slots)
        self._was = {card: card for card in self._cards}
        self._alike = {
            card: [other for other in self._cards if suit_of(other) == suit_of(card)]
            for card in self._cards
        }
        self._last: tuple[int, ...] = ()
        self._swaying: Counter[int] = Counter()
        self._focus = 0
        """The place whose cards have most often made a difference."""

    def climb(self) -> Moment:
        """The script changed so as to come as near as it could, with the state that it should
        reach. Its moves may no longer all be legal."""
        sway, chance, meter = self._goal.sway, self._context.chance, self._context.meter
        changes = []
        if sway & CARDS and self._cards:
            changes.append(self._exchange)
        if sway & SCORES and self._context.totals.step:
            changes.append(self._shift)
        best, steps, until = self._measure(), 0, _PATIENCE
        while changes and best % STUBBORN and steps < until and meter.steps < _MOST_STEPS:
            steps += 1
            undo = changes[int(chance.random() * len(changes))](best)
            if (distance := self._measure()) != best and self._last:
                self._swaying.update(self._last)
                self._focus = max((self._focus, *self._last), key=self._swaying.__getitem__)
            if distance > best:
                undo()
            elif distance < best:
                best, until = distance, steps + _PATIENCE_ONCE_MOVING
        self._context.spend(steps=60 * steps)
        return Moment(self._script(), self._state, int(best + 0.5))

    def _measure(self) -> float:
        distance = self._distance_of(self._state)
        if distance % STUBBORN < 3 and not self._context.totals.can_start(self._starts):
            return distance + 0.5
        return distance

    def _exchange(self, distance: float) -> Callable[[], None]:
        state, slots, was, draw = self._state, self._slots, self._was, self._context.chance.random
        cards = members(state[self._focus]) if self._focus and draw() < 0.8 else self._cards
        one = cards[int(draw() * len(cards))]
        cards = self._alike[one] if draw() < 0.3 else self._cards
        other = cards[int(draw() * len(cards))]
        self._last = (slots[one], slots[other])

        def exchange() -> None:
            for slot in (slots[one], slots[other]):
                if slot:
                    state[slot] ^= 1 << one ^ 1 << other
            slots[one], slots[other] = slots[other], slots[one]
            was[one], was[other] = was[other], was[one]

        exchange()
        return exchange

    def _shift(self, distance: float) -> Callable[[], None]:
        chance, step = self._context.chance, self._context.totals.step
        team, self._last = chance.randrange(len(self._starts)), ()
        gap = max(1, int(distance) % STUBBORN // step)
        by = step * chance.choice((-1, 1)) * chance.choice((1, gap, chance.randint(1, 40)))
        teams = range(len(self._starts)) if chance.random() < 0.2 else [team]

        def shift(by: int) -> None:
            for team in teams:
                self._starts[team] += by
                self._state[self._score + team] += by

        shift(by)
        return lambda: shift(-by)

    def _script(self) -> Script:
        script, context = self._moment.script, self._context
        cards = {old: new for new, old in self._was.items() if old != new}
        if context.totals.can_start(self._starts):
            script = evolve(script, scores=tuple(self._starts))
        deal = exchanged_deal(script.deals[self._deal], cards)
        earlier = before_last_deal(context, script)
        later = (context.mapper.exchanged(it, cards) for it in script.actions[len(earlier) :])
        return evolve(script.with_deal(self._deal, deal), actions=(*earlier, *later))


def before_last_deal(context: SearchContext, script: Script) -> tuple[int, ...]:
    """The actions that lead up to the last of a script's deals."""
    if len(script.deals) == 1:
        return ()
    run = replayed(context.ruleset, script)
    context.spend(len(run.actions))
    return script.actions[: run.starts[: len(script.deals)][-1]]


def pursue(
    context: SearchContext,
    styles: Styles,
    start: Script,
    attempt: Callable[[Script, Chooser], tuple[Run, float]],
    patience: int,
) -> Run | None:
    """Varies the last deal of a script until `attempt` finds it at no distance. It gives up
    after `patience` tries that come no nearer, or five times as many once one has."""
    chance = context.chance
    random = styles.chooser([RANDOM], chance)
    run, best = attempt(start, exactly(start.actions, random))
    tries, until = 0, patience
    while best and tries < until and context.has_budget:
        tries += 1
        deal = min(len(start.deals), len(run.deals)) - 1
        script = evolve(run.script, deals=tuple(run.deals[: deal + 1]))
        varied, distance = attempt(*_varied(context, styles, run, script, random))
        if distance < best:
            until = tries + 5 * patience
        if distance <= best:
            run, best = varied, distance
    return None if best else run


def _varied(
    context: SearchContext, styles: Styles, run: Run, script: Script, random: Chooser
) -> tuple[Script, Chooser]:
    chance, actions = context.chance, script.actions
    deal = len(script.deals) - 1
    first = run.starts[deal]
    choices = [at for at in range(first, len(actions)) if run.legals[at].bit_count() > 1]
    if not choices or chance.random() < 0.3:
        one, other = chance.choices(script.deals[deal].order, k=2)
        cards = {one: other, other: one}
        moved = [context.mapper.exchanged(action, cards) for action in actions[first:]]
        script = script.with_deal(deal, exchanged_deal(script.deals[deal], cards))
        return script, exactly(actions[:first], roughly(moved, random))
    calls = [at for at in choices if not run.legals[at] & styles.with_cards]
    at = chance.choice(calls if calls and chance.random() < 0.5 else choices)
    action = chance.choice(members(run.legals[at] & ~(1 << actions[at])))
    rest = [actions[at] if it == action else it for it in actions[at + 1 :]]
    if run.legals[at] & styles.with_cards:
        return script, exactly([*actions[:at], action], roughly(rest, random))
    if chance.random() < 0.5:
        rest = [it for it in actions[at + 1 :] if styles.with_cards >> it & 1]
        random = styles.chooser(styles.plain[:1], chance)
    else:
        rest = list(actions[at + chance.randrange(2) :])
    return script, exactly([*actions[:at], action], roughly(rest, random))

"""Names the figures that a ruleset's counts give, in sections."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from tarneeb_dsl.analysis.simulation.counters import LONGEST_MATCH, Name, counters_of
from tarneeb_dsl.analysis.simulation.ratios import Form, Ratio
from tarneeb_dsl.analysis.simulation.running import Sums
from tarneeb_dsl.model.rules.parts import Figure
from tarneeb_dsl.model.types import BOOL, TEAM
from tarneeb_dsl.words.translator import Translator, capitalised


@frozen
class Line:
    """One figure of one ruleset.

    `key` names it in JSON and across rulesets. A line `within` another breaks that one down, and
    stands by its `order` among its like.
    """

    key: str
    label: str
    ratio: Ratio
    within: str = ""
    order: tuple[int, ...] = ()


class RulesetFigures:
    """One ruleset's figures, by section.

    Those of the study's ruleset with this number. A ratio with nothing under it is left out.
    """

    def __init__(
        self, sums: Sums, number: int, language: str = "en", players: Sequence[str] = ()
    ) -> None:
        self.ruleset = sums.study.rulesets[number]
        self.translator = Translator(self.ruleset.model, language, players)
        self._counter, self._keys = counters_of(self.ruleset), sums.keys[number]
        self._batches = [counts[number] for _, counts in sorted(sums.batches.items())]
        self._teams = range(self.ruleset.table.teams)
        self._deals = self._column("deals")
        has_matches = sums.study.whole_matches
        lines = {
            "seats": self._seats(),
            "roles": self._roles(),
            "matches": self._matches() if has_matches else (),
            "lengths": self._lengths() if has_matches else (),
            "deals": self._whole_deals(),
            "measures": self._measures(),
            "cases": self._cases(),
            "moves": self._moves(),
        }
        self.sections = {
            name: [line for line in found if any(line.ratio.bottoms)]
            for name, found in lines.items()
        }

    def _column(self, *name: str | int) -> list[int]:
        return self._summed([name])

    def _summed(self, names: Sequence[Name]) -> list[int]:
        numbers = [self._counter(*name) for name in names]
        return [sum(batch.fixed[number] for number in numbers) for batch in self._batches]

    def _family(self, *start: str | int) -> list[Name]:
        return [name for name in self._counter.names if name[: len(start)] == start]

    def total(self, *start: str | int) -> int:
        """The sum of the counters whose names start so."""
        return sum(self._summed(self._family(*start)))

    def _a_deal(self, names: Sequence[Name], form: Form) -> Ratio:
        return Ratio(self._summed(names), self._deals, form)

    def _team(self, team: int) -> tuple[str, str]:
        seats = "+".join(map(str, self.ruleset.table.seats_of(team)))
        return seats, capitalised(self.translator.value(team, TEAM))

    def _position(self, position: int) -> str:
        table = self.ruleset.table
        side = "team" if table.teams < table.seats else "seat"
        if (side, table.teams, position) == ("team", 2, 1):
            return self.translator.say("sim_other_team")
        return self.translator.say(f"sim_dealer_{side}_{min(position, 1)}", number=position)

    def _seats(self) -> Iterator[Line]:
        for team in self._teams:
            yield Line(*self._team(team), self._a_deal([("points", team)], "mean"))

    def _roles(self) -> Iterator[Line]:
        for at in self._teams:
            ratio = self._a_deal([("position points", at)], "mean")
            yield Line(f"dealer+{at}" if at else "dealer", self._position(at), ratio)
        own, everyone = self._column("position points", 0), self._summed(self._family("points"))
        teams = len(self._teams)
        ahead = [teams * points - total for points, total in zip(own, everyone, strict=True)]
        lead = Ratio(ahead, [(teams - 1) * deals for deals in self._deals], "mean")
        yield Line("dealer's lead", self.translator.say("sim_dealer_lead"), lead)
        for number, probe in enumerate(self._counter.roles):
            name, label = probe.figure.name, self.translator.label(probe.figure)
            against = self.translator.say("sim_against", role=label)
            for side, (key, said) in enumerate([(name, label), (f"against {name}", against)]):
                times, points = (self._column("role", number, side, part) for part in range(2))
                yield Line(key, capitalised(said), Ratio(points, times, "mean"))

    def _whole_deals(self) -> Iterator[Line]:
        say = self.translator.say
        yield Line("void", say("sim_void"), self._a_deal([("void",)], "share"))
        yield Line("moves", say("sim_moves_a_deal"), self._a_deal(self._family("move"), "mean"))

    def _measures(self) -> Iterator[Line]:
        for number, probe in enumerate(self._counter.measures):
            figure = probe.figure
            form: Form = "share" if figure.value.type == BOOL else "mean"
            times, amounts = (self._column("measure", number, part) for part in range(2))
            yield Line(figure.name, self.translator.label(figure), Ratio(amounts, times, form))
            for key in sorted({key for measure, key, _ in self._keys if measure == number}):
                times, amounts = (
                    [batch.keyed.get((number, key, part), 0) for batch in self._batches]
                    for part in range(2)
                )
                yield Line(*self._by(figure, key), Ratio(amounts, times, form), figure.name, (key,))

    def _by(self, figure: Figure, key: int) -> tuple[str, str]:
        assert figure.by
        table, type = self.ruleset.table, figure.by.type
        said = self.translator.value(table.to_plain(key, type), type)
        return f"{figure.name} {table.spell(key, type)}", said

    def _cases(self) -> Iterator[Line]:
        """Each is a share of the times that its score was counted."""
        for score in self.ruleset.model.scores:
            counted = self._summed(self._family("case", score.name))
            rate = Ratio(counted, self._deals, "rate")
            yield Line(score.name, capitalised(self.translator.term(score)), rate)
            for kind, parts in (("case", score.cases), ("adjust", score.adjustments)):
                for number, part in enumerate(parts):
                    ratio = Ratio(self._column(kind, score.name, number), counted, "share")
                    yield Line(
                        f"{score.name} {part.name}", self.translator.term(part), ratio, score.name
                    )

    def _moves(self) -> Iterator[Line]:
        machine, table = self.ruleset.machine, self.ruleset.table
        for move in machine.moves:
            names = self._family("move", move.name)
            yield Line(
                move.name, capitalised(self.translator.term(move)), self._a_deal(names, "rate")
            )
            for name in names if move.arguments else ():
                if isinstance(action := name[-1], int):
                    values = machine.actions[action].arguments
                    given = zip(values, move.arguments, strict=True)
                    said = self.translator.move(
                        move.name, [table.to_plain(v, a.type) for v, a in given]
                    )
                    spelt = str(self.ruleset.moves.spellings[action])
                    yield Line(spelt, said, self._a_deal([name], "rate"), move.name, values)

    def _matches(self) -> Iterator[Line]:
        say, finished, teams = self.translator.say, self._column("finished"), len(self._teams)

        def line(key: str, label: str, name: Name, form: Form) -> Line:
            return Line(key, label, Ratio(self._column(*name), finished, form))

        yield Line(
            "finished", say("sim_finished"), Ratio(finished, self._column("trials"), "share")
        )
        yield line("length", say("sim_length"), ("length",), "mean")
        first, everyone = self._column("position wins", 0), self._summed(self._family("wins"))
        yield line("first dealer wins", say("sim_first_wins"), ("position wins", 0), "share")
        ahead = [teams * own - all_won for own, all_won in zip(first, everyone, strict=True)]
        edge = Ratio(ahead, [teams * count for count in finished], "edge")
        yield Line("first dealer's edge", say("sim_first_edge"), edge)
        sides = list(enumerate(map(self._team, self._teams)))
        for team, (key, label) in sides:
            yield line(f"wins {key}", say("sim_wins_of", team=label), ("wins", team), "share")
        for team, (key, label) in sides:
            said = say("sim_score_of", team=label)
            yield line(f"final score {key}", said, ("final score", team), "mean")

    def _lengths(self) -> Iterator[Line]:
        finished = self._column("finished")
        for deals in range(1, LONGEST_MATCH + 1):
            more = "+" if deals == LONGEST_MATCH else ""
            ratio = Ratio(self._column("lasting", deals), finished, "share")
            yield Line(
                f"{deals}{more}", self.translator.number(deals) + more, ratio, order=(deals,)
            )

"""Rules made up at random, which check, and which use all that the language can express."""

import random
import re

STATE = """
state number: int
state maybe: int?
state chosen: cards
state marks[card]: int
state lengths[suit]: int
state mood: strain = H
state friends: seats
place aside: cards
place hole[seat]: card
"""

FORMS = {
    "int": [
        "<int> + <int>", "<int> - <int>", "<int> * <int>", "<int> / <int>", "<int> mod <int>",
        "-<int>", "abs(<int>)", "min(<int>, <int>)", "max(<int>, <int>)", "<card>.rank",
        "count(<cards>)", "count(<seats>)", "tricks[<seat>]", "score[<seat>]", "marks[<card>]",
        "lengths[<suit>]", "distance(<seat>, <seat>)", "strength(<card>)", "the <int?>",
        "<int?> otherwise <int>", "sum(<int:card> for $ in <cards>)",
        "sum(<int:card> for $ in <cards> where <bool:card>)", "sum(<int:seat> for $ in <seats>)",
        "sum(<int:int> for $ in 1..4)", "count($ in 0..number mod 12 step 2 where <bool:int>)",
        "lookup <card>.rank in {A: 11, 2..4: <int>, {J, Q}: 3, else: <int>}",
        "lookup <card>.rank in {A: 4, K: 3, Q: 2, else: 0}",
        "lookup <card>.rank in {3..K: 1, A: 5}", "lookup <int> in {-5..0: 1, 2000: 2, else: 3}",
        "value_of(<card>)", "high_cards(<cards>)",
    ],
    "int?": [
        "maybe", "max(<int:card> for $ in <cards>)", "min(<int:card> for $ in <cards>)",
        "min(<int:seat> for $ in <seats> where <bool:seat>)",
        "max(<int:suit> for $ in suits where <bool:suit>)",
    ],
    "bool": [
        "<bool> and <bool>", "<bool> or <bool>", "not <bool>", "<int> < <int>", "<int> >= <int>",
        "<int> == <int>", "<card>.rank > <int>", "<int> <= <card>.rank", "<card>.rank == <int>",
        "<suit> == led", "<suit> != <suit>", "<suit> == mood", "<card> == <card>",
        "<card> in <cards>", "<seat> in <seats>", "<cards> is empty", "<int?> exists",
        "<int> in 2..12 step 3", "<int> in {1, <int>}", "table[<seat>] exists",
        "any(<bool:card> for $ in <cards>)", "all(<bool:card> for $ in <cards>)",
        "no(<bool:seat> for $ in <seats>)", "any(<bool:int> for $ in 1..3)",
        "all(<bool:suit> for $ in suits)", "value_of(<card>) > <int>",
        "leader exists and tricks[leader] > <int>", "led is none or lengths[led] < <int>",
    ],
    "card": [
        "first(<cards>) otherwise 2C", "last(<cards>) otherwise AS", "the first(<cards>)",
        "only(<cards>) otherwise 7D", "card(2 + <int> mod 13, <suit>)",
        "table[<seat>] otherwise 9H", "hole[<seat>] otherwise 3S",
    ],
    "cards": [
        "<cards> + <cards>", "<cards> - <cards>", "<cards> & <cards>", "<cards> of <suit>",
        "<cards> of <card>.rank", "{<card>, <card>}", "won[<seat>]",
        "{$ in <cards> where <bool:card>}", "{$ in <cards> where <bool:card>}",
        "{<card:seat> for $ in <seats>}", "best($ in <cards> by <int:card>)",
        "best($ in <cards> where <bool:card> by <int:card>, <int:card>)",
    ],
    "seat": [
        "next(<seat>)", "previous(<seat>)", "partner(<seat>)", "seat(<int>)",
        "seat_after(<seat>, <int>)", "leader otherwise dealer", "first(<seats>) otherwise dealer",
    ],
    "seats": [
        "{$ in <seats> where <bool:seat>}", "best($ in <seats> by <int:seat>)",
        "<seats> - <seat>", "{<seat>, <seat>}",
    ],
    "suit": ["<card>.suit", "led otherwise C", "first({$.suit for $ in <cards>}) otherwise D"],
}  # fmt: skip
LEAVES = {
    "int": ["0", "1", "2", "3", "7", "10", "12", "(-4)", "number", "tricks_played", "hand_size"],
    "int?": ["maybe"],
    "bool": ["true", "leading", "first_trick"],
    "card": ["AS", "2C", "QH", "TD"],
    "cards": ["hand[player]", "hand[player]", "deck", "table", "won", "chosen", "aside"],
    "seat": ["player", "dealer"],
    "seats": ["seats", "seats", "friends"],
    "suit": ["C", "H", "S"],
}
DEFINES = """
define value_of(c: card): int = c.rank / 4
  case heart when c.suit == H: 5
  case ace_of_the_mood overrides heart when c.rank == A and c.suit == mood: -3
  case queen when c == QS or c == QH and number mod 7 == 6: 13
"""


class Inventor:
    def __init__(self, seed):
        self.chooser, self._names = random.Random(seed), 0

    def expression(self, type, depth=3, variables=()):
        """`variables` are pairs of a type and a name."""
        pick = self.chooser.choice
        own = [name for its_type, name in variables if its_type == type]
        if own and self.chooser.random() < (0.9 if depth <= 0 else 0.5 * (type != "int")):
            return pick(own)
        if depth <= 0:
            if type in ("int", "suit") and (cards := [n for t, n in variables if t == "card"]):
                own = [f"{pick(cards)}.{'rank' if type == 'int' else 'suit'}"] * 6
            return pick(LEAVES[type] + own)
        if self.chooser.random() < 0.01 and type == "int":
            return "999999999"
        self._names += 1
        name = f"x{self._names}"
        form = pick([*FORMS[type], f"if <bool> then <{type}> else <{type}>"]).replace("$", name)
        return f"({self._filled(form, depth, variables, name)})"

    def _filled(self, form, depth, variables, name):
        def hole(found):
            inner = (*variables, (found[2], name)) if found[2] else variables
            lower = depth - (0.5 if found[2] else self.chooser.choice((1, 1, 2)))
            return self.expression(found[1], lower, inner)

        return re.sub(r"<([a-z]+\??)(?::([a-z]+))?>", hole, form)

    def calculator(self, size):
        """`work n` puts the nth expression in a state, so a fault costs only that move."""
        targets = {"int": "an_int", "bool": "a_bool", "cards": "some_cards", "seats": "some_seats"}
        lines = [
            "ruleset invented extends tarneeb",
            STATE + DEFINES,
            *(f"state {name}: {type} seen by all" for type, name in targets.items()),
            "replace phase trick",
            "  turns once from the leader: ask player to play or work",
            "  if count(table) == 4: leader = winning, tricks[the leader] += 1",
            "  tricks_played += 1, gathering, led = none",
            "effect stir after play",
            "  number = (number * 7 + card.rank) mod 41 - 9",
            "  maybe = if card.suit == D then none else card.rank - 8",
            "  chosen = if card.rank > Q then {} else chosen + card",
            "  marks[card] = tricks_played - 3, lengths[card.suit] += 1, mood = card.suit",
            "  friends = if card.rank > T then friends - player else friends + player",
            f"move work(n in 0..{size - 1})",
        ]
        for n in range(size):
            type = self.chooser.choice(list(targets))
            lines.append(f"  if n == {n}: {targets[type]} = {self.expression(type)}")
        return "\n".join(lines) + "\n"

    def variant(self):
        """Tarneeb with more rules, advice, effects and scores."""
        pick, card, bid = self.chooser.choice, [("card", "card")], [("int", "height")]

        def some(type, variables=(), depth=2):
            return self.expression(type, depth, variables)

        def public(type):
            return some(type).replace("hand[player]", "won[dealer]").replace("player", "dealer")

        steps = [
            f"number = {some('int', card)} mod 50",
            f"maybe = {some('int?', card)}",
            f"marks[card] += {some('int', card, 1)} mod 5, lengths[{some('suit', card)}] -= 1",
            f"chosen = {some('cards', card)}",
            f"if {some('bool', card)}: friends = {some('seats', card)}, mood = card.suit",
            f"for c in {some('cards', card)} & won where c.rank < 5: put c on aside",
            "if tricks_played == 2: put won[player] of A on hole[player]",
            f"show {some('cards', card)} & deck",
            f"repeat {some('int', card, 1)} mod 3 times: number += 1",
            f"for n in 1..{some('int', card, 1)} mod 4: number -= n",
            f"if tricks_played > 8 and {some('bool', card)}: {pick(['void', 'end'])} deal",
        ]
        return "\n".join(
            [
                "ruleset invented extends tarneeb",
                STATE + DEFINES,
                f"rule first_wish on play\n  when {some('bool', card)}",
                f"  must {some('bool', card)} if able\n  after follow_suit",
                f"rule second_wish on play\n  must {some('bool', card)} if able",
                pick(["  after first_wish"] * 5 + ["  after follow_suit"]),
                f"rule demand on play\n  when tricks_played == 3 and {some('bool', card)}",
                f"  must {some('bool', card)} or card.rank > 5\n  overrides follow_suit",
                f"rule limit on bid\n  must {some('bool', bid)} or height < 9",
                f"advice hunch on play\n  when {some('bool', card)}\n  worth {some('int', card)}",
                "effect stir after play",
                *(f"  {step}" for step in self.chooser.sample(steps, 7)),
                f"score extra to each t in teams\n  case plain: {public('int')} mod 9",
                f"  case other overrides plain when {public('bool')}: number",
                f"adjust twice of extra when {public('bool')}: points * 2",
                'tell gossip after trick\n  en "{chosen} {maybe} {friends}"',
                "",
            ]
        )

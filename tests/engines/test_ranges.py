"""The generator leaves out a check for overflow only where no value can need it."""

import pytest

from tarneeb_dsl.compiler.machine.expressions import Const, Load, Local, Pick
from tarneeb_dsl.engines.codegen.ranges import ANY_VALUE, MEMBER, Range, range_of
from tarneeb_dsl.engines.codegen.statements import op
from tarneeb_dsl.engines.codegen.tables import by_member, stays_inside
from tests.engines.side_by_side import FAST_ENGINES, outcome
from tests.support import rules_from

COUNT, CARD = op("count", Load(9)), Local(3)


@pytest.mark.parametrize(
    ("plain", "expected"),
    [
        (op("multiply", Const(-3), COUNT), Range(-192, 0)),
        (op("subtract", op("rank", Load(9)), COUNT), Range(-64, 15)),
        (op("divide", op("negate", COUNT), Const(5)), Range(-13, 0)),
        (op("either", Load(9), Const(7), Pick((1, 2), Load(9), 0, -4)), Range(-4, 7)),
        (op("min", Load(9), Const(3)), Range(ANY_VALUE.low, 3)),
        (op("add", Load(9), Const(1)), ANY_VALUE),
        (op("common", Load(9), Const(1 << 63)), ANY_VALUE),
    ],
)
def test_the_range_of_an_expression(plain, expected):
    assert range_of(plain, {}) == expected


def test_a_table_by_suit_becomes_one_by_card_only_for_a_member_of_a_set():
    by_suit = Pick((10, 20), op("suit", CARD), 1, 5)
    by_card = by_member(by_suit, {CARD: MEMBER})
    assert by_card.values == (*[5] * 16, *[10] * 16, *[20] * 16, *[5] * 16)
    assert stays_inside(by_card) and not stays_inside(by_suit)
    assert by_member(by_suit, {CARD: Range(-1, 63)}) == by_member(by_suit, {}) == by_suit


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_product_of_a_count_still_faults_beyond_the_integers(engine):
    """The hand has 13 cards, and 13 times 76,923,077 is a thousand million and one."""
    rules = rules_from("""
        ruleset ours
        table 4 seats, each alone
        deck 2..A
        hands of 13
        each deal: main
        phase main
          deal 13 each
          ask dealer to go
        move go
        score pts to dealer
          case c: count(hand[dealer]) * 76923077
        define winners = {t in teams where score[t] > 0}
    """)
    assert "is beyond" in outcome(rules.new_game(1, engine=engine).apply, "go")[1][1]

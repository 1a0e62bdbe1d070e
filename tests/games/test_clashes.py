import pytest

from tarneeb_dsl import RulesError
from tests.support import rules_from

TWO_LEADS = """
    ruleset two_leads extends hokm
    rule lead_an_ace on play
      must card.rank == A if able
    rule lead_a_king on play
      must card.rank == K if able
"""


def test_a_clash_points_at_the_rules_that_clash_and_at_no_other():
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    game = rules_from(TWO_LEADS).new_game(dealer=3, deals=[{"hands": hands}])
    with pytest.raises(RulesError, match="ask for different moves") as raised:
        game.apply("trump S")
    told = str(raised.value)
    assert "lead_an_ace" in told and "lead_a_king" in told and "follow_suit" not in told

"""A file that was written for a release may use any name that the release left free."""

import pytest

from tarneeb_dsl import RulesError
from tests.support import command, rules_from
from tools import later_parts as listing


@pytest.mark.long
def test_the_list_is_up_to_date():
    assert listing.LIST.read_text("utf-8") == listing.text(), "run python -m tools.later_parts"


@pytest.mark.parametrize("declaration", ["define below: int = 3", "option below = 3 in 0..5"])
def test_a_users_value_takes_the_name_of_a_later_define(declaration):
    rules = rules_from(
        f"ruleset mine extends oh_hell\n{declaration}\nrule r on bid\n  must number < below\n"
    )
    assert rules.new_game(seed=1).legal_moves() == ["bid 0", "bid 1", "bid 2"]


def test_so_does_a_value_of_a_kind():
    rules = rules_from(
        "ruleset mine extends oh_hell\nkind side: below, over\nrule r on bid\n"
        "  must number == (if below == over then 1 else 2)\n"
    )
    assert rules.new_game(seed=1).legal_moves() == ["bid 2"]


def test_a_users_term_replaces_a_later_one(tmp_path):
    path = tmp_path / "mine.rules"
    path.write_text('ruleset mine extends baloot\nterm ace\n  en term "bullet"\n')
    assert "bullet" in command("handbook", path, "--card").output


def test_a_released_name_still_needs_replace():
    with pytest.raises(RulesError, match="already has define `last_deal`"):
        rules_from("ruleset mine extends oh_hell\ndefine last_deal: int = 3\n")

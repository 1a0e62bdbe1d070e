from collections import Counter

import pytest

from tools import mutants


def test_each_kind_of_mutation_is_made():
    changes = {(it.span.text.split()[0], it.text) for it in mutants.mutants_of("long_suit")}
    assert {("10", "9"), ("10", "11"), (">=", "<"), (">=", ">"), ("rule", "")} <= changes


@pytest.mark.long
@pytest.mark.parametrize("family", ["tarneeb", "hokm"])
def test_examples_and_the_search_catch_95_in_100_mutants_that_change_play(family):
    files = [it for it in mutants.FILES if it.startswith(("hokm", "tricks")) == (family == "hokm")]
    fates = {str(it): mutants.fate(it) for name in files for it in mutants.mutants_of(name)}
    missed = [mutant for mutant, fate in fates.items() if fate == "missed"]
    assert mutants.share_caught(Counter(fates.values())) >= 0.95, missed

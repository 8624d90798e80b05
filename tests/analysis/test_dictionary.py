"""The table behind the dictionary."""

import pytest

from ppstream.analysis.german.forms import Forms, pack_forms

NUMBERS = {("n", "tür"): 0, ("n", "haustür"): 65_535, ("v", "stür"): 7}


def test_a_form_is_found_only_whole_and_in_its_part():
    forms = Forms(pack_forms(NUMBERS))
    assert {key: forms.number(*key) for key in NUMBERS} == NUMBERS
    assert forms.number("v", "tür") == forms.number("n", "ür") == forms.number("n", "") == -1


@pytest.mark.parametrize("front", ["", "rat", "x" * 500])
def test_the_longest_last_part_comes_first(front):
    assert Forms(pack_forms(NUMBERS)).starts("n", front + "haustür") == [len(front), len(front) + 4]


def test_a_cut_table_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        Forms(pack_forms(NUMBERS)[:-1])

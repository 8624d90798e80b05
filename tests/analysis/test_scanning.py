import re

from hypothesis import given
from hypothesis import strategies as st

from ppstream.analysis.scanning import Scanner, is_evenly_spaced


def test_a_scanner_stops_at_its_class_and_beyond_its_table():
    find = Scanner("[.…]").find
    assert [find("Öl… 中. ", start) for start in range(8)] == [2, 2, 2, 4, 4, 5, -1, -1]


@given(st.text("a ä\t\x1f\x85\xa0\u2003\u3000\u200b"))
def test_only_single_spaces_are_even(line):
    assert is_evenly_spaced(line) == (not re.search(r"  |[^\S ]", line))

"""Letters are composed as Unicode says, in a time that no run of marks can blow up."""

import sys
import time
from unicodedata import combining, normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppstream.analysis.cleaning import clean, clean_with_offsets

MARKS = "".join(c for c in map(chr, range(sys.maxunicode)) if combining(normalize("NFD", c)[0]))
# Latin, Greek, Hangul, Tamil's two-part vowels, Tibetan, and the ångström sign
LETTERS = "auα –\u0301\u0308\u0323\u0345\u1100\u1161\u11a8가\u0bc6\u0bbe\u0f73\u212b"


@given(st.text(LETTERS, max_size=30))
def test_real_text_is_composed_as_unicode_says(text):
    assert clean(text) == clean_with_offsets(text).text == normalize("NFC", text)


def test_a_joiner_comes_after_thirty_marks():
    for mark in MARKS:
        thirty = "x" + mark * 30
        assert clean(thirty) == normalize("NFC", thirty)
        assert clean(thirty + mark) == normalize("NFC", f"{thirty}\u034f{mark}")


def test_a_row_of_symbols_stays_whole():
    assert clean("─😀" * 50) == "─😀" * 50


def test_each_letter_keeps_its_own_offsets():
    text, starts, ends = clean_with_offsets("u\u0308–\u1100\u1161α\u0301")
    assert (text, starts, ends) == ("ü–가ά", [0, 2, 3, 5], [2, 3, 5, 7])


RUNS = {
    "out of order": "\u0301\u0323" * 80_000,
    "of every script": MARKS[::-1] * 170,
    "that decompose": "\u0f73" * 160_000,
    "between invisible characters": "\u0301\u200b\u0323" * 50_000,
    "as entities": "&#769;&#803;" * 50_000,
    "in a garbled word": "Ã¼" + MARKS * 340,
    "in a table": f"\n|{MARKS * 340}|x|\n",
}


@pytest.mark.parametrize("kind", RUNS)
def test_a_long_run_is_quick_and_shifts_no_offset(news_store, kind):
    text = f"a{RUNS[kind]}\n\nSie wartet auf den Zug."
    started = time.process_time()
    cleaned, (pp,) = clean(text), news_store.annotate(text, method="volk")
    assert time.process_time() - started < 8  # it takes one or two, and 12 or more if quadratic
    assert (pp.start, pp.end) == (len(text) - 12, len(text) - 1)
    assert clean_with_offsets(text).text == cleaned

import itertools
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppstream.reading import Document, Ending, ReadOptions, Skipped, read

SENTENCE = "Dr. Öz hat am 3. Mai bzw. Juni lange gewartet."


def test_text_keeps_its_blank_lines_and_ends_closed(feed):
    assert feed.items(b"Eins &amp;\r\n\r\nZwei-\rdrei\n", date="1.2.2024") == [
        Document("Eins &amp;\n\nZwei-\ndrei", "stdin", "stdin:1", "2024-02-01", Ending.LINE),
        Document("", "stdin", "stdin:5", "2024-02-01", Ending.CLOSED),
    ]


def test_empty_input_is_one_empty_document(feed):
    assert feed.items(b"") == [Document("", "stdin", "stdin:1", None, Ending.CLOSED)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "arrived, ending",
    [("Tür\n", Ending.LINE), ("Tür\nun", Ending.MID_LINE), ("Tür\nÜ", Ending.MID_LINE)],
)
def test_a_complete_line_never_waits_for_more(feed, encoding, arrived, ending):
    first = next(feed.stream([arrived.encode(encoding)], live=True))
    assert (first.text, first.ending) == ("Tür", ending)


def test_a_real_pipe_is_read_line_by_line():
    reading_end, writing_end = os.pipe()
    with open(reading_end, "rb") as source, open(writing_end, "wb", buffering=0) as sink:
        items = read([source], ReadOptions())
        for line in ["Ja", "Schön"] * 12:
            sink.write(f"{line}\n".encode())
            assert next(items).text == line


def test_an_endless_line_is_cut_between_sentences(feed):
    endless = itertools.repeat(f"{SENTENCE} ".encode() * 1000)
    for piece in itertools.islice(feed.stream(endless), 3):
        assert piece.text.startswith("Dr. Öz") and piece.text.endswith("gewartet.")
        assert len(piece.text) <= 1 << 20
        assert (piece.place, piece.ending) == ("stdin:1", Ending.MID_LINE)


@pytest.mark.parametrize("unit", [SENTENCE, "ohne Punkt"])
def test_cuts_in_a_long_line_lose_nothing_and_ignore_chunking(feed, unit):
    line = " ".join([unit] * (2_500_000 // len(unit)))
    pieces = feed.lines(line.encode())
    assert len(pieces) == 3 and " ".join(pieces) == line
    assert feed.lines(line.encode(), sizes=[70_001]) == pieces


def test_a_long_line_after_a_blank_opening_is_cut_too(feed):
    lines = feed.lines(b"\n" + b"wort " * 215_000 + b"\n", sizes=[220_000])
    assert len(lines) == 3 and max(map(len, lines)) <= 1 << 20


def test_an_endless_word_is_skipped_once(feed):
    before, skipped, after = feed.lines(b"Davor\n" + b"x" * 3_000_000 + b" danach\n")
    assert (before, skipped.place, after) == ("Davor", "stdin:2", " danach")


def test_the_text_before_damage_is_closed(feed):
    for sizes in ([1], [100]):
        items = feed.items("Tür\nka\0putt\nTor\n".encode(), sizes)
        index = next(i for i, item in enumerate(items) if isinstance(item, Skipped))
        assert items[index - 1].ending is Ending.CLOSED
        assert [items[index].place, items[index + 1].place] == ["stdin:2", "stdin:3"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    text=st.text("ab Üäß„€.\r\n", max_size=80).map("Für ".__add__),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    sizes=st.lists(st.integers(1, 30), min_size=1, max_size=5),
)
def test_pieces_give_the_text_back_in_any_encoding_and_chunking(feed, text, encoding, sizes):
    expected = re.sub("\r\n?", "\n", text).removesuffix("\n").split("\n")
    assert feed.lines(text.encode(encoding), sizes) == expected

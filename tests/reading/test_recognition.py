import io
import random
import tarfile

import pytest

from ppstream.reading import FORMATS, Ending, Skipped

RECORDS = b'{"text": "Eins"}\n{"text": "Zwei"}\n'


@pytest.mark.parametrize("first", [b"Export vom Montag", b'{"text": "ab', b"{", b"[1]", b"\0" * 99])
def test_a_bad_first_line_does_not_make_records_prose(feed, first):
    skipped, *documents = feed.items(first + b"\n" + RECORDS)
    assert isinstance(skipped, Skipped) and skipped.place == "stdin:1"
    assert [document.text for document in documents] == ["Eins", "Zwei"]


def test_records_are_recognised_after_a_first_line_that_came_alone(feed):
    *_, closing, skipped, one, two = feed.stream([b"Export vom Montag\n", RECORDS])
    assert closing.ending is Ending.CLOSED
    assert (skipped.place, one.text, two.text) == ("stdin:1", "Eins", "Zwei")


def test_records_are_never_prose(feed):
    assert feed.items(RECORDS, format="text") == [
        Skipped("stdin:1", "not plain text; pass --format jsonl")
    ]
    late = feed.lines(b"Ein Satz.\n" * 20 + RECORDS)[20:]
    assert [item.place for item in late] == ["stdin:21", "stdin:22"]


@pytest.mark.parametrize("format", ["auto", "text"])
@pytest.mark.parametrize("size", [3, 10_000])
@pytest.mark.parametrize(
    "data, cause",
    [
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"PK\x03\x04\x14\0\n", "zip"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Office"),
        (b"{\\rtf1\\ansi Ein Satz.}", "Office"),
        (b"\n<!DOCTYPE html>\n<p>Ein Satz.</p>\n", "HTML"),
        (b'<div class="a">\nEin Satz.\n', "HTML"),
        ("<html>Ein Satz.".encode("utf-16"), "HTML"),
        (b'<rss version="2.0">\n<channel>\n<title>Bote</title>\n', "HTML"),
        (b"<meldungen>\n<meldung>\nEin Satz.\n</meldung>\n", "HTML"),
        (b"<TEI><s>Ein Satz.</s></TEI>", "HTML"),
        (b"\x7fELF\x02\x01\x01" + bytes(200), "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_data_is_refused_once_with_its_cause(feed, data, cause, size, format):
    (skipped,) = feed.items(data, [size], format=format)
    assert skipped.reason.startswith(cause)


@pytest.mark.parametrize(
    "data",
    [
        b'[{"text": "Ja"}]',
        b'[\n{"text": "Ja"}\n]',
        b'{\n  "text": "Ja"\n}',
        b'{"id": 1,\n"text": "Ja"}',
    ],
)
def test_whole_json_is_never_prose(feed, data):
    assert [item.text for item in feed.items(data, [3])] == ["Ja"]
    assert feed.items(data, format="text")[0].reason == "not plain text; pass --format json"


@pytest.mark.parametrize("line", ["<p>Ja</p>", '  "text": "Ja",', "1\tJa\tja\tPART", "Ja\tITJ\tja"])
def test_a_stray_line_of_another_format_is_not_prose(feed, line):
    assert feed.lines(("Ein Satz.\n" * 20 + line).encode())[-1].place == "stdin:21"


@pytest.mark.parametrize("format", FORMATS)
def test_random_bytes_are_refused_once(feed, format):
    for seed in range(40):
        (skipped,) = feed.items(random.Random(seed).randbytes(5000), format=format)
        assert skipped.reason.startswith("binary")


def test_a_tar_archive_is_refused(feed):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("leer.txt"))
    (skipped,) = feed.items(data.getvalue())
    assert skipped.reason.startswith("tar")


@pytest.mark.parametrize(
    "line", ["[Berlin] Es regnet.", "[[Bonn]] liegt am Rhein.", "<<Ja>>, rief er.", "{1} Satz", "7"]
)
def test_prose_may_open_with_a_bracket(feed, line):
    assert next(feed.stream([f"{line}\n".encode()], live=True)).text == line

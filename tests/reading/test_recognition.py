import io
import random
import tarfile

import pytest

from ppstream.errors import InputError
from ppstream.reading import FORMATS, Skipped

RECORDS = b'{"text": "Eins"}\n{"text": "Zwei"}\n'


@pytest.mark.parametrize("first", [b"// Export", b'{"text": "ab', b"{", b"[{}]", b"\0" * 99])
def test_a_bad_first_line_does_not_make_records_prose(feed, first):
    skipped, *documents = feed.items(first + b"\n" + RECORDS)
    assert isinstance(skipped, Skipped) and skipped.place == "stdin:1"
    assert [document.text for document in documents] == ["Eins", "Zwei"]


@pytest.mark.parametrize("records", [RECORDS, b'[\n {\n  "text": "Eins"\n },\n {"text": "Zwei"}]'])
def test_records_are_recognised_below_a_sentence(feed, records):
    assert feed.sentences(b"Das ist neu.\n" + records) == ["Das ist neu.", "Eins", "Zwei"]


@pytest.mark.parametrize(
    "odd",
    [
        "Inhalt|Suche",
        "Start|Text|Hilfe\nBonn|Kiel|Ulm",
        "Text,Bild",
        "<p>Anzeige</p>",
        '<div class="a">\n<nav></nav>\n</div>',
        "<!DOCTYPE html>",
        '{"seite": 1}',
        '{"seite": 1,',
        "[",
        "2024\tJahr der Wahl",
        "17\tEs taut.",
        "1\tJa\tja\tPART\tITJ\t_\t0\troot\t_\t_",
        "00:00:01,000 --> 00:00:02,000",
        "\0" * 50,
    ],
)
def test_a_scrap_above_prose_costs_only_itself(feed, odd):
    prose = ["Der Hafen bleibt zu.", "Die Fähre fällt aus, sagt er."]
    sentences, reports = feed.counted("\n".join([odd, *prose]))
    assert [text for text, _, _ in sentences[-2:]] == prose
    assert {report.place for report in reports} <= {"stdin:1"}


def test_records_are_never_prose(feed):
    assert feed.items(RECORDS, format="text")[-1].reason == "not plain text; pass --format jsonl"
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
        ("<html>Ein Satz.".encode("utf-16"), "HTML"),
        (b'<rss version="2.0">\n<channel>\n<title>Bote</title>\n', "HTML"),
        (b"<meldungen>\n<meldung>\n<id>1</id>\nEin Satz.\n</meldung>\n", "HTML"),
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
    (skipped,) = feed.items(data, format="text")
    assert "json" in skipped.reason.lower()


@pytest.mark.parametrize(
    "line", ["<meta name=a>", '  "text": "Ja",', "1\tJa\tja\tPART", "Ja\tITJ\tja"]
)
def test_a_stray_line_of_another_format_is_not_prose(feed, line):
    assert feed.lines(("Ein Satz.\n" * 20 + line).encode())[-1].place == "stdin:21"


@pytest.mark.parametrize("format", FORMATS)
def test_random_bytes_are_refused_once(feed, format):
    for seed in range(40):
        (skipped,) = feed.items(b"\1" + random.Random(seed).randbytes(5000), format=format)
        assert skipped.reason.startswith("binary")


def test_a_tar_archive_is_refused(feed):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("leer.txt"))
    (skipped,) = feed.items(data.getvalue())
    assert skipped.reason.startswith("tar")


@pytest.mark.parametrize(
    "line",
    [
        "[Berlin] Es regnet.",
        "[[Bonn]] liegt am Rhein.",
        "<<Ja>>, rief er.",
        "{1} Satz.",
        "<Bonn AG> wächst.",
    ],
)
def test_prose_may_open_with_a_bracket(feed, line):
    assert next(feed.stream([f"{line}\n".encode()], live=True)).text == line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("{'text': 'Es regnet.', 'rubrik': 'Sport'}\n", "json.dumps"),
        ("[Script Info]\nTitle: Wetter\n\n[Events]\nFormat: Layer, Start, End\n", "SubRip"),
    ],
)
def test_near_relatives_of_a_format_are_refused_with_advice(feed, data, cause):
    sentences, [report] = feed.counted(data)
    assert not sentences and cause in report.reason


@pytest.mark.parametrize(
    "data",
    [
        "0:00:01.000,0:00:02.000\nSie warten\n\n0:00:03.000,0:00:04.000\nauf Regen.\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nSie warten\n\n"
        "00:02.000 --> 00:03.000\nSie warten\nauf Regen.\n",
    ],
    ids=["SBV", "rolling"],
)
def test_captions_count_each_line_once(feed, data):
    assert feed.sentences(data) == ["Sie warten auf Regen."]


@pytest.mark.parametrize("option", ["text_field", "date_field", "source_field"])
def test_a_field_named_for_plain_text_is_an_error(feed, option):
    with pytest.raises(InputError, match="No record has the field 'body'"):
        feed.counted("Es regnet.\n", **{option: "body"})


def test_an_open_tail_is_reported_on_its_own_line(feed):
    _, [report] = feed.counted("Es regnet.\nthe government presented its new pension bill\n")
    assert ":2 (" in report.place

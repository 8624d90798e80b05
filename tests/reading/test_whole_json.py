import itertools
import json
import random

import pytest

from ppstream.reading import Document, Skipped

each_layout = pytest.mark.parametrize("indent", [None, 4])


def article(number):
    sections = [{"headline": ["Am Hafen"], "paragraphs": [f"Möwe {number} {{fliegt}}.", "Ja."]}]
    return {
        "images": [{"caption": "Ein Kran"}],
        "title": "Sturm",
        "body": {"summary": ["Es weht."], "sections": sections},
        "publishing_date": "2024-03-01 08:00:00+01:00",
    }


def text_of(number):
    return f"Sturm\n\nEs weht.\n\nAm Hafen\n\nMöwe {number} {{fliegt}}.\n\nJa."


def dump(value, indent=None):
    return json.dumps(value, indent=indent, ensure_ascii=False).encode()


@each_layout
@pytest.mark.parametrize("size", [1, 7, 10_000])
@pytest.mark.parametrize("before", [b"", b"\xef\xbb\xbf\r\n\n"])
def test_fundus_articles_have_their_publisher_as_source(feed, indent, size, before):
    data = dump({"Leer": [], "Bote": [article(1), article(2)], "Post": [article(3)]}, indent)
    assert [(d.text, d.source, d.date) for d in feed.items(before + data, [size])] == [
        (text_of(number), source, "2024-03-01")
        for number, source in enumerate(["Bote", "Bote", "Post"], start=1)
    ]


def test_fundus_articles_may_come_a_line_each(feed):
    data = dump(article(1)) + b"\n" + dump(article(2))
    assert [item.text for item in feed.items(data)] == [text_of(1), text_of(2)]


@each_layout
def test_one_object_is_one_record_whatever_lists_it_holds(feed, indent):
    record = {"comments": [{"text": "Nein"}], "maintext": "Ja", "text": None, "url": "bote/a"}
    assert feed.items(dump(record, indent)) == [Document("Ja", "bote/a", "stdin:1")]


def test_the_place_is_the_line_where_a_record_opens(feed):
    items = feed.items(dump([{"text": "A"}, {"titel": "B"}, {"text": "C"}], 2))
    assert [item.place for item in items] == ["stdin:2", "stdin:5", "stdin:8"]
    assert isinstance(items[1], Skipped)


def test_objects_may_follow_each_other(feed):
    data = dump({"text": "A"}, 2) + b"\n" + dump([{"text": "B"}]) + dump({"text": "C"}, 2)
    assert [item.text for item in feed.items(data)] == ["A", "B", "C"]


@each_layout
def test_fields_may_be_dotted_paths(feed, indent):
    record = {"teile": [{"absatz": "A"}, {"absatz": "B"}], "meta": {"tag": "2.3.2024"}}
    (item,) = feed.items(dump(record, indent), text_field="teile[].absatz", date_field="meta.tag")
    assert (item.text, item.date) == ("A\n\nB", "2024-03-02")


@each_layout
@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize(
    "bad",
    [b'"a\xff"', b'"a', b'a"', b"[" * 500, b"9" * 5000, b'"\\ud800"', b'"\\udc00"', b'"<html>"'],
    ids=lambda value: ascii(value[:8]),
)
def test_a_bad_record_costs_only_itself(feed, indent, at, bad):
    records = [{"url": "süd", "text": "BAD" if n == at else "Schön."} for n in range(3)]
    items = feed.items(dump(records, indent).replace(b'"BAD"', bad))
    assert [isinstance(item, Skipped) for item in items] == [n == at for n in range(3)]


@each_layout
def test_a_damaged_byte_anywhere_in_an_article_spares_the_others(feed, indent):
    data = dump({"Bote": [article(n) for n in range(4)]}, indent)
    start, end = data.index("Möwe 1".encode()), data.index("Möwe 2".encode())
    for position in random.Random(1).sample(range(start, end), 80):
        items = feed.items(data[:position] + b"\xff" + data[position + 1 :])
        texts = [item.text for item in items if isinstance(item, Document)]
        assert len(texts) >= 3 and set(texts) <= set(map(text_of, range(4)))
        assert len(items) > len(texts)


def test_a_cut_file_gives_its_whole_records(feed):
    whole, cut = feed.items(dump([{"text": "A"}, {"text": "B"}], 2)[:-8])
    assert whole.text == "A" and cut == Skipped("stdin:5", "JSON breaks off; fetch the file again")


def test_an_overlong_record_is_refused_before_its_end(feed):
    chunks = [b'[\n{"text": "', *[b"wort " * 50_000] * 70]
    assert "16 MB" in next(feed.stream(chunks, live=True)).reason
    _, after = feed.stream([*chunks, b'"}, {"text": "Ja"}]'])
    assert after.text == "Ja"


def test_an_endless_line_of_records_streams(feed):
    chunks = itertools.chain([b'{"Bote": ['], itertools.repeat((dump(article(1)) + b",") * 500))
    assert next(feed.stream(chunks)).text == text_of(1)


@each_layout
def test_nan_is_a_missing_value(feed, indent):
    data = dump([{"text": "A", "date": float("nan")}, {"text": "B", "n": float("inf")}], indent)
    assert feed.sentences(data) == ["A", "B"]


@each_layout
def test_pandas_columns_are_read_as_rows(feed, indent):
    data = dump({"date": {"0": 1683360000000, "1": None}, "text": {"0": "A", "1": "B"}}, indent)
    assert feed.counted(data) == ([("A", "2023-05-06", "stdin"), ("B", None, "stdin")], [])


def test_a_file_cut_between_records_is_reported(feed):
    for data in b'[{"text": "A"},', b'{"Bote": [{"text": "A"},':
        whole, cut = feed.items(data)
        assert whole.text == "A" and "breaks off" in cut.reason


def test_pandas_index_is_read_as_rows(feed):
    rows = {"0": {"text": "Es regnet."}, "1": {"text": "Es schneit."}}
    assert feed.sentences(json.dumps(rows)) == ["Es regnet.", "Es schneit."]

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppstream.reading import Document, Skipped


def outline(items):
    return [item.place if isinstance(item, Skipped) else item.text for item in items]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    texts=st.lists(st.text('aü ,;\t\n"').map("A{}z".format), min_size=1, max_size=12),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    size=st.integers(1, 60),
)
def test_cells_are_handed_on_exactly(feed, texts, delimiter, encoding, size):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert outline(feed.items(table.getvalue().encode(encoding), [size])) == texts


def test_a_german_spreadsheet_with_a_title(feed):
    data = "Presseschau;;\n;;\nDatum;Quelle;INHALT\n2.3.2024;Bote;Ja, schön.\n;;\n".encode("cp1252")
    assert feed.items(data) == [Document("Ja, schön.", "Bote", "stdin:4", "2024-03-02")]


def test_another_column_is_named_by_option(feed):
    data = b"nr,meldung\n1,Es regnet.\n2,Es schneit.\n"
    assert outline(feed.items(data, text_field="Meldung")) == ["Es regnet.", "Es schneit."]
    for format in ("auto", "csv"):
        (skipped,) = feed.items(data, format=format)
        assert "--text-field" in skipped.reason


def test_a_single_column(feed):
    assert outline(feed.items(b'text\nJa.\n"Nein, nie."\n')) == ["Ja.", "Nein, nie."]


@pytest.mark.parametrize("bad", [b"2,zu,viel", b'2,"offen', b'2,"a\nb"c', b"2,\xff", b"allein"])
def test_a_bad_row_costs_only_itself(feed, bad):
    data = "id,text\n1,Süd\n".encode() + bad + b'\n3,B\n4,"C"\n'
    assert outline(feed.items(data)) == ["Süd", "stdin:3", "B", "C"]


def test_tsv_need_not_be_quoted(feed):
    texts = ['"Ja", rief er.', '"Nein', "Gut.", '"Nie', 'Das "Aus" kam.']
    data = "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)
    assert outline(feed.items(data.encode())) == texts


def test_an_overlong_row_is_refused_before_its_end(feed):
    chunks = [b'id,text\n1,"', *[b"wort " * 50_000 + b"\n"] * 70]
    assert "16 MB" in next(feed.stream(chunks, live=True)).reason
    assert outline(feed.stream([*chunks, b'"\n2,Ja\n']))[-1] == "Ja"


def test_each_row_is_answered_before_the_next_arrives(feed):
    assert next(feed.stream([b"id,text\n", b"1,Ja\n"], live=True)).text == "Ja"


@pytest.mark.parametrize(
    "prose",
    [
        "Bild, Text, Ton\nEr kam, sah, siegte.\nSie las, schrieb, schwieg.",
        "Inhalt\nEs regnet.\nEs schneit.",
        "1,5 Millionen kamen.\n2,5 Millionen gingen.\n3,5 Millionen blieben.",
        "Er sagte, es regne.\nSie sagte, es schneie.\nWir sagten, es hagle.",
        "Meier:\tEs regnet.\nHuber:\tEs schneit.\nMeier:\tNein.",
        "1.\tEs regnet.\n2.\tEs schneit.\n3.\tEs hagelt.",
        "# Wetter\nEs regnet.",
    ],
)
def test_prose_is_no_table(feed, prose):
    assert feed.lines(prose.encode()) == prose.split("\n")


@pytest.mark.parametrize(
    "table",
    [
        "1,2024-03-01,Es regnet.\n2,2024-03-02,Es schneit.",
        "Ort;Wetter\nBonn;Es regnet.\nKiel;Es schneit.",
        "1\tder\t900\n2\tdie\t800",
        "s1\tEs regnet.\ns2\tEs schneit.",
        "1,2,3\n4,5,6",
    ],
)
def test_a_table_is_no_prose(feed, table):
    (skipped,) = feed.items(table.encode())
    assert skipped.reason.startswith("table")

"""What a sentence adds to the counts, as `export` shows it."""

import pytest


def table(store, name):
    return [" ".join(map(str, row[1:])) for row in store.export() if row[0] == name]


@pytest.mark.parametrize(
    ("sentence", "noun_pairs", "verb_pairs"),  # word, preposition, sure, ambiguous
    [
        ("Sie wartet auf den Zug.", [], ["warten auf 1 0"]),
        ("Das Buch über Vögel fehlt.", ["Buch über 1 0"], []),
        ("Sie liest ein Buch im Garten.", ["Buch in 0 1"], ["lesen in 0 1"]),
        ("Sie ist zufrieden mit dem Buch.", [], []),
        ("Sie stellt den Plan in Frage.", [], ["stellen in 1 0"]),
        ("Sie sorgt sich um ihn.", [], ["sich sorgen um 1 0"]),
        ("Das Kochbuch für Kinder fehlt.", ["Buch für 1 0", "Kochbuch für 1 0"], []),
        ("Anna aus Bonn fehlt.", ["<person> aus 1 0", "Anna aus 1 0"], []),
    ],
)
def test_pairs(new_store, sentence, noun_pairs, verb_pairs):
    store = new_store([sentence])
    assert (table(store, "noun-pair"), table(store, "verb-pair")) == (noun_pairs, verb_pairs)


@pytest.mark.parametrize(
    ("sentence", "row"),  # verb, occurrences, freq(V)
    [
        ("Sie wartet.", "warten 1 1"),
        ("Sie wartet auf ihn.", "warten 1 1"),
        ("Sie wartet mit ihr auf ihn.", "warten 1 2"),
        ("Der Mann aus Bonn wartet auf ihn.", "warten 1 1"),
    ],
)
def test_a_verb_counts_once_for_each_pp_as_on_slide_26(new_store, sentence, row):
    assert row in table(new_store([sentence]), "verb")


def test_a_triple_counts_under_the_name_and_its_class(new_store):
    store = new_store(["Der Sitz in Bonn bleibt."])
    assert table(store, "noun-triple") == ["Sitz in <location> 1 0", "Sitz in Bonn 1 0"]


def test_totals_count_a_compound_once(new_store):
    store = new_store(["Sie liest ein Kochbuch."])
    assert table(store, "noun") == ["<all> 1 0", "Buch 1 0", "Kochbuch 1 0"]


def test_text_cannot_pass_for_a_class_label(new_store):
    store = new_store(["Die <person> aus Bonn sieht &lt;person&gt; mit <all> im Haus."])
    assert not [row for row in store.export() if "<person>" in row]


def test_top_ranks_by_cooccurrence_value(news_store):
    nouns = {(row.word, row.preposition, row.value) for row in news_store.top("noun", limit=2)}
    assert nouns == {("Umgang", "mit", 1.0), ("Antwort", "aus", 1.0)}
    verbs = {(row.word, row.preposition, row.value) for row in news_store.top("verb")}
    assert verbs == {("warten", "auf", 0.5), ("warten", "aus", 0.5)}


def test_counts_decide_the_pps_of_a_sentence(news_store):
    pps = news_store.annotate("Sie warten seit Tagen auf eine Antwort aus Berlin.", method="volk")
    assert [(pp.text, pp.head.lemma) for pp in pps] == [
        ("seit Tagen", "warten"),
        ("auf eine Antwort", "warten"),
        ("aus Berlin", "Antwort"),
    ]

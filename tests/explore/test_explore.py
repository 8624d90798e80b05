import csv
import io
import json
import subprocess
import sys

import pytest

from ppstream import InputError, StoreError, UnknownWordError
from ppstream.explore.profiles import log_dice
from ppstream.explore.trends import log_likelihood


def marked(example):
    return [example.text[start:end] for start, end in example.marks]


def run(store, *arguments):
    command = [sys.executable, "-m", "ppstream", *arguments, "--store", store.path]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.fixture(scope="module")
def dated(new_store):
    """Ausstieg aus jumps in March, and Streit um stays level. Quax bei is new, but rare."""
    store = new_store()
    for month, exits in ((1, 1), (2, 1), (3, 20)):
        texts = [f"Der Streit um Geld dauert {month}{n} Tage." for n in range(30)]
        texts += [f"Der Ausstieg aus Kohle kostet {month}{n} Euro." for n in range(exits)]
        texts += ["Der Quax bei Nacht schläft fest."] * (month == 3)
        store.ingest_texts(texts, date=f"2026-0{month}-15", source=f"Bote {month}")
    return store


def test_log_dice_by_hand():
    assert log_dice(10, 10, 10) == 14
    assert log_dice(5, 30, 10) == 12  # 2 × 5 / 40 = 1/4


def test_log_likelihood_by_hand():
    # 30 against 10 in equal halves: 2 × (30 ln 1.5 + 10 ln 0.5)
    assert log_likelihood(30, 1000, 10, 1000) == pytest.approx(10.465, abs=0.001)
    assert log_likelihood(30, 3000, 10, 1000) == pytest.approx(0)


def test_a_profile_from_an_inflected_form(news_store):
    (profile,) = news_store.profile("wartete")
    use = next(use for use in profile.prepositions if use.word == "auf")
    assert (profile.word, profile.kind, profile.occurrences) == ("warten", "verb", 24)
    assert (use.frequency, use.cooc, use.log_dice) == (12, 0.5, pytest.approx(13.42))
    assert [(noun.word, noun.frequency) for noun in use.objects] == [("Zug", 12)]


def test_readings_are_kept_apart(new_store):
    store = new_store(
        ["Die Sorge um Geld wächst.", "Sie sorgen für Ruhe.", "Sie sorgen sich um ihn."]
    )
    found = [(p.word, p.kind, p.prepositions[0].word) for p in store.profile("Sorgen")]
    assert found == [
        ("Sorge", "noun", "um"),
        ("sorgen", "verb", "für"),
        ("sich sorgen", "verb", "um"),
    ]
    assert [p.word for p in store.profile("Sorgen", kind="noun")] == ["Sorge"]


def test_two_words_side_by_side(news_store):
    rows = news_store.compare(*news_store.profile("Antwort"), *news_store.profile("warten"))
    assert {p: (a and a.frequency, b and b.frequency) for p, a, b in rows} == {
        "aus": (12, 12),
        "auf": (None, 12),
    }


@pytest.mark.parametrize("typed", ["Antwrot", "Andwort", "Antwo", "ntwort"])
def test_an_unknown_word_gets_near_matches(news_store, typed):
    with pytest.raises(UnknownWordError, match="Near matches: Antwort"):
        news_store.profile(typed)


def test_examples_are_marked_dated_and_sure_first(new_store):
    store = new_store()
    texts = ["Sie ruft den Arzt aus Angst an.", "Aus Neugier rief er sie an."]
    store.ingest_texts(texts, date="2026-05-01", source="Bote")
    sure, ambiguous = store.examples("anrufen", "aus")
    assert (marked(sure), sure.sure) == (["Aus", "Neugier", "rief", "an"], True)
    assert (ambiguous.sure, ambiguous.date, ambiguous.source) == (False, "2026-05-01", "Bote")
    assert [example.text for example in store.examples("anrufen", "aus", "Ängsten")] == texts[:1]
    assert store.examples("anrufen", "aus", "Freude") == []


def test_a_decision_has_examples_for_each_side(news_store):
    sides = news_store.examples_for(news_store.query("warten", "Antwort", "aus", "Berlin"))
    assert marked(sides["noun"][0]) == ["Antwort", "aus", "Berlin"]
    assert marked(sides["verb"][0]) == ["warten", "aus", "Angst"]


def test_a_forgotten_sentence_is_no_example(new_store):
    store = new_store(["Sie wartet auf Post."], ["Er wartet auf Post."])
    store.forget(1)
    assert [example.text for example in store.examples("warten", "auf")] == ["Er wartet auf Post."]


def test_a_trend_is_per_million_tokens(dated):
    months = dated.trend("Ausstiegs", "aus").months
    assert [(m.month, m.sightings) for m in months] == [
        ("2026-01", 1),
        ("2026-02", 1),
        ("2026-03", 20),
    ]
    assert months[0].per_million == pytest.approx(1e6 / (31 * 8), abs=0.1)


def test_what_rose_is_neither_level_nor_rare(dated):
    assert [(r.month, r.word, r.preposition) for r in dated.rising()] == [
        ("2026-03", "Ausstieg", "aus")
    ]
    assert dated.rising("2026-02") == []
    with pytest.raises(InputError, match="2026-01 to 2026-03"):
        dated.rising("2020-01")


def test_a_store_without_dates_says_how_to_give_them(news_store):
    with pytest.raises(StoreError, match="--date"):
        news_store.trend("warten", "auf")


def test_the_terminal_plot_names_the_peak(dated):
    assert "peak in 2026-03" in run(dated, "trend", "Ausstieg", "aus")


def test_feed_text_stays_text(new_store):
    store = new_store()
    store.ingest_texts(
        ["=1+1 sagt er [bold] nur\x1b, und sie wartet auf die Post."], source="@x\x1b]0;t\x07"
    )
    arguments = ("examples", "warten", "auf")
    shown = run(store, *arguments)
    assert "\x1b" not in shown and "[bold]" in shown
    (row,) = csv.DictReader(io.StringIO(run(store, *arguments, "--csv")))
    assert row["text"].startswith("'=1+1") and row["source"].startswith("'@x")
    assert json.loads(run(store, *arguments, "--json"))[0]["source"] == "@x\x1b]0;t\x07"

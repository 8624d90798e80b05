"""Adjectives and participles as heads."""

import pytest

from ppstream import Store


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("stolze", "stolz"),
        ("größeren", "groß"),
        ("hohem", "hoch"),
        ("teure", "teuer"),
        ("leiser", "leise"),
        ("geplanten", "geplant"),
        ("lebende", "lebend"),
        ("klimafreundlichere", "klimafreundlich"),
        ("zwirbeligen", "zwirbelig"),
    ],
)
def test_lemma(german, form, lemma):
    assert german.lexicon.reading(form, "ADJ(A)").lemma == lemma


def test_an_adjective_has_counts_a_profile_and_examples(new_store):
    store = new_store(["Sie ist stolz auf den Sohn.", "Sie lobt die von ihm geplante Reform."])
    rows = [tuple(row) for row in store.export()]
    assert ("adjective-pair", "stolz", "auf", 0, 1) in rows
    assert ("adjective-triple", "geplant", "von", "<pronoun>", 0, 1) in rows
    [profile] = store.profile("stolze")
    assert (profile.kind, profile.prepositions[0].word) == ("adjective", "auf")
    assert [each.text for each in store.examples("stolz", "auf")] == ["Sie ist stolz auf den Sohn."]


def test_what_an_adjective_governs_is_learned_from_the_counts(new_store, news):
    def doubt(texts):
        store = Store(new_store(news + texts).path, base=False)
        (pp,) = store.annotate("Sie ist gegenüber dem Plan zwirbelig.")
        return 1 - sum(each.probability for each in pp.options if each.word.lemma == "zwirbelig")

    lessons = [f"Sie ist zwirbelig gegenüber {number} Plänen." for number in range(2, 9)]
    assert doubt(lessons) < doubt([]) - 0.15


@pytest.mark.parametrize(
    ("sentence", "head"),
    [
        ("Die mit dem Fall befassten Richter schweigen.", "befasst"),
        ("Die bis Montag zu zahlende Summe steigt.", "zahlend"),
        ("Die um zehn Prozent gestiegenen Preise bleiben.", "gestiegen"),
        ("Sie ist an einer Lösung interessiert.", "interessiert"),
        ("Für den Fehler ist sie nicht verantwortlich.", "verantwortlich"),
    ],
)
def test_head(german, sentence, head):
    analysis = german.analyse(sentence)
    assert [analysis.adjective_of(site).lemma for site in analysis.sites] == [head]

"""Ratnaparkhi's heuristic and his two models, with numbers that can be checked by hand."""

import pytest
from methods.rows import Rows

from ppstream.analysis.language import load_language
from ppstream.methods.decision import Question
from ppstream.methods.ratnaparkhi import OCCURS, Ratnaparkhi, extract

ROWS = {
    "noun share <occurs>": 100,
    "noun share <all>": 9,
    "noun share in": 6,
    "verb buy <occurs>": 50,
    "verb buy <all>": 19,
    "verb buy in": 2,
    "noun <all> <all>": 1000,
    "noun <all> in": 500,
    "noun <all> for": 400,
    "noun <all> to": 100,
    "verb <all> <all>": 2000,
    "verb <all> in": 400,
    "verb <all> to": 1000,
    "verb <all> at": 600,
}


COUNTS = Rows({f"extraction {key}": (number,) for key, number in ROWS.items()})
BIGRAM = Ratnaparkhi(COUNTS, load_language("en"), interpolated=False)
INTERPOLATED = Ratnaparkhi(COUNTS, load_language("en"), interpolated=True)


def test_p_true_is_a_half_for_an_unseen_word():
    assert BIGRAM.p_true("noun", "share") == 9 / 100
    assert BIGRAM.p_true("verb", "unseen") == 0.5


def test_the_bigram_model_is_uniform_for_an_unseen_word():
    assert BIGRAM.p_preposition("noun", "share", "in") == 6 / 9
    assert BIGRAM.p_preposition("noun", "unseen", "in") == 1 / 4


def test_the_interpolated_model_adds_one_case_of_the_average_word():
    assert INTERPOLATED.p_preposition("noun", "share", "in") == (6 + 0.5) / (9 + 1)
    assert INTERPOLATED.p_preposition("verb", "buy", "in") == (2 + 0.2) / (19 + 1)


def test_the_larger_product_wins():
    decision = BIGRAM.decide(Question("buy", ("share",), "in"))
    assert decision.attachment == "noun"
    assert [row["score"] for row in decision.evidence] == pytest.approx([0.06, 0.04])
    assert "0.09 × 0.6667 = 0.06 >" in decision.reason


@pytest.mark.parametrize(
    ("preposition", "attachment", "level"),
    [("of", "noun", "of"), ("to", "verb", "default"), ("for", "noun", "default")],
)
def test_without_bigrams_the_preposition_decides(preposition, attachment, level):
    decision = BIGRAM.decide(Question("buy", ("share",), preposition))
    assert (decision.attachment, decision.level) == (attachment, level)


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("en", "The big changes in the rules helped.", [("noun", "change", "in")]),
        ("en", "They waited quietly for the train.", [("verb", "wait", "for")]),
        ("en", "They sent the soldiers into the valley.", []),
        ("en", "They are in the valley.", []),
        ("en", "The end of the war came.", []),
        ("de", "Die Antwort aus Berlin kam.", [("noun", "Antwort", "aus")]),
        ("de", "Sie hat auf den Zug gewartet.", [("verb", "warten", "auf")]),
        ("de", "Sie liest das Buch aus Berlin.", []),
    ],
)
def test_only_unambiguous_cases_are_extracted(language, sentence, expected):
    found = extract(load_language(language).analyse(sentence), load_language(language))
    assert [(side, keys[0], p) for side, keys, p in found if p != OCCURS] == expected

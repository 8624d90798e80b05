"""Hindle and Rooth's rules and score, with numbers that can be checked by hand."""

from math import log2

import pytest
from methods.rows import Rows

from ppstream.analysis.language import load_language
from ppstream.methods.decision import Question
from ppstream.methods.hindle_rooth import (
    ASSIGNED,
    NULL,
    SURE,
    UNSURE,
    Ambiguous,
    HindleRooth,
    assign,
    extract,
)

# Sure, unsure, assigned and split; a split case counts a half.
ROWS = {
    "verb send into": (10, 0, 8, 3),
    "verb send <all>": (80, 0, 15, 8),
    "verb <all> into": (500, 0, 0, 0),
    "verb <all> <all>": (1000, 0, 0, 0),
    "noun soldier into": (0, 0, 0, 1),
    "noun soldier <null>": (39, 0, 0, 1),
    "noun soldier <all>": (46, 2, 0, 2),
    "noun <all> into": (1000, 0, 0, 0),
    "noun <all> <null>": (1000, 0, 0, 0),
    "noun <all> <all>": (2000, 0, 0, 0),
}


COUNTS = Rows({f"association {key}": row for key, row in ROWS.items()})


def found(sentence, language="en"):
    analysis = load_language(language).analyse(sentence)
    return [
        (one.verb, one.noun[0], one.preposition)
        if isinstance(one, Ambiguous)
        else (one.side, one.word[0], one.preposition, one.rule)
        for one in extract(analysis, load_language(language))
    ]


def test_smoothing_adds_one_case_of_the_average_word():
    model = HindleRooth(COUNTS, load_language("en"))
    assert model.probability("verb", "send", "into") == (19.5 + 0.5) / (99 + 1)
    assert model.probability("noun", "soldier", NULL) == (39.5 + 0.5) / (49 + 1)
    assert model.probability("noun", "unseen", "into") == 0.5


def test_send_soldiers_into_attaches_to_the_verb():
    model = HindleRooth(COUNTS, load_language("en"))
    assert model.la("send", "soldier", "into") == pytest.approx(log2(0.2 * 0.8 / 0.02))
    decision = model.decide(Question("send", ("soldier",), "into"))
    assert (decision.attachment, decision.level) == ("verb", "clear score")
    assert "log2(0.2 × 0.8 / 0.02) = 3.00 > 0" in decision.reason


def test_an_unseen_preposition_is_only_a_default():
    decision = HindleRooth(COUNTS, load_language("en")).decide(
        Question("send", ("soldier",), "atop")
    )
    assert (decision.attachment, decision.level) == ("noun", "default")


@pytest.mark.parametrize(("la", "to_verb", "to_noun"), [(2.1, "into", NULL), (-2.1, NULL, "into")])
def test_a_score_beyond_two_assigns_the_case(la, to_verb, to_noun):
    case = Ambiguous("send", ("soldier",), "into")
    assert assign(case, la) == [
        ("verb", ("send",), to_verb, ASSIGNED),
        ("noun", ("soldier",), to_noun, ASSIGNED),
    ]
    assert assign(case, 2.0) == assign(case, -2.0) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("They sent the soldiers.", ("noun", "soldier", NULL, SURE)),
        ("They sent the soldiers.", ("verb", "send", NULL, SURE)),
        ("They sent him into the valley.", ("verb", "send", "into", SURE)),
        ("The rules are aimed at the farmers.", ("verb", "aim", "at", SURE)),
        ("The changes in the rules helped.", ("noun", "change", "in", SURE)),
        ("They sent the soldiers into the valley.", ("send", "soldier", "into")),
        ("They ended a shortage of goods in the city.", ("noun", "good", "in", UNSURE)),
    ],
)
def test_the_rules(sentence, expected):
    assert expected in [(a, b.removesuffix("s"), *rest) for a, b, *rest in found(sentence)]


def test_the_agent_of_a_passive_is_no_sure_attachment():
    assert ("verb", "send", "by", SURE) not in found("They were sent by the king.")
    assert ("verb", "bauen", "von", SURE) not in found("Es wurde von dem König gebaut.", "de")

"""Collins and Brooks's back-off, with counts that can be checked by hand."""

import pytest

from ppstream.methods.backoff import Backoff, fit
from ppstream.methods.decision import Question


def decide(training, **options):
    rows = [row.split() for row in training.split(",") if row]
    model = fit([(row[:4], {"N": "noun", "V": "verb"}[row[4]]) for row in rows], **options)
    question = Question("", (), "", words=("ate", "pizza", "with", "forks"))
    return Backoff(model).decide(question)


@pytest.mark.parametrize(
    ("training", "attachment", "level", "estimate"),
    [
        ("ate pizza with forks V, ate pizza with ham N", "verb", "quadruple", "0/1"),
        # The counts are pooled. The mean of the three shares would be 1/3, and give the verb.
        (
            "ate pizza with ham N," * 3 + "ate x with forks V, x pizza with forks V",
            "noun",
            "triple",
            "3/5",
        ),
        ("ate x with y V, x pizza with y N, x y with forks V", "verb", "pair", "1/3"),
        ("x y with z V", "verb", "preposition", "0/1"),
        ("ate pizza on forks V", "noun", "default", "no evidence"),
        ("", "noun", "default", "no evidence"),
        # An exact half backs off from the first two levels, and then goes to the noun.
        (
            "ate pizza with forks V, ate pizza with forks N, ate x with forks V",
            "verb",
            "triple",
            "3/7",
        ),
        ("ate pizza with x V, ate pizza with y N, ate x with y V", "verb", "pair", "2/5"),
        ("ate x with y V, x pizza with y N, x y with z V", "noun", "pair", "1/2"),
        ("eats Pizza with fork V", "verb", "preposition", "0/1"),  # words as they stand
    ],
)
def test_levels(training, attachment, level, estimate):
    decision = decide(training)
    assert (decision.attachment, decision.level) == (attachment, level)
    assert estimate in decision.reason


def test_a_full_model_drops_its_rarest_patterns():
    decision = decide("ate pizza with forks V, x y with z N", max_patterns=1)
    assert decision.level == "preposition"

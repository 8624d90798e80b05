"""The figures of eval, worked by hand, and what train leaves in a store."""

import io

import pytest

from ppstream import InputError, Store, StoreError
from ppstream.evaluation.scores import mcnemar, wilson_interval

CASES = """1 warten Antwort aus Berlin N
2 warten Antwort aus Angst V
3 lesen Brief von Anna N
4 lesen , mit Brille V
"""


def cases(text=CASES):
    return io.BytesIO(text.encode())


@pytest.mark.parametrize(
    ("first", "second", "p"),
    [(0, 0, 1), (3, 3, 1), (0, 5, 2 / 32), (9, 1, 2 * (1 + 10) / 1024), (0, 2000, 0)],
)
def test_mcnemar(first, second, p):
    assert mcnemar(first, second) == pytest.approx(p)


@pytest.mark.parametrize(
    ("right", "size", "interval"), [(50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1))]
)
def test_wilson_interval(right, size, interval):
    assert wilson_interval(right, size) == pytest.approx(interval, abs=1e-4)


def test_an_abstention_is_wrong_and_a_default_is_not_covered(news_store):
    comparison = news_store.evaluate_methods(cases(), methods=["volk", "volk-2"])
    volk, second = comparison.scores
    assert (volk.accuracy, second.accuracy) == (0.5, 0.25)
    assert (volk.coverage, volk.covered_accuracy) == (second.coverage, 0.5) == (0.5, 0.5)
    assert list(comparison.baselines.values()) == [0.5, 0.5, 0.75]
    (test,) = comparison.paired_tests()
    assert (test["only_first_right"], test["only_second_right"], test["p"]) == (1, 0, 1)


def test_train_makes_a_store_and_fits_both_methods(tmp_path):
    store = Store(tmp_path / "new")
    assert store.train(cases())["cases"] == 4
    assert store.evaluate(cases(), method="backoff").accuracy == 1
    assert store.query("lesen", "Brief", "von", "Anna", method="combined").attachment == "noun"
    store.ingest_texts(["Sie warten auf den Zug."])
    store.rebuild()
    assert store.evaluate(cases(), method="backoff").accuracy == 1


def test_train_makes_no_store_in_the_wrong_language(tmp_path):
    with pytest.raises(InputError, match="--language"):
        Store(tmp_path / "new").train(cases("1 ate pizza with forks V"))
    assert not (tmp_path / "new").exists()


def test_train_keeps_to_the_language_of_its_store(news_store):
    with pytest.raises((StoreError, InputError), match="language"):
        news_store.train(cases(), language="en")


def test_backoff_names_the_command_that_it_needs(news_store):
    with pytest.raises(StoreError, match="ppstream train"):
        news_store.check("backoff")

"""A merge of mostly new text analyses only what both stores have."""

import pytest
from operation.kit import counts, sentences

from ppstream.pipeline import counting


@pytest.fixture(autouse=True, params=["in one commit", "in a copy"])
def either_way(request, monkeypatch):
    if request.param == "in a copy":
        monkeypatch.setattr("ppstream.maintenance.adoption._ONE_COMMIT", 2)


@pytest.fixture
def analysed(monkeypatch):
    """The sentences that a merge analyses."""
    seen = []

    def count(settings, job):
        seen.extend(sentence.text for sentence in job.sentences)
        return counting.count(settings, job)

    for module in "maintenance.adoption", "pipeline.intake":
        monkeypatch.setattr(f"ppstream.{module}.count", count)
    return seen


@pytest.mark.parametrize(("start", "again"), [(300, 0), (260, 40), (50, 450)])
def test_a_merge_equals_ingesting_and_analyses_no_more_than_it_must(
    store, new_store, analysed, start, again
):
    other, whole = new_store(), new_store()
    for each in store, whole:
        each.ingest_texts(sentences(0, 300), date="2024-01-01")
    for each in other, whole:
        each.ingest_texts(sentences(start, 600), date="2024-02-01", source="b")
        each.ingest_texts(sentences(550, 750), date="2024-03-01", source="c")
    tokens = store.stats()["tokens"]
    analysed.clear()
    report = store.merge(other.path)
    assert len(analysed) == again
    assert (report.sentences, report.duplicates) == (450, 350 - start)
    assert report.tokens == store.stats()["tokens"] - tokens
    assert counts(store) == counts(whole) and store.lexicon() == whole.lexicon()
    assert store.verify().sound


def test_what_the_other_store_has_forgotten_stays_out(store, new_store):
    other = new_store()
    other.ingest_texts(sentences(0, 400))
    other.ingest_texts(sentences(350, 500))
    other.forget(batch=1)
    assert store.merge(other.path).sentences == 150
    assert counts(store) == counts(other) and store.verify().sound


def test_another_word_list_means_a_new_analysis(store, new_store, analysed):
    other = new_store()
    other.ingest_texts(sentences(0, 30))
    store.set_word_list("noun Blubb: Blubbs\n")
    analysed.clear()
    store.merge(other.path)
    assert len(analysed) == 30 and store.verify().sound


def test_a_failed_adoption_leaves_nothing(store, new_store):
    other = new_store()
    other.ingest_texts(sentences(0, 30))
    with pytest.raises(ZeroDivisionError):
        store.merge(other.path, progress=lambda _: 1 / 0)
    assert (store.log(), store.stats()["sentences"]) == ([], 0)

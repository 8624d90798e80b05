"""No sentence may end a run."""

from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from operation.kit import counts, sentences

from ppstream import Store
from ppstream.analysis.language import load_language
from ppstream.errors import without_failures
from ppstream.store.log import Sentence, fingerprint


def test_a_sentence_that_cannot_be_indexed_is_reported_and_counts_nothing(tmp_path, monkeypatch):
    language = type(load_language("de"))
    verb_readings = language.verb_readings  # only the index asks for them, after the counting

    def failing(self, verb):
        if verb == "verzwirbeln":
            raise IndexError
        return verb_readings(self, verb)

    monkeypatch.setattr(language, "verb_readings", failing)
    with_it, without = Store(tmp_path / "with"), Store(tmp_path / "without")
    report = with_it.ingest_texts([*sentences(0, 5), "Sie verzwirbeln den Draht auf dem Zug."])
    without.ingest_texts(sentences(0, 5))
    assert report.reasons == {"the analysis failed on this sentence": 1}
    assert counts(with_it) == counts(without)
    assert with_it.verify().sound


def failing_on(bad):
    def work(some):
        if bad.intersection(some):
            raise IndexError
        return some

    return work


@given(st.lists(st.booleans(), max_size=40))
def test_exactly_the_failing_sentences_are_left_out(fail):
    job = [Sentence(fingerprint(text), text, None) for text in sentences(0, len(fail))]
    bad = list(compress(job, fail))
    done, failed = without_failures(failing_on(set(bad)), job)
    assert [job[at] for at in failed] == bad
    assert done == [sentence for sentence in job if sentence not in bad]


def test_a_failure_that_no_sentence_causes_ends_the_run():
    def work(some):
        raise FileNotFoundError

    with pytest.raises(FileNotFoundError):
        without_failures(work, [Sentence(fingerprint(text), text, None) for text in "abc"])

"""No sentence may end a run."""

from operation.kit import counts, sentences

from ppstream import Store
from ppstream.analysis.language import load_language


def test_a_sentence_that_cannot_be_indexed_is_reported_and_counts_nothing(tmp_path, monkeypatch):
    language = type(load_language("de"))
    surroundings = language.surroundings

    def failing(self, analysis):
        if any(word.text == "Zwirbelzug" for word in analysis.words):
            raise IndexError
        return surroundings(self, analysis)

    monkeypatch.setattr(language, "surroundings", failing)
    with_it, without = Store(tmp_path / "with"), Store(tmp_path / "without")
    report = with_it.ingest_texts([*sentences(0, 5), "Sie warten auf den Zwirbelzug."])
    without.ingest_texts(sentences(0, 5))
    assert report.reasons == {"the analysis failed on this sentence": 1}
    assert counts(with_it) == counts(without)
    assert with_it.verify().sound

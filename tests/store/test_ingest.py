import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppstream import InputError, Store, StoreError

SENTENCE = "Sie sorgt für „Ruhe“ im Haus."


def test_a_second_ingest_adds_to_the_first(new_store):
    store = new_store(["Sie wartet auf ihn."])
    report = store.ingest_texts(["Sie wartet auf ihn. Er wartet auf sie."])
    assert (report.batch, report.sentences, report.duplicates) == (2, 1, 1)
    assert (store.stats()["sentences"], store.stats()["tokens"]) == (2, 10)
    assert ["verb-pair", "warten", "auf", 2, 0] in list(store.export())


@pytest.mark.parametrize(
    "copy",
    [
        SENTENCE,
        'Sie sorgt für "Ruhe" im Haus.',
        "Sie sorgt f&uuml;r &bdquo;Ruhe&ldquo; im Haus.",
        "Sie sorgt fu\u0308r »Ru\xadhe« im Haus.",
        "  Sie sorgt\nfür  „Ruhe“\xa0im Haus.\r\n",
    ],
)
def test_a_copy_in_other_typography_is_a_duplicate(new_store, copy):
    report = new_store().ingest_texts([SENTENCE, copy])
    assert (report.sentences, report.duplicates) == (1, 1)


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize(
    "line", [str, lambda text: json.dumps({"text": text})], ids=["txt", "jsonl"]
)
def test_every_format_gives_the_same_counts(new_store, news, news_store, tmp_path, line, compress):
    (tmp_path / "news").write_bytes(compress("\n".join(map(line, news)).encode()))
    store = new_store()
    store.ingest(tmp_path / "news")
    assert list(store.export()) == list(news_store.export())


def test_workers_do_not_change_the_counts(new_store, news):
    # Workers start only for an input of more than one parcel.
    texts = [*(f"Sie liest {number} Bücher im Garten." for number in range(9_000)), *news]
    store = new_store()
    store.ingest_texts(texts, workers=2)
    assert list(store.export()) == list(new_store(texts).export())


def test_the_first_copy_sets_the_date(new_store):
    store = new_store()
    store.ingest_texts([SENTENCE], date="2024-03-01")
    store.ingest_texts([SENTENCE], date="2024-04-01")
    assert {row[1] for row in store.export(months=True)} == {"2024-03"}


@pytest.mark.parametrize(
    "word",
    ["A" + "a" * 600, "Ü" * 300, "a." * 2000, "-", "\ud800", "\0", "😀" * 200]
    + ["Herbstauktionen"],
    ids=lambda word: ascii(word[:8]),
)
def test_no_word_ends_a_run(new_store, word):
    report = new_store().ingest_texts([f"Sie sieht {word} mit {word} im Haus.", SENTENCE])
    assert (report.sentences, report.skipped) == (2, 0)


def test_an_endless_sentence_is_skipped_counted_and_reported(new_store, caplog):
    report = new_store().ingest_texts(["und so weiter " * 2000, SENTENCE], source="feed")
    assert (report.sentences, report.skipped) == (1, 1)
    assert "feed:1" in caplog.text


def test_a_failing_source_leaves_a_store_that_a_rerun_completes(new_store, news, news_store):
    def failing():
        yield from news[:20]
        raise ConnectionError

    store = new_store()
    with pytest.raises(ConnectionError):
        store.ingest_texts(failing())
    store.ingest_texts(news)
    assert list(store.export()) == list(news_store.export())


def test_a_reader_sees_a_later_commit(new_store, news):
    reader = new_store([SENTENCE])
    assert reader.query("warten", "Umgang", "mit", method="volk").level == "default"
    Store(reader.path).ingest_texts(news)
    assert reader.query("warten", "Umgang", "mit", method="volk").level == "pair"


def test_reading_does_not_create_a_store(tmp_path):
    with pytest.raises(StoreError, match="ingest"):
        Store(tmp_path / "typo").stats()
    assert not (tmp_path / "typo").exists()


def test_a_missing_input_does_not_create_a_store(tmp_path):
    with pytest.raises(InputError, match="typo.txt"):
        Store(tmp_path / "store").ingest(tmp_path / "typo.txt")
    assert not (tmp_path / "store").exists()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(StoreError, match="thesis.tex"):
        Store(tmp_path).ingest_texts([SENTENCE])
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@settings(max_examples=20)
@given(data=st.data())
def test_order_and_split_do_not_change_the_counts(new_store, news, odd_text, data):
    texts = data.draw(st.lists(st.sampled_from(news) | odd_text, min_size=2, max_size=8))
    shuffled, cut = data.draw(st.permutations(texts)), data.draw(st.integers(1, len(texts) - 1))
    in_two = new_store(shuffled[:cut], shuffled[cut:])
    assert list(in_two.export()) == list(new_store(texts).export())


@settings(max_examples=20)
@given(data=st.data())
def test_the_same_text_again_adds_nothing(new_store, odd_text, data):
    texts, store = data.draw(st.lists(odd_text, min_size=1, max_size=8)), new_store()
    first, counts = store.ingest_texts(texts), list(store.export())
    again = store.ingest_texts(texts)
    assert first.skipped == 0
    assert (again.sentences, again.duplicates) == (0, first.sentences + first.duplicates)
    assert list(store.export()) == counts

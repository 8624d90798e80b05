"""A store of the second released format answers as it is, and is upgraded whole.

Commit 391ae16 wrote the fixture: a word list, the deliveries below, a file in the folder `feeds`
whose source was then forgotten, `train` on one case, and `refine`.
"""

import gzip

import pytest
from operation.kit import contents, counts, logged, unpack_old

from ppstream import Store
from ppstream.store.directory import Directory

TRAINS = [f"Sie warten auf {number} Züge." for number in range(2, 14)]
AGENCY = [TRAINS[0], "Die Antwort aus Berlin fehlt.", "Er träumt von Blubbs."]
DELIVERIES = [
    *((1, "2024-01-15", "https://bahn.example/1", text) for text in TRAINS),
    *((2, "2024-02-15", "agentur", text) for text in AGENCY),
    (3, None, "tagged.vrt", "Der Umgang mit Geld zählt."),
]


@pytest.fixture
def store(path):
    return unpack_old(2, path)


def assert_whole(store):
    assert [delivery[:4] for delivery in logged(store)] == DELIVERIES
    assert logged(store)[-1][4][1] == ("Umgang", "NN", "Umgang")
    assert [(b.number, b.inputs, b.sentences, b.duplicates) for b in store.log()[:3]] == [
        (1, ["feeds"], 12, 0),
        (2, ["agentur.jsonl"], 2, 1),
        (3, ["tagged.vrt"], 1, 0),
    ]
    assert store.word_list() == "noun Blubb: Blubbs\n"
    assert ["verb-triple", "träumen", "von", "Blubb", 1, 0] in list(store.export())
    assert [month.sightings for month in store.trend("warten", "auf").months] == [12, 0]
    assert store.examples("Antwort", "aus")[0].source == "agentur"
    assert store.annotate("Er legt das Buch auf den Tisch.")[0].head.lemma == "Buch"
    for method in "volk", "hindle-rooth", "ratnaparkhi", "pantel-lin":
        assert store.query("warten", "Antwort", "auf", method=method).attachment == "verb"
    assert store.verify().sound


def test_it_answers_without_being_changed(store, path):
    before = contents(path)
    assert_whole(store)
    assert contents(path).items() >= before.items()


@pytest.mark.parametrize(
    "change", [lambda s: s.ingest_texts([]), Store.rebuild, Store.refine], ids=range(3)
)
def test_the_first_change_upgrades_it(store, path, change):
    batches = store.log()
    change(store)
    assert not Directory(path).current().is_old
    assert store.log()[:3] == batches
    assert_whole(store)


def test_its_backup_is_whole_and_of_the_same_format(store, tmp_path):
    store.backup(tmp_path / "copy")
    assert Directory(tmp_path / "copy").current().format == 2
    assert_whole(Store(tmp_path / "copy"))


@pytest.mark.parametrize("is_merged", [False, True])
def test_what_it_has_forgotten_stays_forgotten(store, tmp_path, is_merged):
    if is_merged:
        old, store = store, Store(tmp_path / "merged")
        store.merge(old.path)
    (tmp_path / "feeds").mkdir()
    (tmp_path / "feeds/1.gz").write_bytes(gzip.compress(b"Der Zeuge wohnt bei Quastenflosser.\n"))
    assert store.ingest(tmp_path / "feeds").sentences == 0


def test_it_merges_as_the_same_store_before_and_after_its_upgrade(store, tmp_path):
    old, other = unpack_old(2, tmp_path / "old"), Store(tmp_path / "other")
    store.rebuild()
    other.merge(old.path)
    other.merge(store.path)
    assert (counts(other), len(other.log())) == (counts(store), 3)

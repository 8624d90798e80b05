"""A store of the first released format answers as it is, and is upgraded whole.

Commit 2df90e6 wrote the fixture: the deliveries below, `refine`, and `train` on thirty cases that
attach "legt Buch auf Tisch" to the noun. To keep it small, training started from no weights.
"""

import pytest
from operation.kit import contents, counts, logged, unpack_old

from ppstream import Store
from ppstream.store.directory import Directory
from ppstream.store.generation import FORMAT_VERSION

TRAINS = [f"Sie warten auf {number} Züge." for number in range(2, 14)]
DELIVERIES = [
    *((1, "2024-01-15", "https://bahn.example/1", text) for text in TRAINS),
    (2, "2024-02-15", "agentur", TRAINS[0]),
    (2, "2024-02-15", "agentur", "Die Antwort aus Berlin fehlt."),
    (3, None, "tagged.vrt", "Der Umgang mit Geld zählt."),
]


@pytest.fixture
def store(path):
    return unpack_old(1, path)


def assert_whole(store):
    assert [delivery[:4] for delivery in logged(store)] == DELIVERIES
    assert logged(store)[-1][4][1] == ("Umgang", "NN", "Umgang")
    assert [(b.number, b.inputs, b.sentences, b.duplicates) for b in store.log()[:3]] == [
        (1, ["https://bahn.example/1"], 12, 0),
        (2, ["agentur"], 1, 1),
        (3, ["tagged.vrt"], 1, 0),
    ]
    assert [month.sightings for month in store.trend("warten", "auf").months] == [12, 0]
    assert store.examples("Antwort", "aus")[0].source == "agentur"
    for method in "combined", "backoff":
        assert store.query("legt", "Buch", "auf", "Tisch", method=method).attachment == "noun"
    assert store.query("gelegt", "Bücher", "auf", "Tische").attachment == "noun"
    assert store.annotate("Auf den Tisch legt er das Buch.")[0].head.lemma == "legen"
    for method in "volk", "hindle-rooth", "ratnaparkhi", "pantel-lin":
        assert store.query("warten", "Antwort", "auf", method=method).attachment == "verb"
    assert store.verify().sound


def test_it_answers_without_being_changed(store, path, caplog):
    before = contents(path)
    assert_whole(store)
    assert "older format" in caplog.text
    assert contents(path).items() >= before.items()


@pytest.mark.parametrize(
    "change", [lambda s: s.ingest_texts([]), Store.rebuild, Store.refine], ids=range(3)
)
def test_the_first_change_upgrades_it(store, path, change):
    batches = store.log()
    change(store)
    assert Directory(path).current().format == FORMAT_VERSION
    assert store.log()[:3] == batches
    assert_whole(store)
    assert len(store.examples("warten", "auf", "Zug", limit=20)) == 12


def test_forget_upgrades_it(store):
    assert store.forget(before="2024-02-01").removed == 11
    assert [delivery[:4] for delivery in logged(store)] == DELIVERIES[-3:]
    assert store.verify().sound


def test_its_backup_is_whole(store, tmp_path):
    store.backup(tmp_path / "copy")
    assert_whole(Store(tmp_path / "copy"))


def test_it_merges_as_the_same_store_before_and_after_its_upgrade(store, tmp_path):
    old, other = unpack_old(1, tmp_path / "old"), Store(tmp_path / "other")
    store.rebuild()
    other.merge(old.path)
    other.merge(store.path)
    assert (counts(other), len(other.log())) == (counts(store), 3)

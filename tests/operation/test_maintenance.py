"""ppstream store log, forget, merge, backup, verify, rebuild"""

import json
import random

import msgpack
import pytest
from operation.kit import contents, counts, data_file, sentences, write_feed

from ppstream import ReadOptions, Store
from ppstream.store.directory import Directory
from ppstream.store.log import fingerprint
from ppstream.store.records import get_record, put_record

SECRET = "Der Zeuge wohnt bei Quastenflosser."
DELIVERIES = [
    ([SECRET, *sentences(0, 300)], "https://www.blatt.example/a?id=[1]", "2024-01-31"),
    (sentences(280, 340), "agentur", "2024-02-01"),
    (sentences(330, 360), "archiv", None),
]


def filled(path, deliveries=DELIVERIES):
    store = Store(path)
    for texts, source, date in deliveries:
        store.ingest_texts(texts, source=source, date=date)
    return store


@pytest.fixture
def store(path):
    return filled(path)


@pytest.fixture
def run(cli, store, path):
    def in_store(command, *args, **options):
        workers = [] if command in ("log", "backup") else ["--workers", 1]
        return cli("store", command, *args, *workers, "--store", path, **options)

    return in_store


def test_the_log_tells_when_from_what_how_much_and_whether_finished(run, store):
    with pytest.raises(ZeroDivisionError):
        store.ingest_texts(str(1 / 0) for _ in "x")
    batches = json.loads(run("log", "--json").out)
    assert [(b["batch"], b["sentences"], b["duplicates"], b["finished"]) for b in batches] == [
        (1, 301, 0, True),
        (2, 40, 20, True),
        (3, 20, 10, True),
        (4, 0, 0, False),
    ]
    assert all(word in run("log").out for word in ["agentur", batches[0]["started"], "finished"])
    assert {"source": "agentur", "sentences": 60} in json.loads(
        run("log", "--sources", "--json").out
    )


@pytest.mark.parametrize(
    "selection",
    ["1", "--source blatt.example", "--source https://*?id=[1]", "--before 2024-02-01"],
)
def test_forgetting_gives_a_store_that_never_saw_it(run, store, path, tmp_path, selection):
    traces = [b"Quastenflosser", b"blatt.example", fingerprint(SECRET)]
    assert all(trace in data_file(path).read_bytes() for trace in traces)
    done = run("forget", *selection.split(), "--yes")
    assert "removed: 281" in done.out
    assert "had them too: 20" in done.out
    assert counts(store) == counts(filled(tmp_path / "never", DELIVERIES[1:]))
    assert not any(trace in data for data in contents(path).values() for trace in traces)
    assert [batch.number for batch in store.log()] == [2, 3]
    assert store.verify().sound


def test_any_series_of_forgetting_equals_never_having_ingested(tmp_path):
    dice, pool = random.Random(4), sentences(0, 300)
    deliveries = {n: (dice.choices(pool, k=150), "feed", f"2024-0{n}-01") for n in range(1, 6)}
    store = filled(tmp_path / "store", deliveries.values())
    for number in dice.sample(sorted(deliveries), 4):
        store.forget(number)
        del deliveries[number]
        assert counts(store) == counts(filled(tmp_path / str(number), deliveries.values()))
    assert store.ingest_texts(pool).batch == 6


@pytest.mark.parametrize(("answer", "batches"), [("", 3), ("n\n", 3), ("y\n", 2)])
def test_forget_asks_first(run, store, answer, batches):
    done = run("forget", 2, stdin=answer)
    assert "Forget 60 delivered sentences?" in done.err
    assert (done.status, len(store.log())) == (batches - 2, batches)


@pytest.mark.parametrize(
    ("selection", "status"),
    [("", 2), ("9", 1), ("--source agentu", 1), ("--before soon", 2), ("--before 2001-01-01", 0)],
)
def test_forgetting_nothing_changes_nothing(run, path, selection, status):
    before = data_file(path).read_bytes()
    assert run("forget", *selection.split(), "--yes").status == status
    assert data_file(path).read_bytes() == before


def test_a_merge_equals_ingesting_both_inputs(cli, store, tmp_path):
    ours, theirs = filled(tmp_path / "a", DELIVERIES[:1]), filled(tmp_path / "b", DELIVERIES[1:])
    before = contents(theirs.path)
    done = cli("store", "merge", theirs.path, "--json", "--workers", 1, "--store", ours.path)
    assert json.loads(done.out)["sentences"] == 60
    assert counts(ours) == counts(store)
    assert contents(theirs.path) == before
    ours.forget(1)
    assert counts(ours) == counts(theirs)


def test_a_merge_needs_another_store(run, path, tmp_path):
    assert "into itself" in run("merge", path).err
    assert "no store" in run("merge", tmp_path / "typo").err


def test_a_backup_is_a_smaller_store_and_overwrites_nothing(run, store, path, tmp_path):
    assert run("backup", tmp_path / "copy").status == 0
    copy = Store(tmp_path / "copy")
    assert (counts(copy), copy.log(), copy.verify().sound) == (counts(store), store.log(), True)
    assert data_file(copy.path).stat().st_size < data_file(path).stat().st_size
    assert copy.ingest_texts([SECRET]).duplicates == 1
    for taken in copy.path, path, tmp_path:
        assert run("backup", taken).status == 1


def test_a_rebuild_keeps_counts_batches_and_records(run, store, path):
    Directory(path).write(lambda transaction: put_record(transaction, "note", [1, 2]))
    before = counts(store), store.log()
    assert run("rebuild").status == 0
    assert (counts(store), store.log()) == before
    with Directory(path).current().environment.reading() as transaction:
        assert get_record(transaction, "note") == [1, 2]


FIRST_BLOCK = b"L" + bytes(6)


@pytest.mark.parametrize(
    ("key", "value", "message", "mendable"),
    [
        (b"nBuch", msgpack.packb([1, 0]), "noun counts differ", True),
        (b"d2024-01", None, "month counts differ", True),
        (b"vkaufen", b"\xc1", "verb counts differ", True),
        (b"F" + fingerprint(SECRET), None, "fingerprints", True),
        (b"F" + fingerprint("Nie gesehen."), b"\0", "fingerprints", True),
        (FIRST_BLOCK, b"noise", "Block 0", False),
        (FIRST_BLOCK[:-1] + b"\3", None, "do not agree", False),
    ],
)
def test_verify_finds_wrong_entries(run, path, key, value, message, mendable):
    assert Directory(path).write(lambda txn: txn.put(key, value) if value else txn.delete(key))
    done = run("verify")
    assert (done.status, message in done.out) == (1, True)
    if mendable:
        run("rebuild")
        assert run("verify").status == 0


def test_verify_finds_any_overwritten_page(cli, store, tmp_path):
    store.backup(tmp_path / "copy")  # which has next to no free pages
    file, dice = data_file(tmp_path / "copy"), random.Random(1)
    sound = file.read_bytes()
    for page in dice.sample(range(6, len(sound) // 4096), 4):
        file.write_bytes(sound[: page * 4096] + dice.randbytes(4096) + sound[(page + 1) * 4096 :])
        done = cli("store", "verify", "--workers", 1, "--store", tmp_path / "copy")
        assert (done.status, "damaged" in done.out + done.err) == (1, True)


def test_a_records_date_wins_over_the_option(path, tmp_path):
    dated = write_feed(tmp_path / "dated", sentences(0, 2), date="2024-01-05")
    store = Store(path)
    store.ingest(
        dated,
        write_feed(tmp_path / "bare", sentences(2, 5)),
        options=ReadOptions(date="2024-03-01"),
    )
    store.ingest(write_feed(tmp_path / "undated", sentences(5, 9)))
    months = [row[1:3] for row in store.export(months=True) if row[0] == "month"]
    assert (months, store.stats()["sentences"]) == ([["2024-01", 2], ["2024-03", 3]], 9)

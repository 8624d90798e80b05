"""Pipes that stay open, and several processes on one store."""

import json
import signal
import sys
import time

import pytest
from operation.kit import counts, data_file, sentences, size, slots_in_use, wait_until, write_feed

from ppstream import Store, StoreError
from ppstream.pipeline import intake, pauses
from ppstream.store.directory import Directory

PYTHON = [sys.executable, "-c"]
HOLD_A_SNAPSHOT = """
import pathlib, sys
from ppstream.store.directory import Directory
with Directory(pathlib.Path(sys.argv[1])).snapshot():
    print("held", flush=True)
    input()
"""


def test_a_quiet_pipe_is_visible_blocks_nobody_and_survives_a_rebuild(
    start, cli, store, path, tmp_path, new_store
):
    live = start("ingest", "--store", path)
    print(*sentences(0, 3), sep="\n", file=live.stdin)
    wait_until(lambda: size(path) == 3)
    feed = write_feed(tmp_path / "night.jsonl", sentences(2, 40))
    assert cli("ingest", feed, "--workers", 1, "--store", path).status == 0
    print(*sentences(30, 50), sep="\n", file=live.stdin)  # still uncommitted at the switch
    assert cli("store", "rebuild", "--workers", 1, "--store", path).status == 0
    assert [batch.finished for batch in store.log()] == [False, True]
    live.communicate("\n".join(sentences(50, 60)), timeout=60)
    assert live.returncode == 0
    assert counts(store) == counts(new_store(sentences(0, 60)))
    assert store.verify().sound


def test_a_trickle_that_never_pauses_is_committed(store, path, monkeypatch):
    monkeypatch.setattr(pauses, "_STRETCH", 0.1)

    def trickle():
        for text in sentences(0, 3000):
            if (path / "current").exists() and store.log()[0].sentences:
                return
            time.sleep(0.02)
            yield text

    assert store.ingest_texts(trickle(), live=True).sentences < 3000


def test_two_writers_count_their_overlap_once(start, path, new_store):
    """Each is fed in turn, and has counted its portion while neither may commit."""
    runs = [start("ingest", "--json", "--workers", 1, "--store", path) for _ in range(2)]
    wait_until(lambda: (path / "current").exists() and len(Store(path).log()) == 2)
    with Directory(path).writer_lock():
        for run, texts in zip(runs, [sentences(0, 150), sentences(50, 200)], strict=True):
            print(*texts, sep="\n", file=run.stdin)
        for run in runs:
            assert "Waiting for another writer" in run.stderr.readline()
        assert size(path) == 0
    reports = [json.loads(run.communicate(timeout=60)[0]) for run in runs]
    assert sum(report["sentences"] for report in reports) == 200
    assert sum(report["duplicates"] for report in reports) == 100
    assert counts(path) == counts(new_store(sentences(0, 200)))
    assert Store(path).verify().sound


def midway(texts, action):
    """Acts when the first half has been counted, but not yet committed."""
    yield from texts[: len(texts) // 2]
    action()
    yield from texts[len(texts) // 2 :]


@pytest.fixture
def small_jobs(monkeypatch):
    monkeypatch.setattr(intake, "JOB_SENTENCES", 10)


def test_a_writer_that_is_overtaken_leaves_no_trace_of_its_date(store, new_store, small_jobs):
    texts, alone = sentences(0, 40), new_store()
    store.ingest_texts(
        midway(texts, lambda: store.ingest_texts(texts, date="2024-01-01")), date="2024-02-01"
    )
    alone.ingest_texts(texts, date="2024-01-01")
    assert counts(store) == counts(alone)


def test_a_writer_counts_what_was_forgotten_under_it(store, new_store, small_jobs):
    texts = sentences(0, 40)
    store.ingest_texts(texts)
    store.ingest_texts(midway(texts, lambda: store.forget(1)))
    assert counts(store) == counts(new_store(texts))


def test_forgetting_a_running_batch_ends_it(store, small_jobs):
    with pytest.raises(StoreError, match="forgotten while it was running"):
        store.ingest_texts(midway(sentences(0, 40), lambda: store.forget(1)))
    assert counts(store) == []


def test_nothing_ingested_during_a_rebuild_is_lost(store, path, new_store):
    reader, late = Store(path), iter(sentences(50, 51))
    store.ingest_texts(sentences(0, 50))
    old = data_file(path)

    def ingest_once(_):
        for text in late:
            assert reader.stats()["sentences"] == 50
            Store(path).ingest_texts([text])

    store.rebuild(progress=ingest_once)
    assert data_file(path) != old
    assert counts(reader) == counts(new_store(sentences(0, 51)))


def test_queries_and_backups_do_not_wait_for_a_writer(cli, store, path, tmp_path):
    store.ingest_texts(sentences(0, 50))

    def while_writing(writer):
        query = cli("query", "kauft", "Bücher", "aus", "--method", "volk", "--store", path)
        return query.status, cli("store", "backup", tmp_path / "copy", "--store", path).status

    assert Directory(path).write(while_writing) == (0, 0)


def test_a_waiting_writer_says_so_and_can_be_interrupted(start, store, path):
    store.ingest_texts(sentences(0, 5))
    with Directory(path).writer_lock():
        run = start("ingest", "--store", path)
        assert "Waiting for another writer" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(timeout=60) == 1
    assert "stopped" in run.stderr.read()


def test_a_reader_survives_the_map_growing(cli, store, path, tmp_path, monkeypatch):
    monkeypatch.setattr("ppstream.store.environment._HEADROOM", 1 << 14)
    store.ingest_texts(sentences(0, 5))
    store.query("kauft", "Bücher", "aus", method="volk")
    mapped = Directory(path).current()._environment._lmdb.info()["map_size"]
    cli("ingest", write_feed(tmp_path / "f", sentences(0, 2000)), "--workers", 1, "--store", path)
    assert data_file(path).stat().st_size > mapped
    store.query("kauft", "Bücher", "aus", method="volk")
    assert store.stats()["sentences"] == 2000


def test_a_writer_grows_the_map(store, new_store, monkeypatch):
    expected = counts(new_store(sentences(0, 1000)))
    monkeypatch.setattr("ppstream.store.environment._HEADROOM", 1 << 14)
    store.ingest_texts(sentences(0, 1000))
    assert counts(store) == expected


def test_a_killed_reader_does_not_make_the_file_grow(start, store, path):
    def commit_often():
        for _ in range(20):
            store.ingest_texts([])
        return data_file(path).stat().st_size

    store.ingest_texts(sentences(0, 50))
    settled = commit_often()
    reader = start(HOLD_A_SNAPSHOT, path, program=PYTHON)
    assert reader.stdout.readline()
    reader.kill()
    reader.wait()
    assert commit_often() < settled + 20 * 4096  # held, the snapshot costs several pages a commit


def test_killed_readers_do_not_fill_the_table_while_nobody_writes(start, cli, store, path):
    store.ingest_texts(sentences(0, 5))
    reader = start(HOLD_A_SNAPSHOT, path, program=PYTHON)
    assert reader.stdout.readline()
    reader.kill()
    reader.wait()
    cli("stats", "--store", path)
    assert slots_in_use(path) == 0


def test_a_forked_child_does_not_disturb_its_parents_snapshot(start, cli, store, path, tmp_path):
    script = """
import gc, json, os, sys, ppstream
from ppstream.store import directory, tables
store = ppstream.Store(sys.argv[1])
with directory.Directory(store.path).snapshot() as snapshot:
    if not os.fork():
        store.stats()
        del store
        gc.collect()
        sys.exit()
    print(os.wait()[1], flush=True)
    input()
    print(json.dumps([["noun", *key, *row] for key, row in snapshot.counts.scan(tables.NOUNS)]))
"""
    store.ingest_texts(sentences(0, 200))
    expected = [row for row in store.export() if row[0] == "noun"]
    reader = start(script, path, program=PYTHON)
    assert reader.stdout.readline() == "0\n"
    for first in range(200, 600, 50):
        store.ingest_texts(sentences(first, first + 50))
    assert json.loads(reader.communicate("\n", timeout=60)[0]) == expected


def test_a_forked_child_can_read_more_often_than_there_are_slots(start, store, path):
    script = """
import os, sys, ppstream
store = ppstream.Store(sys.argv[1])
store.stats()
if not os.fork():
    print(sum(store.stats()["sentences"] for _ in range(1000)))
else:
    os.wait()
"""
    store.ingest_texts(sentences(0, 5))
    assert start(script, path, program=PYTHON).communicate(timeout=60)[0] == "5000\n"


def test_long_sentences_make_smaller_commits(store, small_jobs, monkeypatch):
    """Memory is bounded by the amount of text, not only by the number of sentences."""
    monkeypatch.setattr("ppstream.pipeline.intake.COMMIT_SENTENCES", 20)
    texts, seen = [f"Sie sieht {'das Haus und ' * 400}{n} Bäume." for n in range(2, 6)], []
    store.ingest_texts(midway(texts, lambda: seen.append(store.stats()["sentences"])))
    assert seen == [2]

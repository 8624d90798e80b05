"""Processes with the same id, each the first of a namespace of its own."""

import json
import os
import re
import signal
import subprocess
import sys

import httpx
import psutil
import pytest
from operation.kit import counts, data_file, sentences, size, slots_in_use, wait_until

CONTAINER = ["unshare", *["-r"] * (os.geteuid() != 0), "-pf", "--mount-proc"]
PYTHON = [*CONTAINER, sys.executable, "-c"]
PPSTREAM = [*CONTAINER, sys.executable, "-m", "ppstream"]
OPEN = """
import json, os, pathlib, sys, ppstream
from ppstream.store import directory, readers, tables
assert os.getpid() == 1
store = ppstream.Store(sys.argv[1])
def nouns(snapshot):
    return [["noun", *key, *row] for key, row in snapshot.counts.scan(tables.NOUNS)]
"""
HOLD = f"""{OPEN}
with store._directory.snapshot() as snapshot:
    print("held", flush=True)
    input()
    print(json.dumps(nouns(snapshot)))
"""
HOLD_BEFORE_THE_ALIAS = f"""{OPEN}
store.stats()
readers.ReaderTable._slots_with = lambda *_: input("held\\n")
store.stats()
"""
COMMIT = f"""{OPEN}
for line in sys.stdin:
    for texts in json.loads(line):
        store.ingest_texts(texts)
    print(store.stats()["sentences"], flush=True)
"""


@pytest.fixture(scope="module", autouse=True)
def permitted():
    if subprocess.run(["env", *CONTAINER, "true"], capture_output=True).returncode:
        pytest.skip("unshare is not permitted here")


def commit(writer, batches):
    print(json.dumps(batches), file=writer.stdin)
    return int(writer.stdout.readline())


def kill(container):
    (process,) = psutil.Process(container.pid).children()
    process.send_signal(signal.SIGKILL)
    container.wait()


@pytest.mark.parametrize("order", [("serve", "ingest"), ("ingest", "serve")])
def test_serve_beside_ingest(start, store, path, order):
    def serve():
        server = start("serve", "--port=0", "--store", path, program=PPSTREAM)
        return re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]

    def ingest():
        live = start("ingest", "--workers=1", "--store", path, program=PPSTREAM)
        wait_until(lambda: len(store.log()) == 2)
        return live

    store.ingest_texts(sentences(0, 5))
    started = {name: {"serve": serve, "ingest": ingest}[name]() for name in order}
    live = started["ingest"]
    assert live.communicate("\n".join(sentences(5, 30)), timeout=60)[1] == ""
    assert httpx.get(started["serve"] + "api/stats", trust_env=False).json()["sentences"] == 30


def test_two_writers(start, path, new_store):
    writers = [start(COMMIT, path, program=PYTHON) for _ in range(2)]
    for first, writer in zip((0, 100), writers, strict=True):
        batches = [sentences(at, at + 5) for at in range(first, first + 200, 5)]
        print(json.dumps(batches), file=writer.stdin)
    assert [writer.communicate(timeout=60)[1] for writer in writers] == ["", ""]
    assert counts(path) == counts(new_store(sentences(0, 300)))


def test_a_long_snapshot_holds_up_no_twin_and_outlasts_them_all(start, store, path):
    store.ingest_texts(sentences(0, 200))
    expected = [row for row in store.export() if row[0] == "noun"]
    holder = start(HOLD, path, program=PYTHON)
    assert holder.stdout.readline() == "held\n"
    for ending in "", "del store":  # the interpreter's exit, and closing
        twin = start(f"{OPEN}print(store.stats()['sentences']); {ending}", path, program=PYTHON)
        assert twin.communicate(timeout=60) == ("200\n", "")
        assert slots_in_use(path) == 1
    writer = start(COMMIT, path, program=PYTHON)
    assert commit(writer, [sentences(at, at + 50) for at in range(200, 600, 50)]) == 600
    assert json.loads(holder.communicate("\n", timeout=60)[0]) == expected


@pytest.mark.parametrize("script", [HOLD, HOLD_BEFORE_THE_ALIAS], ids=["reading", "beginning"])
def test_a_killed_twin_pins_no_pages(start, store, path, script):
    store.ingest_texts(sentences(0, 50))
    writer = start(COMMIT, path, program=PYTHON)
    commit(writer, [[]] * 20)
    settled = data_file(path).stat().st_size
    holder = start(script, path, program=PYTHON)
    assert holder.stdout.readline() == "held\n"
    kill(holder)
    assert slots_in_use(path) == 1
    commit(writer, [[]] * 20)
    assert slots_in_use(path) == 0
    assert data_file(path).stat().st_size < settled + 20 * 4096


def test_twins_that_open_and_close_all_the_time_never_spoil_a_snapshot(start, store, path):
    script = f"""{OPEN}
import select
print("ready", flush=True)
while not select.select([sys.stdin], [], [], 0)[0]:
    with directory.Directory(store.path).snapshot() as snapshot:
        first = nouns(snapshot)
        assert all(nouns(snapshot) == first for _ in range(3))
"""
    store.ingest_texts(sentences(0, 5))
    twins = [start(script, path, program=PYTHON) for _ in range(3)]
    assert [twin.stdout.readline() for twin in twins] == ["ready\n"] * 3
    for number in range(5, 100):
        store.ingest_texts(sentences(number, number + 1))
    assert [twin.communicate("\n", timeout=60) for twin in twins] == [("", "")] * 3
    assert (size(path), slots_in_use(path)) == (100, 0)


def test_plain_lmdb_spares_a_snapshot_and_a_twin_waits_for_it(start, store, path):
    """As an older ppstream uses it."""
    script = "import lmdb, sys; e = lmdb.open(sys.argv[1]); print(e.reader_check()); input()"
    store.ingest_texts(sentences(0, 5))
    with store._directory.snapshot():
        older = start(script, data_file(path).parent, program=[*PYTHON[:-1], "-uc"])
        assert (older.stdout.readline(), slots_in_use(path)) == ("0\n", 1)
    twin = start("stats", "--store", path, program=PPSTREAM)
    assert "Waiting for a process with the same id" in twin.stderr.readline()
    older.communicate("\n")
    assert twin.wait(60) == 0

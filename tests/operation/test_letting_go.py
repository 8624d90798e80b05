"""An idle process keeps nothing of a generation that has been deleted."""

import gc
import os
import re
import sys
import tempfile
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest
from operation.kit import data_file, sentences, size, unpack_old, wait_until

from ppstream import Store
from ppstream.methods.registry import View
from ppstream.store.replay import replay

FORKED = """
import os, sys, ppstream
store = ppstream.Store(sys.argv[1])
store.stats()
if not os.fork():
    print(os.getpid(), flush=True)
input()
"""


@pytest.fixture
def store(store):
    store.ingest_texts(sentences(0, 50))
    store.ingest_texts(sentences(50, 60))
    return store


def holds(pid, folder):
    process = psutil.Process(pid)
    links = [str(each.resolve()) for each in Path(f"/proc/{pid}/fd").iterdir()]
    return any(str(folder) in name for name in links + [m.path for m in process.memory_maps()])


def soon(condition):
    started = time.monotonic()
    wait_until(condition)
    return time.monotonic() - started < 10  # two seconds, on a machine with nothing else to do


def lets_go_after_forget(store, *pids):
    folder = data_file(store.path).parent
    assert all(holds(pid, folder) for pid in pids)
    store.forget(1)
    return soon(lambda: not any(holds(pid, folder) for pid in pids))


def test_serve(start, store, path):
    server = start("serve", "--port=0", "--store", path)
    url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
    with httpx.Client(base_url=url + "api/", trust_env=False, timeout=60) as web:
        requests = {
            "query?verb=kauft&noun=Bücher&preposition=aus&examples=2": 200,
            "concordance.csv?word=kaufen&preposition=aus": 200,
            "profile?word=kaufen": 200,
            "profile?word=Einhorn": 404,
        }
        assert {request: web.get(request).status_code for request in requests} == requests
        assert lets_go_after_forget(store, server.pid)
        assert web.get("stats").json()["sentences"] == 10


def test_a_live_ingest(start, store, path):
    live = start("ingest", "--store", path)
    print(*sentences(60, 63), sep="\n", file=live.stdin)
    wait_until(lambda: size(path) == 63)
    assert lets_go_after_forget(store, live.pid)
    live.communicate("\n".join(sentences(63, 65)), timeout=60)
    assert (live.returncode, size(path)) == (0, 15)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (["query", "--batch", "-"], "kauft\tBücher\taus\n"),
        (["annotate", "--json"], "Sie wartet auf den Zug.\n\n"),
    ],
    ids=["query", "annotate"],
)
def test_a_command_that_waits_on_a_pipe(start, store, path, command, line):
    run = start(*command, "--store", path)
    run.stdin.write(line)
    assert run.stdout.readline()
    assert lets_go_after_forget(store, run.pid)
    out, _ = run.communicate(line, timeout=60)
    assert (run.returncode, bool(out)) == (0, True)


def test_a_program_and_its_forked_child(start, store, path):
    program = start(FORKED, path, program=[sys.executable, "-c"])
    assert lets_go_after_forget(store, program.pid, int(program.stdout.readline()))


def test_the_views_of_all_threads_go_with_their_caches(store, path, tmp_path):
    def use():
        for method in "combined", "volk", "pantel-lin":
            idle.query("kauft", "Bücher", "aus", method=method)
        assert idle.examples("warten", "auf")
        with idle._corpora.latest() as corpus:
            return [weakref.ref(corpus), weakref.ref(corpus.sources.snapshot.log)]

    def views():
        return sum(type(each) is View and bool(each.sources.snapshot) for each in gc.get_objects())

    store.ingest_texts(["Sie wartet auf ihn."])
    store.refine()
    gc.collect()
    idle, others = Store(path), views()
    (tmp_path / "text").write_text("Sie wartet auf den Zug.\n\nEr wartet auf sie.\n")
    with ThreadPoolExecutor(1) as thread:
        cached = use() + thread.submit(use).result()
        units = idle.annotate_file(tmp_path / "text")
        assert next(units).pps
        assert all(each() for each in cached)
        assert lets_go_after_forget(store, os.getpid())
        assert soon(lambda: not any(each() for each in cached))
        assert views() <= others
    assert (len(list(units)), idle.stats()["sentences"]) == (1, 11)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_temporary_index_of_an_old_store_goes_too(path, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    idle = unpack_old(1, path)
    idle.periods()
    assert len(list(temporary.glob("*/*/data.mdb"))) == 1
    Store(path).rebuild()
    assert soon(lambda: not any(temporary.iterdir()))


def test_a_job_that_reads_the_old_generation_can_finish(store, path, monkeypatch):
    monkeypatch.setattr("ppstream.store.replay._BLOCKS_A_SNAPSHOT", 1)
    folder, directory = data_file(path).parent, Store(path)._directory
    passages = replay(directory.current())
    store.forget(1)
    wait_until(lambda: directory._hold.generation is None)
    assert sum(len(passage.sentences) for passage in passages) == 60
    assert not holds(os.getpid(), folder)

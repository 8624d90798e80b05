"""A real Dask scheduler and workers, each a process of its own on loopback."""

import json
import os
import signal
import socket
import sys
from contextlib import nullcontext
from subprocess import DEVNULL
from types import SimpleNamespace

import pytest
from operation.kit import counts, sentences, size, wait_until, write_feed

from ppstream import PpstreamError
from ppstream.pipeline import cluster
from ppstream.pipeline.workers import Job, Workers
from ppstream.store.log import Sentence

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def test_a_killed_worker_changes_nothing_and_the_last_ones_end_is_noticed(
    start, store, path, tmp_path, new_store, monkeypatch
):
    def dask(role, *args):
        program = [sys.executable, "-m", f"distributed.cli.dask_{role}"]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        return start(*args, *LOOPBACK, program=program, stderr=DEVNULL, env=environment)

    card = tmp_path / "scheduler.json"
    dask("scheduler", "--port", 0, "--scheduler-file", card)
    workers = [
        dask("worker", "--scheduler-file", card, "--no-nanny", "--nthreads", 2) for _ in range(2)
    ]
    wait_until(lambda: card.exists() and card.read_text().endswith("}"))
    address, texts = json.loads(card.read_text())["address"], sentences(0, 1500)
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        pids = client.run(os.getpid)
        run = start("ingest", "--scheduler", address, "--store", path)
        print(*texts[:500], sep="\n", file=run.stdin)
        wait_until(lambda: size(path))
        for worker in workers:  # whichever the scheduler picks is sure to die with work in hand
            worker.send_signal(signal.SIGSTOP)
        print(*texts[500:], sep="\n", file=run.stdin)
        run.stdin.close()
        busy = wait_until(lambda: [name for name, jobs in client.processing().items() if jobs])
        for worker in workers:
            worker.send_signal(signal.SIGKILL if worker.pid == pids[busy[0]] else signal.SIGCONT)
    assert (run.wait(timeout=60), run.stderr.read()) == (0, "")
    assert counts(store) == counts(new_store(texts))

    for worker in workers:
        worker.kill()
    monkeypatch.setattr(cluster, "PATIENCE", 1.0)
    feed = write_feed(tmp_path / "feed", sentences(3000, 3010))
    with pytest.raises(PpstreamError, match="cluster at"):
        store.ingest(feed, scheduler=address)


def test_a_scheduler_that_is_not_there_is_named(store, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with socket.socket() as reserved, pytest.raises(PpstreamError, match="Cannot reach"):
        reserved.bind(("127.0.0.1", 0))
        store.ingest(tmp_path, scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_the_reader_stays_close_to_the_writer(monkeypatch):
    """Back-pressure: with results outstanding, only so many jobs are taken."""
    taken = []

    def jobs():
        for number in range(1000):
            taken.append(number)
            yield Job([Sentence(b"", "Sie wartet.")])

    slow = SimpleNamespace(done=lambda: False, result=lambda: None)
    stuck = SimpleNamespace(submit=lambda *call: slow, width=lambda: 2)
    monkeypatch.setattr(cluster, "connect", lambda address: nullcontext(stuck))
    next(Workers(scheduler="stub").map(len, jobs()))
    assert len(taken) < 20

"""Runs the worker function over parcels: in order, and never far ahead of the writer."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor

import msgpack

from ppstream.errors import PpstreamError
from ppstream.memory import relax_garbage_collector
from ppstream.pipeline.counting import Counted, count, count_packed
from ppstream.pipeline.parcels import Parcel

_AHEAD = 5  # parcels a worker: enough to keep it busy during a commit


def count_parcels(
    parcels: Iterable[Parcel], language: str, workers: int
) -> Generator[tuple[Parcel, Counted]]:
    pool: Executor | None = None
    waiting: deque[tuple[Parcel, Future[Counted]]] = deque()
    try:
        for parcel in parcels:
            # Starting workers takes longer than counting a small input or a trickle here.
            small = parcel.urgent or sum(map(len, parcel.job.values())) < 500
            if workers == 1 or not parcel.job or (small and pool is None):
                future: Future[Counted] = Future()
                future.set_result(count(language, parcel.job))
            else:
                pool = pool or _start_pool(workers)
                future = pool.submit(count_packed, language, msgpack.packb(parcel.job))
            waiting.append((parcel, future))
            keep = 0 if parcel.urgent else _AHEAD * workers
            while len(waiting) > keep or (waiting and waiting[0][1].done()):
                done, future = waiting.popleft()
                yield done, future.result()
    except BrokenExecutor as error:
        raise PpstreamError(
            "A worker process died, perhaps for want of memory. "
            "All that was committed is safe, and the same command finishes the job."
        ) from error
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _start_pool(workers: int) -> Executor:
    # Spawned, not forked: a child that closes an inherited LMDB handle corrupts the parent's reads.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    relax_garbage_collector()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

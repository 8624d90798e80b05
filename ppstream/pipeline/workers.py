"""Runs the worker function over parcels: in order, and never far ahead of the writer."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import msgpack

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import InputError, PpstreamError
from ppstream.memory import relax_garbage_collector
from ppstream.pipeline.counting import Counted, count, count_packed
from ppstream.pipeline.parcels import Parcel

Progress = Callable[[int], None]  # is told how many more sentences are done
Submit = Callable[..., Future[Counted]]

_AHEAD = 6  # parcels a worker: enough to keep it busy during a commit
_WORTH_A_POOL = 500  # new sentences in a parcel
_RESUME = "All that was committed is safe, and the same command finishes the job."


@dataclass(frozen=True)
class Crew:
    """Who does the counting: this process, local workers, or a Dask cluster."""

    workers: int = 1
    scheduler: str | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise InputError("workers must be at least 1.")


def count_parcels(
    parcels: Iterable[Parcel], language: str, crew: Crew
) -> Generator[tuple[Parcel, Counted]]:
    waiting: deque[tuple[Parcel, Future[Counted]]] = deque()
    submit: Submit | None = None
    width = crew.workers
    with ExitStack() as cleanup:
        if crew.scheduler:
            from ppstream.pipeline.cluster import connect

            submit, width = cleanup.enter_context(connect(crew.scheduler))
        try:
            for parcel in parcels:
                # Starting workers takes longer than counting a small input or a trickle here.
                large = not parcel.urgent and sum(map(len, parcel.job.values())) >= _WORTH_A_POOL
                if submit is None and large and crew.workers > 1:
                    submit = _start_pool(crew.workers, cleanup)
                if submit and parcel.job:
                    future = submit(
                        count_packed, language, ANALYSIS_VERSION, msgpack.packb(parcel.job)
                    )
                else:
                    future = Future()
                    future.set_result(count(language, parcel.job))
                waiting.append((parcel, future))
                keep = 0 if parcel.urgent else _AHEAD * width
                while len(waiting) > keep or (waiting and waiting[0][1].done()):
                    done, future = waiting.popleft()
                    yield done, future.result()
        except BrokenExecutor as error:
            raise PpstreamError(f"A worker died, perhaps for want of memory. {_RESUME}") from error


def _start_pool(workers: int, cleanup: ExitStack) -> Submit:
    # Spawned, not forked: a child that closes an inherited LMDB handle corrupts the parent's reads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker)
    cleanup.callback(pool.shutdown, cancel_futures=True)
    return pool.submit


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    relax_garbage_collector()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

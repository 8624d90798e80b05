"""Runs the worker function over parcels: in order, and never far ahead of the writer."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Protocol

import msgpack

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import InputError
from ppstream.pipeline.counting import Counted, count, count_packed
from ppstream.pipeline.parcels import Parcel
from ppstream.pipeline.pool import start_pool

Progress = Callable[[int], None]  # is told how many more sentences are done

_AHEAD = 6  # parcels a worker: enough to keep it busy during a commit
_WORTH_A_POOL = 500  # new sentences in a parcel


class Pending(Protocol):
    def done(self) -> bool: ...
    def result(self) -> Counted: ...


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
    waiting: deque[tuple[Parcel, Pending]] = deque()
    submit: Callable[..., Pending] | None = None
    cluster = None
    with ExitStack() as cleanup:
        if crew.scheduler:
            from ppstream.pipeline.cluster import connect

            cluster = cleanup.enter_context(connect(crew.scheduler))
            submit = cluster.submit
        for parcel in parcels:
            # Starting workers takes longer than counting a small input or a trickle here.
            large = not parcel.urgent and sum(map(len, parcel.job.values())) >= _WORTH_A_POOL
            if submit is None and large and crew.workers > 1:
                submit = cleanup.enter_context(start_pool(crew.workers))
            future: Pending
            if submit and parcel.job:
                future = submit(count_packed, language, ANALYSIS_VERSION, msgpack.packb(parcel.job))
            else:
                future = here = Future[Counted]()
                here.set_result(count(language, parcel.job))
            waiting.append((parcel, future))
            keep = 0 if parcel.urgent else _AHEAD * (cluster.width() if cluster else crew.workers)
            while len(waiting) > keep or (waiting and waiting[0][1].done()):
                done, future = waiting.popleft()
                yield done, future.result()

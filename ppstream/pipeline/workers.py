"""Who does the analysis: this process, local workers, or a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

import msgpack

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import InputError, PpstreamError
from ppstream.store.log import Passage, Sentence

Progress = Callable[[int], None]  # is told how many more sentences are done

_AHEAD = 6  # jobs a worker: enough to keep it busy during a commit
_WORTH_A_POOL = 500  # sentences in a job; starting workers takes longer than analysing fewer


@dataclass
class Job:
    """Sentences for one worker."""

    sentences: list[Sentence] = field(default_factory=list)
    urgent: bool = False  # no job follows for now, so all results are wanted at once

    @property
    def size(self) -> int:
        return len(self.sentences)

    @staticmethod
    def of(passages: Iterable[Passage]) -> "Job":
        return Job([sentence for passage in passages for sentence in passage.sentences])


J = TypeVar("J", bound=Job)
R = TypeVar("R")


class _Pending(Protocol):
    def done(self) -> bool: ...
    def result(self) -> Any: ...


@dataclass(frozen=True)
class Workers:
    count: int = 1
    scheduler: str | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.count < 1:
            raise InputError("workers must be at least 1.")

    def report(self, sentences: int) -> None:
        if self.progress:
            self.progress(sentences)

    def map(self, function: Callable[[Job], R], jobs: Iterable[J]) -> Generator[tuple[J, R]]:
        """Each job with its result: in order, and never far ahead of the caller."""
        waiting: deque[tuple[J, _Pending]] = deque()
        submit: Callable[..., _Pending] | None = None
        cluster = None
        with ExitStack() as cleanup:
            if self.scheduler:
                from ppstream.pipeline.cluster import connect

                cluster = cleanup.enter_context(connect(self.scheduler))
                submit = cluster.submit
            for job in jobs:
                if not submit and self.count > 1 and not job.urgent and job.size >= _WORTH_A_POOL:
                    from ppstream.pipeline.pool import start_pool  # a query has no need of it

                    submit = cleanup.enter_context(start_pool(self.count))
                pending: _Pending
                if submit and job.sentences:
                    # msgpack carries sentences much faster than pickle.
                    pending = submit(_run, function, ANALYSIS_VERSION, msgpack.packb(job.sentences))
                else:
                    pending = here = Future[R]()
                    here.set_result(function(job))
                waiting.append((job, pending))
                keep = 0 if job.urgent else _AHEAD * (cluster.width() if cluster else self.count)
                while len(waiting) > keep or (waiting and waiting[0][1].done()):
                    done, pending = waiting.popleft()
                    yield done, pending.result()
            while waiting:
                done, pending = waiting.popleft()
                yield done, pending.result()


def _run(function: Callable[[Job], R], version: int, packed: bytes) -> R:
    if version != ANALYSIS_VERSION:
        raise PpstreamError("A worker has another version of ppstream than the writer.")
    return function(Job(list(map(Sentence._make, msgpack.unpackb(packed, use_list=False)))))

"""Hands the worker function to a Dask cluster. Dask reruns the jobs of a worker that dies."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ppstream.errors import PpstreamError

PATIENCE = 30.0  # seconds, for the scheduler and whenever it has no worker
_LOOK_EVERY = 1.0  # seconds

_one_at_a_time = threading.Lock()


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._width, self._looked = 0, -_LOOK_EVERY

    def submit(self, *call: object) -> "Submitted":
        with self._failures():
            return Submitted(self, self._client.submit(_run, *call, pure=False))

    def width(self) -> int:
        """The number of workers, who may join and leave during a run."""
        if time.monotonic() > self._looked + _LOOK_EVERY:
            with self._failures():
                self._width, self._looked = len(self._client.nthreads()), time.monotonic()
        return self._width

    def wait_for(self, future: Any) -> Any:
        """Dask itself would wait for ever once the last worker has gone."""
        staffed = time.monotonic()
        while time.monotonic() < staffed + PATIENCE:
            with self._failures(), suppress(TimeoutError):
                return future.result(timeout=_LOOK_EVERY)
            if self.width():
                staffed = time.monotonic()
        raise self._error(f"it has had no worker for {PATIENCE:.0f} seconds")

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except PpstreamError:
            raise
        except Exception as error:  # Dask has a dozen kinds, and passes on those of its workers
            raise self._error(f"{type(error).__name__}: {error}") from error

    def _error(self, cause: str) -> PpstreamError:
        return PpstreamError(
            f"The cluster at {self._address} cannot do the work ({cause}). Its scheduler and "
            "workers must be running, with this version of ppstream. "
            "All that was committed is safe, and the same command finishes the job."
        )


class Submitted:
    def __init__(self, cluster: Cluster, future: Any) -> None:
        self._cluster, self._future = cluster, future

    def done(self) -> bool:
        return bool(self._future.done())

    def result(self) -> Any:
        return self._cluster.wait_for(self._future)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ModuleNotFoundError:
        raise PpstreamError("--scheduler needs the extra: pip install '.[cluster]'") from None

    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PpstreamError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        yield Cluster(client, address)
    finally:
        with suppress(OSError):  # a scheduler that has gone must not hide why the run ended
            client.close()


def _run(function: Callable[..., Any], *arguments: object) -> Any:
    # A worker's threads share one analyser, which is not made for that, and one interpreter lock.
    with _one_at_a_time:
        return function(*arguments)

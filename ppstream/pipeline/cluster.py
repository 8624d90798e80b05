"""Hands the worker function to a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ppstream.errors import PpstreamError

_PATIENCE = 30  # seconds, for the scheduler and again for a first worker


@contextmanager
def connect(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    """Yields `submit` and the number of workers. Dask reruns the parcels of a worker that dies."""
    try:
        import distributed
    except ModuleNotFoundError:
        raise PpstreamError("--scheduler needs the extra: pip install '.[cluster]'") from None

    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PpstreamError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
        yield lambda *call: client.submit(*call, pure=False), len(client.nthreads())
    except (distributed.KilledWorker, CancelledError, TimeoutError, ImportError) as error:
        raise PpstreamError(
            f"The cluster at {address} cannot do the work ({error}). Each worker needs this "
            "version of ppstream. All that was committed is safe."
        ) from error
    finally:
        client.close()

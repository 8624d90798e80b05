"""Local worker processes, each on a pipe of its own.

`ProcessPoolExecutor` shares one pipe among its workers, and waits for ever if one of them is killed
halfway through sending a result.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from ppstream.errors import PpstreamError
from ppstream.memory import relax_garbage_collector, return_large_blocks


@contextmanager
def start_pool(workers: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yields `submit`. Workers hold nothing of value, so leaving kills them."""
    idle: SimpleQueue[Connection] = SimpleQueue()

    def call(*task: object) -> Any:
        pipe = idle.get()
        try:
            pipe.send(task)
            result = pipe.recv()
        except (EOFError, OSError) as error:
            raise PpstreamError(
                "A worker died, perhaps for want of memory. "
                "All that was committed is safe, and the same command finishes the job."
            ) from error
        finally:
            idle.put(pipe)
        if isinstance(result, Exception):
            raise result
        return result

    couriers = ThreadPoolExecutor(workers)
    with ExitStack() as cleanup:
        cleanup.callback(couriers.shutdown, cancel_futures=True)
        for _ in range(workers):
            idle.put(_start_worker(cleanup))
        yield lambda *task: couriers.submit(call, *task)


def _start_worker(cleanup: ExitStack) -> Connection:
    # Spawned, not forked: a child that closes an inherited LMDB handle corrupts the parent's reads.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    # A signal to the group reaches workers too, but the parent decides when to stop, and must not
    # stop halfway through a start. A mask is inherited. Starting the tracker later would lift it.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        with theirs:
            process.start()
        cleanup.callback(process.join)
        cleanup.callback(process.kill)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return ours


def _serve(pipe: Connection) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    relax_garbage_collector()
    return_large_blocks()
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            function, *arguments = pipe.recv()
            try:
                result = function(*arguments)
            except Exception as error:
                result = error
            pipe.send(result)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

"""Local worker processes, each on a pipe of its own.

`ProcessPoolExecutor` shares one pipe among its workers, and waits for ever if one of them is killed
halfway through sending a result. Nor does `multiprocessing` start them safely: a forked child that
closes an inherited LMDB handle corrupts the parent's reads, and a spawned one runs the user's
script again. What that script defines reaches a worker through cloudpickle.
"""

import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import LifoQueue
from subprocess import PIPE, Popen
from typing import Any

import cloudpickle

from ppstream.errors import PpstreamError
from ppstream.memory import prepare_for_analysis, return_large_blocks

_SIZE_BYTES = 8  # before each message
_WORKER = f"""
import sys
sys.path[:] = sys.argv[2:]
from {__name__} import serve
serve(int(sys.argv[1]))
"""


class _Pipe:
    """Reads a message in one call as a rule, as a thread waits for the interpreter after each."""

    def __init__(self, end: socket.socket) -> None:
        self._end, self._buffer = end, memoryview(b"")  # kept, as fresh pages cost more than a copy
        end.setblocking(True)  # whatever default timeout the host has set

    def send(self, message: bytes) -> None:
        self._end.sendall(len(message).to_bytes(_SIZE_BYTES))
        self._end.sendall(message)

    def receive(self) -> memoryview:
        return self._read(int.from_bytes(self._read(_SIZE_BYTES)))

    def _read(self, size: int) -> memoryview:
        if size > len(self._buffer):
            self._buffer = memoryview(bytearray(size))
        rest = self._buffer[:size]
        while rest:
            if not (done := self._end.recv_into(rest, 0, socket.MSG_WAITALL)):
                raise EOFError
            rest = rest[done:]
        return self._buffer[:size]


@contextmanager
def start_pool(workers: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yields `submit`. Workers hold nothing of value, so leaving kills them."""
    idle: LifoQueue[_Pipe] = LifoQueue()  # the last to have worked has the model loaded

    def call(*task: object) -> Any:
        pipe = idle.get()
        try:
            pipe.send(cloudpickle.dumps(task))
            result = pickle.loads(pipe.receive())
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
    with ExitStack() as sockets, ExitStack() as cleanup:
        cleanup.callback(couriers.shutdown, cancel_futures=True)
        for _ in range(workers):
            idle.put(_Pipe(sockets.enter_context(_start_worker(cleanup))))
        yield lambda *task: couriers.submit(call, *task)


def _start_worker(cleanup: ExitStack) -> socket.socket:
    ours, theirs = socket.socketpair()
    python = [sys.executable, "-I"] if sys.flags.isolated else [sys.executable]
    command = [*python, "-c", _WORKER, str(theirs.fileno()), *map(str, sys.path)]
    # A signal to the group reaches workers too, but the parent decides when to stop, and must not
    # stop halfway through a start. A mask is inherited.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        with theirs:
            process = Popen(command, stdin=PIPE, pass_fds=[theirs.fileno()])
        cleanup.enter_context(process)
        cleanup.callback(process.kill)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return ours


def serve(descriptor: int) -> None:
    """A worker's life."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    prepare_for_analysis()
    return_large_blocks()
    with suppress(EOFError, OSError), socket.socket(fileno=descriptor) as end:
        pipe = _Pipe(end)
        while True:  # until the parent is gone
            pipe.send(_answer(pipe.receive()))


def _answer(task: memoryview) -> bytes:
    try:
        function, *arguments = pickle.loads(task)
        return bytes(cloudpickle.dumps(function(*arguments)))
    except Exception as error:
        return bytes(cloudpickle.dumps(error))


def _exit_with_parent() -> None:
    os.read(0, 1)  # the parent writes nothing, so this waits for its end
    os._exit(1)

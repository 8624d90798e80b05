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
from ppstream.memory import relax_garbage_collector, return_large_blocks

_SIZE_BYTES = 8  # before each message
_WORKER = f"""
import sys
sys.path[:] = sys.argv[2:]
from {__name__} import serve
serve(int(sys.argv[1]))
"""


@contextmanager
def start_pool(workers: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yields `submit`. Workers hold nothing of value, so leaving kills them."""
    idle: LifoQueue[socket.socket] = LifoQueue()  # the last to have worked has the model loaded

    def call(*task: object) -> Any:
        pipe = idle.get()
        try:
            _send(pipe, cloudpickle.dumps(task))
            answer = _receive(pipe)
        except (EOFError, OSError) as error:
            raise PpstreamError(
                "A worker died, perhaps for want of memory. "
                "All that was committed is safe, and the same command finishes the job."
            ) from error
        finally:
            idle.put(pipe)
        if isinstance(result := pickle.loads(answer), Exception):
            raise result
        return result

    couriers = ThreadPoolExecutor(workers)
    with ExitStack() as sockets, ExitStack() as cleanup:
        cleanup.callback(couriers.shutdown, cancel_futures=True)
        for _ in range(workers):
            idle.put(_start_worker(cleanup, sockets))
        yield lambda *task: couriers.submit(call, *task)


def _start_worker(cleanup: ExitStack, sockets: ExitStack) -> socket.socket:
    ours, theirs = socket.socketpair()
    ours.setblocking(True)  # whatever default timeout the host has set
    theirs.setblocking(True)
    sockets.enter_context(ours)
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
    relax_garbage_collector()
    return_large_blocks()
    with suppress(EOFError, OSError), socket.socket(fileno=descriptor) as pipe:
        while True:  # until the parent is gone
            _send(pipe, _answer(_receive(pipe)))


def _send(pipe: socket.socket, message: bytes) -> None:
    pipe.sendall(len(message).to_bytes(_SIZE_BYTES))
    pipe.sendall(message)


def _receive(pipe: socket.socket) -> bytes:
    return _read(pipe, int.from_bytes(_read(pipe, _SIZE_BYTES)))


def _read(pipe: socket.socket, size: int) -> bytes:
    """In one call as a rule: after each, a thread waits for the busy writer's interpreter lock."""
    data = b""
    while len(data) < size:
        if not (more := pipe.recv(size - len(data), socket.MSG_WAITALL)):
            raise EOFError
        data += more
    return data


def _answer(task: bytes) -> bytes:
    try:
        function, *arguments = pickle.loads(task)
        return bytes(cloudpickle.dumps(function(*arguments)))
    except Exception as error:
        return bytes(cloudpickle.dumps(error))


def _exit_with_parent() -> None:
    os.read(0, 1)  # the parent writes nothing, so this waits for its end
    os._exit(1)

"""Reads ahead in a thread, and notices when a live feed has nothing more to give."""

import enum
import queue
import threading
import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 1.5  # seconds; with a commit, this keeps well inside the promised five
_READ_AHEAD = 8


class Lull(enum.Enum):
    CAUGHT_UP = enum.auto()  # text keeps coming, but slower than it is counted
    QUIET = enum.auto()  # nothing has come for a while


def with_lulls(items: Iterator[T]) -> Iterator[T | Lull]:
    """The items, with a `Lull` wherever waiting for more would leave text uncommitted too long."""
    arrived: queue.Queue[tuple[T] | BaseException | None] = queue.Queue(_READ_AHEAD)
    abandoned = threading.Event()

    def pump() -> None:
        try:
            for item in items:
                arrived.put((item,))
                if abandoned.is_set():
                    return
            arrived.put(None)
        except BaseException as error:
            arrived.put(error)

    threading.Thread(target=pump, daemon=True).start()
    waited, quiet = 0.0, True
    try:
        while True:
            started = time.monotonic()
            try:
                message = arrived.get(timeout=_PATIENCE)
            except queue.Empty:
                if not quiet:
                    yield Lull.QUIET
                waited, quiet = 0.0, True
                continue
            waited, quiet = waited + time.monotonic() - started, False
            if message is None:
                return
            if isinstance(message, BaseException):
                raise message
            yield message[0]
            if waited > _PATIENCE:
                yield Lull.CAUGHT_UP
                waited = 0.0
    finally:
        abandoned.set()
        while not arrived.empty():
            arrived.get()

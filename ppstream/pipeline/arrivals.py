"""Reads ahead in a thread, and notices when a live feed has nothing more to give."""

import enum
import queue
import threading
import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 1.5  # seconds; with a commit, this keeps well inside the promised five
_IDLE_SHARE = 0.2  # of the time spent waiting for input, at which a feed counts as live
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
    since, waited = None, 0.0  # start of the stretch being watched, and its idle time
    quiet = True
    try:
        while True:
            started = time.monotonic()
            try:
                message = arrived.get(timeout=_PATIENCE)
            except queue.Empty:
                if not quiet:
                    yield Lull.QUIET
                since, quiet = None, True
                continue
            if message is None:
                return
            if isinstance(message, BaseException):
                raise message
            now, quiet = time.monotonic(), False
            since, waited = (now, 0.0) if since is None else (since, waited + now - started)
            yield message[0]
            if now - since > _PATIENCE:
                if waited > _IDLE_SHARE * (now - since):
                    yield Lull.CAUGHT_UP
                since = None
    finally:
        abandoned.set()
        while not arrived.empty():
            arrived.get()

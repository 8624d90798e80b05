"""Reads ahead in a thread, and notices when a live feed has nothing more to give."""

import queue
import threading
import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")

_STRETCH = 1.2  # seconds; a line waits for two at most, and a commit, out of the promised five
_IDLE_SHARE = 0.2  # of the time spent waiting for input, at which a feed counts as live
_READ_AHEAD = 8


class Pause:
    """The feed is quiet, or slower than ingest: what has come so far should be committed now."""


def with_pauses(items: Iterator[T]) -> Iterator[T | Pause]:
    """The items, and a `Pause` wherever waiting for more would leave text uncommitted too long."""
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
    try:
        while True:
            deadline, waited = time.monotonic() + _STRETCH, 0.0
            while (started := time.monotonic()) < deadline:
                try:
                    message = arrived.get(timeout=deadline - started)
                except queue.Empty:
                    continue
                finally:
                    waited += time.monotonic() - started
                if message is None:
                    return
                if isinstance(message, BaseException):
                    raise message
                yield message[0]
            if waited > _IDLE_SHARE * _STRETCH:
                yield Pause()
    finally:
        abandoned.set()
        while not arrived.empty():
            arrived.get()

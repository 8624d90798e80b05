"""Reads ahead in a thread, and notices when a live feed has nothing more to give."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")

# Seconds. A line waits for two at most, and a commit, out of the promised five. Pauses are two
# apart, as even the smallest commit writes a dozen pages.
_STRETCH = 1.5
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
        has_paused = False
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
            if has_paused := not has_paused and waited > _IDLE_SHARE * _STRETCH:
                yield Pause()
    finally:
        abandoned.set()
        while not arrived.empty():
            arrived.get()


def arrivals(items: Iterator[T], weigh: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """Each time, all that has come since the last, up to about a weight. No item ever waits."""
    changed = threading.Condition()
    arrived: list[T] = []
    weight, is_abandoned = 0, False
    ending: BaseException | None = None

    def pump() -> None:
        nonlocal weight, ending
        try:
            while not is_abandoned:
                item = next(items)
                with changed:
                    arrived.append(item)
                    weight += weigh(item)
                    changed.notify()
                    while weight >= most and not is_abandoned:
                        changed.wait()
        except BaseException as error:
            with changed:
                ending = error
                changed.notify()

    threading.Thread(target=pump, daemon=True).start()
    try:
        while True:
            with changed:
                changed.wait_for(lambda: arrived or ending)
                taken, arrived[:], weight = arrived[:], [], 0
                changed.notify()
            if taken:
                yield taken
            elif ending is None or isinstance(ending, StopIteration):
                return
            else:
                raise ending
    finally:
        with changed:
            is_abandoned = True
            changed.notify()

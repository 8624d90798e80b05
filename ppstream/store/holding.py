"""Keeps a generation open between uses, but not once it has been deleted.

An open file stays on the disk with all that `forget` has removed, and an idle process would never
look. So one thread looks for it. What is cached for a generation should be weakly keyed by it.
"""

import gc
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from weakref import ref

from ppstream.store.environment import DATA_FILE
from ppstream.store.generation import Generation

_INTERVAL = 1.0  # seconds


class Hold:
    def __init__(self, generation: Generation | None = None) -> None:
        self.generation = generation
        if generation:
            _watcher.add(self, generation.folder / DATA_FILE)


class _Watcher:
    """Its thread runs only while there are holds."""

    def __init__(self) -> None:
        self._files: dict[ref[Hold], Path] = {}
        self.restart()

    def add(self, hold: Hold, file: Path) -> None:
        with self._lock:
            self._files[ref(hold)] = file
            self._start()

    def restart(self) -> None:
        """A forked child has the holds, but not the thread."""
        self._lock, self._is_running = threading.Lock(), False
        self._start()

    def _start(self) -> None:
        if self._files and not self._is_running:
            with suppress(RuntimeError):  # at a limit on threads, or at exit: no reason to fail
                threading.Thread(target=self._run, name="ppstream-holds", daemon=True).start()
                self._is_running = True

    def _run(self) -> None:
        while True:
            time.sleep(_INTERVAL)
            deleted = [self._look(*each) for each in self._files.copy().items()]
            if any(deleted) and gc.isenabled():
                gc.collect()  # some caches are cycles, and an idle process never collects
            with self._lock:
                if not self._files:
                    self._is_running = False
                    return

    def _look(self, reference: "ref[Hold]", file: Path) -> bool:
        hold, is_deleted = reference(), not os.path.exists(file)
        if is_deleted or hold is None:
            del self._files[reference]
        if is_deleted and hold:
            hold.generation = None  # a job that still reads it has a reference of its own
        return is_deleted


_watcher = _Watcher()
os.register_at_fork(after_in_child=_watcher.restart)

"""One complete data file (log, fingerprints and counts), and how long it is held open."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from weakref import ref

import msgpack

from ppstream.errors import StoreError
from ppstream.store.copying import copy_entries
from ppstream.store.environment import (
    DATA_FILE,
    READERS_FILE,
    RESTORE,
    Environment,
    close_before_deleting,
    open_environment,
    prepare_files,
)
from ppstream.store.file_system import EVERYONE, copy_permissions
from ppstream.store.snapshot import Settings, Snapshot, Writer
from ppstream.store.transaction import SEAL_BYTES

FORMAT_VERSION = 3
_SETTINGS_KEY = b"!settings"

T = TypeVar("T")

_INTERVAL = 1.0  # seconds between looks at the held files


class Generation:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self.folder = environment.folder
        self.is_writable = environment.is_writable
        with environment.reading() as transaction:
            transaction.is_sealed = False
            try:
                record = msgpack.unpackb(transaction.get(_SETTINGS_KEY) or b"")
            except ValueError:
                record = None
            if not isinstance(record, dict) or not isinstance(record.get("format"), int):
                raise StoreError(f"{self.folder} is damaged, or not a ppstream store. {RESTORE}")
            transaction.is_sealed = "seal" in record or record["format"] == FORMAT_VERSION
            transaction.get(_SETTINGS_KEY)
        self.format: int = record["format"]
        if self.format > FORMAT_VERSION:
            raise StoreError(
                f"The store at {self.folder.parent} has format {self.format}, from a newer "
                f"ppstream; this one reads up to {FORMAT_VERSION}. Upgrade ppstream."
            )
        self.settings = Settings(record["language"], record["analysis"], record.get("words", ""))

    @property
    def is_old(self) -> bool:
        """Then it can only be read, and has no index that this version can use."""
        return self.format < FORMAT_VERSION

    @classmethod
    def open(cls, folder: Path) -> "Generation":
        if not (folder / DATA_FILE).stat().st_size:  # LMDB would take it for a new store
            raise StoreError(f"The store file {folder / DATA_FILE} is empty. {RESTORE}")
        return cls(open_environment(folder))

    @classmethod
    def create(cls, folder: Path, settings: Settings, *, durable: bool = True) -> "Generation":
        """An empty one, in a folder from `new_folder`."""
        environment = open_environment(folder, durable=durable)
        environment.write(lambda transaction: transaction.put(*settings_entry(settings)))
        return cls(environment)

    @contextmanager
    def snapshot(self, previous: Snapshot | None = None) -> Iterator[Snapshot]:
        """The latest commit. If that is still the one of `previous`, it is that very object.

        A snapshot keeps writers from reusing pages, so neither yield nor call a user's code in it.
        """
        kept = previous._transaction if previous else None
        with self._environment.reading(kept) as transaction:
            transaction.is_sealed = not self.is_old
            if previous and transaction is kept:
                yield previous
            elif not self.is_old:
                yield Snapshot(transaction, self.settings)
            else:
                from ppstream.store.legacy.snapshot import OldSnapshot

                yield OldSnapshot(transaction, self.settings)

    def write(self, change: Callable[[Writer], T], room: int = 0) -> T:
        """One commit. `change` may be run more than once, unless it fits the `room` in bytes."""
        if self.is_old:
            raise StoreError("This store has an older format. Run `ppstream store rebuild`.")
        return self._environment.write(lambda each: change(Writer(each, self.settings)), room)

    def compact(self) -> None:
        """Merges each pile into one run: the quickest to read, and with no subtracted row."""
        while self.write(lambda writer: writer.merge_runs(whole=True)):
            pass

    def copy(self, folder: Path, *, durable: bool = True) -> "Generation":
        """Of one commit, checked. It leaves behind what had been deleted before it began."""
        target = open_environment(folder, durable=durable)
        copy_entries(self._environment, target, is_sealed=not self.is_old)
        return Generation(target)

    def size(self) -> int:
        """In bytes, without free pages."""
        return self._environment.live_size()

    def page_problems(self, *, alone: bool) -> list[str]:
        return self._environment.page_problems(alone=alone)


def settings_entry(settings: Settings, format: int = FORMAT_VERSION) -> tuple[bytes, bytes]:
    """Its seal ends up as its last field, so that every release can read which format it is."""
    fields = {"format": format, **settings._asdict(), "seal": bytes(SEAL_BYTES)}
    return _SETTINGS_KEY, msgpack.packb(fields)[:-SEAL_BYTES]


def new_folder(parent: Path, like: Generation | None = None, at_most: int = EVERYONE) -> Path:
    """A place for a generation: with the permissions of another one, or else by the umask."""
    folder = parent / f"data-{os.urandom(4).hex()}"
    folder.mkdir(0o700 if like else 0o777)
    prepare_files(folder)
    if like:
        for name in DATA_FILE, READERS_FILE, ".":
            original = like.folder / name  # a restored store may have no table of readers
            model = original if original.exists() else like.folder / DATA_FILE
            copy_permissions(model, folder / name, at_most)
    return folder


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A place for a generation in $TMPDIR."""
    with TemporaryDirectory(prefix="ppstream-") as parent:
        folder = new_folder(Path(parent))
        try:
            yield folder
        finally:
            close_before_deleting(folder)


class Hold:
    """Keeps a generation open between uses, but not once it has been deleted.

    An open file stays on the disk with all that `forget` has removed, and an idle process would
    never look, so one thread does. What is cached for a generation should be weakly keyed by it.
    """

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

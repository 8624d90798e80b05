"""A store's folder: which data file is current, and whose turn it is to write.

Maintenance builds a new generation beside the current one and then switches a pointer file, so a
reader or a crash only ever sees one whole generation.
"""

import logging
import mmap
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgpack

from ppstream.errors import StoreError
from ppstream.store.environment import Environment, Transaction, open_environment

FORMAT_VERSION = 1
_SETTINGS_KEY = b"!settings"
_POINTER = "current"
_GENERATION = re.compile(r"data-[0-9a-f]{8}").fullmatch
_UNFINISHED = "unfinished"  # marks a copy whose data file is not whole yet
_OWN_FILES = {_POINTER + ".new", _UNFINISHED, "writer.lock", "maintenance.lock", "lost+found"}
_EMPTY_SIZE = 3 * mmap.PAGESIZE  # two header pages and the settings
_SILENT_WAIT = 2.0  # seconds; a commit of another writer is not worth a note

T = TypeVar("T")
log = logging.getLogger("ppstream")


class Settings(NamedTuple):
    language: str
    analysis: int  # the version that made the counts


class Generation:
    """One complete data file: log, fingerprints and counts."""

    def __init__(self, environment: Environment, settings: Settings) -> None:
        self.environment = environment
        self.settings = settings

    @classmethod
    def open(cls, folder: Path) -> "Generation":
        environment = open_environment(folder)
        with environment.reading() as transaction:
            try:
                record = msgpack.unpackb(transaction.get(_SETTINGS_KEY, b""))
            except ValueError:
                record = None
        if not isinstance(record, dict) or "format" not in record:
            raise StoreError(f"{folder} holds an LMDB file, but not a ppstream store.")
        if record["format"] > FORMAT_VERSION:
            raise StoreError(
                f"The store at {folder.parent} has format {record['format']}, from a newer "
                f"ppstream; this one reads up to {FORMAT_VERSION}. Upgrade ppstream."
            )
        return cls(environment, Settings(record["language"], record["analysis"]))

    @classmethod
    def create(cls, parent: Path, settings: Settings) -> "Generation":
        def initialise(transaction: Transaction) -> None:
            record = {"format": FORMAT_VERSION, **settings._asdict()}
            transaction.put(_SETTINGS_KEY, msgpack.packb(record))

        environment = open_environment(cls.new_folder(parent), create=True)
        environment.write(initialise)
        return cls(environment, settings)

    @staticmethod
    def new_folder(parent: Path) -> Path:
        folder = parent / f"data-{os.urandom(4).hex()}"
        folder.mkdir()
        return folder


class Directory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._generation: Generation | None = None

    def exists(self) -> bool:
        return (self.path / _POINTER).is_file()

    def current(self) -> Generation:
        """Cheap enough to ask before every use, which is how readers follow a rebuild."""
        while True:
            name = self._current_name()
            if self._generation and self._generation.environment.folder.name == name:
                return self._generation
            try:
                self._generation = Generation.open(self.path / name)
            except (FileNotFoundError, StoreError) as error:
                if self._current_name() != name:
                    continue  # replaced while we were opening it
                if isinstance(error, StoreError):
                    raise
                raise StoreError(f"The store at {self.path} has lost its data file.") from error

    def create(self, settings: Settings) -> None:
        """Makes an empty store here, unless there is one. Never in a folder with other files."""
        if self.exists():
            return
        self.prepare()
        with self.writer_turn():
            if not self.exists():
                if (self.path / _UNFINISHED).exists():  # restored in the belief that it is whole
                    raise StoreError(f"{self.path} is an unfinished backup. Back up again.")
                self.switch_to(Generation.create(self.path, settings))

    def write(self, change: Callable[[Transaction], T]) -> T:
        """One commit to the current generation, in turn with the other writers."""
        with self.writer_turn():
            return self.current().environment.write(change)

    def prepare(self) -> None:
        self._refuse_foreign()
        self.path.mkdir(parents=True, exist_ok=True)

    def fill(self, copy: Callable[[Path], Generation]) -> None:
        """Makes a store here from the generation that `copy` builds in this folder."""
        self.prepare()
        with self.writer_turn():
            if self.exists():
                raise StoreError(f"{self.path} is a store already. Name a new folder.")
            (self.path / _UNFINISHED).touch()
            _sync_folder(self.path)
            self.sweep()
            try:
                self.switch_to(copy(self.path))
            finally:
                self.sweep()

    def switch_to(self, generation: Generation) -> None:
        """Makes a generation current and deletes the others. Needs the writer's turn."""
        pending = self.path / f"{_POINTER}.new"
        with pending.open("w") as file:
            file.write(generation.environment.folder.name + "\n")
            file.flush()
            os.fsync(file.fileno())
        _sync_folder(generation.environment.folder)
        pending.replace(self.path / _POINTER)
        _sync_folder(self.path)
        (self.path / _UNFINISHED).unlink(missing_ok=True)
        self._generation = generation
        self.sweep()

    def sweep(self) -> None:
        """Deletes replaced and half-built generations. Needs the maintenance turn."""
        current = self._current_name() if self.exists() else None
        for entry in self.path.iterdir():
            if _GENERATION(entry.name) and entry.name != current:
                try:
                    shutil.rmtree(entry)
                except OSError:  # a reader that was just opening it has made a new lock file
                    shutil.rmtree(entry)

    def tidy(self) -> None:
        """Deletes what killed maintenance left behind, unless maintenance is at work now."""
        if sum(bool(_GENERATION(entry.name)) for entry in self.path.iterdir()) > 1:
            from filelock import FileLock, Timeout

            with suppress(Timeout), FileLock(self.path / "maintenance.lock", timeout=0):
                self.sweep()

    @contextmanager
    def writer_turn(self) -> Iterator[None]:
        """LMDB has a writer's lock of its own, but waiting for it is silent and ignores Ctrl-C."""
        with self._turn("writer.lock", "Waiting for another writer of this store."):
            yield

    @contextmanager
    def maintenance_turn(self) -> Iterator[None]:
        with self._turn("maintenance.lock", "Waiting for other maintenance of this store."):
            yield

    @contextmanager
    def _turn(self, name: str, note: str) -> Iterator[None]:
        from filelock import FileLock, Timeout  # slow to import, and readers never need it

        lock = FileLock(self.path / name)
        try:
            lock.acquire(timeout=_SILENT_WAIT, poll_interval=0.005)
        except Timeout:
            log.warning(note)
            lock.acquire(poll_interval=0.005)
        try:
            yield
        finally:
            lock.release()

    def _current_name(self) -> str:
        try:
            name = (self.path / _POINTER).read_text("ascii", "replace").strip()
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            self._refuse_foreign()
            if (self.path / _UNFINISHED).exists():
                raise StoreError(f"{self.path} is an unfinished backup. Back up again.") from None
            raise StoreError(
                f"There is no store at {self.path}. `ppstream ingest` makes one."
            ) from None
        if not _GENERATION(name):
            raise StoreError(f"{self.path / _POINTER} does not name a ppstream data folder.")
        return name

    def _refuse_foreign(self) -> None:
        if self.path.is_file():
            raise StoreError(f"{self.path} is a file, but a store is a folder.")
        entries = list(self.path.iterdir()) if self.path.is_dir() else []
        for entry in entries:
            name = entry.name
            if not (_GENERATION(name) or name in _OWN_FILES or name[0] == "." or self.exists()):
                raise StoreError(
                    f"{self.path} is not a ppstream store: it holds {name}. "
                    "Name a store, or a new or empty folder."
                )
        if (self.path / _UNFINISHED).exists():
            return
        # A crash while creating leaves at most an empty generation. A larger one has data.
        for entry in entries:
            data = entry / "data.mdb"
            if data.is_file() and data.stat().st_size > _EMPTY_SIZE and not self.exists():
                raise StoreError(
                    f"The store at {self.path} has lost its file '{_POINTER}'. "
                    f"To mend it, write the line {entry.name} into that file."
                )


def _sync_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

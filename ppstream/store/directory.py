"""A store's folder: which generation is current, and who may write to it now.

Maintenance builds a new generation beside the current one and then switches a pointer file, so a
reader or a crash only ever sees one whole generation.
"""

import mmap
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ppstream.errors import StoreError
from ppstream.store.environment import DATA_FILE, close_before_deleting
from ppstream.store.file_system import (
    MAINTENANCE_LOCK,
    WRITER_LOCK,
    Busy,
    copy_permissions,
    locked,
    reach,
    require_local,
)
from ppstream.store.generation import Generation, Hold, new_folder
from ppstream.store.snapshot import Settings, Snapshot, Writer

_POINTER = "current"
_GENERATION = re.compile(r"data-[0-9a-f]{8}").fullmatch
_UNFINISHED = "unfinished"  # marks a copy whose data file is not whole yet
_OWN_FILES = {_POINTER + ".new", _UNFINISHED, WRITER_LOCK, MAINTENANCE_LOCK, "lost+found"}
_EMPTY_SIZE = 3 * mmap.PAGESIZE  # two header pages and the settings

T = TypeVar("T")


class Directory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._hold = Hold()

    def exists(self) -> bool:
        try:
            return (self.path / _POINTER).is_file()
        except PermissionError as error:
            raise self._unreadable(error) from None

    def is_writable(self) -> bool:
        return self.current().is_writable and os.access(self.path, os.W_OK)

    def current(self) -> Generation:
        """Cheap enough to ask before every use, which is how readers follow a rebuild."""
        while True:
            name = self._current_name()
            if (held := self._hold.generation) and held.folder.name == name:
                return held
            try:
                (self.path / name / DATA_FILE).open("rb").close()
                self._hold = Hold(Generation.open(self.path / name))
            except PermissionError as error:
                raise self._unreadable(error) from None
            except (FileNotFoundError, StoreError) as error:
                if self._current_name() != name:
                    continue  # replaced while we were opening it
                if isinstance(error, StoreError):
                    raise
                raise StoreError(f"The store at {self.path} has lost its data file.") from error

    def snapshot(self, previous: Snapshot | None = None) -> AbstractContextManager[Snapshot]:
        return self.current().snapshot(previous)

    def write(self, change: Callable[[Writer], T], room: int = 0) -> T:
        """One durable commit to the current generation, after those of the other writers."""
        self._require_writable(self.current().is_writable)
        with self.writer_lock():
            return self.current().write(change, room)

    def settle(self) -> None:
        """Finishes the merging of runs that commits have left, so that no later one pays for it."""
        with self.snapshot() as snapshot:
            is_settled = snapshot.is_settled()
        while not is_settled and self.write(Writer.merge_runs):
            pass

    def create(self, settings: Settings) -> None:
        """Makes an empty store here, unless there is one. Never in a folder with other files."""
        if self.exists():
            return
        require_local(self.path)
        self._refuse_foreign()
        self.path.mkdir(parents=True, exist_ok=True)
        with self.writer_lock():
            if not self.exists():
                if (self.path / _UNFINISHED).exists():  # restored in the belief that it is whole
                    raise StoreError(f"{self.path} is an unfinished backup. Back up again.")
                self.switch_to(Generation.create(new_folder(self.path), settings))

    def create_copy(self, original: "Directory", check: Callable[[Generation], None]) -> None:
        """Makes this a compact copy of one snapshot of another store, if that passes the check."""
        source = original.current()
        self._refuse_foreign()
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        with self.writer_lock():
            if self.exists():
                raise StoreError(f"{self.path} is a store already. Name a new folder.")
            (self.path / _UNFINISHED).touch()
            _sync_folder(self.path)
            self.sweep()
            at_most = reach(original.path, self.path)
            if os.geteuid() in (0, self.path.stat().st_uid):
                copy_permissions(original.path, self.path, at_most)
            else:  # someone else's folder: the copy's own must do all the shielding
                at_most &= reach(source.folder, self.path)
            try:
                copy = source.copy(new_folder(self.path, source, at_most))
                check(copy)
                self.switch_to(copy)
            finally:
                self.sweep()

    @contextmanager
    def new_folder(self) -> Iterator[Path]:
        """For a generation that goes again, unless made current. Needs maintenance's lock."""
        folder = new_folder(self.path, self.current())
        try:
            yield folder
        finally:
            if folder.name != self._current_name():
                shutil.rmtree(folder, ignore_errors=True)  # a switch may have swept it

    def switch_to(self, generation: Generation) -> None:
        """Makes a generation current and deletes the others. Needs the writer's lock."""
        pending = self.path / f"{_POINTER}.new"
        pending.unlink(missing_ok=True)
        with pending.open("w") as file:
            file.write(generation.folder.name + "\n")
            file.flush()
            os.fsync(file.fileno())
        for path in pending, self.path / WRITER_LOCK:  # whoever may read the data needs these
            with suppress(PermissionError):
                copy_permissions(generation.folder / DATA_FILE, path)
        _sync_folder(generation.folder)
        pending.replace(self.path / _POINTER)
        _sync_folder(self.path)
        (self.path / _UNFINISHED).unlink(missing_ok=True)
        self._hold = Hold(generation)
        self.sweep()

    def sweep(self) -> None:
        """Deletes replaced and half-built generations. Needs maintenance's lock."""
        current = self._current_name() if self.exists() else None
        for entry in self.path.iterdir():
            if _GENERATION(entry.name) and entry.name != current:
                close_before_deleting(entry)
                try:
                    shutil.rmtree(entry)
                except OSError:  # a reader that was just opening it has made a new lock file
                    shutil.rmtree(entry)

    def tidy(self) -> None:
        """Deletes what killed maintenance left behind, unless maintenance is at work now."""
        self._require_writable(self.is_writable())
        if sum(bool(_GENERATION(entry.name)) for entry in self.path.iterdir()) > 1:
            with suppress(Busy), locked(self.path / MAINTENANCE_LOCK, None):
                self.sweep()

    def writer_lock(self) -> AbstractContextManager[None]:
        """LMDB has a writer's lock of its own, but waiting for it is silent and ignores Ctrl-C."""
        return locked(self.path / WRITER_LOCK, "Waiting for another writer of this store.")

    @contextmanager
    def maintenance_lock(self) -> Iterator[None]:
        """While it is held, others only append to the log, and the generation stays current."""
        self._require_writable(self.is_writable())
        lock = self.path / MAINTENANCE_LOCK
        with locked(lock, "Waiting for other maintenance of this store."):
            with suppress(PermissionError):
                copy_permissions(self.current().folder / DATA_FILE, lock)
            self.sweep()
            yield

    def _require_writable(self, is_writable: bool) -> None:
        if not is_writable:
            require_local(self.path)
            raise StoreError(
                f"This user may only read the store at {self.path}. Run this as its owner, "
                "or on a copy: `ppstream store backup DIR` makes one."
            )

    def _current_name(self) -> str:
        try:
            with open(f"{self.path}/{_POINTER}", "rb", buffering=0) as file:  # pathlib is slow
                name = file.read().decode("ascii", "replace").strip()
        except PermissionError as error:
            raise self._unreadable(error) from None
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

    def _unreadable(self, error: PermissionError) -> StoreError:
        return StoreError(
            f"This user may not read {error.filename}. The store's owner can allow it, "
            f"to a group for example: chgrp -R GROUP {self.path}; chmod -R g+rX {self.path}"
        )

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
            data = entry / DATA_FILE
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

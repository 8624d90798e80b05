"""One LMDB file, opened once a process, with a map that grows as needed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar
from weakref import WeakValueDictionary

import lmdb

from ppstream.errors import StoreError

Transaction: TypeAlias = "lmdb.Transaction[bytes]"
T = TypeVar("T")

DATA_FILE = "data.mdb"
_HEADROOM = 256 << 20  # of address space only; a huge fixed map would fail under `ulimit -v`
_REMAP_WAIT = 60  # seconds for this process's other transactions to end
_RESTORE = "Restore it from a backup, or ingest into a new store."


class Environment:
    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self._idle = threading.Condition()
        self._active = 0
        try:
            size = 0 if create else (folder / DATA_FILE).stat().st_size
            if not create and not size:  # LMDB would take it for a new store
                raise StoreError(f"The store file {folder / DATA_FILE} is empty. {_RESTORE}")
            self._lmdb = lmdb.open(
                str(folder), map_size=size + _HEADROOM, max_readers=512, mode=0o777, lib_version=0
            )
        except (lmdb.InvalidError, lmdb.VersionMismatchError) as error:
            raise StoreError(f"{folder / DATA_FILE} is not a ppstream store. {_RESTORE}") from error
        except lmdb.Error as error:
            raise StoreError(f"Cannot open the store: {error}") from error
        # Reading past the end of a mapped file kills the process, so look first.
        if self._used() > (folder / DATA_FILE).stat().st_size and not create:
            self._lmdb.close()
            raise StoreError(f"The store file {folder / DATA_FILE} is truncated. {_RESTORE}")

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        try:
            with self._transaction(write=False) as transaction:
                yield transaction
        except (lmdb.CorruptedError, lmdb.PageNotFoundError) as error:
            raise StoreError(f"The store is damaged ({error}). {_RESTORE}") from error

    def write(self, change: Callable[[Transaction], T]) -> T:
        """Runs `change` in one durable transaction; again from the start if the map was full."""
        self._lmdb.reader_check()  # a killed reader would keep old pages from being reused
        while True:
            try:
                if self._lmdb.info()["map_size"] < 2 * self._used():
                    self._remap(3 * self._used() + _HEADROOM)
                with self._transaction(write=True) as transaction:
                    return change(transaction)
            except lmdb.MapFullError:
                self._remap(2 * self._lmdb.info()["map_size"])
            except (lmdb.CorruptedError, lmdb.PageNotFoundError) as error:
                raise StoreError(f"The store is damaged ({error}). {_RESTORE}") from error
            except lmdb.Error as error:
                # LMDB reports a full disk as "Input/output error".
                raise StoreError(
                    f"Cannot write to the store ({error}). Is the disk full? "
                    "All that was committed is safe, and the same command finishes the job."
                ) from error

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[Transaction]:
        while True:
            with self._idle:
                self._active += 1
            try:
                try:
                    transaction = self._lmdb.begin(write=write)
                except lmdb.MapResizedError:
                    pass  # another process has grown the file past this one's map
                else:
                    with transaction:
                        yield transaction
                    return
            finally:
                with self._idle:
                    self._active -= 1
                    self._idle.notify_all()
            self._remap((self.folder / DATA_FILE).stat().st_size + _HEADROOM)

    def _remap(self, size: int) -> None:
        with self._idle:
            if not self._idle.wait_for(lambda: not self._active, _REMAP_WAIT):
                raise StoreError("The store cannot grow while this program is still reading it.")
            try:
                self._lmdb.set_mapsize(size)
            except lmdb.Error as error:
                raise StoreError(f"Cannot map the store into memory ({error}).") from error

    def _used(self) -> int:
        return (self._lmdb.info()["last_pgno"] + 1) * self._lmdb.stat()["psize"]


_open: WeakValueDictionary[Path, Environment] = WeakValueDictionary()
_opening = threading.Lock()


def open_environment(folder: Path, *, create: bool = False) -> Environment:
    """LMDB forbids a second open in one process, so all users of a file share one object."""
    folder = folder.resolve()
    with _opening:
        environment = _open.get(folder)
        if environment is None:
            environment = _open[folder] = Environment(folder, create=create)
        return environment


def scan(
    transaction: Transaction, prefix: bytes, start: bytes = b""
) -> Iterator[tuple[bytes, bytes]]:
    """The entries whose keys begin with `prefix`, in key order, from `prefix + start` on."""
    cursor = transaction.cursor()
    if cursor.set_range(prefix + start):
        for key, value in cursor:
            if not key.startswith(prefix):
                return
            yield key, value

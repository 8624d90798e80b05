"""One LMDB file, opened once a process, with a map that grows as needed."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar
from weakref import WeakValueDictionary, finalize

import lmdb

from ppstream.errors import StoreError

Transaction: TypeAlias = "lmdb.Transaction[bytes]"
T = TypeVar("T")

DATA_FILE = "data.mdb"
_HEADROOM = 256 << 20  # of address space only; a huge fixed map would fail under `ulimit -v`
_READERS = 512
_LOCK_FILE_SIZE = 64 * (_READERS + 2)  # LMDB's table of readers, and its header
_REMAP_WAIT = 60  # seconds for this process's other transactions to end
_RESTORE = "Restore it from a backup, or ingest into a new store."
_NO_ADDRESS_SPACE = "Cannot map the store into memory. Raise the limit that `ulimit -v` shows."
_DAMAGE = (lmdb.CorruptedError, lmdb.PageNotFoundError)


class Environment:
    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self._idle = threading.Condition()
        self._active = 0
        if create:
            # LMDB would map a sparse file, whose first use kills the process if the disk is full.
            try:
                (folder / "lock.mdb").write_bytes(bytes(_LOCK_FILE_SIZE))
            except OSError as error:
                raise StoreError(f"Cannot write to {folder} ({error}). Is the disk full?") from None
        self._open(create)

    def _open(self, create: bool = False) -> None:
        data = self.folder / DATA_FILE
        size = 0 if create else data.stat().st_size
        if not create and not size:  # LMDB would take it for a new store
            raise StoreError(f"The store file {data} is empty. {_RESTORE}")
        try:
            self._lmdb = lmdb.open(
                str(self.folder),
                map_size=size + _HEADROOM,
                readonly=not (create or os.access(data, os.W_OK)),  # a backup on a read-only disk
                create=False,
                max_readers=_READERS,
                max_spare_txns=0,  # a forked child would share the spare one's reader slot
                mode=0o777,
                lib_version=0,
            )
        except (lmdb.InvalidError, lmdb.VersionMismatchError) as error:
            raise StoreError(
                f"The file {data} is damaged, or not a ppstream store. {_RESTORE}"
            ) from error
        except lmdb.MemoryError as error:
            raise StoreError(_NO_ADDRESS_SPACE) from error
        except lmdb.Error as error:
            advice = " Is the disk full?" if create else ""
            raise StoreError(f"Cannot open the store ({error}).{advice}") from error
        # Old transactions keep LMDB's handle alive, which would forbid opening the file again.
        finalize(self, _close, self._lmdb, os.getpid()).atexit = False
        # Reading past the end of a mapped file kills the process, so look first.
        if self._used() > data.stat().st_size and not create:
            self._lmdb.close()
            raise StoreError(f"The store file {data} is truncated. {_RESTORE}")
        self._lmdb.reader_check()  # or killed readers would fill the table while no one writes

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        try:
            with self._transaction(write=False) as transaction:
                yield transaction
        except _DAMAGE as error:
            raise StoreError(f"The store is damaged ({error}). {_RESTORE}") from error

    def write(self, change: Callable[[Transaction], T]) -> T:
        """Runs `change` in one durable transaction; again from the start if the map was full."""
        self._lmdb.reader_check()  # a killed reader would keep old pages from being reused
        while True:
            try:
                # Growing beforehand saves doing a large commit twice.
                if self._lmdb.info()["map_size"] < self._used() * 3 // 2:
                    self._remap(2 * self._used() + _HEADROOM)
                with self._transaction(write=True) as transaction:
                    result = change(transaction)
            except lmdb.MapFullError:
                self._remap(2 * self._lmdb.info()["map_size"])
            except _DAMAGE as error:
                raise StoreError(f"The store is damaged ({error}). {_RESTORE}") from error
            except lmdb.MemoryError as error:
                raise MemoryError from error
            except lmdb.Error as error:
                # LMDB reports a full disk as "Input/output error".
                raise StoreError(
                    f"Cannot write to the store ({error}). Is the disk full? "
                    "All that was committed is safe, and the same command finishes the job."
                ) from error
            else:
                # LMDB leaves last pages unwritten if they are free, which would look truncated.
                if (self.folder / DATA_FILE).stat().st_size < self._used():
                    os.truncate(self.folder / DATA_FILE, self._used())
                return result

    def page_problems(self) -> list[str]:
        """Walks the file without LMDB, which damaged pages could crash."""
        from lmdb.verify import VerifyError, verify

        with self.reading():  # keeps writers from reusing the pages that are being walked
            try:
                return list(verify(str(self.folder)))  # type: ignore[no-untyped-call]
            except VerifyError as error:
                return [str(error)]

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
                    owner = os.getpid()
                    try:
                        yield transaction
                        if os.getpid() == owner:
                            transaction.commit()
                    finally:
                        if os.getpid() == owner:  # a forked child would end its parent's snapshot
                            transaction.abort()
                    return
            finally:
                with self._idle:
                    self._active -= 1
                    self._idle.notify_all()
            self._remap(self._used() + _HEADROOM)

    def _remap(self, size: int) -> None:
        with self._idle:
            if not self._idle.wait_for(lambda: not self._active, _REMAP_WAIT):
                raise StoreError("The store cannot grow while this program is still reading it.")
            try:
                self._lmdb.set_mapsize(size)
            except lmdb.Error as error:
                self._lmdb.close()  # the old map is gone too
                self._open()
                raise StoreError(_NO_ADDRESS_SPACE) from error

    def _used(self) -> int:
        return (self._lmdb.info()["last_pgno"] + 1) * self._lmdb.stat()["psize"]


def _close(handle: "lmdb.Environment", opener: int) -> None:
    if os.getpid() == opener:  # in a forked child, closing would free the parent's reader slots
        handle.close()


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

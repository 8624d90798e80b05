"""One complete data file: log, fingerprints and counts."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgpack

from ppstream.errors import StoreError
from ppstream.store.environment import (
    DATA_FILE,
    READERS_FILE,
    RESTORE,
    Environment,
    Transaction,
    close_before_deleting,
    open_environment,
    prepare_files,
)
from ppstream.store.permissions import EVERYONE, copy_permissions
from ppstream.store.snapshot import Settings, Snapshot, Writer

FORMAT_VERSION = 3
_SETTINGS_KEY = b"!settings"
_ENTRIES_A_COMMIT = 500_000  # of a copy; up to 200 MB of memory, where they are the log's

T = TypeVar("T")


class Generation:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self.folder = environment.folder
        self.is_writable = environment.is_writable
        with environment.reading() as transaction:
            try:
                record = msgpack.unpackb(transaction.get(_SETTINGS_KEY) or b"")
            except ValueError:
                record = None
        if not isinstance(record, dict) or "format" not in record:
            raise StoreError(f"{self.folder} holds an LMDB file, but not a ppstream store.")
        self.format: int = record["format"]
        if self.format > FORMAT_VERSION:
            raise StoreError(
                f"The store at {self.folder.parent} has format {self.format}, from a newer "
                f"ppstream; this one reads up to {FORMAT_VERSION}. Upgrade ppstream."
            )
        self.settings = Settings(record["language"], record["analysis"], record.get("words", ""))

    @classmethod
    def open(cls, folder: Path) -> "Generation":
        if not (folder / DATA_FILE).stat().st_size:  # LMDB would take it for a new store
            raise StoreError(f"The store file {folder / DATA_FILE} is empty. {RESTORE}")
        return cls(open_environment(folder))

    @classmethod
    def create(cls, folder: Path, settings: Settings, *, durable: bool = True) -> "Generation":
        """An empty one, in a folder from `new_folder`."""
        record = msgpack.packb({"format": FORMAT_VERSION, **settings._asdict()})
        environment = open_environment(folder, durable=durable)
        environment.write(lambda transaction: transaction.put(_SETTINGS_KEY, record))
        return cls(environment)

    @contextmanager
    def snapshot(self, previous: Snapshot | None = None) -> Iterator[Snapshot]:
        """The latest commit. If that is still the one of `previous`, it is that very object.

        A snapshot keeps writers from reusing pages, so neither yield nor call a user's code in it.
        """
        kept = previous._transaction if previous else None
        with self._environment.reading(kept) as transaction:
            if previous and transaction is kept:
                yield previous
            elif self.format == FORMAT_VERSION:
                yield Snapshot(transaction, self.settings)
            else:
                from ppstream.store.legacy.snapshot import OldSnapshot

                yield OldSnapshot(transaction, self.settings)

    def write(self, change: Callable[[Writer], T], room: int = 0) -> T:
        """One commit. `change` may be run more than once, unless it fits the `room` in bytes."""
        if self.format != FORMAT_VERSION:
            raise StoreError("This store has an older format. Run `ppstream store rebuild`.")
        return self._environment.write(lambda each: change(Writer(each, self.settings)), room)

    def working_copy(self, folder: Path) -> "Generation":
        """Quick to make and to change, but not durable, and not free of deleted data."""
        self._environment.copy_pages(folder / DATA_FILE)
        return Generation(open_environment(folder, durable=False))

    def clean_copy(self, folder: Path) -> "Generation":
        """Entry by entry, in key order: that fills each page, and leaves deleted data behind."""
        target = open_environment(folder)

        def append_some(source: Transaction, copy: Transaction) -> int:
            # From the copy's last key on, as a commit may be tried twice.
            ours, theirs = copy.cursor(), source.cursor()
            if not theirs.set_range(ours.key() + b"\0" if ours.last() else b""):
                return 0
            return int(ours.putmulti(islice(theirs, _ENTRIES_A_COMMIT), append=True)[1])

        with self._environment.reading() as source:
            copied = sum(iter(partial(target.write, partial(append_some, source)), 0))
            if copied != source.entry_count():
                raise StoreError(f"The store is damaged (entries are missing). {RESTORE}")
        return Generation(target)

    def size(self) -> int:
        """In bytes, without free pages."""
        return self._environment.live_size()

    def page_problems(self) -> list[str]:
        return self._environment.page_problems()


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

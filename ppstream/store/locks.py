"""Locks on empty files. The kernel releases them when their holder dies."""

import errno
import fcntl
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ppstream.errors import StoreError
from ppstream.store.mounts import network_file_system

WRITER_LOCK, MAINTENANCE_LOCK = "writer.lock", "maintenance.lock"
_SILENT_WAIT = 2.0  # seconds; another writer's commit is not worth a note
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)

log = logging.getLogger("ppstream")


class Busy(Exception):
    """Someone else has the lock."""


@contextmanager
def locked(path: Path, note: str | None, *, shared: bool = False) -> Iterator[None]:
    """Waits for the lock, with the `note` if that takes long. Without a note, raises `Busy`.

    Locking libraries open the file for writing, which a user who may only read cannot do.
    """
    try:
        descriptor = _open(path, shared)
    except OSError as error:
        raise StoreError(
            f"Cannot use the lock file {path}: {error.strerror}. "
            "The store's owner can mend that: touch it, and let its readers read it."
        ) from error
    owner, kind = os.getpid(), fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        try:
            fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            if note is None:
                raise Busy from None
            wait(partial(fcntl.flock, descriptor, kind), note)
        except OSError as error:
            # Some are mounted without locks. No store is changed there, so reading needs none.
            if error.errno not in _NO_LOCKS or not network_file_system(path):
                raise
        yield
    finally:
        if os.getpid() == owner:  # a forked child shares the lock, and must not keep or end it
            with suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def _open(path: Path, shared: bool) -> int:
    if not shared:
        with suppress(PermissionError):  # only NFS needs this for an exclusive lock
            return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    return os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)


def wait(acquire: Callable[[], object], note: str) -> None:
    """Gives the note if acquiring takes long."""
    reminder = threading.Timer(_SILENT_WAIT, log.warning, [note])
    reminder.daemon = True
    reminder.start()
    try:
        acquire()
    finally:
        reminder.cancel()

"""What a store asks of the file system: locks, a local disk, and permissions for its copies."""

import errno
import fcntl
import logging
import os
import re
import shutil
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ppstream.errors import StoreError

WRITER_LOCK, MAINTENANCE_LOCK = "writer.lock", "maintenance.lock"
_SILENT_WAIT = 2.0  # seconds; another writer's commit is not worth a note
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)

log = logging.getLogger("ppstream")

_MOUNT_TABLE = Path("/proc/self/mountinfo")
# Also as `fuse.NAME`. Not 9p, virtiofs or overlay, which give containers a folder of their host.
_NETWORK = """
    nfs nfs4 cifs smb3 smbfs afs auristorfs coda ceph ceph-fuse glusterfs lustre gpfs beegfs fhgfs
    panfs pvfs2 wekafs daos quobyte mfs juicefs gfs2 ocfs2 sshfs davfs curlftpfs gvfsd-fuse rclone
    s3fs gcsfuse blobfuse2
"""

EVERYONE = 0o7777


class Busy(Exception):
    """Someone else has the lock."""


@contextmanager
def locked(path: Path, note: str | None, *, shared: bool = False) -> Iterator[None]:
    """Waits for the lock, with the `note` if that takes long. Without a note, raises `Busy`.

    The file is empty, and the kernel releases the lock when its holder dies. Locking libraries
    open the file for writing, which a user who may only read cannot do.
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


def network_file_system(path: Path) -> str | None:
    """The type of the one that has this path, or would have it.

    LMDB's users agree through shared memory, which two machines do not share. So a store there can
    be read, and a copy can be built there, but no store that others may be using is changed.
    """
    real = os.fsencode(os.path.realpath(path)) + b"/"
    escaped = re.sub(rb"[ \t\n\\]", lambda found: b"\\%03o" % ord(found[0]), real)
    try:
        table = _MOUNT_TABLE.read_bytes()
    except OSError:
        return None
    on_the_way = []
    for line in table.split(b"\n")[:-1]:
        number, parent, _, _, point, rest = line.split(b" ", 5)
        if escaped.startswith(point.rstrip(b"/") + b"/"):
            on_the_way.append((point, number, parent, rest.partition(b" - ")[2].split()[0]))
    # The table has no useful order, and a mount hides all that was mounted below its point before.
    numbers = {number for _, number, _, _ in on_the_way}
    below = [each for each in on_the_way if each[2] not in numbers - {each[1]}]
    kind = ""
    while below:
        _, number, _, name = min(below)
        kind = os.fsdecode(name).removeprefix("fuse.")
        below = [each for each in on_the_way if each[2] == number != each[1]]
    return kind if kind in _NETWORK.split() else None


def require_local(store: Path) -> None:
    if kind := network_file_system(store):
        raise StoreError(
            f"{store} is on a network file system ({kind}), where writing can damage a store. "
            "Name a folder on a local disk with --store or PPSTREAM_STORE. "
            "A store that is there already can be read, and `ppstream store backup DIR` moves it."
        )


def copy_permissions(original: Path, copy: Path, at_most: int = EVERYONE) -> None:
    """A copy is for the users of its original: for no others, and for none fewer.

    It gets owner and group as far as this user may give them, the mode, and any access list.
    """
    wanted = original.stat()
    for owner, group in (-1, wanted.st_gid), (wanted.st_uid, -1):
        with suppress(OSError):
            os.chown(copy, owner, group)
    mode = stat.S_IMODE(wanted.st_mode) & at_most
    if copy.stat().st_gid != wanted.st_gid:  # its members get no more than anyone does
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    shutil.copystat(original, copy)
    # Its owner can always write to it, so that a copy of a write-protected store can be built.
    copy.chmod(mode | (stat.S_IRWXU if copy.is_dir() else stat.S_IRUSR | stat.S_IWUSR))
    os.utime(copy)


def reach(original: Path, copy: Path) -> int:
    """The mode bits of those who get past the folders that shield the original but not the copy."""
    bits, group = EVERYONE, original.stat().st_gid
    for folder in set(original.resolve().parents) - set(copy.resolve().parents):
        status = folder.stat()
        if not status.st_mode & stat.S_IXOTH:
            bits &= ~stat.S_IRWXO
            if not (status.st_mode & stat.S_IXGRP and status.st_gid == group):
                bits &= ~stat.S_IRWXG
    return bits

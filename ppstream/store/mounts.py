"""Which folders lie on a network file system.

LMDB's users agree through shared memory, which two machines do not share. So a store there can be
read, and a copy can be built there, but no store that others may be using is changed.
"""

import os
import re
from pathlib import Path

from ppstream.errors import StoreError

_MOUNT_TABLE = Path("/proc/self/mountinfo")
# Also as `fuse.NAME`. Not 9p, virtiofs or overlay, which give containers a folder of their host.
_NETWORK = """
    nfs nfs4 cifs smb3 smbfs afs auristorfs coda ceph ceph-fuse glusterfs lustre gpfs beegfs fhgfs
    panfs pvfs2 wekafs daos quobyte mfs juicefs gfs2 ocfs2 sshfs davfs curlftpfs gvfsd-fuse rclone
    s3fs gcsfuse blobfuse2
"""


def network_file_system(path: Path) -> str | None:
    """The type of the one that has this path, or would have it."""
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

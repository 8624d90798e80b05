"""A copy is for the users of its original: for no others, and for none fewer."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

EVERYONE = 0o7777


def copy_permissions(original: Path, copy: Path, at_most: int = EVERYONE) -> None:
    """Owner and group as far as this user may give them, the mode, and any access list."""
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

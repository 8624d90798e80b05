"""Files, folders and streams, as a flat list of named inputs."""

import logging
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from ppstream.errors import InputError
from ppstream.reading.compression import read_failure
from ppstream.reading.documents import Skipped

Input = str | os.PathLike[str] | BinaryIO


class NamedInput(NamedTuple):
    name: str
    content: str | BinaryIO  # a path, or a stream that stays the caller's to close
    folder: str = ""  # the one that was named, if it was found there


class Ignored(NamedTuple):
    """Something in a folder that is no part of its feed."""

    name: str
    reason: str


# The names that download tools, editors, file managers and checksum programs give
_NO_FEED = {
    "a partial or temporary file": r"""
        .*\.(part|partial|filepart|crdownload|download|incomplete|aria2|tmp|temp|swp|lock)
          (\.(\d+|gz|bz2|xz|zst))?
        | ~\$.* | \#.*\# | thumbs\.db | desktop\.ini""",
    "a backup file": r".*(~|\.(bak|backup|old|orig|save)\.?\d*)",
    "a checksum or signature": r"""
        .*\.((md5|sha\d*|b2)(sums?)?|sfv|crc|checksums?|sig)(\.txt|\.asc)?
        | .*\.\w+\.asc | ((md5|sha\d+|b2)sums?|checksums?)(\.txt|\.asc)?""",
}
_NO_FEED_NAMES = {why: re.compile(names, re.I | re.X).fullmatch for why, names in _NO_FEED.items()}


def expand(inputs: Iterable[Input]) -> Iterator[NamedInput | Skipped]:
    """As `find_inputs`, with a note in place of each thing that is ignored."""
    for found in find_inputs(inputs):
        if isinstance(found, Ignored):
            logging.getLogger("ppstream").warning("%s: passed over: %s", *found)
        else:
            yield found


def find_inputs(inputs: Iterable[Input]) -> Iterator[NamedInput | Skipped | Ignored]:
    """Replace each folder with its files, and "-" with stdin."""
    for given in inputs:
        if given == "-":
            yield NamedInput("stdin", sys.stdin.buffer)
        elif isinstance(given, str | os.PathLike):
            path = os.fspath(given)
            _require_readable(path)
            name, is_folder = _printable(path), stat.S_ISDIR(_mode(path))
            yield from _walk(path, name) if is_folder else [NamedInput(name, path)]
        else:
            own = getattr(given, "name", None)
            has_name = isinstance(own, str) and own not in ("", "<stdin>")
            yield NamedInput(_printable(str(own)) if has_name else "stdin", given)


def name_of(given: Input) -> str:
    """What a batch's record calls it."""
    name = given if isinstance(given, str | os.PathLike) else str(getattr(given, "name", "stream"))
    return "stdin" if name in ("-", "<stdin>") else _printable(os.fspath(name))


def _require_readable(path: str) -> None:
    # No trial opening: closing a named pipe again would end the program that writes to it.
    try:
        os.stat(path)
    except OSError as error:
        read_failure(error, _printable(path))
        raise InputError(
            f"Cannot read {_printable(path)}: {error.strerror}. Check the path."
        ) from error
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {_printable(path)}: Permission denied. Check its rights.")


def _walk(
    folder: str, named: str, ancestors: tuple[str, ...] = ()
) -> Iterator[NamedInput | Skipped | Ignored]:
    real_path = os.path.realpath(folder)
    if real_path in ancestors:  # a link back up: these files are being read already
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Skipped(_printable(folder), str(read_failure(error, _printable(folder))))
        return
    for name in names:
        path = os.path.join(folder, name)
        if stat.S_ISDIR(mode := _mode(path)):
            yield from _walk(path, named, (*ancestors, real_path))
        elif reasons := [why for why, matches in _NO_FEED_NAMES.items() if matches(name)]:
            yield Ignored(_printable(path), reasons[0])
        elif stat.S_ISREG(mode):
            yield NamedInput(_printable(path), path, named)
        else:  # a stray pipe would stall the run for ever
            yield Ignored(_printable(path), "not a regular file")


def _mode(path: str) -> int:
    """0 if it is gone. `os.path.isfile` would say so of a file on a failing disk, too."""
    try:
        return os.stat(path).st_mode
    except OSError as error:
        read_failure(error, _printable(path))
        return 0


def _printable(path: str) -> str:
    """A file name need not be valid Unicode, but it gets printed and stored."""
    return os.fsencode(path).decode(errors="backslashreplace")

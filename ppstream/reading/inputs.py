"""Files, folders and streams, as a flat list of named inputs."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from ppstream.errors import InputError
from ppstream.reading.documents import Skipped

Input = str | os.PathLike[str] | BinaryIO


class NamedInput(NamedTuple):
    name: str
    content: str | BinaryIO  # a path, or a stream that stays the caller's to close


def expand(inputs: Iterable[Input]) -> Iterator[NamedInput | Skipped]:
    """Replace each folder with its files, and "-" with stdin."""
    for given in inputs:
        if given == "-":
            yield NamedInput("stdin", sys.stdin.buffer)
        elif isinstance(given, str | os.PathLike):
            path = os.fspath(given)
            _require_readable(path)
            yield from _walk(path) if os.path.isdir(path) else [NamedInput(_printable(path), path)]
        else:
            name = getattr(given, "name", None)
            has_name = isinstance(name, str) and name not in ("", "<stdin>")
            yield NamedInput(_printable(str(name)) if has_name else "stdin", given)


def _require_readable(path: str) -> None:
    # No trial opening: closing a named pipe again would end the program that writes to it.
    try:
        os.stat(path)
    except OSError as error:
        raise InputError(
            f"Cannot read {_printable(path)}: {error.strerror}. Check the path."
        ) from error
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {_printable(path)}: Permission denied. Check its rights.")


def _walk(folder: str, ancestors: tuple[str, ...] = ()) -> Iterator[NamedInput | Skipped]:
    real_path = os.path.realpath(folder)
    if real_path in ancestors:  # a link back up: these files are being read already
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Skipped(_printable(folder), f"cannot be read: {error.strerror}")
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isdir(path):
            yield from _walk(path, (*ancestors, real_path))
        elif os.path.isfile(path):
            yield NamedInput(_printable(path), path)
        else:  # a stray pipe would stall the run for ever
            yield Skipped(_printable(path), "not a regular file")


def _printable(path: str) -> str:
    """A file name need not be valid Unicode, but it gets printed and stored."""
    return os.fsencode(path).decode(errors="backslashreplace")

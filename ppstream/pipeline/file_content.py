"""The bytes of an open feed file, to be read as often as needed, and their digests."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from typing import BinaryIO, cast

from ppstream.reading.compression import BROKEN_ARCHIVE, CHUNK_BYTES, read_chunks, read_failure
from ppstream.reading.documents import Unreadable
from ppstream.store.file_records import NO_HEAD, Mark
from ppstream.store.files import Cut

_DIGEST_BYTES = 16
_LONGEST_HEAD = 1 << 16  # longer than what the files of one feed have in common
_TELLING_HEAD = 1 << 7
_CLOSING = re.compile(rb"\}(\s*\]\s*\}?\s*)\Z")  # after an array's last object
_CLOSING_BYTES = 32


class Content:
    """Stops at the size that the file had on opening. A fault of the file is `Unreadable`."""

    def __init__(self, path: str) -> None:
        try:
            self._file = open(path, "rb", buffering=0)  # noqa: SIM115
            stat = os.fstat(self._file.fileno())  # first, so that no change can slip between
        except OSError as error:
            raise read_failure(error, path) from error
        self.size_on_disk, self.status = stat.st_size, status_of(stat)
        self._failure: Unreadable | None = None

    def close(self) -> None:
        self._file.close()

    def on_disk(self) -> Iterator[bytes]:
        at = 0
        try:
            while chunk := os.pread(
                self._file.fileno(), min(CHUNK_BYTES, self.size_on_disk - at), at
            ):
                at += len(chunk)
                yield chunk
        except OSError as error:
            self._failure = read_failure(error, self._file.name)
            raise self._failure from error

    def plain(self) -> Iterator[bytes]:
        """Decompressed, which is what stays the same through a rotation."""
        return decompressed(self.on_disk())

    @cached_property
    def whole(self) -> "Measure":
        whole = Measure(self.plain()).finish()
        self.check()
        return whole

    def check(self) -> None:
        """Raises what a pass has met, where that would be taken for the file's end."""
        if self._failure:
            raise self._failure


class Measure:
    """Passes chunks on, and gives the mark of exactly those."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._hash = chunks, sha256()
        self._size, self._is_sound, self._first, self._last = 0, True, b"", b""

    def __iter__(self) -> "Measure":
        return self

    def __next__(self) -> bytes:
        try:
            chunk = next(self._chunks)
        except Unreadable:
            self._is_sound = False
            raise
        self._size += len(chunk)
        self._hash.update(chunk)
        self._first += chunk[: _LONGEST_HEAD - len(self._first)]
        self._last = (self._last + chunk[-_CLOSING_BYTES:])[-_CLOSING_BYTES:]
        return chunk

    def finish(self) -> "Measure":
        with suppress(Unreadable):
            for _ in self:
                pass
        return self

    @property
    def mark(self) -> Mark:
        closing = found[1] if (found := _CLOSING.search(self._last)) else b""
        head = self.heads(self._size - len(closing))[-1]
        return Mark(self._size, self._is_sound, self._hash.digest()[:_DIGEST_BYTES], closing, head)

    @property
    def telling_heads(self) -> list[bytes]:
        """Those that are too long to be a mere header"""
        return self.heads(self._size)[_TELLING_HEAD.bit_length() :]

    def heads(self, size: int) -> list[bytes]:
        """Of the first 1, 2, 4, ... bytes: a mark within `size` has one of these."""
        lengths = (1 << power for power in range(min(size, _LONGEST_HEAD).bit_length()))
        return [NO_HEAD, *(sha256(self._first[:n]).digest()[: len(NO_HEAD)] for n in lengths)]


def status_of(stat: os.stat_result) -> bytes:
    """The time of change moves even if a program sets the time of modification back."""
    fields = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino
    return sha256(repr(fields).encode()).digest()[:8]


def digests(chunks: Iterator[bytes], cuts: Iterable[Cut]) -> dict[Cut, bytes]:
    """What a mark would have at each cut that the chunks reach, in one pass."""
    found, running, at, rest = {}, sha256(), 0, memoryview(b"")
    with suppress(Unreadable, StopIteration):
        for body, closing in sorted(cuts):
            while at < body:
                rest = rest or memoryview(next(chunks))
                taken, rest = rest[: body - at], rest[body - at :]
                running.update(taken)
                at += len(taken)
            closed = running.copy()
            closed.update(closing)
            found[body, closing] = closed.digest()[:_DIGEST_BYTES]
    return found


def up_to(mark: Mark, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The content as it was then."""
    left = mark.body
    while left > 0 and (chunk := next(chunks, b"")):
        yield chunk[:left]
        left -= len(chunk)
    if mark.closing:
        yield mark.closing
    if not mark.is_sound:
        raise Unreadable(BROKEN_ARCHIVE)


def decompressed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    return read_chunks(as_stream(chunks))


def as_stream(chunks: Iterator[bytes]) -> BinaryIO:
    return cast(BinaryIO, _Stream(chunks))


class _Stream(io.BufferedIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, b""

    def readable(self) -> bool:
        return True

    def read1(self, size: int | None = -1, /) -> bytes:
        chunk = self._rest or next(self._chunks, b"")
        size = len(chunk) if size is None or size < 0 else size
        self._rest = chunk[size:]
        return chunk[:size]

    read = read1

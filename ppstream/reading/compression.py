"""The bytes of one input, decompressed, in chunks as they arrive."""

import errno
import gzip
import io
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO

from ppstream.errors import MachineError, is_machine_failure
from ppstream.reading.documents import Unreadable

CHUNK_BYTES = 256 * 1024
BROKEN_ARCHIVE = "compressed data is truncated or corrupt; fetch the file again"
# What can be wrong with an input itself. A caller's own stream may fail without a number.
_INPUT_FAULTS = {
    *(errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG),  # it is gone
    *(errno.EACCES, errno.EPERM),
    *(errno.EISDIR, errno.ENXIO, errno.ENODEV, errno.EINVAL),  # it is no file
    None,
}


def read_chunks(content: str | BinaryIO, name: str = "") -> Iterator[bytes]:
    """Yield all that can be read, then raise `Unreadable` if that was not all."""
    from xopen import xopen

    with ExitStack() as stack:
        try:
            stream = (
                stack.enter_context(open(content, "rb")) if isinstance(content, str) else content
            )
        except OSError as error:
            raise read_failure(error, name) from error
        source: Any = _Arrivals(stream, name)  # xopen sees no name, so it goes by the content
        opened: Any = stack.enter_context(xopen(source, "rb", threads=0))
        if opened is source:
            yield from iter(source.read1, b"")
            return
        # xopen's gzip and zstd readers fill their buffer first: they would wait on a quiet pipe,
        # and drop the text that comes just before a break. It has no option against that, so it
        # only recognises gzip, and the standard library's reader takes over.
        if isinstance(opened, gzip.GzipFile):
            opened = stack.enter_context(gzip.GzipFile(fileobj=source, mode="rb"))
        elif isinstance(opened, io.BufferedReader):
            opened = opened.raw
        try:
            while chunk := opened.read1(CHUNK_BYTES):
                yield chunk
        except Exception as error:  # the four codecs' errors have no closer base class
            if isinstance(error, Unreadable) or is_machine_failure(error):
                raise
            raise Unreadable(BROKEN_ARCHIVE) from error
        # bz2 and xz take a damaged later member for the end. After a sound last member they ask
        # for more and get nothing.
        if not source.is_drained:
            raise Unreadable(BROKEN_ARCHIVE)


class _Arrivals(io.BufferedIOBase):
    """A stream that can be peeked at, and never waits in order to fill a buffer."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self._name = name
        self._read_some = getattr(stream, "read1", stream.read)
        self._ahead = b""
        self._ended = False  # a terminal gives its end of file only once
        self.is_drained = False  # a read has come back empty

    def readable(self) -> bool:
        return True

    def peek(self, size: int) -> bytes:
        # No format's magic number holds a line end, so a short first line need not wait.
        while len(self._ahead) < size and b"\n" not in self._ahead and self._fetch():
            pass
        return self._ahead

    def read1(self, size: int = CHUNK_BYTES, /) -> bytes:
        if not self._ahead:
            self._fetch()
        chunk, self._ahead = self._ahead[:size], self._ahead[size:]
        self.is_drained = self._ended and not chunk
        return chunk

    def read(self, size: int | None = CHUNK_BYTES, /) -> bytes:
        size = CHUNK_BYTES if size is None or size < 0 else size
        self.peek(min(size, 2))  # gzip expects its two magic bytes from a single read
        return self.read1(size)

    def _fetch(self) -> bool:
        try:
            chunk = b"" if self._ended else self._read_some(CHUNK_BYTES)
        except OSError as error:
            raise read_failure(error, self._name) from error
        self._ahead += chunk
        self._ended = not chunk
        return not self._ended


class ChunkStream(io.RawIOBase):
    """Chunks as a file again, since a pipe cannot be opened twice."""

    def __init__(self, chunks: Iterator[bytes], name: str = "") -> None:
        self.name, self._chunks, self._ahead = name, chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        ahead = self._ahead or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(ahead))
        buffer[:size], self._ahead = ahead[:size], ahead[size:]
        return size


def read_failure(error: OSError, name: str = "") -> Unreadable:
    """Why an input is skipped. Raises `MachineError` unless the fault is the input's own."""
    if error.errno not in _INPUT_FAULTS:
        raise MachineError(
            f"This machine failed while reading {name or error.filename or 'an input'}: "
            f"{error.strerror}. Mend that, and run the same command again."
        ) from error
    return Unreadable(f"cannot be read: {error.strerror or 'input error'}")

"""Knows a feed file by its bytes: finds what it was before, under whatever name and compression."""

import io
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import product
from typing import BinaryIO, NamedTuple, cast

from ppstream.reading.compression import BROKEN_ARCHIVE, CHUNK_BYTES, read_chunks, read_failure
from ppstream.reading.documents import Unreadable
from ppstream.store.directory import Directory
from ppstream.store.file_records import NO_HEAD, FileRecord, Mark, Stretch, place_of
from ppstream.store.files import ANY_OPTIONS, Cut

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
        return _decompressed(self.on_disk())

    @cached_property
    def whole(self) -> "Measure":
        whole = Measure(self.plain()).finish()
        self.check()
        return whole

    def heads(self) -> list[bytes]:
        """Those of the whole, for which its beginning is enough."""
        beginning, size = Measure(self.plain()), 0
        with suppress(Unreadable, StopIteration):
            while size < _LONGEST_HEAD:
                size += len(next(beginning))
        self.check()
        return beginning.heads(size)

    def was_read_whole(self, read: "Measure") -> bool:
        """Whether a pass has neither failed nor been overtaken by new content."""
        if self._failure:
            return False
        return (
            status_of(os.fstat(self._file.fileno())) == self.status or read.mark == self.whole.mark
        )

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


class Match(NamedTuple):
    """A record, some of whose marks hold for a file."""

    stored: FileRecord
    marks: dict[Mark, Mark]  # those, each as it would be made today

    @property
    def record(self) -> FileRecord:
        stored, marks = self
        stretches = (each._replace(end=marks.get(each.end, each.end)) for each in stored.stretches)
        latest = marks.get(stored.latest, stored.latest)
        return stored._replace(latest=latest, stretches=tuple(stretches))


class History(NamedTuple):
    former: list[Match]  # the file's own records; a merge can leave it several
    forgotten: list[Stretch]  # of its content, whichever file delivered them


class Histories:
    """For one run."""

    def __init__(self, store: Directory, options: bytes, paths: list[str]) -> None:
        self._store, self._options, self._paths = store, options, paths
        self._taken: set[bytes] = set()  # the store shows that only after the next commit

    def is_new(self, content: Content) -> bool:
        """Whether no record is of a file that begins like this one."""
        heads = content.heads()
        with self._store.snapshot() as snapshot:
            starts = product((self._options, ANY_OPTIONS), heads)
            is_known = any(any(snapshot.files.cuts(*start, sys.maxsize)) for start in starts)
            return not (is_known or snapshot.files.holds_back_more_than(heads[-1], 0))

    def take(self, place: bytes, content: Content) -> History:
        """A file takes over the records of its place, and of the one that it has come from."""
        matches = self._matches(content)
        free = [
            each
            for each in matches
            if each.stored.latest in each.marks
            and each.stored.options == self._options
            and each.stored.id not in self._taken
            and (each.stored.place == place or not self._is_still_there(each.stored))
        ]
        free.sort(key=lambda each: (each.marks[each.stored.latest], each.stored.place == place))
        former = [each for each in free if each.stored.place in (place, free[-1].stored.place)]
        self._taken.update(each.stored.id for each in former)
        forgotten = [
            stretch._replace(end=marks[stretch.end])
            for stored, marks in matches
            for stretch in stored.stretches
            if stretch.is_forgotten and stretch.end in marks
        ]
        return History(former, forgotten)

    def _matches(self, content: Content) -> list[Match]:
        size, marks = content.whole.mark.size, defaultdict[bytes, dict[Mark, Mark]](dict)
        # A mark without a head may be of compressed bytes.
        for read, heads, limit in (
            (content.plain, content.whole.heads(size), size),
            (content.on_disk, [NO_HEAD], content.size_on_disk),
        ):
            for id, mark in self._marks(read, heads, limit):
                marks[id][mark] = mark
                if mark.head == NO_HEAD:
                    marks[id][mark] = Measure(_decompressed(up_to(mark, read()))).finish().mark
        content.check()
        if not marks:
            return []
        with self._store.snapshot() as snapshot:
            return [Match(each, marks[id]) for id in marks if (each := snapshot.files.get(id))]

    def _marks(
        self, read: Callable[[], Iterator[bytes]], heads: list[bytes], size: int
    ) -> list[tuple[bytes, Mark]]:
        with self._store.snapshot() as snapshot:
            files = snapshot.files
            starts = product((self._options, ANY_OPTIONS), heads)
            cuts = [(start, cut) for start in starts for cut in files.cuts(*start, size)]
        if not (found := _digests(read(), {cut for _, cut in cuts})):
            return []
        with self._store.snapshot() as snapshot:
            return [
                each
                for start, cut in cuts
                if cut in found
                for each in snapshot.files.marked(*start, cut, found[cut])
            ]

    def _is_still_there(self, record: FileRecord) -> bool:
        """Then a file with the same content is a copy, and a delivery of its own."""
        path = self._places.get(record.place)
        try:
            return path is not None and status_of(os.stat(path)) == record.status
        except OSError:
            return False

    @cached_property
    def _places(self) -> dict[bytes, str]:
        return {place_of(path): path for path in self._paths}


def status_of(stat: os.stat_result) -> bytes:
    """The time of change moves even if a program sets the time of modification back."""
    fields = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino
    return sha256(repr(fields).encode()).digest()[:8]


def _digests(chunks: Iterator[bytes], cuts: Iterable[Cut]) -> dict[Cut, bytes]:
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


def _decompressed(chunks: Iterator[bytes]) -> Iterator[bytes]:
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

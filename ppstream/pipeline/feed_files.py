"""Files that stay where they are from night to night: each delivers its text once.

A file that has only grown is read twice, up to its old end and then whole. What differs is what it
delivers now, and what only the first reading had was cut off by the old end.
"""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import takewhile
from typing import BinaryIO, NamedTuple, cast

from ppstream.reading import Notice, Skipped
from ppstream.store.files import FileRecord, Files, Fragment, file_key
from ppstream.store.log import Passage, fingerprint

Part = Passage | Skipped | Notice
_DIGEST_BYTES = 16
_FINGERPRINT_BYTES = len(fingerprint(""))
_CHUNK = 1 << 20
_CLOSING = re.compile(rb"\}(\s*\]\s*\}?\s*)\Z")  # after an array's last object
_CLOSING_BYTES = 32


class Unchanged:
    """Stands for a file that is passed over."""


class FileEnd(NamedTuple):
    """A file has been read whole. All of this belongs into one commit."""

    key: bytes
    record: FileRecord
    last_passages: list[Passage]
    fragments: list[Fragment]

    def record_in(self, files: Files) -> None:
        files.put(self.key, self.record)
        for fragment in self.fragments:
            files.add_fragment(self.key, fragment)


class FeedFiles:
    def __init__(
        self,
        batch: int,
        options: object,
        look_up: Callable[[bytes], FileRecord | None],
        parse: Callable[[str, BinaryIO], Iterable[Part]],
    ) -> None:
        """`options` is all that decides how a file is parsed. With others, it is another file."""
        self._batch, self._look_up, self._parse = batch, look_up, parse
        self._options = sha256(repr(options).encode()).digest()[:8]

    def read(self, name: str, path: str, *, again: bool) -> Iterator[Part | FileEnd | Unchanged]:
        """With `again`, all the text is delivered, whether or not it was before."""
        key = file_key(path)
        known = self._look_up(key)
        known = known if known and known.options == self._options else None
        try:
            if known and not again and known.status == _status(os.stat(path)):
                yield Unchanged()
                return
            with open(path, "rb", buffering=0) as file:
                yield from self._read(name, key, file.fileno(), known, again)
        except OSError as error:
            yield Skipped(name, f"cannot be read: {error.strerror}")

    def _read(
        self, name: str, key: bytes, descriptor: int, known: FileRecord | None, again: bool
    ) -> Iterator[Part | FileEnd | Unchanged]:
        now = os.fstat(descriptor)  # before the reading, so that no change can slip between
        if known and _Content(descriptor, known.size, known.closing).digest() != known.digest:
            known = None  # another text under the same name; the old one stays in the store
        has_grown = known is not None and now.st_size > known.size
        if known and not has_grown and not again:
            yield Unchanged()
            yield FileEnd(key, known._replace(status=_status(now)), [], [])
            return

        content, before = _Content(descriptor, now.st_size), _EarlierReading()
        if known and has_grown:
            earlier = _Content(descriptor, known.size, known.closing)
            before.take(self._parse(name, earlier.as_stream()))
        last: list[Passage] = []
        for part in self._parse(name, content.as_stream()):
            new = before.subtract_from(part) if has_grown else part
            new = part if again else new
            if isinstance(new, Passage) and new.sentences:
                yield from last
                last = [new]
            elif isinstance(new, Skipped | Notice):
                yield new

        digest = content.digest()
        if content.failed:  # and that was reported; the next run tries again
            yield from last
            return
        batches, copies = (known.batches, known.copies) if known else ((), 0)
        fragments = [Fragment(each, batches, copies) for each in before.fragments()]
        if last or not known:
            batches, copies = (*batches, self._batch), copies + (again or not known)
        size, closing = content.position, content.closing()
        record = FileRecord(size, digest, closing, _status(now), self._options, batches, copies)
        yield FileEnd(key, record, last, fragments)


def _status(stat: os.stat_result) -> bytes:
    """The time of change moves even if a program sets the time of modification back."""
    fields = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino
    return sha256(repr(fields).encode()).digest()[:8]


class _EarlierReading:
    """What a file gave before it grew. Fingerprints are packed, as a file can have millions."""

    def __init__(self) -> None:
        self._sentences = bytearray()
        self._faults: set[Skipped | Notice] = set()
        self._agreed = 0  # bytes of the fingerprints with which both readings begin
        self._rest: set[bytes] | None = None  # of the old ones, once the readings have parted

    def take(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if isinstance(part, Passage):
                self._sentences += b"".join(sentence.fingerprint for sentence in part.sentences)
            else:
                self._faults.add(part)

    def subtract_from(self, part: Part) -> Part | None:
        if not isinstance(part, Passage):
            return None if part in self._faults else part
        sentences = part.sentences
        if self._rest is None:
            agreeing = takewhile(lambda sentence: self._comes_next(sentence.fingerprint), sentences)
            sentences = sentences[sum(1 for _ in agreeing) :]
            if sentences:
                self._rest = set(self._between(self._agreed, len(self._sentences)))
        if self._rest:
            self._rest.difference_update(sentence.fingerprint for sentence in sentences)
        return part._replace(sentences=sentences)

    def fragments(self) -> list[bytes]:
        """The sentences that the whole file does not have anywhere."""
        rest = self._rest
        rest = set(self._between(self._agreed, len(self._sentences))) if rest is None else rest
        return sorted(rest.difference(self._between(0, self._agreed))) if rest else []

    def _comes_next(self, fingerprint: bytes) -> bool:
        agrees = self._sentences.startswith(fingerprint, self._agreed)
        self._agreed += agrees * _FINGERPRINT_BYTES
        return agrees

    def _between(self, start: int, stop: int) -> Iterator[bytes]:
        for at in range(start, stop, _FINGERPRINT_BYTES):
            yield bytes(self._sentences[at : at + _FINGERPRINT_BYTES])


class _Content(io.BufferedIOBase):
    """The first bytes of an open file, and the digest of exactly those.

    `closing` stands in for the last of them.
    """

    def __init__(self, descriptor: int, size: int, closing: bytes = b"") -> None:
        self._descriptor, self._size, self._hash = descriptor, size - len(closing), sha256()
        self._closing, self._last = closing, b""
        self.position = 0
        self.failed = False

    def as_stream(self) -> BinaryIO:
        return cast(BinaryIO, self)

    def readable(self) -> bool:
        return True

    def read1(self, size: int | None = -1, /) -> bytes:
        size = _CHUNK if size is None or size < 0 else size
        size = max(min(size, self._size - self.position), 0)
        try:
            chunk = os.pread(self._descriptor, size, self.position)
        except OSError:
            self.failed = True
            raise
        if not chunk:
            chunk, self._closing = self._closing, b""
        self._last = (self._last + chunk[-_CLOSING_BYTES:])[-_CLOSING_BYTES:]
        self.position += len(chunk)
        self._hash.update(chunk)
        return chunk

    read = read1

    def closing(self) -> bytes:
        """Of what has been read."""
        found = _CLOSING.search(self._last)
        return found[1] if found else b""

    def digest(self) -> bytes:
        while not self.failed and self.read1():  # a reader that refuses a file stops early
            pass
        return self._hash.digest()[:_DIGEST_BYTES]

"""The records of the files that have been read whole, so that a feed folder can keep them.

A record is found in two ways: by the place and status of an untouched file, and by the content of
any other. The indexes follow from the records.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgpack

from ppstream.store.file_records import (
    FileRecord,
    Fragment,
    Loss,
    Mark,
    Stretch,
    derived_id,
    new_id,
    united,
)
from ppstream.store.transaction import Transaction

_TABLES = _BY_HEAD, _BY_CONTENT, _RECORD, _FRAGMENT, _BY_PLACE = b"G", b"H", b"I", b"J", b"P"
_SIZE_BYTES = 8
ANY_OPTIONS = bytes(8)  # in their place, for what is held back however a file is read

Cut = tuple[int, bytes]  # a mark's body and closing: all that it takes to compute its digest


class Files:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def is_settled(self, options: bytes, place: bytes, status: bytes) -> bool:
        return any(self._transaction.scan(_BY_PLACE + options + place + status))

    def cuts(self, options: bytes, head: bytes, size: int) -> Iterator[Cut]:
        """Those of the marks with this head that fit into `size`: each once, however many."""
        prefix, start = _BY_CONTENT + options + head, b""
        while entry := next(iter(self._transaction.scan(prefix, start)), None):
            mark = Mark(*_unpacked(entry[1])[1])
            if mark.body > size:
                return
            yield mark.body, mark.closing
            start = _cut_key((mark.body, mark.closing)) + b"\xff"

    def marked(
        self, options: bytes, head: bytes, cut: Cut, digest: bytes
    ) -> Iterator[tuple[bytes, Mark]]:
        """The ids of the records that end with this content or have forgotten text up to it."""
        for _, value in self._transaction.scan(_content_key(options, head, cut, digest)):
            id, mark = _unpacked(value)
            yield id, Mark(*mark)

    def holds_back_more_than(self, head: bytes, size: int) -> bool:
        """Of any file that begins so"""
        return any(self._transaction.keys(_BY_HEAD + head, (size + 1).to_bytes(_SIZE_BYTES)))

    def get(self, id: bytes) -> FileRecord | None:
        stored = self._transaction.get(_RECORD + id)
        return _record(stored) if stored else None

    def replace(self, former: list[FileRecord], record: FileRecord) -> None:
        """One that has changed since it was read stays, as a `forget` may have marked it."""
        for each in former:
            if self.get(each.id) == each:
                self._delete(each)
        self._put(record._replace(id=new_id()) if self.get(record.id) else record)

    def records(self) -> Iterator[FileRecord]:
        return (_record(value) for _, value in self._transaction.scan(_RECORD))

    def fragments(self) -> list[Fragment]:
        return [Fragment(*_unpacked(value)) for _, value in self._transaction.scan(_FRAGMENT)]

    def add_fragments(self, fragments: Iterable[Fragment]) -> None:
        for each in fragments:
            self._transaction.put(_FRAGMENT + each.file + each.fingerprint, msgpack.packb(each))

    def clear_fragments(self) -> None:
        self._transaction.clear(_FRAGMENT)

    def clear(self) -> None:
        for prefix in _TABLES:
            self._transaction.clear(prefix)

    def copy_from(self, other: "Files", loss: Loss, is_logged: Callable[[bytes], bool]) -> int:
        """Into an empty table. Returns how many files the loss lets be read again."""
        released = 0
        for record in other.records():
            left = record.after(loss)
            released += left.undelivered != record.undelivered
            if left.stretches or not record.stretches:
                self._put(left)
        self.add_fragments(each for each in other.fragments() if is_logged(each.fingerprint))
        return released

    def merge(self, records: Iterable[FileRecord], fragments: Iterable[Fragment]) -> None:
        """Adds another store's, which may be earlier or later states of those here."""
        for theirs in records:
            while (ours := self.get(theirs.id)) and not (
                ours.follows(theirs) or theirs.follows(ours)
            ):  # the file has gone another way in each store
                theirs = theirs._replace(id=derived_id(theirs.id, theirs.latest))
            if ours is None:
                self._put(theirs)
                continue
            later = ours if ours.follows(theirs) else theirs
            both = later._replace(
                stretches=united([ours, theirs]), copies=max(ours.copies, theirs.copies)
            )
            if both != ours:
                self.replace([ours], both)
        self.add_fragments(fragments)

    def _put(self, record: FileRecord) -> None:
        for key, value in _entries(record):
            self._transaction.put(key, value)

    def _delete(self, record: FileRecord) -> None:
        for key, _ in _entries(record):
            self._transaction.delete(key)


def _entries(record: FileRecord) -> Iterator[tuple[bytes, bytes]]:
    id, options = record.id, record.options
    yield _RECORD + id, msgpack.packb(record)
    if record.is_settled:
        yield _BY_PLACE + options + record.place + record.status + id, msgpack.packb(id)
    held_back = {(ANY_OPTIONS, each.end) for each in record.stretches if each.is_forgotten}
    for head in record.heads if held_back else ():
        size = max(mark.size for _, mark in held_back)
        yield _BY_HEAD + head + size.to_bytes(_SIZE_BYTES) + id, b""
    for read_by, mark in (options, record.latest), *held_back:
        if mark.size:  # else every file would pass for its continuation
            key = _content_key(read_by, mark.head, (mark.body, mark.closing), mark.digest)
            yield key + bytes([mark.is_sound]) + id, msgpack.packb((id, mark))


def _content_key(options: bytes, head: bytes, cut: Cut, digest: bytes) -> bytes:
    return _BY_CONTENT + options + head + _cut_key(cut) + b"\0" + digest


def _cut_key(cut: Cut) -> bytes:
    body, closing = cut
    return body.to_bytes(_SIZE_BYTES) + bytes([len(closing)]) + closing


def _record(stored: bytes) -> FileRecord:
    id, options, place, status, is_settled, latest, packed, *more = _unpacked(stored)
    stretches = tuple(Stretch(Mark(*start), Mark(*end), *rest) for start, end, *rest in packed)
    return FileRecord(id, options, place, status, is_settled, Mark(*latest), stretches, *more)


def _unpacked(stored: bytes) -> Any:
    return msgpack.unpackb(stored, use_list=False)

"""Which files have been read whole, so that a feed folder can keep them.

A file is known by a hash of its path, since a name can say as much as the text that was forgotten.
"""

import os
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

import msgpack

from ppstream.store.environment import Transaction

_FILE, _FRAGMENT = b"I", b"J"


class FileRecord(NamedTuple):
    size: int  # of what was read
    digest: bytes  # of the same
    closing: bytes  # its last brackets, which move on when a JSON array grows
    status: bytes  # changes whenever the content may have
    options: bytes  # a digest of how it was read
    batches: tuple[int, ...]  # that delivered from this content
    copies: int  # how many of them delivered all that it had


class Fragment(NamedTuple):
    """What counted as a sentence only because its file was half written. It is to be withdrawn."""

    fingerprint: bytes
    batches: tuple[int, ...]
    copies: int


def file_key(path: str) -> bytes:
    return blake2b(os.fsencode(os.path.realpath(path)), digest_size=12).digest()


class Files:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def get(self, key: bytes) -> FileRecord | None:
        stored = self._transaction.get(_FILE + key)
        return FileRecord(*msgpack.unpackb(stored, use_list=False)) if stored else None

    def put(self, key: bytes, record: FileRecord) -> None:
        self._transaction.put(_FILE + key, msgpack.packb(record))

    def release(self, batch: int) -> int:
        """Lets the files of a batch be read again, and says how many they are."""
        keys = [key for key, record in self._all() if batch in record.batches]
        for key in keys:
            self._transaction.delete(key)
        return len(keys)

    def fragments(self) -> list[Fragment]:
        stored = self._transaction.scan(_FRAGMENT)
        return [Fragment(*msgpack.unpackb(value, use_list=False)) for _, value in stored]

    def add_fragment(self, key: bytes, fragment: Fragment) -> None:
        self._transaction.put(_FRAGMENT + key + fragment.fingerprint, msgpack.packb(fragment))

    def clear_fragments(self) -> None:
        self._transaction.clear(_FRAGMENT)

    def copy_from(self, other: "Files") -> None:
        for prefix in _FILE, _FRAGMENT:
            entries = other._transaction.scan(prefix)
            # Rewriting what is there already would double its pages.
            self._transaction.put_all(e for e in entries if self._transaction.get(e[0]) != e[1])

    def _all(self) -> Iterator[tuple[bytes, FileRecord]]:
        for key, value in self._transaction.scan(_FILE):
            yield key, FileRecord(*msgpack.unpackb(value, use_list=False))

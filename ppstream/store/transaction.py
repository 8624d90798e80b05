"""Keys and values of one commit. Whatever is read has been checked, and so has an absence.

Each value ends in a seal: the CRC-32 of its key, and that of its key and itself.
"""

import mmap
import struct
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from zlib_ng.zlib_ng import crc32

from ppstream.errors import DamageError

KeyValue = tuple[bytes, bytes]

_SEAL = struct.Struct("<2I")
SEAL_BYTES = _SEAL.size
_MAX_KEY = 511  # bytes; LMDB's limit


class Transaction:
    """Holds the only reference to LMDB's transaction, and drops it on closing.

    Ending a read transaction does not free its reader slot; only deleting the object does. This
    way no cycle, traceback or forgotten iterator can put that off.
    """

    def __init__(self) -> None:
        self._raw: Any = None
        self.version: tuple[Path, int] | None = None  # the file, and the commit that it sees
        self.is_sealed = True
        self.borrowed: dict[bytes, Any] = {}  # a place for views; it lasts as long as the map
        self.at_end: list[Callable[[], None]] = []
        self._written: set[bytes] = set()

    @property
    def is_open(self) -> bool:
        return self._raw is not None

    def close(self) -> None:
        self._raw, self.borrowed = None, {}
        while self.at_end:
            self.at_end.pop()()

    def get(self, key: bytes) -> bytes | None:
        value = self.view(key)
        return None if value is None else bytes(value)

    def view(self, key: bytes) -> memoryview | None:
        """Without a copy. It holds until this transaction writes or ends."""
        stored = self._raw.get(key[:_MAX_KEY])
        if stored is not None:
            return self._opened(key, stored)
        self._cursor_at(key)
        return None

    def borrow(self, key: bytes) -> bytes | memoryview | None:
        """For a value that is never replaced. A view holds in each transaction that has the key.

        LMDB leaves a large value where it was committed, but moves a small one with its page.
        """
        value = self.view(key)
        if value is None or len(value) > mmap.PAGESIZE and key not in self._written:
            return value
        return bytes(value)

    def scan(self, prefix: bytes, start: bytes = b"") -> Iterator[KeyValue]:
        """The entries whose keys begin with `prefix`, in key order, from `prefix + start` on."""
        for key, stored in self._stored(prefix, start):
            yield key, bytes(self._opened(key, stored))

    def keys(self, prefix: bytes, start: bytes = b"") -> Iterator[bytes]:
        return (key for key, _ in self._stored(prefix, start))

    def seal(self, key: bytes) -> bytes | None:
        """Differs if the value does."""
        stored = self._raw.get(key)
        return None if stored is None else bytes(stored[-SEAL_BYTES * self.is_sealed :])

    def last_key(self, prefix: bytes) -> bytes | None:
        cursor = self._cursor_at(prefix + b"\xff")
        key = bytes(cursor.key()) if (cursor.prev() if cursor.key() else cursor.last()) else b""
        return key if key.startswith(prefix) else None

    def put(self, key: bytes, value: bytes) -> None:
        self._written.add(key)
        self._raw.put(key, self._sealed(key, value))

    def put_all(self, entries: Iterable[KeyValue]) -> None:
        """Entries that come after all others fill each page."""
        for key, value in entries:
            self._written.add(key)
            stored = self._sealed(key, value)
            if not self._raw.put(key, stored, append=True):
                self._raw.put(key, stored)

    def delete(self, key: bytes) -> None:
        self._raw.delete(key)

    def clear(self, prefix: bytes) -> None:
        for key in list(self.keys(prefix)):
            self.delete(key)

    def entry_count(self) -> int:
        return int(self._raw.stat()["entries"])

    def _sealed(self, key: bytes, value: bytes) -> bytes:
        return value + _seal_of(key, value) if self.is_sealed else value

    def _opened(self, key: bytes, stored: memoryview) -> memoryview:
        if not self.is_sealed:
            return stored
        value = stored[:-SEAL_BYTES]
        if _seal_of(key, value) != stored[-SEAL_BYTES:].tobytes():
            raise _damaged(key)
        return value

    def _stored(self, prefix: bytes, start: bytes) -> Iterator[tuple[bytes, memoryview]]:
        cursor = self._cursor_at(prefix + start)
        while key := self._key_at(cursor):
            if not key.startswith(prefix):
                return
            yield key, cursor.value()
            cursor.next()

    def _cursor_at(self, key: bytes) -> Any:
        """At the first key from this one on. A search that a damaged key misled ends beside it."""
        key, cursor, before = key[:_MAX_KEY], self._raw.cursor(), self._raw.cursor()
        found = cursor.set_range(key)
        before.prev() if found and before.set_range(key) else before.last()
        if self._key_at(before) >= key > b"" or found and self._key_at(cursor) < key:
            raise _damaged(key)
        return cursor

    def _key_at(self, cursor: Any) -> bytes:
        key = bytes(cursor.key())
        if key and self.is_sealed and cursor.value()[-SEAL_BYTES:-4] != _seal_of(key, b"")[:4]:
            raise _damaged(key)
        return key


def _seal_of(key: bytes, value: bytes | memoryview) -> bytes:
    return _SEAL.pack(of_key := crc32(key), crc32(value, of_key))


def _damaged(key: bytes) -> DamageError:
    return DamageError(f"the entry {key[:24].hex()}")

"""Counts and fingerprints of formats 1 and 2, where each row was an entry of its own."""

from collections.abc import Iterator

import msgpack

from ppstream.errors import DamageError
from ppstream.store.rows import packed
from ppstream.store.runs import Block
from ppstream.store.transaction import Transaction

_NO_ROW = 0, 0, 0, 0
_TRIPLES = b"t", b"u"  # in format 1, references to sentences follow their two counts


class OldRows:
    def __init__(self, transaction: Transaction, namespace: bytes = b"") -> None:
        self._transaction, self._namespace = transaction, namespace

    def get(self, key: bytes) -> tuple[int, ...]:
        stored = self._transaction.get(self._namespace + key)
        return self._row(key, stored) if stored else _NO_ROW

    def scan(self, prefix: bytes) -> Iterator[tuple[bytes, tuple[int, ...]]]:
        for key, stored in self._transaction.scan(self._namespace + prefix):
            key = key.removeprefix(self._namespace)
            yield key, self._row(key, stored)

    def blocks(self, prefix: bytes) -> Iterator[Block]:
        return packed(self.scan(prefix))

    def _row(self, key: bytes, stored: bytes) -> tuple[int, ...]:
        try:
            counts = msgpack.unpackb(stored)
            if isinstance(counts, int):  # a fingerprint's location
                counts = [counts + 1]
            return (*map(int, counts[: 2 if key.startswith(_TRIPLES) else None]), *_NO_ROW)[:4]
        except (ValueError, TypeError) as error:
            raise DamageError("a row of counts") from error

"""Reads the count tables."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Protocol

import msgpack

from ppstream.store.environment import Transaction, scan
from ppstream.store.tables import Table

_ZEROS = (0, 0, 0)


class CountSource(Protocol):
    def get(self, table: Table, key: str) -> Sequence[int]:
        """A row, by its tab-separated fields. An absent row reads as zeros."""

    def scan(self, table: Table, prefix: str = "") -> Iterator[tuple[str, Sequence[int]]]:
        """The rows whose keys start with `prefix`, in key order."""


class Counts:
    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction

    def get(self, table: Table, key: str) -> Sequence[int]:
        stored = self.transaction.get((table.letter + key).encode()[:511])
        return msgpack.unpackb(stored) if stored else _ZEROS

    def scan(self, table: Table, prefix: str = "") -> Iterator[tuple[str, Sequence[int]]]:
        for key, value in scan(self.transaction, (table.letter + prefix).encode()[:511]):
            yield key[1:].decode(), msgpack.unpackb(value)

    def scan_frequent(self, table: Table, prefix: str, minimum: int) -> list[tuple[str, float]]:
        """Sure plus half the ambiguous sightings, if `minimum` or more. Unpacks no other row."""
        rare = {
            msgpack.packb([sure, ambiguous])
            for sure in range(minimum)
            for ambiguous in range(2 * (minimum - sure))
        }
        start, cursor, found = (table.letter + prefix).encode(), self.transaction.cursor(), []
        for key, value in cursor if cursor.set_range(start) else ():
            if value not in rare:
                if not key.startswith(start):
                    break
                found.append((key[len(start) :].decode(), _sightings(value)))
        return found

    def sum_over(self, table: Table, prefixes: Sequence[str], key: str) -> float:
        """Sure plus half the ambiguous sightings of one key under each of the prefixes."""
        get, end = self.transaction.get, key.encode()
        return sum(
            [_sightings(get(start + end)) for start in _starts(table.letter, tuple(prefixes))]
        )


@lru_cache(maxsize=16)
def _starts(letter: str, prefixes: tuple[str, ...]) -> list[bytes]:
    return [(letter + prefix).encode() for prefix in prefixes]


@lru_cache(maxsize=4096)
def _sightings(stored: bytes | None) -> float:
    sure, ambiguous = msgpack.unpackb(stored) if stored else (0, 0)
    return float(sure + ambiguous / 2)

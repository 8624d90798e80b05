"""Reads the count tables."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, Protocol

from ppstream.store.tables import Key, Row, Table


class CountSource(Protocol):
    def get(self, table: Table[Row], key: Key) -> Row:
        """An absent row reads as zeros."""

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        """The rows whose keys have these first fields and more, in key order."""


class RowSource(Protocol):
    """The same by stored keys, as in `rows.pyx`."""

    def get(self, key: bytes) -> tuple[int, ...]: ...
    def scan(self, prefix: bytes) -> Iterator[tuple[bytes, tuple[int, ...]]]: ...
    def blocks(self, prefix: bytes) -> Iterator[tuple[bytes, bytes]]: ...


def stored_key(table: Table[Any], key: Key) -> bytes:
    return (table.letter + "\t".join(key)).encode()


class Counts:
    def __init__(self, rows: RowSource) -> None:
        self.rows = rows

    def get(self, table: Table[Row], key: Key) -> Row:
        return table.make(self.rows.get(stored_key(table, key)))

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        return self._scan(table, (*prefix, ""))

    def starting_with(self, table: Table[Row], letters: str) -> Iterator[tuple[Key, Row]]:
        """The rows whose first field begins so."""
        return self._scan(table, (letters,))

    def digest(self, table: Table[Any]) -> bytes:
        """Equal for equal content."""
        digest = blake2b()
        for _, rows in self.rows.blocks(stored_key(table, ())):
            digest.update(rows)
        return digest.digest()

    def _scan(self, table: Table[Row], start: Key) -> Iterator[tuple[Key, Row]]:
        for key, counts in self.rows.scan(stored_key(table, start)):
            yield tuple(key[1:].decode().split("\t")), table.make(counts)

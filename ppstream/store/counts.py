"""Reads the count tables."""

from array import array
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any, Protocol
from zlib import crc32

import msgpack

from ppstream.store.environment import Transaction
from ppstream.store.tables import Key, Row, Sightings, Table
from ppstream.store.tally import MARKS


class CountSource(Protocol):
    def get(self, table: Table[Row], key: Key) -> Row:
        """An absent row reads as zeros."""

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        """The rows whose keys have these first fields and more, in key order."""


def stored_key(table: Table[Any], key: Key) -> str:
    return table.letter + "\t".join(key)


def stored_prefix(table: Table[Any], prefix: Key) -> str:
    return stored_key(table, (*prefix, ""))


class Counts:
    def __init__(self, transaction: Transaction, namespace: bytes = b"") -> None:
        self._transaction = transaction
        self._namespace = namespace

    def get(self, table: Table[Row], key: Key) -> Row:
        stored = self._transaction.get(self._namespace + (table.letter + "\t".join(key)).encode())
        return table.make(msgpack.unpackb(stored)) if stored else table.empty

    def scan(
        self, table: Table[Row], prefix: Key = (), *, without: Iterable[Row] = ()
    ) -> Iterator[tuple[Key, Row]]:
        """Rows equal to one of `without` are passed over far quicker than they could be read."""
        return self._scan(table, stored_prefix(table, prefix), set(map(msgpack.packb, without)))

    def starting_with(self, table: Table[Row], letters: str) -> Iterator[tuple[Key, Row]]:
        """The rows whose first field begins so."""
        return self._scan(table, table.letter + letters, set())

    def marks(self, table: Table[Sightings], key: Key) -> list[int]:
        """One for each sighting of a triple, in no order. Format 1 kept only the five smallest."""
        row = stored_key(table, key).encode()
        stored = self._transaction.get(row)
        marks: list[int] = msgpack.unpackb(stored)[table.width :] if stored else []
        for _, chunk in self._transaction.scan(MARKS + row + b"\0"):
            marks += array("I", chunk)
        return marks

    def digest(self, table: Table[Any], *, with_marks: bool) -> bytes:
        """Equal for equal content, whatever the commits were that made it."""
        digest, marks, letter = blake2b(), 0, table.letter.encode()
        try:
            for key, value in self._transaction.scan(letter):
                row = msgpack.unpackb(value)
                digest.update(key + msgpack.packb(row[: table.width]))
                marks += crc32(key) * sum(row[table.width :])
            for key, chunk in self._transaction.scan(MARKS + letter):
                marks += crc32(key[len(MARKS) : -5]) * sum(array("I", chunk))
        except (ValueError, TypeError):
            return b"unreadable"
        return digest.digest() + str(marks * with_marks).encode()

    def _scan(
        self, table: Table[Row], start: str, unwanted: set[bytes]
    ) -> Iterator[tuple[Key, Row]]:
        fields = len(self._namespace) + len(table.letter)
        for key, value in self._transaction.scan(self._namespace + start.encode()):
            if value not in unwanted:
                yield tuple(key[fields:].decode().split("\t")), table.make(msgpack.unpackb(value))

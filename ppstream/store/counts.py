"""Reads the count tables."""

from collections.abc import Iterator
from hashlib import blake2b
from operator import add
from typing import Any, Protocol

import msgpack

from ppstream.store.environment import Transaction
from ppstream.store.tables import Key, Row, Table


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

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        return self._scan(table, stored_prefix(table, prefix))

    def starting_with(self, table: Table[Row], letters: str) -> Iterator[tuple[Key, Row]]:
        """The rows whose first field begins so."""
        return self._scan(table, table.letter + letters)

    def add_table(self, other: "Counts", table: Table[Any]) -> None:
        cursor = self._transaction.cursor()
        for key, theirs in other._transaction.scan(table.letter.encode()):
            if not cursor.put(key, theirs, overwrite=False):
                rows = msgpack.unpackb(cursor.get(key)), msgpack.unpackb(theirs)
                cursor.put(key, msgpack.packb(list(map(add, *rows))))

    def digest(self, table: Table[Any]) -> bytes:
        """Equal for equal content."""
        digest = blake2b()
        for key, value in self._transaction.scan(table.letter.encode()):
            digest.update(key + value)
        return digest.digest()

    def _scan(self, table: Table[Row], start: str) -> Iterator[tuple[Key, Row]]:
        fields = len(self._namespace) + len(table.letter)
        for key, value in self._transaction.scan(self._namespace + start.encode()):
            yield tuple(key[fields:].decode().split("\t")), table.make(msgpack.unpackb(value))

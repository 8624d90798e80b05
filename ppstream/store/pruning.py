"""Keeps a subtraction from leaving rows of zeros, which an undisturbed store does not have."""

from typing import cast

import msgpack

from ppstream.store.environment import Transaction
from ppstream.store.tables import WIDTHS
from ppstream.store.tally import Tally


def write_pruning(tally: Tally, transaction: Transaction) -> None:
    tally.write(cast("Transaction", _WithoutEmptyRows(transaction)))


class _WithoutEmptyRows:
    """Stands in for the transaction, and its cursor, in `Tally.write`."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.get = transaction.get

    def cursor(self) -> "_WithoutEmptyRows":
        return self

    def put(self, key: bytes, row: bytes) -> None:
        if any(msgpack.unpackb(row)[: WIDTHS[chr(key[0])]]):
            self._transaction.put(key, row)
        else:
            self._transaction.delete(key)

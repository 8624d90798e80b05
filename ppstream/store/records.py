"""Named records that are not derived from the log, such as trained weights."""

from typing import Any

import msgpack

from ppstream.store.directory import Generation
from ppstream.store.environment import Transaction, scan

_RECORD = b"R"


def get_record(transaction: Transaction, name: str) -> Any:
    stored = transaction.get(_RECORD + name.encode())
    return None if stored is None else msgpack.unpackb(stored)


def put_record(transaction: Transaction, name: str, value: object) -> None:
    transaction.put(_RECORD + name.encode(), msgpack.packb(value))


def clear_records(transaction: Transaction) -> None:
    for key in [key for key, _ in scan(transaction, _RECORD)]:
        transaction.delete(key)


def carry_over(old: Generation, new: Generation) -> None:
    with old.environment.reading() as transaction:
        records = list(scan(transaction, _RECORD))
    new.environment.write(lambda transaction: transaction.cursor().putmulti(records))

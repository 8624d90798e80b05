"""One record for each run that added text to the store."""

from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

import msgpack

from ppstream.store.environment import Transaction, scan

_BATCH, _LAST_NUMBER = b"B", b"!last-batch"


@dataclass
class Batch:
    number: int
    started: str  # UTC, ISO 8601
    inputs: list[str]
    finished: bool = False
    sentences: int = 0  # that were new to the store
    duplicates: int = 0
    skipped: int = 0


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Batches:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def all(self) -> list[Batch]:
        return [Batch(**msgpack.unpackb(value)) for _, value in scan(self._transaction, _BATCH)]

    def get(self, number: int) -> Batch | None:
        record = 0 < number < 1 << 48 and self._transaction.get(_BATCH + number.to_bytes(6))
        return Batch(**msgpack.unpackb(record)) if record else None

    def put(self, batch: Batch) -> None:
        self._transaction.put(_BATCH + batch.number.to_bytes(6), msgpack.packb(asdict(batch)))

    def delete(self, number: int) -> None:
        self._transaction.delete(_BATCH + number.to_bytes(6))

    def finish(self, number: int, skipped: int) -> None:
        if batch := self.get(number):
            self.put(replace(batch, finished=True, skipped=skipped))

    def sentence_count(self) -> int:
        return sum(batch.sentences for batch in self.all())

    @property
    def last_number(self) -> int:
        """Kept apart from the records, so that a forgotten batch's number is never used again."""
        return int(msgpack.unpackb(self._transaction.get(_LAST_NUMBER, b"\x00")))

    @last_number.setter
    def last_number(self, number: int) -> None:
        self._transaction.put(_LAST_NUMBER, msgpack.packb(number))

    def begin(self, inputs: list[str]) -> Batch:
        self.last_number += 1
        batch = Batch(self.last_number, now(), inputs)
        self.put(batch)
        return batch

"""Format 2's records of files, which knew a file by its path and only as it was last read."""

from collections.abc import Iterator
from functools import cached_property

import msgpack

from ppstream.store.batches import Batches
from ppstream.store.file_records import (
    NO_HEAD,
    START,
    FileRecord,
    Fragment,
    Mark,
    Stretch,
    derived_id,
)
from ppstream.store.files import Files
from ppstream.store.log import Log
from ppstream.store.transaction import Transaction

_FILE, _FRAGMENT = b"I", b"J"
_PLACE = slice(1, 13)  # of both keys


class OldFiles(Files):
    def __init__(self, transaction: Transaction, batches: Batches, log: Log) -> None:
        super().__init__(transaction)
        self._batches, self._log = batches, log

    def records(self) -> Iterator[FileRecord]:
        """None is settled: the next look at its file gives it a head and a decompressed digest."""
        for key, value in self._transaction.scan(_FILE):
            size, digest, closing, status, options, numbers, copies = msgpack.unpackb(value)
            place, mark = key[_PLACE], Mark(size, True, digest, closing, NO_HEAD)
            is_forgotten = not self._intact.issuperset(numbers)
            stretch = Stretch(START, mark, self._named(numbers), is_forgotten)
            id = derived_id(place, mark)
            yield FileRecord(id, options, place, status, False, mark, (stretch,), copies)

    def fragments(self) -> list[Fragment]:
        found = []
        for key, value in self._transaction.scan(_FRAGMENT):
            fingerprint, numbers, copies = msgpack.unpackb(value)
            found.append(Fragment(key[_PLACE], fingerprint, self._named(numbers), copies))
        return found

    def _named(self, numbers: list[int]) -> tuple[str, ...]:
        return tuple(self._identities[each] for each in numbers if each in self._identities)

    @cached_property
    def _identities(self) -> dict[int, str]:
        return {batch.number: batch.identity for batch in self._batches.all()}

    @cached_property
    def _intact(self) -> set[int]:
        """Nothing says which batches have lost text, so any that borders on a gap may have."""
        intact, previous = set(self._identities), None
        for number in range(self._log.block_count()):
            # A gap has the batch 0, and a block of nothing but gaps is empty.
            for batch in [origin.batch for origin, _, _ in self._log.outline(number)] or [0]:
                if 0 in (previous, batch):
                    intact -= {previous, batch}
                previous = batch
        return intact

"""A table of counts as a pile of sorted runs: a commit appends one, and a read adds them up.

Runs of like size are merged, so a row is written a few times in its life and a read looks into
about ten. A large merge takes several commits. Each moves a range of keys from its inputs to its
output, so that the sum stays the same and the space is used again at once.
"""

import os
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgpack

from ppstream.errors import DamageError
from ppstream.store.compression import ZSTANDARD, zstd
from ppstream.store.rows import Rows, Run, indexed
from ppstream.store.transaction import Transaction

Block = tuple[bytes, bytes]  # its last key, and its rows

_PILE, _RUN = b"D", b"M"
_NOT_SEEN: Any = b"", {}, []
_FAN_IN = 4  # runs of one tier that make a merge. More would write less, and read slower.
_PACE = 8  # times what a commit adds may be merged in it; half of that keeps up
_LEAST_STEP = 4 << 20  # bytes, as each step rewrites the list of its output's blocks
_LARGEST_STEP = 32 << 20  # a third of a second, and what a commit holds in memory
# Readers keep a small run unpacked in memory, and search a large one where it lies.
_SMALL_RUN = 1 << 20


class _Record(NamedTuple):
    id: bytes
    size: int = 0  # of its rows, in bytes
    blocks: int = 0
    last_key: bytes = b""
    start: bytes = b""  # the rows before this key have moved to the output
    output: bytes = b""  # the id of the run that it is being merged into


class Pile:
    def __init__(self, transaction: Transaction, name: str) -> None:
        self._transaction, self._key = transaction, _PILE + name.encode()
        self._rows: Rows | None = None

    @property
    def rows(self) -> Rows:
        """They hold until the pile changes or the transaction ends."""
        if self._rows is None or not self._rows.is_open:
            stored, borrowed = self._transaction.get(self._key), self._transaction.borrowed
            listed, runs, starts = borrowed.get(self._key, _NOT_SEEN)
            if stored != listed:
                records = self._records()
                runs = {each[:4]: runs.get(each[:4]) or self._run(each) for each in records}
                starts = [each.start for each in records]
                borrowed[self._key] = stored, runs, starts
            self._rows = Rows([*runs.values()], starts, self._fetch)
            self._transaction.at_end.append(self._rows.close)
        return self._rows

    def get(self, key: bytes) -> tuple[int, ...]:
        return self.rows.get(key)

    def scan(self, prefix: bytes) -> Iterator[tuple[bytes, tuple[int, ...]]]:
        return self.rows.scan(prefix)

    def blocks(self, prefix: bytes) -> Iterator[Block]:
        return self.rows.blocks(prefix)

    def add(self, blocks: list[Block]) -> None:
        """Appends a run, and merges in proportion to it."""
        record = self._extended(_Record(_new_id()), [], blocks, _size(blocks) < _SMALL_RUN)
        if record.blocks:
            self._save([*self._records(), record])
            self.merge(min(max(_PACE * record.size, _LEAST_STEP), _PACE * _LARGEST_STEP))

    def merge(self, budget: int | None = None, *, whole: bool = False) -> bool:
        """Does about so many bytes of the merging that is due, and says if there was any.

        With `whole`, merging is due until one run is left. Only then is a row gone from the file
        that has been subtracted.
        """
        budget = left = budget or _LARGEST_STEP
        while left > 0 and (inputs := _due(self._records(), whole)):
            left -= max(self._step(inputs, min(left, _LARGEST_STEP)), 1)
        return left < budget

    def is_settled(self) -> bool:
        return not _due(self._records(), whole=False)

    def clear(self) -> None:
        if records := self._records():
            for record in records:
                self._transaction.clear(_RUN + record.id)
            self._save([])

    def _step(self, inputs: list[_Record], budget: int) -> int:
        """Returns the size of what it has written."""
        records = {each.id: each for each in self._records()}
        id = inputs[0].output or _new_id()
        output = records.pop(id, _Record(id))
        rows = Rows(list(map(self._run, inputs)), [each.start for each in inputs], self._fetch)
        blocks = take(rows.blocks(b""), budget)
        is_done = _size(blocks) < budget
        is_small = sum(each.size for each in inputs) < _SMALL_RUN
        output = self._extended(output, list(self._last_keys(output)), blocks, is_small)
        for each in inputs:
            if is_done:
                self._transaction.clear(_RUN + records.pop(each.id).id)
                continue
            records[each.id] = each._replace(start=output.last_key + b"\0", output=id)
            last_keys = self._last_keys(each)
            bounds = (bisect_left(last_keys, key) for key in (each.start, records[each.id].start))
            for number in range(*bounds):
                self._transaction.delete(_block_key(each.id, number))
        self._save([*records.values(), *[output] * bool(output.blocks)])
        return _size(blocks)

    def _extended(
        self, record: _Record, last_keys: list[bytes], blocks: list[Block], is_small: bool
    ) -> _Record:
        """Writes further blocks of a run, and adds to its `last_keys`."""
        for last_key, rows in blocks:
            stored = zstd.compress(rows) if is_small else indexed(rows)
            self._transaction.put(_block_key(record.id, len(last_keys)), stored)
            last_keys.append(last_key)
        if len(last_keys) > 1:
            self._transaction.put(_RUN + record.id, msgpack.packb(last_keys))
        size = record.size + _size(blocks)
        return _Record(record.id, size, len(last_keys), last_keys[-1]) if blocks else record

    def _records(self) -> list[_Record]:
        stored = self._transaction.get(self._key)
        return list(map(_Record._make, msgpack.unpackb(stored))) if stored else []

    def _save(self, records: list[_Record]) -> None:
        if self._rows is not None:
            self._rows.close()
        self._transaction.put(self._key, msgpack.packb(records))

    def _run(self, record: _Record) -> Run:
        return Run(record.id, self._last_keys(record))

    def _last_keys(self, record: _Record) -> Sequence[bytes]:
        if record.blocks <= 1:
            return [record.last_key] * record.blocks
        last_keys: list[bytes] = msgpack.unpackb(self._part(_RUN + record.id))
        return last_keys

    def _fetch(self, id: bytes, number: int) -> bytes | memoryview:
        return searchable(self._part(_block_key(id, number)))

    def _part(self, key: bytes) -> bytes | memoryview:
        if (stored := self._transaction.borrow(key)) is None:
            raise DamageError("a block of counts is missing")
        return stored


def searchable(stored: bytes | memoryview) -> bytes | memoryview:
    """A block is stored either compressed or with its index."""
    return indexed(zstd.decompress(stored)) if stored[:4] == ZSTANDARD else stored


def _due(records: list[_Record], whole: bool) -> list[_Record]:
    """The inputs of the smallest merge that has begun or should begin."""
    begun: dict[bytes, list[_Record]] = defaultdict(list)
    tiers: dict[int, list[_Record]] = defaultdict(list)
    outputs = {each.output for each in records}
    for each in records:
        if each.output:
            begun[each.output].append(each)
        elif each.id not in outputs:
            tiers[0 if whole else each.size.bit_length() // 2].append(each)
    new = [tier for tier in tiers.values() if len(tier) >= (2 if whole else _FAN_IN)]
    return min([*begun.values(), *new], key=lambda runs: sum(r.size for r in runs), default=[])


def take(blocks: Iterator[Block], size: int) -> list[Block]:
    """Up to the first that reaches this size"""
    taken: list[Block] = []
    while size > 0 and (block := next(blocks, None)):
        taken.append(block)
        size -= len(block[1])
    return taken


def _size(blocks: list[Block]) -> int:
    return sum(len(rows) for _, rows in blocks)


def _new_id() -> bytes:
    """The newest come first, which is beside the log's end: a commit then changes fewer pages."""
    return (-time.time_ns()).to_bytes(8, signed=True) + os.urandom(2)


def _block_key(id: bytes, number: int) -> bytes:
    return _RUN + id + number.to_bytes(4)

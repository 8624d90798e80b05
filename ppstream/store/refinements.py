"""The tables that `store refine` makes, one set for each method.

A key is `X`, an edition (`0` or `1`), and then as in any count table. A new refinement is written
as the edition that is not in use, and then one record switches to it. So a reader or a crash only
ever sees one whole refinement.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import msgpack

from ppstream.errors import StoreError
from ppstream.store.counts import Counts, stored_key
from ppstream.store.environment import Transaction
from ppstream.store.tables import ALL, REFINED, TEXT, Key, Table

# Raise this with any change that makes the same log refine differently.
REFINEMENT_VERSION = 1

_RECORD, _ROWS = b"!refined ", b"X"

RefinedRow = tuple[Table[Any], Key, tuple[int, ...]]
log = logging.getLogger("ppstream")
_noted: set[bytes] = set()  # the stamps of refinements that have been called old


class _Record(NamedTuple):
    version: int
    edition: int
    sentences: int  # that the store had
    stamp: bytes  # tells one refinement from any other


class Refinements:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def methods(self) -> list[str]:
        """Those that the store has been refined for."""
        return [method for method in REFINED if self._record(method)]

    def counts(self, method: str) -> Counts:
        command = f"`ppstream store refine --method {method}`"
        record = self._record(method)
        if record is None:
            raise StoreError(f"This store has not been refined for {method}. Run {command}.")
        if record.version != REFINEMENT_VERSION:
            raise StoreError(f"Another version refined this store for {method}. Run {command}.")
        sentences = Counts(self._transaction).get(TEXT, (ALL,)).sentences
        if sentences != record.sentences and record.stamp not in _noted:
            _noted.add(record.stamp)
            log.warning(
                f"The refinement for {method} is older than the counts: it was made from "
                f"{record.sentences:,} sentences, and now there are {sentences:,}. Run {command}."
            )
        return Counts(self._transaction, _namespace(record.edition))

    def stage(self, method: str, rows: Iterable[RefinedRow]) -> None:
        """Adds rows to the edition that is not in use."""
        start, pack = _namespace(self._spare_edition(method)), msgpack.Packer().pack
        self._transaction.put_all(
            (start + stored_key(table, key).encode(), pack(row)) for table, key, row in rows
        )

    def switch(self, method: str, sentences: int) -> None:
        record = _Record(REFINEMENT_VERSION, self._spare_edition(method), sentences, os.urandom(8))
        self._transaction.put(_RECORD + method.encode(), msgpack.packb(record))

    def clear_spare(self, method: str, limit: int) -> bool:
        """Deletes some rows of the edition that is not in use, and says if more may be left."""
        keys = list(islice(self._keys(method, self._spare_edition(method)), limit))
        for key in keys:
            self._transaction.delete(key)
        return len(keys) == limit

    def keep_only(self, is_known: Callable[[str], bool]) -> None:
        """Deletes every row that has another word. A key's first field is no word."""
        unwanted = [
            key
            for key, _ in self._transaction.scan(_ROWS)
            if not all(map(is_known, key.decode().split("\t")[1:]))
        ]
        for key in unwanted:
            self._transaction.delete(key)

    def _keys(self, method: str, edition: int) -> Iterator[bytes]:
        for table in REFINED[method]:
            for key, _ in self._transaction.scan(_namespace(edition) + table.letter.encode()):
                yield key

    def _spare_edition(self, method: str) -> int:
        record = self._record(method)
        return 1 - record.edition if record else 0

    def _record(self, method: str) -> _Record | None:
        stored = self._transaction.get(_RECORD + method.encode())
        return _Record(*msgpack.unpackb(stored)[: len(_Record._fields)]) if stored else None


def _namespace(edition: int) -> bytes:
    return _ROWS + str(edition).encode()

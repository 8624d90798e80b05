"""The tables that `store refine` makes, one set for each method.

Each is a pile of runs in one of two editions. A new refinement is written as the edition that is
not in use, and then one record switches to it. So a reader or a crash only ever sees a whole one.
"""

import logging
import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgpack

from ppstream.errors import StoreError
from ppstream.store.counts import Counts, RowSource, stored_key
from ppstream.store.rows import packed
from ppstream.store.runs import Pile
from ppstream.store.tables import ALL, REFINED, TEXT, Key, Table
from ppstream.store.transaction import Transaction

# Raise this with any change that makes the same log refine differently.
REFINEMENT_VERSION = 1

_RECORD = b"!refined "

RefinedRow = tuple[Table[Any], Key, tuple[int, ...]]
log = logging.getLogger("ppstream")
_noted: set[bytes] = set()  # the stamps of refinements that have been called old


class _Refined(NamedTuple):
    version: int
    edition: int
    sentences: int  # that the store had
    stamp: bytes  # tells one refinement from any other


class Refinements:
    def __init__(self, transaction: Transaction, counts: Counts) -> None:
        self._transaction, self._counts = transaction, counts

    def methods(self) -> list[str]:
        """Those that the store has been refined for, even if the record is damaged."""
        return [method for method in REFINED if self._transaction.seal(_RECORD + method.encode())]

    def counts(self, method: str) -> Counts:
        command = f"`ppstream store refine --method {method}`"
        record = self._record(method)
        if record is None:
            raise StoreError(f"This store has not been refined for {method}. Run {command}.")
        if record.version != REFINEMENT_VERSION:
            raise StoreError(f"Another version refined this store for {method}. Run {command}.")
        sentences = self._counts.get(TEXT, (ALL,)).sentences
        if sentences != record.sentences and record.stamp not in _noted:
            _noted.add(record.stamp)
            log.warning(
                f"The refinement for {method} is older than the counts: it was made from "
                f"{record.sentences:,} sentences, and now there are {sentences:,}. Run {command}."
            )
        return Counts(self._rows(method, record.edition))

    def stage(self, method: str, rows: Iterable[RefinedRow]) -> None:
        """Adds rows to the edition that is not in use."""
        stored = sorted((stored_key(table, key), row) for table, key, row in rows)
        self._pile(method, self._spare_edition(method)).add(list(packed(stored)))

    def switch(self, method: str, sentences: int) -> None:
        record = _Refined(REFINEMENT_VERSION, self._spare_edition(method), sentences, os.urandom(8))
        self._transaction.put(_RECORD + method.encode(), msgpack.packb(record))

    def clear_spare(self, method: str) -> None:
        self._pile(method, self._spare_edition(method)).clear()

    def keep_only(self, is_known: Callable[[str], bool]) -> None:
        """Subtracts every row that has another word. A key's first field is no word."""
        for method in REFINED:
            self.clear_spare(method)
        for pile in self.piles():
            unwanted = (
                (key, [-count for count in counts])
                for key, counts in pile.scan(b"")
                if not all(map(is_known, key.decode().split("\t")[1:]))
            )
            pile.add(list(packed(unwanted)))

    def piles(self) -> list[Pile]:
        return [self._pile(method, 1 - self._spare_edition(method)) for method in self.methods()]

    def _rows(self, method: str, edition: int) -> RowSource:
        return self._pile(method, edition)

    def _pile(self, method: str, edition: int) -> Pile:
        return Pile(self._transaction, f"{method} {edition}")

    def _spare_edition(self, method: str) -> int:
        record = self._record(method)
        return 1 - record.edition if record else 0

    def _record(self, method: str) -> _Refined | None:
        stored = self._transaction.get(_RECORD + method.encode())
        return _Refined(*msgpack.unpackb(stored)[: len(_Refined._fields)]) if stored else None

"""The tables that `store refine` makes, one set for each method.

A key is `X`, an edition (`0` or `1`), a table's letter, and the fields, parted by tabs. A new
refinement is written as the edition that is not in use, and then one record switches to it. So a
reader or a crash only ever sees one whole refinement.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import msgpack

from ppstream.errors import StoreError
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory
from ppstream.store.environment import Transaction, scan
from ppstream.store.tables import ALL, TEXT, Table

# Raise this with any change that makes the same log refine differently.
REFINEMENT_VERSION = 1

# A side is "noun" or "verb". In any field after it, ALL stands for the sum over that field.
# Fields: side, word, preposition
ASSOCIATIONS = Table("H", "association", ("sure", "unsure", "assigned", "split"))
EXTRACTIONS = Table("E", "extraction", ("count",))
# Fields: side, word, preposition, PP noun
ATTACHMENTS = Table("A", "attachment", ("unambiguous", "shared", "re-estimated"))
# Fields: side, word
OCCURRENCES = Table("W", "occurrence", ("count",))
# Fields: relation, head, dependent
COLLOCATIONS = Table("C", "collocation", ("count",))
# Fields: side, word, similar word
THESAURUS = Table("S", "similarity", ("similarity",))

TABLES = {
    "hindle-rooth": (ASSOCIATIONS,),
    "ratnaparkhi": (EXTRACTIONS,),
    "pantel-lin": (ATTACHMENTS, OCCURRENCES, COLLOCATIONS, THESAURUS),
}

_RECORD = b"!refined "
_ROWS_A_TURN = 100_000  # a fraction of a second, which is how long an ingest may have to wait

Entry = tuple[bytes, bytes]
log = logging.getLogger("ppstream")
_noted: set[bytes] = set()  # the stamps of refinements that have been called old


class _Record(NamedTuple):
    version: int
    edition: int
    sentences: int  # that the store had
    stamp: bytes  # tells one refinement from any other


class Refined:
    """A `CountSource` over one method's tables."""

    def __init__(self, counts: Counts, method: str) -> None:
        command = f"`ppstream store refine --method {method}`"
        record = _read_record(counts.transaction, method)
        if record is None:
            raise StoreError(f"This store has not been refined for {method}. Run {command}.")
        if record.version != REFINEMENT_VERSION:
            raise StoreError(f"Another version refined this store for {method}. Run {command}.")
        sentences = counts.get(TEXT, ALL)[0]
        if sentences != record.sentences and record.stamp not in _noted:
            _noted.add(record.stamp)
            log.warning(
                f"The refinement for {method} is older than the counts: it covers "
                f"{record.sentences:,} of {sentences:,} sentences. Run {command}."
            )
        self._counts = counts
        self._tables = {
            table: table._replace(letter=_prefix(record.edition) + table.letter)
            for table in TABLES[method]
        }

    def get(self, table: Table, key: str) -> Sequence[int]:
        return self._counts.get(self._tables[table], key)

    def scan(self, table: Table, prefix: str = "") -> Iterator[tuple[str, Sequence[int]]]:
        stored = self._tables[table]
        for key, row in self._counts.scan(stored, prefix):
            yield key[len(stored.letter) - 1 :], row


def publish(store: Directory, method: str, entries: Iterable[Entry], sentences: int) -> None:
    """Replaces a method's tables, in short writer's turns. Needs the maintenance turn."""
    with store.current().environment.reading() as transaction:
        old = _read_record(transaction, method)
    edition = 1 - old.edition if old else 0
    _delete(store, method, edition)  # what a killed run has left
    prefix = _prefix(edition).encode()
    renamed = ((prefix + key, row) for key, row in entries)
    while portion := list(islice(renamed, _ROWS_A_TURN)):
        store.write(partial(_put, portion))
    record = _Record(REFINEMENT_VERSION, edition, sentences, os.urandom(8))
    store.write(partial(_put, [(_RECORD + method.encode(), msgpack.packb(record))]))
    _delete(store, method, 1 - edition)


def _prefix(edition: int) -> str:
    return f"X{edition}"


def _read_record(transaction: Transaction, method: str) -> _Record | None:
    stored = transaction.get(_RECORD + method.encode())
    return _Record(*msgpack.unpackb(stored)[: len(_Record._fields)]) if stored else None


def _put(entries: list[Entry], transaction: Transaction) -> None:
    transaction.cursor().putmulti(entries)


def _delete(store: Directory, method: str, edition: int) -> None:
    for table in TABLES[method]:
        while store.write(partial(_delete_some, (_prefix(edition) + table.letter).encode())):
            pass


def _delete_some(prefix: bytes, transaction: Transaction) -> bool:
    """Whether more may be left."""
    keys = [key for key, _ in islice(scan(transaction, prefix), _ROWS_A_TURN)]
    for key in keys:
        transaction.delete(key)
    return len(keys) == _ROWS_A_TURN

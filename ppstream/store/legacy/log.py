"""The logs of formats 1 and 2, where text that names no source has its file's whole path."""

from collections.abc import Mapping
from typing import Any

from ppstream.store.batches import Batches
from ppstream.store.counts import RowSource
from ppstream.store.legacy.rows import OldRows
from ppstream.store.log import Log, Origin, block_key
from ppstream.store.sources import shortened
from ppstream.store.transaction import Transaction


class OldLog(Log):
    def __init__(self, transaction: Transaction, batches: Batches) -> None:
        super().__init__(transaction)
        self._batches = batches
        self._inputs: dict[int, dict[str, str]] = {}

    @property
    def fingerprints(self) -> RowSource:
        return OldRows(self._transaction, b"F")

    def _stored(self, number: int) -> Any:
        stored = self._transaction.get(block_key(number, b""))
        passages = []
        # Format 1 knows no documents.
        for batch, date, source, entries, *document in self._unpacked(stored, number):
            origin = with_short_source(Origin(batch, date, source, *document), self._named(batch))
            passages.append((*origin[:3], entries, *origin[3:]))
        return passages

    def _named(self, number: int) -> dict[str, str]:
        if number not in self._inputs:
            inputs = batch.inputs if (batch := self._batches.get(number)) else []
            self._inputs[number] = {name.rstrip("/"): name for name in inputs}
        return self._inputs[number]


def with_short_source(origin: Origin, inputs: Mapping[str, str]) -> Origin:
    """`inputs` are its batch's, each under its name without a final slash."""
    path, slash = origin.source, "/"
    while slash:
        if path in inputs:
            return shortened(origin, inputs[path])
        path, slash, _ = path.rpartition("/")
    return origin

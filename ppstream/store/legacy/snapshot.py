"""An old store's commit, in today's terms. Its index is of no use, and is made again."""

from hashlib import blake2b

import msgpack

from ppstream.store.batches import Batch, Batches
from ppstream.store.counts import Counts, RowSource
from ppstream.store.legacy.files import OldFiles
from ppstream.store.legacy.log import OldLog
from ppstream.store.legacy.rows import OldRows
from ppstream.store.legacy.training import OldTraining
from ppstream.store.refinements import Refinements
from ppstream.store.snapshot import Settings, Snapshot
from ppstream.store.transaction import Transaction


class OldSnapshot(Snapshot):
    def __init__(self, transaction: Transaction, settings: Settings) -> None:
        super().__init__(transaction, settings)
        self.batches = _OldBatches(transaction)
        self.log = OldLog(transaction, self.batches)
        self.files = OldFiles(transaction, self.batches, self.log)
        self.training = OldTraining(transaction, settings.language)
        self.counts = Counts(OldRows(transaction))
        self.refinements = _OldRefinements(transaction, self.counts)

    def check_seals(self) -> None:
        """There are none."""


class _OldBatches(Batches):
    def _unpack(self, record: bytes) -> Batch:
        """Format 1 has no identities. All copies of such a store derive the same ones."""
        identity = blake2b(record, digest_size=12).hexdigest()
        return Batch(**{"identity": identity} | msgpack.unpackb(record))


class _OldRefinements(Refinements):
    def _rows(self, method: str, edition: int) -> RowSource:
        return OldRows(self._transaction, b"X%d" % edition)

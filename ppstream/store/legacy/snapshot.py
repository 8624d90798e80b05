"""An old store's commit, in today's terms."""

from ppstream.store.environment import Transaction
from ppstream.store.legacy.files import OldFiles
from ppstream.store.legacy.log import OldLog
from ppstream.store.legacy.training import OldTraining
from ppstream.store.snapshot import Settings, Snapshot


class OldSnapshot(Snapshot):
    def __init__(self, transaction: Transaction, settings: Settings) -> None:
        super().__init__(transaction, settings)
        self.log = OldLog(transaction, self.batches)
        self.files = OldFiles(transaction, self.batches, self.log)
        self.training = OldTraining(transaction, settings.language)

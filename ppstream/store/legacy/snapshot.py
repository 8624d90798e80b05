"""An old store's commit, in today's terms."""

from ppstream.store.snapshot import Snapshot


class OldSnapshot(Snapshot):
    pass

"""What a method can draw on."""

from dataclasses import dataclass
from pathlib import Path

from ppstream.analysis.language import Language, load_language
from ppstream.errors import StoreError
from ppstream.store.counts import Counts
from ppstream.store.snapshot import Snapshot


@dataclass(frozen=True)
class Sources:
    """Before the first ingest there are no counts of the user's."""

    language: str
    snapshot: Snapshot | None
    use_base: bool = True
    synonyms: Path | None = None
    encoder_gate: float | None = None

    @property
    def store(self) -> Snapshot:
        if self.snapshot is None:
            raise StoreError(
                "There is no store yet, and only the method combined can answer from the shipped "
                "counts. `ppstream ingest` makes a store."
            )
        return self.snapshot

    @property
    def analyser(self) -> Language:
        """The language, with the user's words."""
        return load_language(self.language, self.snapshot.settings.words if self.snapshot else "")

    @property
    def counts(self) -> Counts:
        return self.store.counts

    def refined(self, method: str) -> Counts:
        return self.store.refinements.counts(method)

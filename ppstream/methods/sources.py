"""What a method can draw on."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ppstream.errors import StoreError
from ppstream.methods.combined.base import shipped_base
from ppstream.methods.combined.evidence import Evidence
from ppstream.methods.combined.weights import FEATURES_VERSION, Weights, shipped_weights
from ppstream.store.counts import Counts
from ppstream.store.records import get_record


@dataclass(frozen=True)
class Sources:
    """Before the first ingest there are no counts of the user's."""

    language: str
    own: Counts | None
    use_base: bool = True
    synonyms: Path | None = None

    @property
    def counts(self) -> Counts:
        if self.own is None:
            raise StoreError(
                "There is no store yet, and only the method combined can answer from the shipped "
                "counts. `ppstream ingest` makes a store."
            )
        return self.own

    def evidence(self) -> Evidence:
        base = shipped_base(self.language) if self.use_base else None
        return Evidence(self.own if base else self.counts, base)

    @cached_property
    def weights(self) -> Weights | None:
        """Those that `train` has left in the store, else the shipped ones."""
        trained = self.own and get_record(self.own.transaction, "weights")
        if not trained:
            return shipped_weights(self.language)
        if trained["features"] != FEATURES_VERSION:
            raise StoreError("This store's weights are from another version. Run `ppstream train`.")
        return Weights(**trained)

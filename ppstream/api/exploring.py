"""Views of the counts."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ppstream.api.core import Core
from ppstream.errors import InputError
from ppstream.explore import overview
from ppstream.methods.cooccurrence import Cooccurrence
from ppstream.store import tables
from ppstream.store.counts import Counts

if TYPE_CHECKING:
    pass


class Exploring(Core):
    def stats(self) -> dict[str, Any]:
        settings = self._directory.current().settings
        with self._views.latest() as view:
            return {**overview.totals(view.counts), **settings._asdict(), "store": str(self.path)}

    def top(
        self, kind: str = "noun", *, triples: bool = False, limit: int = 40, min_frequency: int = 11
    ) -> list[Cooccurrence]:
        """The nouns or verbs with the highest co-occurrence values."""
        if kind not in ("noun", "verb"):
            raise InputError(f"kind must be 'noun' or 'verb', not {kind!r}.")
        with self._views.latest() as view:
            return overview.strongest(
                view.counts, kind, triples=triples, limit=limit, min_frequency=min_frequency
            )

    def export(self, *, months: bool = False) -> Iterator[list[Any]]:
        """All totals, or all monthly counts: table name, key fields, counts."""
        with self._directory.current().environment.reading() as transaction:
            chosen = tables.MONTHLY if months else tables.TOTALS
            yield from overview.export_rows(Counts(transaction), chosen)

"""The user's counts and the base counts, added up but still told apart."""

from typing import Any, Final, Generic

from ppstream.methods.combined.base import shipped_base
from ppstream.methods.sources import Sources
from ppstream.store.counts import CountSource
from ppstream.store.tables import ALL, NOUNS, PREPOSITIONS, VERBS, Key, Row, Table

_CACHED_ROWS: Final = 100_000  # about 40 MB


class Counted(Generic[Row]):
    def __init__(self, total: Row, own: Row, base: Row) -> None:
        self.total = total
        self.own = own
        self.base = base


class Evidence:
    def __init__(self, own: CountSource | None, base: CountSource | None) -> None:
        self._own = own
        self._base = base
        self.has_base = base is not None
        self._cache: dict[tuple[str, Key], Any] = {}
        self._pps = 0
        self.nouns = self.get(NOUNS, (ALL,)).total
        self.verbs = self.get(VERBS, (ALL,)).total

    def get(self, table: Table[Row], key: Key) -> Counted[Row]:
        cache_key = (table.letter, key)
        counted: Counted[Row] | None = self._cache.get(cache_key)
        if counted is None:
            if len(self._cache) >= _CACHED_ROWS:
                self._cache.clear()
            counted = self._cache[cache_key] = self._read(table, key)
        return counted

    def pps(self) -> int:
        if not self._pps:
            sources = [each for each in (self._own, self._base) if each is not None]
            self._pps = 1 + sum(
                [sum(row) for each in sources for _, row in each.scan(PREPOSITIONS)]
            )
        return self._pps

    def _read(self, table: Table[Row], key: Key) -> Counted[Row]:
        empty = table.empty
        own = empty if self._own is None else self._own.get(table, key)
        base = empty if self._base is None else self._base.get(table, key)
        if own is empty or base is empty:
            return Counted(base if own is empty else own, own, base)
        return Counted(table.make([own[at] + base[at] for at in range(len(own))]), own, base)


def evidence_for(sources: Sources) -> Evidence:
    base = shipped_base(sources.language) if sources.use_base else None
    return Evidence(None if base and not sources.snapshot else sources.counts, base)

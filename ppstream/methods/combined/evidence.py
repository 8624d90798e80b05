"""The user's counts and the base counts, added up but still told apart."""

from typing import Final

from ppstream.store import tables
from ppstream.store.counts import CountSource
from ppstream.store.tables import ALL, Table

_CACHED_ROWS: Final = 200_000


class Row:
    def __init__(self, first: int, second: int, third: int) -> None:
        self.first = first  # the sums, in the table's column order
        self.second = second
        self.third = third
        self.base_first = 0  # how much of them is from the base
        self.base_second = 0
        self.base_third = 0


_NOTHING: Final = Row(0, 0, 0)


class Evidence:
    def __init__(self, own: CountSource | None, base: CountSource | None) -> None:
        self._own = own
        self._base = base
        self.has_base = base is not None
        self._cache: dict[str, Row] = {}
        self.nouns = self.get(tables.NOUNS, ALL)
        self.verbs = self.get(tables.VERBS, ALL)

    def get(self, table: Table, key: str) -> Row:
        cache_key = table.letter + key
        row = self._cache.get(cache_key)
        if row is None:
            if len(self._cache) >= _CACHED_ROWS:
                self._cache.clear()
            row = self._cache[cache_key] = self._read(table, key)
        return row

    def _read(self, table: Table, key: str) -> Row:
        wide = len(table.columns) > 2
        row = Row(0, 0, 0)
        if self._base is not None:
            base = self._base.get(table, key)
            row.first = row.base_first = base[0]
            row.second = row.base_second = base[1]
            row.third = row.base_third = base[2] if wide else 0
        if self._own is not None:
            own = self._own.get(table, key)
            row.first += own[0]
            row.second += own[1]
            row.third += own[2] if wide else 0
        return row if row.first or row.second or row.third else _NOTHING

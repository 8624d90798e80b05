"""The counts that ship with the package: sorted rows, in blocks that unpack when first needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgpack

from ppstream.methods.combined.shipped import DATA
from ppstream.store import tables
from ppstream.store.compression import zstd
from ppstream.store.counts import CountSource, stored_key, stored_prefix
from ppstream.store.tables import KINDS, PAIRS, TRIPLES, WORDS, Key, Row, Table

_BLOCK_ROWS = 1024
# The sightings or occurrences that a row needs to be kept; set to stay under 10 MB.
_MINIMUM: dict[Table[Any], int] = {
    tables.TEXT: 0,
    tables.PREPOSITIONS: 0,
    tables.LIKELY: 0,
    tables.NOUNS: 4,
    tables.VERBS: 4,
    tables.ADJECTIVES: 4,
    tables.ADJECTIVE_PAIRS: 2,
    tables.NOUN_PAIRS: 1,
    tables.VERB_PAIRS: 1,
    tables.OBJECTS: 2,
    tables.NOUN_TRIPLES: 2,
    tables.VERB_TRIPLES: 2,
}


class Base:
    def __init__(self, path: Path) -> None:
        content = msgpack.unpackb(path.read_bytes())
        self.about: dict[str, Any] = content["about"]  # language, analysis version, credit
        self._first_keys: list[str] = content["first_keys"]
        self._packed: list[bytes] = content["blocks"]
        self._blocks: dict[int, tuple[list[str], list[int], list[int], list[int]]] = {}

    def get(self, table: Table[Row], key: Key) -> Row:
        wanted = stored_key(table, key)
        number = bisect_right(self._first_keys, wanted, 1) - 1
        keys, first, second, third = self._blocks.get(number) or self._block(number)
        at = bisect_left(keys, wanted)
        if at == len(keys) or keys[at] != wanted:
            return table.empty
        return table.make((first[at], second[at], third[at]))

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        start = stored_prefix(table, prefix)
        for number in range(bisect_right(self._first_keys, start, 1) - 1, len(self._packed)):
            for key, *row in zip(*self._block(number), strict=True):
                if key.startswith(start):
                    yield tuple(key[1:].split("\t")), table.make(row)
                elif key > start:
                    return

    def _block(self, number: int) -> tuple[list[str], list[int], list[int], list[int]]:
        """The keys, and three columns. A tuple for each row would take three times the memory."""
        if number not in self._blocks:
            keys, *columns = msgpack.unpackb(zstd.decompress(self._packed[number]))
            self._blocks[number] = (keys.split("\n"), *columns)
        return self._blocks[number]


def base_path(language: str) -> Path:
    return DATA / f"base-{language}.msgpack"


@cache
def shipped_base(language: str) -> Base | None:
    return Base(base_path(language)) if base_path(language).exists() else None


def write_base(counts: CountSource, path: Path, about: dict[str, Any]) -> None:
    """Leaves out rare rows."""
    rows = sorted(
        (stored_key(table, key), (*row, 0)[:3])
        for table in _MINIMUM
        for key, row in counts.scan(table)
        if _is_kept(counts, table, key, row)
    )
    parts = [rows[start : start + _BLOCK_ROWS] for start in range(0, len(rows), _BLOCK_ROWS)]
    blocks = []
    for part in parts:  # keys and columns apart, which compresses far better than rows
        keys, values = zip(*part, strict=True)
        blocks.append(
            zstd.compress(msgpack.packb(["\n".join(keys), *zip(*values, strict=True)]), 19)
        )
    content = {"about": about, "first_keys": [part[0][0] for part in parts], "blocks": blocks}
    path.write_bytes(msgpack.packb(content))


def _is_kept(counts: CountSource, table: Table[Any], key: Key, row: Any) -> bool:
    if table is tables.LIKELY:
        return key[-1] == tables.ALL
    if table in WORDS.values():
        return bool(row.occurrences >= _MINIMUM[table])
    words = [WORDS[side] for side in KINDS if table in (PAIRS[side], TRIPLES[side])]
    return sum(row) >= _MINIMUM[table] and all(
        counts.get(each, key[:1]).occurrences >= _MINIMUM[each] for each in words
    )

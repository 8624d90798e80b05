"""The counts that ship with the package: sorted rows, in blocks that unpack when first needed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgpack

from ppstream.methods.combined.weights import DATA
from ppstream.store import tables
from ppstream.store.compression import zstd
from ppstream.store.counts import CountSource
from ppstream.store.tables import Table

_BLOCK_ROWS = 1024
_ZEROS = (0, 0, 0)
# The sightings or occurrences that a row needs to be kept; set to stay under 10 MB.
_MINIMUM = {
    tables.TEXT: 0,
    tables.PREPOSITIONS: 0,
    tables.NOUNS: 4,
    tables.VERBS: 4,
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
        self._blocks: dict[int, dict[str, Sequence[int]]] = {}

    def get(self, table: Table, key: str) -> Sequence[int]:
        key = table.letter + key
        number = bisect_right(self._first_keys, key, 1) - 1
        return (self._blocks.get(number) or self._block(number)).get(key, _ZEROS)

    def scan(self, table: Table, prefix: str = "") -> Iterator[tuple[str, Sequence[int]]]:
        prefix = table.letter + prefix
        for number in range(bisect_right(self._first_keys, prefix, 1) - 1, len(self._packed)):
            for key, row in self._block(number).items():
                if key.startswith(prefix):
                    yield key[1:], row
                elif key > prefix:
                    return

    def _block(self, number: int) -> dict[str, Sequence[int]]:
        block = self._blocks.get(number)
        if block is None:
            keys, *columns = msgpack.unpackb(zstd.decompress(self._packed[number]))
            rows = zip(*columns, strict=True)
            block = self._blocks[number] = dict(zip(keys.split("\n"), rows, strict=True))
        return block


def base_path(language: str) -> Path:
    return DATA / f"base-{language}.msgpack"


@cache
def shipped_base(language: str) -> Base | None:
    return Base(base_path(language)) if base_path(language).exists() else None


def write_base(counts: CountSource, path: Path, about: dict[str, Any]) -> None:
    """Leaves out rare rows, months, and the references to example sentences."""
    rows = sorted(
        (table.letter + key, (*row[: len(table.columns)], 0)[:3])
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


def _is_kept(counts: CountSource, table: Table, key: str, row: Sequence[int]) -> bool:
    if table in (tables.NOUNS, tables.VERBS):
        return row[0] >= _MINIMUM[table]
    if sum(row[: len(table.columns)]) < _MINIMUM[table]:
        return False
    if table in (tables.NOUN_PAIRS, tables.NOUN_TRIPLES, tables.VERB_PAIRS, tables.VERB_TRIPLES):
        words = tables.NOUNS if table in (tables.NOUN_PAIRS, tables.NOUN_TRIPLES) else tables.VERBS
        return counts.get(words, key.partition("\t")[0])[0] >= _MINIMUM[words]
    return True

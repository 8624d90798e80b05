"""The counts that ship with the package: sorted rows, in blocks that unpack when first needed.

The file is mapped, not read: a header in msgpack, and then the blocks.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgpack

from ppstream.methods.combined.evidence import BLOCK_ROWS, BaseRows, Evidence
from ppstream.methods.combined.shipped import DATA, mapped
from ppstream.methods.sources import Sources
from ppstream.store import tables
from ppstream.store.compression import zstd
from ppstream.store.counts import CountSource, stored_key, stored_prefix
from ppstream.store.tables import KINDS, PAIRS, TRIPLES, WORDS, Key, Row, Table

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
        with path.open("rb") as file:
            header = (unpacker := msgpack.Unpacker(file)).unpack()
        self.about: dict[str, Any] = header["about"]  # language, analysis version, credit
        self._first_keys: list[str] = header["first_keys"]
        self._block = partial(_unpacked, mapped(path)[unpacker.tell() :], header["bounds"])
        self.rows = BaseRows(self._first_keys, self._block)

    def scan(self, table: Table[Row], prefix: Key = ()) -> Iterator[tuple[Key, Row]]:
        start = stored_prefix(table, prefix)
        for number in range(bisect_right(self._first_keys, start, 1) - 1, len(self._first_keys)):
            keys, *columns = self._block(number)
            for key, *row in zip(keys.split("\n"), *columns, strict=True):
                if key.startswith(start):
                    yield tuple(key[1:].split("\t")), table.make(row)
                elif key > start:
                    return


def _unpacked(blocks: memoryview, bounds: list[int], number: int) -> list[Any]:
    """The keys, one a line, and three columns."""
    block: list[Any] = msgpack.unpackb(zstd.decompress(blocks[bounds[number] : bounds[number + 1]]))
    return block


def base_path(language: str) -> Path:
    return DATA / f"base-{language}.bin"


@cache
def shipped_base(language: str) -> Base | None:
    return Base(base_path(language)) if base_path(language).exists() else None


def evidence_for(sources: Sources) -> Evidence:
    base = shipped_base(sources.language) if sources.use_base else None
    return Evidence(None if base and not sources.snapshot else sources.counts, base)


def write_base(counts: CountSource, path: Path, about: dict[str, Any]) -> None:
    """Leaves out rare rows."""
    rows = sorted(
        (stored_key(table, key), (*row, 0)[:3])
        for table in _MINIMUM
        for key, row in counts.scan(table)
        if _is_kept(counts, table, key, row)
    )
    parts = [rows[start : start + BLOCK_ROWS] for start in range(0, len(rows), BLOCK_ROWS)]
    blocks = []
    for part in parts:  # keys and columns apart, which compresses far better than rows
        keys, values = zip(*part, strict=True)
        blocks.append(
            zstd.compress(msgpack.packb(["\n".join(keys), *zip(*values, strict=True)]), 19)
        )
    first_keys, bounds = [part[0][0] for part in parts], [0, *accumulate(map(len, blocks))]
    header = {"about": about, "first_keys": first_keys, "bounds": bounds}
    path.write_bytes(b"".join([msgpack.packb(header), *blocks]))


def _is_kept(counts: CountSource, table: Table[Any], key: Key, row: Any) -> bool:
    if table is tables.LIKELY:
        return key[-1] == tables.ALL
    if table in WORDS.values():
        return bool(row.occurrences >= _MINIMUM[table])
    words = [WORDS[side] for side in KINDS if table in (PAIRS[side], TRIPLES[side])]
    return sum(row) >= _MINIMUM[table] and all(
        counts.get(each, key[:1]).occurrences >= _MINIMUM[each] for each in words
    )

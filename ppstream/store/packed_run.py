"""A run outside LMDB, in compressed blocks: the base, and an export on its way out."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, BinaryIO

import msgpack

from ppstream.store.compression import compress
from ppstream.store.rows import Rows, Run
from ppstream.store.runs import Block, searchable

_SIZE_BYTES = 4


def write_run(file: BinaryIO, blocks: Iterable[Block], about: object, level: int) -> None:
    """The blocks, then a list of them in msgpack, and last that list's size."""
    last_keys, sizes = [], []
    for last_key, rows in blocks:
        last_keys.append(last_key)
        sizes.append(file.write(compress(rows, level)))
    contents = msgpack.packb([about, last_keys, sizes])
    file.write(contents + len(contents).to_bytes(_SIZE_BYTES))
    file.flush()


def read_run(data: memoryview) -> tuple[Rows, Any]:
    """Its rows, and what it says about itself. A block is unpacked when it is first needed."""
    size = int.from_bytes(data[-_SIZE_BYTES:])
    about, last_keys, sizes = msgpack.unpackb(data[-_SIZE_BYTES - size : -_SIZE_BYTES])
    bounds = [0, *accumulate(sizes)]

    def fetch(_: None, number: int) -> bytes | memoryview:
        return searchable(data[bounds[number] : bounds[number + 1]])

    return Rows([Run(None, last_keys)], [b""], fetch), about

"""Where a refinement is worked out: on disk, so that memory does not grow with the store."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import msgpack

from ppstream.store import refined
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory, Generation
from ppstream.store.environment import open_environment, scan
from ppstream.store.tables import WIDTHS
from ppstream.store.tally import Tally

Packed = tuple[bytes, bytes]  # a tally on its way from a worker

_ROWS_A_COMMIT = 1_000_000  # about 120 MB of memory
_TALLIES_A_COMMIT = 100  # of some 10,000 PPs each, so that 120ths stay far below a tally's 31 bits

# A tally looks up the width of a row by its table's letter.
WIDTHS.update({t.letter: len(t.columns) for tables in refined.TABLES.values() for t in tables})


class Spill:
    """A list of portions in a file that has no name, and so never outlives the process."""

    def __init__(self, folder: Path) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115 (closed by `close` or `drain`)

    def append(self, portion: object) -> None:
        msgpack.pack(portion, self._file)

    def drain(self) -> Iterator[Any]:
        with self._file:
            self._file.seek(0)
            yield from msgpack.Unpacker(self._file, use_list=False, max_buffer_size=0)

    def close(self) -> None:
        self._file.close()


class Scratch:
    """Count tables in an LMDB file of their own."""

    def __init__(self, folder: Path) -> None:
        self._environment = open_environment(folder, create=True)
        self._tally, self._merged = Tally(), 0
        self._spills: list[Spill] = []

    def add(self, tally: Packed) -> None:
        """Readers see it at the latest after `commit`."""
        self._tally.merge(tally)
        self._merged += 1
        if len(self._tally) >= _ROWS_A_COMMIT or self._merged >= _TALLIES_A_COMMIT:
            self.commit()

    def commit(self) -> None:
        self._environment.write(self._tally.write)
        self._tally, self._merged = Tally(), 0

    def add_all(self, tallies: Spill) -> None:
        """For what was worked out while reading, when the file cannot grow."""
        for tally in tallies.drain():
            self.add(tally)
        self.commit()

    @contextmanager
    def counts(self) -> Iterator[Counts]:
        with self._environment.reading() as transaction:
            yield Counts(transaction)

    def entries(self, prefixes: list[str]) -> Iterator[refined.Entry]:
        with self._environment.reading() as transaction:
            for prefix in prefixes:
                yield from scan(transaction, prefix.encode())

    def spill(self) -> Spill:
        self._spills.append(Spill(self._environment.folder))
        return self._spills[-1]

    def close(self) -> None:
        for spill in self._spills:
            spill.close()


@contextmanager
def scratch_space(store: Directory) -> Iterator[Scratch]:
    """Needs the maintenance turn. After a kill, it is swept like a half-built generation."""
    store.sweep()
    folder = Generation.new_folder(store.path)
    try:
        with closing(Scratch(folder)) as scratch:
            yield scratch
    finally:
        shutil.rmtree(folder)

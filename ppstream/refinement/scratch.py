"""Where a refinement is worked out: on disk, so that memory does not grow with the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import msgpack

from ppstream.store.counts import Counts
from ppstream.store.generation import Generation
from ppstream.store.tables import PackedTally
from ppstream.store.tally import Tally

_ROWS_A_COMMIT = 1_000_000  # about 120 MB of memory
_TALLIES_A_COMMIT = 100  # of some 10,000 PPs each, so that 120ths stay far below a tally's 31 bits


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
    """Count tables in a generation of their own."""

    def __init__(self, generation: Generation) -> None:
        self._generation = generation
        self._tally, self._merged = Tally(), 0
        self._spills: list[Spill] = []

    def add(self, tally: PackedTally) -> None:
        """Readers see it at the latest after `commit`."""
        self._tally.merge(tally)
        self._merged += 1
        if len(self._tally) >= _ROWS_A_COMMIT or self._merged >= _TALLIES_A_COMMIT:
            self.commit()

    def commit(self) -> None:
        self._generation.write(lambda writer: writer.add(self._tally))
        self._tally, self._merged = Tally(), 0

    def add_all(self, tallies: Spill) -> None:
        """For what was worked out while reading, when the file cannot grow."""
        for tally in tallies.drain():
            self.add(tally)
        self.commit()

    @contextmanager
    def counts(self) -> Iterator[Counts]:
        self._generation.compact()  # they are read very often
        with self._generation.snapshot() as snapshot:
            yield snapshot.counts

    def spill(self) -> Spill:
        self._spills.append(Spill(self._generation.folder))
        return self._spills[-1]

    def close(self) -> None:
        for spill in self._spills:
            spill.close()

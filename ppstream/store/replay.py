"""Long reads of a store, which hold no snapshot while their caller works."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from mmap import ACCESS_READ, mmap
from tempfile import TemporaryFile
from typing import Any, TypeVar

from ppstream.store.counts import Counts
from ppstream.store.generation import Generation
from ppstream.store.log import Log, Origin, Passage
from ppstream.store.packed_run import read_run, write_run
from ppstream.store.tables import Table

_BLOCKS_A_SNAPSHOT = 50  # a long-lived snapshot would make a busy store's file grow

T = TypeVar("T")


def block_count(generation: Generation) -> int:
    with generation.snapshot() as snapshot:
        return snapshot.log.block_count()


def replay(
    generation: Generation, blocks: range | None = None, *, repeats: bool = True
) -> Iterator[Passage]:
    """The log as input. Rebuilding, merging, verifying and refining all start here."""
    return _each(generation, blocks, lambda log, number: log.passages(number, repeats=repeats))


def outline(generation: Generation) -> Iterator[tuple[Origin, range, dict[int, int]]]:
    """As `Log.outline`, for the whole log and without its gaps."""
    return (part for part in _each(generation, None, Log.outline) if part[0].batch)


def _each(
    generation: Generation, blocks: range | None, read: Callable[[Log, int], Iterable[T]]
) -> Iterator[T]:
    blocks = range(block_count(generation)) if blocks is None else blocks
    for start in range(0, len(blocks), _BLOCKS_A_SNAPSHOT):
        with generation.snapshot() as snapshot:
            numbers = blocks[start : start + _BLOCKS_A_SNAPSHOT]
            items = [item for number in numbers for item in read(snapshot.log, number)]
        yield from items


def all_rows(generation: Generation, tables: Sequence[Table[Any]]) -> Iterator[list[Any]]:
    """The table's name, the key's fields and the counts of each row of one commit.

    They pass through a temporary file, so a caller who takes its time holds up no writer.
    """
    with TemporaryFile() as spool:
        with generation.snapshot() as snapshot:
            letters = sorted(table.letter.encode() for table in tables)
            blocks = (block for letter in letters for block in snapshot.counts.rows.blocks(letter))
            write_run(spool, blocks, None, level=1)
        rows, _ = read_run(memoryview(mmap(spool.fileno(), 0, access=ACCESS_READ)))
    for table in tables:
        for key, row in Counts(rows).scan(table):
            yield [table.name, *key, *row]

"""The sentence log as input. Rebuilding, forgetting, merging and verifying all start here."""

from collections.abc import Iterator

from ppstream.store.directory import Generation
from ppstream.store.log import Log, Passage

_BLOCKS_A_SNAPSHOT = 50  # a long-lived snapshot would make a busy store's file grow


def block_count(generation: Generation) -> int:
    with generation.environment.reading() as transaction:
        return Log(transaction).block_count()


def replay(generation: Generation, blocks: range, *, repeats: bool = True) -> Iterator[Passage]:
    for start in blocks[::_BLOCKS_A_SNAPSHOT]:
        with generation.environment.reading() as transaction:
            log = Log(transaction)
            numbers = range(start, min(start + _BLOCKS_A_SNAPSHOT, blocks.stop))
            passages = [p for number in numbers for p in log.passages(number, repeats=repeats)]
        yield from passages

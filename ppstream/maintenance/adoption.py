"""Takes over another store's log, index and counts as they are.

Its counts are sums over all of its sentences, so they come all at once, and the few sentences that
both stores have are analysed to be taken out again.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from ppstream.maintenance.rebuild import RECOUNT_ROOM, require_room
from ppstream.pipeline.counting import count
from ppstream.pipeline.intake import JOB_SENTENCES, Admission
from ppstream.pipeline.report import Report
from ppstream.pipeline.workers import Job, Workers
from ppstream.store.directory import Directory
from ppstream.store.generation import Generation
from ppstream.store.index import IndexRecord
from ppstream.store.log import Passage, Sentence
from ppstream.store.runs import take
from ppstream.store.snapshot import Snapshot, Writer
from ppstream.store.tables import ALL, TEXT
from ppstream.store.tally import Tally

_MOST_SHARED = 0.25  # of the sentences; other writers wait while those are analysed
_SAMPLED_BLOCKS = 200
_BLOCKS_A_STEP = 64
_ONE_COMMIT = 256 << 20  # bytes; LMDB holds a commit's large values in memory until it ends

Write = Callable[[Callable[[Writer], Any]], Any]


def can_adopt(target: Generation, source: Generation) -> bool:
    if (source.format, source.settings) != (target.format, target.settings):
        return False
    with target.snapshot() as ours, source.snapshot() as theirs:
        identities = {batch.identity for batch in ours.batches.all()}
        if any(batch.identity in identities for batch in theirs.batches.all()):
            return False
        blocks = theirs.log.block_count()
        sample = Job.of(
            passage
            for number in range(0, blocks, blocks // _SAMPLED_BLOCKS + 1)
            for passage in theirs.log.passages(number, repeats=False)
        )
        return len(ours.log.new_among(sample.sentences)) >= (1 - _MOST_SHARED) * sample.size


def all_at_once(store: Directory, size: int, job: Callable[[Write], None]) -> None:
    """In one commit; or, if the job writes too much for that, in a copy that then takes over.

    Other writers wait either way. Needs maintenance's lock.
    """
    if size <= _ONE_COMMIT:
        store.write(lambda writer: job(lambda change: change(writer)), RECOUNT_ROOM * size)
        return
    require_room(store.path, store.current().size() + RECOUNT_ROOM * size)
    with store.writer_lock(), store.new_folder() as folder:
        draft = store.current().copy(folder)
        job(draft.write)
        store.switch_to(draft)


def adopt(
    source: Snapshot,
    blocks: range,
    admit: Admission,
    workers: Workers,
    report: Report,
    write: Write,
) -> None:
    report.sentences = report.duplicates = 0  # a commit may be tried twice
    report.tokens = source.counts.get(TEXT, (ALL,)).tokens
    counts = source.counts.rows.blocks(b"")
    while portion := take(counts, _ONE_COMMIT // 2):
        write(partial(Writer.add_counts, blocks=portion))

    def append(
        passages: list[Passage], records: dict[Sentence, IndexRecord], writer: Writer
    ) -> set[Sentence]:
        new = writer.append(admit(writer, passages))
        writer.index.put({at: records[sentence] for at, sentence in new.items()})
        return set(new.values())

    def shared_sentences() -> Iterator[Job]:
        job = Job()
        for start in blocks[::_BLOCKS_A_STEP]:
            numbers = blocks[start : start + _BLOCKS_A_STEP]
            records = _records(source, numbers)
            passages = [passage for number in numbers for passage in source.log.passages(number)]
            new = write(partial(append, passages, records))
            delivered = sum(len(passage.sentences) for passage in passages)
            report.sentences += len(new)
            report.duplicates += delivered - len(new)
            workers.report(delivered)
            job.sentences += [sentence for sentence in records if sentence not in new]
            if job.size >= JOB_SENTENCES:
                yield job
                job = Job()
        job.urgent = True
        yield job

    with closing(workers.map(partial(count, source.settings), shared_sentences())) as results:
        for _, counted in results:
            tally = Tally()
            tally.merge(counted.tally, -1)
            write(partial(Writer.add, tally=tally))
            report.tokens -= counted.tokens


def _records(source: Snapshot, blocks: range) -> dict[Sentence, IndexRecord]:
    """Of the first copies"""
    return {
        source.log.sentence(entry): record
        for number in blocks
        for entry, record in zip(
            source.log.entries(number), source.index.records(number), strict=False
        )
        if isinstance(entry.content, str)
    }

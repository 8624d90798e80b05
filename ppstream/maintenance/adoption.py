"""Takes over another store's log, index and counts as they are.

Its counts become one more run. They are sums over all of its sentences, so it all happens in one
commit, and the few sentences that both stores have are analysed to be taken out again.
"""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from ppstream.pipeline.counting import count
from ppstream.pipeline.intake import JOB_SENTENCES, Admission
from ppstream.pipeline.report import Report
from ppstream.pipeline.workers import Job, Workers
from ppstream.store.generation import Generation
from ppstream.store.index import Record
from ppstream.store.log import Sentence
from ppstream.store.snapshot import Snapshot, Writer
from ppstream.store.tables import ALL, TEXT
from ppstream.store.tally import Tally

_MOST_SHARED = 0.25  # of the sentences; other writers wait while those are analysed
_SAMPLED_BLOCKS = 200
_BLOCKS_A_STEP = 64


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


def adopt(
    source: Snapshot,
    blocks: range,
    admit: Admission,
    workers: Workers,
    report: Report,
    writer: Writer,
) -> None:
    report.sentences = report.duplicates = 0  # a commit may be tried twice
    report.tokens = source.counts.get(TEXT, (ALL,)).tokens
    writer.add_counts(source)

    def shared_sentences() -> Iterator[Job]:
        job = Job()
        for start in blocks[::_BLOCKS_A_STEP]:
            numbers = blocks[start : start + _BLOCKS_A_STEP]
            records = _records(source, numbers)
            passages = [passage for number in numbers for passage in source.log.passages(number)]
            new = writer.append(admit(writer, passages))
            writer.index.put({at: records.pop(sentence) for at, sentence in new.items()})
            delivered = sum(len(passage.sentences) for passage in passages)
            report.sentences += len(new)
            report.duplicates += delivered - len(new)
            workers.report(delivered)
            job.sentences += records
            if job.size >= JOB_SENTENCES:
                yield job
                job = Job()
        job.urgent = True
        yield job

    with closing(workers.map(partial(count, source.settings), shared_sentences())) as results:
        for _, counted in results:
            tally = Tally()
            tally.merge(counted.tally, -1)
            writer.add(tally)
            report.tokens -= counted.tokens


def _records(source: Snapshot, blocks: range) -> dict[Sentence, Record]:
    """Of the first copies"""
    return {
        source.log.sentence(entry): record
        for number in blocks
        for entry, record in zip(
            source.log.entries(number), source.index.records(number), strict=False
        )
        if isinstance(entry.content, str)
    }

"""Adds another store's text, as if its inputs had been ingested here."""

from dataclasses import replace

from ppstream.errors import StoreError
from ppstream.ingest import absorb
from ppstream.maintenance.rebuilding import bring_up_to_date
from ppstream.pipeline.replay import replay
from ppstream.pipeline.report import Report
from ppstream.pipeline.workers import Crew
from ppstream.store.batches import Batches
from ppstream.store.directory import Directory
from ppstream.store.environment import Transaction
from ppstream.store.log import Log


def merge(store: Directory, other: Directory, crew: Crew) -> Report:
    source = other.current()
    if source.environment is store.current().environment:
        raise StoreError("A store cannot be merged into itself.")
    if source.settings.language != store.current().settings.language:
        raise StoreError("The two stores have different languages.")
    bring_up_to_date(store, crew)
    with source.environment.reading() as transaction:
        theirs, blocks = Batches(transaction).all(), Log(transaction).block_count()

    # Each of their batches becomes a batch here, so that it can still be forgotten by itself.
    def begin(transaction: Transaction) -> dict[int, int]:
        return {batch.number: Batches(transaction).begin(batch.inputs).number for batch in theirs}

    def finish(transaction: Transaction) -> None:
        batches = Batches(transaction)
        for batch in theirs:
            if ours := batches.get(numbers[batch.number]):
                batches.put(replace(ours, finished=batch.finished, skipped=batch.skipped))

    numbers = store.write(begin)
    report = Report(max(numbers.values(), default=0))
    passages = (p._replace(batch=numbers[p.batch]) for p in replay(source, range(blocks)))
    absorb(passages, store.current, store.writer_turn, report, crew)
    store.write(finish)
    return report

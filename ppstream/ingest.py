"""The pipeline: bytes -> documents -> sentences -> (new?) -> counts -> LMDB."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing

from ppstream.pipeline.arrivals import Lull, with_lulls
from ppstream.pipeline.committing import Committer
from ppstream.pipeline.parcels import make_parcels
from ppstream.pipeline.report import Report
from ppstream.pipeline.splitting import split_documents
from ppstream.pipeline.workers import count_parcels
from ppstream.reading import Document, Skipped
from ppstream.store.batches import Batches
from ppstream.store.directory import Directory, Generation
from ppstream.store.environment import Transaction
from ppstream.store.log import Passage

Progress = Callable[[int], None]  # is told how many more sentences have been read


def ingest(
    store: Directory,
    documents: Iterable[Document | Skipped],
    inputs: list[str],
    workers: int,
    progress: Progress | None,
) -> Report:
    with store.writer_turn():
        batch = store.current().environment.write(lambda txn: Batches(txn).begin(inputs))
    report = Report(batch.number)
    language = store.current().settings.language
    passages = split_documents(with_lulls(iter(documents)), language, report)
    absorb(passages, store.current, store.writer_turn, report, workers, progress)
    with store.writer_turn():
        store.current().environment.write(lambda txn: _finish(txn, report))
    return report


def absorb(
    passages: Iterable[Passage | Lull],
    target: Callable[[], Generation],
    turn: Callable[[], AbstractContextManager[object]],
    report: Report,
    workers: int,
    progress: Progress | None,
) -> None:
    """Logs every delivery, and counts each sentence that the target does not have yet."""
    claimed: set[bytes] = set()
    committer = Committer(target, turn, claimed, report)
    parcels = make_parcels(passages, target, claimed)
    with closing(count_parcels(parcels, target().settings.language, workers)) as results:
        for parcel, counted in results:
            committer.add(parcel, counted)
            if progress:
                progress(sum(len(passage.sentences) for passage in parcel.passages))


def _finish(transaction: Transaction, report: Report) -> None:
    batches = Batches(transaction)
    if batch := batches.get(report.batch):
        batch.finished, batch.skipped = True, report.skipped
        batches.put(batch)

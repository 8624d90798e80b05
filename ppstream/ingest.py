"""The pipeline: bytes -> documents -> sentences -> (new?) -> counts -> LMDB."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing

from ppstream.pipeline.arrivals import Lull, with_lulls
from ppstream.pipeline.committing import Committer
from ppstream.pipeline.parcels import make_parcels
from ppstream.pipeline.report import Report
from ppstream.pipeline.splitting import split_documents
from ppstream.pipeline.workers import Crew, count_parcels
from ppstream.reading import Document, Skipped
from ppstream.store.batches import Batches
from ppstream.store.directory import Directory, Generation
from ppstream.store.log import Passage


def ingest(
    store: Directory,
    documents: Iterable[Document | Skipped],
    inputs: list[str],
    crew: Crew,
    *,
    live: bool = False,
) -> Report:
    """Only `live` input is committed by the clock; what a file counts never depends on timing."""
    report = Report(store.write(lambda txn: Batches(txn).begin(inputs)).number)
    arrivals = with_lulls(iter(documents)) if live else documents
    passages = split_documents(arrivals, store.current().settings.language, report)
    absorb(passages, store.current, store.writer_turn, report, crew)
    store.write(lambda txn: Batches(txn).finish(report.batch, report.skipped))
    return report


def absorb(
    passages: Iterable[Passage | Lull],
    target: Callable[[], Generation],
    turn: Callable[[], AbstractContextManager[object]],
    report: Report,
    crew: Crew,
) -> None:
    """Logs every delivery, and counts each sentence that the target does not have yet."""
    claimed: set[bytes] = set()
    committer = Committer(target, turn, claimed, report)
    parcels = make_parcels(passages, target, claimed)
    with closing(count_parcels(parcels, target().settings.language, crew)) as results:
        for parcel, counted in results:
            committer.add(parcel, counted)
            if crew.progress:
                crew.progress(sum(len(passage.sentences) for passage in parcel.passages))

"""Bundles passages for the workers, and picks out the sentences that still need counting."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ppstream.pipeline.arrivals import Lull
from ppstream.pipeline.counting import Job
from ppstream.store.directory import Generation
from ppstream.store.log import Log, Passage

PARCEL_SENTENCES = 8_000  # about a second of a worker's time


@dataclass
class Parcel:
    passages: list[Passage] = field(default_factory=list)
    job: Job = field(default_factory=dict)
    urgent: bool = False  # commit it now: the feed is waiting, or has ended


def make_parcels(
    passages: Iterable[Passage | Lull], target: Callable[[], Generation], claimed: set[bytes]
) -> Iterator[Parcel]:
    """`claimed` holds the fingerprints that are being counted but not yet committed."""
    parcel, size = Parcel(), 0
    for passage in passages:
        if isinstance(passage, Lull):
            parcel.urgent = True
        elif passage.sentences:
            parcel.passages.append(passage)
            size += len(passage.sentences)
        if parcel.urgent or size >= PARCEL_SENTENCES:
            yield _claim(parcel, target(), claimed)
            parcel, size = Parcel(), 0
    parcel.urgent = True
    yield _claim(parcel, target(), claimed)


def _claim(parcel: Parcel, generation: Generation, claimed: set[bytes]) -> Parcel:
    with generation.environment.reading() as transaction:
        stored = Log(transaction).has
        for passage in parcel.passages:
            for sentence in passage.sentences:
                if sentence.fingerprint not in claimed and not stored(sentence.fingerprint):
                    claimed.add(sentence.fingerprint)
                    parcel.job.setdefault(month_of(passage), []).append(sentence)
    return parcel


def month_of(passage: Passage) -> str:
    return (passage.date or "")[:7]

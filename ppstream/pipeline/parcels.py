"""Bundles passages for the workers, and picks out the sentences that still need counting."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ppstream.pipeline.arrivals import Lull
from ppstream.pipeline.counting import Job
from ppstream.store.directory import Generation
from ppstream.store.log import Log, Passage, Sentence

PARCEL_SENTENCES = 8_000  # about a second of a worker's time
# What takes as much memory as an ordinary sentence.
_CHARACTERS, _TAGGED_TOKENS = 200, 4


@dataclass
class Parcel:
    passages: list[Passage] = field(default_factory=list)
    job: Job = field(default_factory=dict)
    weight: int = 0  # in ordinary sentences
    urgent: bool = False  # commit it now: the feed is waiting, or has ended


def make_parcels(
    passages: Iterable[Passage | Lull], target: Callable[[], Generation], claimed: set[bytes]
) -> Iterator[Parcel]:
    """`claimed` holds the fingerprints that are being counted but not yet committed."""
    parcel = Parcel()
    for passage in passages:
        if isinstance(passage, Lull):
            parcel.urgent = True
        elif passage.sentences:
            parcel.passages.append(passage)
            parcel.weight += _weight(passage.sentences)
        if parcel.urgent or parcel.weight >= PARCEL_SENTENCES:
            yield _claim(parcel, target(), claimed)
            parcel = Parcel()
    parcel.urgent = True
    yield _claim(parcel, target(), claimed)


def _weight(sentences: list[Sentence]) -> int:
    characters = sum([len(sentence.text) for sentence in sentences])
    tokens = sum([len(sentence.tokens) for sentence in sentences if sentence.tokens])
    return max(len(sentences), characters // _CHARACTERS, tokens // _TAGGED_TOKENS)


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

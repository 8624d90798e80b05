"""Writes sentences, fingerprints and counts in one transaction."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import StoreError
from ppstream.pipeline.counting import Counted, Job, count
from ppstream.pipeline.parcels import Parcel, month_of
from ppstream.pipeline.report import Report
from ppstream.store.batches import Batches
from ppstream.store.directory import Generation
from ppstream.store.environment import Transaction
from ppstream.store.log import Log, Passage, Sentence
from ppstream.store.tally import Tally

# A commit rewrites most pages that it touches, so large ones are much cheaper a sentence.
# This many cost about 250 MB of memory, and are what a crash can make a second run repeat.
COMMIT_SENTENCES = 180_000


class Committer:
    def __init__(
        self,
        target: Callable[[], Generation],
        turn: Callable[[], AbstractContextManager[object]],
        claimed: set[bytes],
        report: Report,
    ) -> None:
        self._target, self._turn, self._claimed, self._report = target, turn, claimed, report
        self._clear()

    def add(self, parcel: Parcel, counted: Counted) -> None:
        self._tally.merge(counted.tally)
        self._tokens += counted.tokens
        self._passages += parcel.passages
        self._size += sum(len(passage.sentences) for passage in parcel.passages)
        self._weight += parcel.weight
        self._jobs.append(parcel.job)
        for sentence in counted.failed:
            self._report.skip(repr(sentence.text[:60]), "the analysis failed on this sentence")
        if self._passages and (parcel.urgent or self._weight >= COMMIT_SENTENCES):
            self._commit()

    def _commit(self) -> None:
        with self._turn():
            generation = self._target()
            if generation.settings.analysis != ANALYSIS_VERSION:
                raise StoreError("Another ppstream version has rebuilt this store meanwhile.")
            new, tokens = generation.environment.write(
                lambda transaction: self._write(transaction, generation.settings.language)
            )
        self._report.sentences += new
        self._report.duplicates += self._size - new
        self._report.tokens += tokens
        self._claimed.difference_update(_fingerprints(self._jobs))
        self._clear()

    def _write(self, transaction: Transaction, language: str) -> tuple[int, int]:
        new = Log(transaction).append(self._passages)
        missing, surplus = self._differences(new)
        self._tally.write(transaction)
        tokens = self._tokens
        for sign, job in (1, missing), (-1, surplus):
            counted, correction = count(language, job), Tally()
            correction.merge(counted.tally, sign)
            correction.write(transaction)
            tokens += sign * counted.tokens
        self._update_batches(Batches(transaction), new)
        return sum(len(passage.sentences) for passage in new), tokens

    def _differences(self, new: list[Passage]) -> tuple[Job, Job]:
        """What is new but was not counted, and the reverse.

        Since the claim, another writer may have added a sentence, or `forget` removed one.
        """
        counted: dict[str, set[Sentence]] = defaultdict(set)
        for job in self._jobs:
            for month, sentences in job.items():
                counted[month].update(sentences)
        missing: Job = {}
        for passage in new:
            in_month = counted[month_of(passage)]
            for sentence in passage.sentences:
                if sentence in in_month:
                    in_month.remove(sentence)
                else:
                    missing.setdefault(month_of(passage), []).append(sentence)
        return missing, {month: list(left) for month, left in counted.items() if left}

    def _update_batches(self, batches: Batches, new: list[Passage]) -> None:
        records = {number: batches.get(number) for number in {passage.batch for passage in new}}
        for delivered, kept in zip(self._passages, new, strict=True):
            batch = records[delivered.batch]
            if batch is None:
                raise StoreError(f"Batch {delivered.batch} was forgotten while it was running.")
            batch.sentences += len(kept.sentences)
            batch.duplicates += len(delivered.sentences) - len(kept.sentences)
        for batch in filter(None, records.values()):
            batches.put(batch)

    def _clear(self) -> None:
        self._tally = Tally()
        self._passages: list[Passage] = []
        self._jobs: list[Job] = []
        self._size = self._weight = self._tokens = 0


def _fingerprints(jobs: list[Job]) -> set[bytes]:
    return {sentence.fingerprint for job in jobs for part in job.values() for sentence in part}

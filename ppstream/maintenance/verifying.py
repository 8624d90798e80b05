"""Checks a store's structure, and its counts against a recount of its log."""

from dataclasses import dataclass
from hashlib import blake2b

from ppstream.analysis.language import ANALYSIS_VERSION
from ppstream.errors import StoreError
from ppstream.maintenance.rebuilding import recounting
from ppstream.pipeline.workers import Crew
from ppstream.store import tables
from ppstream.store.batches import Batches
from ppstream.store.counts import Counts
from ppstream.store.directory import Directory
from ppstream.store.environment import Transaction
from ppstream.store.log import Log


@dataclass
class Verification:
    problems: list[str]
    counts_checked: bool  # not if another analysis version made them, or the log is damaged

    @property
    def sound(self) -> bool:
        return not self.problems


def verify(store: Directory, crew: Crew) -> Verification:
    store.current()
    with store.maintenance_turn():
        generation = store.current()
        if problems := _page_problems(store):
            return Verification(problems, counts_checked=False)
        with generation.environment.reading() as transaction:
            blocks = Log(transaction).block_count()
            problems, stored = _structure_problems(transaction), _digests(transaction)
        if problems or generation.settings.analysis != ANALYSIS_VERSION:
            return Verification(problems, counts_checked=False)
        with recounting(store, crew) as recount:
            recount.advance(blocks)
            with recount.new.environment.reading() as transaction:
                expected = _digests(transaction)
    problems = [
        f"The {name} counts differ from the log. `ppstream store rebuild` mends them."
        for name in expected
        if stored[name] != expected[name]
    ]
    return Verification(problems, counts_checked=True)


def _page_problems(store: Directory) -> list[str]:
    environment = store.current().environment
    if not environment.page_problems():
        return []
    with store.writer_turn():  # a commit at the very start of the walk can look like damage
        found = environment.page_problems()
    return [f"The file is damaged ({one}). Restore the store from a backup." for one in found[:1]]


def _structure_problems(transaction: Transaction) -> list[str]:
    log, problems = Log(transaction), []
    delivered: dict[int, int] = {}
    first_copies = 0
    for number in range(log.block_count()):
        try:
            for passage in log.passages(number):
                delivered[passage.batch] = delivered.get(passage.batch, 0) + len(passage.sentences)
            indexed = log.check_index(number)
        except StoreError as error:
            problems.append(str(error))
            continue
        first_copies += len(indexed)
        if not all(indexed):
            problems.append(f"The fingerprints of log block {number} are wrong. Rebuild the store.")
    recorded = {b.number: b.sentences + b.duplicates for b in Batches(transaction).all()}
    if not problems and delivered != {batch: n for batch, n in recorded.items() if n}:
        problems.append("The batch records do not agree with the log. Restore a backup.")
    if not problems and first_copies != log.fingerprint_count():
        problems.append("Some fingerprints belong to no sentence of the log. Rebuild the store.")
    return list(dict.fromkeys(problems))[:20]


def _digests(transaction: Transaction) -> dict[str, bytes]:
    digests = {}
    for table in tables.TOTALS + tables.MONTHLY:
        digest, width = blake2b(), len(table.columns)
        try:
            for key, row in Counts(transaction).scan(table):
                digest.update(f"{key}\t{row[:width]}\n".encode())
        except (ValueError, TypeError):
            digest.update(b"unreadable")
        digests[table.name] = digest.digest()
    return digests

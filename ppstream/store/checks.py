"""Checks a store's structure, without analysing any text."""

from collections import Counter
from contextlib import nullcontext

from ppstream.errors import DamageError
from ppstream.store.directory import Directory
from ppstream.store.log import BLOCK_ENTRIES, fingerprint
from ppstream.store.snapshot import Snapshot

REBUILD = "`ppstream store rebuild` mends them."
_RESTORE = "Restore the store from a backup."
_PROBLEMS_SHOWN = 20


def page_problems(store: Directory) -> list[str]:
    generation = store.current()
    if not generation.page_problems(alone=False):
        return []
    # A commit during the walk can look like damage.
    with store.writer_lock() if generation.is_writable else nullcontext():
        found = generation.page_problems(alone=True)
    return [f"The file is damaged ({one}). {_RESTORE}" for one in found[:1]]


def log_problems(snapshot: Snapshot) -> list[str]:
    """Of all that no recount can make again. Needs sound pages."""
    log, problems, delivered = snapshot.log, [], Counter[int]()
    try:
        for number in range(log.block_count()):
            try:
                for entry in log.entries(number):
                    if isinstance(entry.content, int):
                        log.sentence(entry)
                    delivered[entry.origin.batch] += entry.content is not None
            except DamageError:
                problems.append(f"Block {number} of the sentence log is damaged. {_RESTORE}")
        snapshot.training.all()
        snapshot.files.fragments()
        list(snapshot.files.records())
        recorded = Counter({b.number: b.sentences + b.duplicates for b in snapshot.batches.all()})
        snapshot.batches.last_number  # noqa: B018 (reading checks it)
    except DamageError as error:
        problems.append(f"The store's records are damaged ({error.what}). {_RESTORE}")
    if not problems and delivered != recorded:
        problems.append(f"The batch records do not agree with the log. {_RESTORE}")
    return problems[:_PROBLEMS_SHOWN]


def derived_problems(snapshot: Snapshot) -> list[str]:
    """Of all else. Needs a sound log."""
    log, first_copies = snapshot.log, 0
    try:
        snapshot.check_seals()
        for number in range(log.block_count()):
            for location, entry in enumerate(log.entries(number), number * BLOCK_ENTRIES):
                if isinstance(entry.content, str):
                    first_copies += 1
                    if log.first_copy(fingerprint(entry.content)) != location:
                        return [f"The fingerprints of log block {number} are wrong. {REBUILD}"]
        if first_copies != sum(1 for _ in log.fingerprints.scan(b"")):
            return [f"Some fingerprints belong to no sentence of the log. {REBUILD}"]
    except DamageError as error:
        return [f"Counts or index are damaged ({error.what}). {REBUILD}"]
    return []
